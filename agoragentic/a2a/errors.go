package a2a

import (
	"errors"

	"github.com/souk/souk/agoragentic/internal/jsonrpc"
	"github.com/souk/souk/internal/httpx"
)

// Error is a peer's JSON-RPC error: its Code, Message, Data and HTTP Status, and for
// -32601 the Methods that the peer serves. [errors.Is] matches it with the sentinel for its code.
type Error = jsonrpc.Error

// StatusError is an HTTP failure that holds no JSON-RPC error: its Status, the body's
// Code and Message if it has them, and the RetryAfter that the peer asks for.
type StatusError = jsonrpc.StatusError

// What an [Error] matches.
var (
	ErrParse             = jsonrpc.ErrParse             // -32700
	ErrInvalidRequest    = jsonrpc.ErrInvalidRequest    // -32600
	ErrMethodNotFound    = jsonrpc.ErrMethodNotFound    // -32601
	ErrInvalidParams     = jsonrpc.ErrInvalidParams     // -32602
	ErrInternal          = jsonrpc.ErrInternal          // -32603
	ErrTaskNotFound      = jsonrpc.ErrTaskNotFound      // -32001
	ErrTaskNotCancelable = jsonrpc.ErrTaskNotCancelable // -32002
	ErrUnsupported       = jsonrpc.ErrUnsupported       // -32003 and -32004
	ErrContentType       = jsonrpc.ErrContentType       // -32005

	// ErrAuthRequired is -32000 from Agoragentic, -31401 from a2a-go, and HTTP 401 from anyone.
	ErrAuthRequired = jsonrpc.ErrAuthRequired
	// ErrInvocationDisabled is -32006 from Agoragentic.
	ErrInvocationDisabled = jsonrpc.ErrInvocationDisabled
	// ErrInvalidAgentResponse is -32006 from anyone else.
	ErrInvalidAgentResponse = jsonrpc.ErrInvalidAgentResponse
)

var (
	// ErrMalformed reports a reply that is not what the method returns.
	ErrMalformed = jsonrpc.ErrMalformed
	// ErrTooLarge reports a reply of more than 16 MiB.
	ErrTooLarge = httpx.ErrTooLarge
	// ErrUngoverned reports a way to spend on Agoragentic that would miss a purchase's checks. Nothing was sent.
	ErrUngoverned = errors.New("only package agoragentic may buy on Agoragentic")
)
