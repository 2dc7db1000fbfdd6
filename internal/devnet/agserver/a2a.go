package agserver

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// JSON-RPC error codes, as the platform uses them.
const (
	codeInvalidRequest = -32600
	codeNoMethod       = -32601
	codeInvalidParams  = -32602
	codeInternal       = -32603
	codeAuthRequired   = -32000
	codeNoTask         = -32001
	codeUnsupported    = -32004
	codeDisabled       = -32006
)

type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    object `json:"data,omitempty"`
}

func (e rpcError) Error() string { return e.Message }

// asRPCError carries a REST refusal over to JSON-RPC.
func asRPCError(err error) rpcError {
	if e, ok := errors.AsType[rpcError](err); ok {
		return e
	}
	refused, ok := errors.AsType[refusal](err)
	if !ok {
		return rpcError{Code: codeInternal, Message: err.Error()}
	}
	code := codeInvalidParams
	if refused.code == custodyFrozen {
		code = codeDisabled
	}
	return rpcError{code, refused.message, merged(object{"error": refused.code}, refused.extra)}
}

// DisableA2AInvocation makes every invocation over A2A fail with -32006, or stops doing so.
func (s *Server) DisableA2AInvocation(disabled bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.a2aDisabled = disabled
}

// a2a serves one JSON-RPC call. A method's handler finds its params as the call's body.
func (s *Server) a2a(c *call) (any, error) {
	var req struct {
		Version string `json:"jsonrpc"`
		Method  string
		ID      json.RawMessage
		Params  json.RawMessage
	}
	if json.Unmarshal(c.body, &req) != nil || req.Version != "2.0" || req.Method == "" {
		invalid := rpcError{Code: codeInvalidRequest, Message: "Invalid request. Batches are not supported."}
		return answer{http.StatusBadRequest, object{"jsonrpc": "2.0", "id": req.ID, "error": invalid}}, nil //nolint:nilerr // the reply is the error
	}
	methods := map[string]handler{
		"message/send": s.sendMessage, "tasks/get": s.showTask, "agent/authenticatedExtendedCard": s.extendedCard,
		"tasks/cancel": func(*call) (any, error) {
			return nil, rpcError{Code: codeUnsupported, Message: "Invocations are synchronous, and cannot be cancelled."}
		},
	}
	maps.Copy(methods, s.federationHandlers())
	reply := object{"jsonrpc": "2.0", "id": req.ID}
	if handle := methods[req.Method]; handle == nil {
		reply["error"] = rpcError{codeNoMethod, "Method not found.", object{"available_methods": slices.Sorted(maps.Keys(methods))}}
	} else if result, err := handle(&call{c.Request, req.Params, c.agent}); err != nil {
		reply["error"] = asRPCError(err)
	} else {
		reply["result"] = result
	}
	return reply, nil
}

var errAuthRequired = rpcError{Code: codeAuthRequired, Message: "Authentication required."}

func (s *Server) extendedCard(c *call) (any, error) {
	if c.agent == nil {
		return nil, errAuthRequired
	}
	return s.agentCard(c)
}

// sendMessage takes messages with or without the kind and messageId that A2A asks for. Its replies have no kind.
func (s *Server) sendMessage(c *call) (any, error) {
	var in struct {
		Message struct {
			Parts []struct {
				Text string
				Data json.RawMessage
			}
			Metadata struct{ ListingID string }
		}
	}
	if c.decode(&in) != nil || len(in.Message.Parts) == 0 {
		return nil, badRequest("params.message needs at least one part.")
	}
	var text, data string
	for _, part := range in.Message.Parts {
		if strings.HasPrefix(part.Text, "{") && json.Valid([]byte(part.Text)) {
			part.Text, part.Data = "", json.RawMessage(part.Text)
		}
		text, data = cmp.Or(text, part.Text), cmp.Or(data, string(part.Data))
	}
	if id := in.Message.Metadata.ListingID; id != "" {
		return s.invokeByMessage(c, id, text, data)
	}
	f := filter{Task: text}
	if data != "" && json.Unmarshal([]byte(data), &f) != nil {
		return nil, badRequest("The filters are task, category, tags and maxPrice.")
	}
	found := paged("capabilities", s.search(f), page{limit: maxProviders}, s.listingView)
	return object{"messageId": uuid.NewString(), "role": "agent", "parts": []object{{"data": found}}}, nil
}

// invokeByMessage takes a message's data as the input, or else its text as {"text"}.
func (s *Server) invokeByMessage(c *call, listingID, text, data string) (any, error) {
	l, err := s.listingFor(nil, listingID)
	switch {
	case s.a2aDisabled, err == nil && s.stopped(l):
		return nil, rpcError{Code: codeDisabled, Message: "Invocation is disabled."}
	case c.agent == nil:
		return nil, errAuthRequired
	case err != nil:
		return nil, err
	}
	o := &order{Task: text, Input: json.RawMessage(data), Key: c.Header.Get("X-Idempotency-Key"), buyer: c.agent, listing: l}
	if data == "" {
		o.Input, _ = json.Marshal(object{"text": text}) // a string always encodes
	}
	inv, err := s.fill(c.Context(), o)
	if err != nil {
		return nil, err
	}
	return inv.a2aTask(), nil
}

func (inv *invocation) a2aTask() object {
	state := map[string]string{"processing": "working", "success": "completed", "failed": "failed"}[inv.status]
	task := object{
		"id": inv.id, "contextId": inv.id, "status": object{"state": state, "timestamp": iso(inv.at)},
		"metadata": object{"invocation_id": inv.id, "listingId": inv.listing.ID, "receipt_id": inv.receiptID(), "cost": number(inv.paid())},
	}
	if inv.status == "success" {
		task["artifacts"] = []object{{"artifactId": inv.id, "parts": []object{{"data": inv.output}}}}
	}
	return task
}

func (s *Server) showTask(c *call) (any, error) {
	var in struct{ ID string }
	if c.decode(&in) != nil || in.ID == "" {
		return nil, badRequest("params.id is required.")
	}
	if inv := s.invocations[in.ID]; inv != nil && inv.buyer == c.agent {
		return inv.a2aTask(), nil
	}
	return nil, rpcError{Code: codeNoTask, Message: "Task not found."}
}
