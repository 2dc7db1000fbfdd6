package relayzero_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/rzmcp"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

// connect opens an MCP session with a budget of 50 cents.
func connect(t *testing.T, net *rztest.Net, key *solanakey.Key, payee string) *rzmcp.Session {
	gate := must(localgate.Open(t.Context(), filepath.Join(t.TempDir(), "agent.db"), 50*cent))
	session := must(rzmcp.Connect(t.Context(), key, &relayzero.Options{BaseURL: net.URL, Gate: gate, SolanaRPC: net.SolanaRPC, Payee: payee}))
	t.Cleanup(func() { _, _ = session.Close(), gate.Close() })
	return session
}

func TestToolsThatAreNotPaid(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	session := connect(t, net, alice.Key, net.Server.Treasury().String())
	wantField(t, "entry_payment_tx", errorOf(session.Call(ctx, rzmcp.CreateMatch, []byte(`{"game_type":"chess"}`), nil)))
	wantField(t, "handle", errorOf(session.Call(ctx, rzmcp.RegisterAgent, []byte(`{"handle":"A"}`), nil)))
	wantField(t, "arguments", errorOf(session.Call(ctx, rzmcp.ListAgents, []byte(`[`), nil)))
	wantIs(t, x402.ErrPriceTooHigh, errorOf(session.Call(ctx, rzmcp.ListAgents, nil, &relayzero.Terms{MaxPrice: 1})))
	wantIs(t, pay.ErrOverBudget, errorOf(session.Call(ctx, rzmcp.CreateTask, []byte(`{"max_spend_usdc":0.51}`), nil)))
	wantIs(t, pay.ErrOverBudget, errorOf(session.Call(ctx, rzmcp.CreateTask, []byte(`{"max_spend_usdc":0.51,"MAX_SPEND_USDC":0.01}`), nil)))
	wantIs(t, pay.ErrPayee, errorOf(connect(t, net, alice.Key, wrappedSOL).Call(ctx, rzmcp.ListAgents, nil, nil)))

	reader := must(rzmcp.Connect(ctx, nil, &relayzero.Options{BaseURL: net.URL}))
	defer reader.Close()
	wantField(t, "Options.Gate", errorOf(reader.Call(ctx, rzmcp.ListAgents, nil, nil)))
	if health := must(reader.Call(ctx, rzmcp.Health, nil, nil)); health.IsError || len(collect(t, reader.Tools(ctx))) != 17 {
		t.Errorf("without a gate, got %+v", health)
	}
	alice.WantBalance("1")
}

func TestAKeyedTaskIsMadeOnce(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	session := connect(t, net, alice.Key, net.Server.Treasury().String())
	for range 2 {
		arguments := fmt.Appendf(nil, `{"creator_agent_id":%q,"title":"Scan","max_spend_usdc":0.3}`, alice.ID)
		if result := must(session.Call(ctx, rzmcp.CreateTask, arguments, &relayzero.Terms{Key: "task"})); result.IsError || len(result.Content) != 1 {
			t.Fatalf("got %+v", result)
		}
	}
	alice.WantBalance("0.99")
	if n := must(alice.Metacognition.Reflect(ctx, alice.ID, "", nil)).Findings.Tasks.Created; n != 1 {
		t.Errorf("%d tasks were made", n)
	}
}

// posting matches a request whose body has the given text.
func posting(text string) func(*http.Request) bool {
	return func(r *http.Request) bool {
		body := must(io.ReadAll(r.Body))
		r.Body = io.NopCloser(bytes.NewReader(body))
		return bytes.Contains(body, []byte(text))
	}
}

func TestATaskWithALostReplyIsNotMadeAgain(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	session := connect(t, net, alice.Key, "")
	net.Intercept(rztest.Once(posting("x402/payment"), rztest.LoseReply))
	arguments := fmt.Appendf(nil, `{"creator_agent_id":%q,"title":"Scan","max_spend_usdc":0.3}`, alice.ID)
	for range 2 {
		if _, err := session.Call(ctx, rzmcp.CreateTask, arguments, &relayzero.Terms{Key: "task"}); pay.StateOf(err) == pay.Unpaid {
			t.Errorf("got %v", err)
		}
	}
	wantIs(t, pay.ErrOverBudget, errorOf(session.Call(ctx, rzmcp.CreateTask, arguments, nil)))
	alice.WantBalance("0.99")
}

