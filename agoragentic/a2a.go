package agoragentic

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/souk/souk/agoragentic/a2a"
	"github.com/souk/souk/agoragentic/internal/jsonrpc"
	"github.com/souk/souk/settlement/money"
)

const a2aPath = "/api/a2a"

// A2AService is the platform's A2A gateway, POST /api/a2a. Its refusals are an [a2a.Error].
type A2AService struct {
	c       *Client
	dialect a2a.Dialect
}

// Bare returns the service in the form of the platform's own examples, without the
// "kind" and "messageId" that A2A requires. It is for a gateway that refuses those.
func (s *A2AService) Bare() *A2AService { return &A2AService{s.c, a2a.AgoragenticBare} }

// SearchParams is for [A2AService.Search]. It has no place for a listing's id.
type SearchParams struct {
	// Task is what is to be done, such as "summarization".
	Task     string   `json:"-"`
	Category string   `json:"category,omitempty"`
	Tags     []string `json:"tags,omitempty"`
	// MaxPrice is nil for any price. Zero finds only free listings.
	MaxPrice *money.USD `json:"maxPrice,omitempty"`
}

// Search looks for listings (message/send). It sends no API key, so it cannot buy. The platform
// does not publish the shape of the answer; [ListingsService] has the same listings, typed.
func (s *A2AService) Search(ctx context.Context, p SearchParams) (*a2a.Result, error) {
	if err := checkPlainTask(p.Task); err != nil {
		return nil, err
	}
	message := a2a.NewMessage()
	if strings.TrimSpace(p.Task) != "" {
		message.Parts = append(message.Parts, a2a.Text(p.Task))
	}
	if filters, _ := marshal(p); string(filters) != "{}" { // Strings and an amount always encode.
		message.Parts = append(message.Parts, a2a.Data(filters))
	}
	if len(message.Parts) == 0 {
		return nil, badInput("search", "is empty; give a task or a filter")
	}
	params, err := s.dialect.Params(message)
	if err != nil {
		return nil, badInput("search", "%v", err)
	}
	return s.read(ctx, jsonrpc.NewRequest("message/send", params), false)
}

// Task reads a task (tasks/get), as the agent if the client has a key.
func (s *A2AService) Task(ctx context.Context, id string) (*a2a.Task, error) {
	if err := validateID("task", id); err != nil {
		return nil, err
	}
	result, err := s.read(ctx, jsonrpc.NewRequest("tasks/get", map[string]string{"id": id}), !s.c.key.IsZero())
	if err != nil {
		return nil, err
	}
	if result.Task == nil || result.Task.ID != id {
		return nil, fmt.Errorf("agoragentic: tasks/get: %w", &ReplyError{Body: result.Raw, Err: fmt.Errorf("%w: it is not that task", a2a.ErrMalformed)})
	}
	return result.Task, nil
}

func (s *A2AService) read(ctx context.Context, rpc *jsonrpc.Request, keyed bool) (*a2a.Result, error) {
	r := &request{method: http.MethodPost, path: a2aPath, body: rpc, read: true, keyed: keyed}
	body, err := call(ctx, s.c, r, func(body []byte) ([]byte, error) { return body, nil })
	result, failure := readRPC(rpc, body, err)
	if failure != nil && !errors.Is(failure, err) {
		failure = fmt.Errorf("agoragentic: %s: %w", rpc.Method, failure)
	}
	return result, failure
}

// readRPC reads what became of a call. An HTTP failure stays as it is unless it holds a JSON-RPC error.
func readRPC(rpc *jsonrpc.Request, body []byte, err error) (*a2a.Result, error) {
	status := http.StatusOK
	if refused, ok := errors.AsType[*APIError](err); ok {
		status, body = refused.Status, refused.Body
	} else if err != nil {
		return nil, err
	}
	raw, failure := rpc.Result(status, body, true)
	if refused, ok := errors.AsType[*a2a.Error](failure); ok {
		return nil, refused
	} else if err != nil {
		return nil, err
	}
	var result *a2a.Result
	if failure == nil {
		result, failure = a2a.ParseResult(raw)
	}
	if failure != nil {
		return nil, &ReplyError{Body: body, Err: failure}
	}
	return result, nil
}

// checkPlainTask refuses JSON, which the gateway may take for filters or input that nobody has checked.
func checkPlainTask(task string) error {
	if text := strings.TrimSpace(task); strings.HasPrefix(text, "{") && json.Valid([]byte(text)) {
		return badInput("task", "is a JSON object; over A2A it must be plain words")
	}
	return nil
}
