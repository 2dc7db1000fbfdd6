package a2a_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	official "github.com/a2aproject/a2a-go/a2a"
	"github.com/a2aproject/a2a-go/a2asrv"
	"github.com/a2aproject/a2a-go/a2asrv/eventqueue"
)

func startJS(t *testing.T) string {
	node := exec.CommandContext(context.WithoutCancel(t.Context()), "node", "server.js")
	node.Stderr = os.Stderr
	stdin, stdout := must(node.StdinPipe()), must(node.StdoutPipe())
	check(t, node.Start())
	t.Cleanup(func() { check(t, errors.Join(stdin.Close(), node.Wait())) })
	return strings.TrimSpace(must(bufio.NewReader(stdout).ReadString('\n')))
}

func startGo(t *testing.T) string {
	return serve(t, a2asrv.NewJSONRPCHandler(a2asrv.NewHandler(agent{}, a2asrv.WithLogger(slog.New(slog.DiscardHandler)))))
}

// agent is server.js's agent on a2a-go.
type agent struct{}

func (agent) Execute(ctx context.Context, r *a2asrv.RequestContext, queue eventqueue.Queue) error {
	if r.Message.Parts[0].(official.TextPart).Text == "say" {
		return queue.Write(ctx, official.NewMessage(official.MessageRoleAgent, r.Message.Parts...))
	}
	var err error
	if r.StoredTask == nil {
		err = queue.Write(ctx, official.NewSubmittedTask(r, r.Message))
	}
	state, parts, metadata := act(ctx, r)
	if parts != nil {
		err = errors.Join(err, queue.Write(ctx, official.NewArtifactEvent(r, parts...)))
	}
	return errors.Join(err, finish(ctx, r, queue, state, metadata))
}

func (agent) Cancel(ctx context.Context, r *a2asrv.RequestContext, queue eventqueue.Queue) error {
	return finish(ctx, r, queue, official.TaskStateCanceled, nil)
}

func act(ctx context.Context, r *a2asrv.RequestContext) (state official.TaskState, parts []official.Part, metadata map[string]any) {
	order := func(m *official.Message) map[string]any { return m.Parts[1].(official.DataPart).Data }
	switch word, payload := r.Message.Parts[0].(official.TextPart).Text, r.Message.Metadata["x402.payment.payload"]; {
	case payload != nil:
		till := order(r.StoredTask.History[0])["till"].(string)
		resp := must(http.DefaultClient.Do(must(http.NewRequestWithContext(ctx, http.MethodPost, till, bytes.NewReader(must(json.Marshal(payload))))))) //nolint:bodyclose // Closed below.
		defer resp.Body.Close()
		var receipt any
		_ = json.NewDecoder(resp.Body).Decode(&receipt)
		return official.TaskStateCompleted, []official.Part{official.TextPart{Text: "goods"}},
			map[string]any{"x402.payment.status": "payment-completed", "x402.payment.receipts": []any{receipt}}
	case r.Message.Metadata["x402.payment.status"] == "payment-rejected":
		return official.TaskStateCanceled, nil, nil
	case word == "ask":
		return official.TaskStateInputRequired, nil, nil
	case word == "buy":
		return official.TaskStateInputRequired, nil,
			map[string]any{"x402.payment.status": "payment-required", "x402.payment.required": order(r.Message)["challenge"]}
	}
	return official.TaskStateCompleted, r.Message.Parts, nil
}

func finish(ctx context.Context, r *a2asrv.RequestContext, queue eventqueue.Queue, state official.TaskState, metadata map[string]any) error {
	message := official.NewMessageForTask(official.MessageRoleAgent, r, official.TextPart{Text: string(state)})
	message.Metadata = metadata
	event := official.NewStatusUpdateEvent(r, state, message)
	event.Final = true
	return queue.Write(ctx, event)
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
