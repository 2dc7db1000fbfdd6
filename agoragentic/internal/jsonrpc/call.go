package jsonrpc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"sync/atomic"
)

var lastID atomic.Int64

// Request is one call. Batches are never sent.
type Request struct {
	Version string `json:"jsonrpc"`
	ID      int64  `json:"id"`
	Method  string `json:"method"`
	Params  any    `json:"params"`
}

// NewRequest returns a call with an id that this process has not used.
func NewRequest(method string, params any) *Request {
	return &Request{Version: "2.0", ID: lastID.Add(1), Method: method, Params: params}
}

// Result reads the reply to r. Platform says that Agoragentic sent it, which gives two codes meanings of its own.
// The body is read whatever the status, since Agoragentic sends some errors with HTTP 400.
func (r *Request) Result(status int, body []byte, platform bool) (json.RawMessage, error) {
	var reply struct {
		ID     json.RawMessage `json:"id"`
		Result json.RawMessage `json:"result"`
		Error  *struct {
			Code    *int            `json:"code"`
			Message string          `json:"message"`
			Data    json.RawMessage `json:"data"`
		} `json:"error"`
	}
	unreadable := json.Unmarshal(body, &reply)
	failed := unreadable == nil && reply.Error != nil && reply.Error.Code != nil
	ours := string(bytes.Trim(reply.ID, `"`)) == strconv.FormatInt(r.ID, 10)
	switch {
	case !failed && status/100 != http.StatusOK/100:
		return nil, NewStatusError(status, body)
	case unreadable != nil:
		return nil, fmt.Errorf("%w: it is not one JSON-RPC response", ErrMalformed)
	case failed == present(reply.Result) || failed != (reply.Error != nil):
		return nil, fmt.Errorf("%w: it must hold either a result or an error with a code", ErrMalformed)
	// A peer that could not read the request cannot repeat its id.
	case !ours && (!failed || present(reply.ID)):
		return nil, fmt.Errorf("%w: it answers another request", ErrMalformed)
	case !failed:
		return reply.Result, nil
	}
	e := &Error{Code: *reply.Error.Code, Message: reply.Error.Message, Data: reply.Error.Data, Status: status, platform: platform}
	if e.Is(ErrMethodNotFound) {
		e.Methods = methodsIn(body, r.Method)
	}
	return nil, e
}

func present(value json.RawMessage) bool { return len(value) > 0 && string(value) != "null" }