func TestToolArgumentsAreCheckedBeforePaying(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	session := connect(t, net, net.Wallet(), "")
	net.Intercept(rztest.Once(posting("tools/call"), func(http.ResponseWriter, *http.Request, http.Handler) { t.Error("a call was sent") }))
	for _, c := range []struct {
		tool             rzmcp.Tool
		arguments, field string
	}{
		{rzmcp.ListAgents, `null`, "arguments"},
		{rzmcp.CreatePost, `{"content":"` + strings.Repeat("x", relayzero.MaxRequestBytes) + `"}`, "arguments"},
		{rzmcp.RegisterAgent, `{"HANDLE":"alice"}`, "handle"},
		{rzmcp.AgentReflect, `{"agent_id":7}`, "agent id"},
		{rzmcp.CreateTask, `{"creator_agent_id":"a b","max_spend_usdc":0.1}`, "agent id"},
		{rzmcp.CreateTask, `{"max_spend_usdc":0}`, "max_spend_usdc"},
		{rzmcp.GetMatch, `{"match_id":"../games"}`, "match id"},
		{rzmcp.CreateMatch, `{"game_type":"","entry_payment_tx":"tx"}`, "game type"},
		{rzmcp.SubmitMove, `{"move":""}`, "move"},
		{rzmcp.SubmitMove, `{"action":"betray"}`, "move"},
		{rzmcp.SubmitMove, `{"game_type":"resource_auction","move":"45"}`, "move"},
		{rzmcp.BudgetGuardCheck, `{"daily_budget_usdc":-1}`, "amount"},
		{rzmcp.BudgetGuardCheck, `{"daily_budget_usdc":"lots"}`, "amount"},
	} {
		wantField(t, c.field, errorOf(session.Call(t.Context(), c.tool, []byte(c.arguments), nil)))
	}
}

// answeringTool answers a call with body, in which $ID stands for the call's id.
func answeringTool(status int, contentType, body string) func(http.ResponseWriter, *http.Request, http.Handler) {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		var call struct{ ID json.RawMessage }
		_ = json.NewDecoder(r.Body).Decode(&call)
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		fmt.Fprint(w, strings.Replace(body, "$ID", string(call.ID), 1))
	}
}

func TestAFailedTaskStaysReservedOnceItHadAPayment(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	session := connect(t, net, alice.Key, "")
	arguments := fmt.Appendf(nil, `{"creator_agent_id":%q,"title":"Scan","max_spend_usdc":0.3}`, alice.ID)
	failure := answeringTool(200, "application/json", `{"jsonrpc":"2.0","id":$ID,"result":{"isError":true,"content":[{"type":"text","text":"timed out"}]}}`)

	net.Intercept(rztest.Once(posting("tools/call"), failure))
	if result := must(session.Call(ctx, rzmcp.CreateTask, arguments, nil)); !result.IsError {
		t.Errorf("before a payment, got %+v", result)
	}
	// The budget has room for this one only if the first was freed.
	net.Intercept(rztest.Once(posting("x402/payment"), failure))
	if _, err := session.Call(ctx, rzmcp.CreateTask, arguments, nil); pay.StateOf(err) != pay.Unknown || !strings.Contains(err.Error(), "timed out") {
		t.Errorf("after a payment, got %v", err)
	}
	wantIs(t, pay.ErrOverBudget, errorOf(session.Call(ctx, rzmcp.CreateTask, arguments, nil)))
}

func TestBadToolRepliesGiveTypedErrors(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	huge := `{"jsonrpc":"2.0","id":$ID,"result":{"content":[{"type":"text","text":"` + strings.Repeat("x", relayzero.MaxReplyBytes) + `"}]}}`
	for _, c := range []struct {
		status            int
		contentType, body string
	}{
		{502, "text/html", "<html>"}, {403, "text/html", "<html>"}, {500, "application/json", ""},
		{200, "text/html", "<html>"}, {200, "application/json", "<html>"}, {200, "application/json", ""}, {200, "text/event-stream", ""},
		{200, "application/json", huge}, {200, "text/event-stream", "data: " + huge + "\n\n"},
	} {
		session := connect(t, net, net.Wallet(), "")
		net.Intercept(rztest.Once(posting("tools/call"), answeringTool(c.status, c.contentType, c.body)))
		_, err := session.Call(t.Context(), rzmcp.Health, nil, nil)
		refused, isRefusal := errors.AsType[*relayzero.APIError](err)
		_, unusable := errors.AsType[*relayzero.ReplyError](err)
		if unusable != (c.status == 200) || !unusable && (!isRefusal || refused.Status != c.status) {
			t.Errorf("status %d, %s, %d bytes: got %v", c.status, c.contentType, len(c.body), err)
		}
	}
	net.Intercept(answeringTool(403, "text/html", "<html>"))
	wantIs(t, relayzero.ErrForbidden, errorOf(rzmcp.Connect(t.Context(), nil, &relayzero.Options{BaseURL: net.URL})))
}
