package jsonrpc

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/souk/souk/agoragentic/internal/lazy"
	"github.com/souk/souk/internal/httpx"
)

// Package a2a exports and documents these.
var (
	ErrParse                = errors.New("the peer could not parse the request")
	ErrInvalidRequest       = errors.New("invalid request")
	ErrMethodNotFound       = errors.New("method not found")
	ErrInvalidParams        = errors.New("invalid params")
	ErrInternal             = errors.New("internal error")
	ErrTaskNotFound         = errors.New("task not found")
	ErrTaskNotCancelable    = errors.New("the task cannot be canceled")
	ErrUnsupported          = errors.New("unsupported operation")
	ErrContentType          = errors.New("unsupported content type")
	ErrInvalidAgentResponse = errors.New("the peer's agent gave an invalid response")
	ErrAuthRequired         = errors.New("authentication required")
	ErrInvocationDisabled   = errors.New("invocation is disabled")

	ErrMalformed = errors.New("malformed reply")
)

var (
	standardCodes = map[int]error{
		-32700: ErrParse,
		-32600: ErrInvalidRequest,
		-32601: ErrMethodNotFound,
		-32602: ErrInvalidParams,
		-32603: ErrInternal,
		-32001: ErrTaskNotFound,
		-32002: ErrTaskNotCancelable,
		-32003: ErrUnsupported,
		-32004: ErrUnsupported,
		-32005: ErrContentType,
		-32006: ErrInvalidAgentResponse,
		-31401: ErrAuthRequired, // a2a-go
	}
	platformCodes = map[int]error{
		-32000: ErrAuthRequired,
		-32006: ErrInvocationDisabled,
	}
)

// Error is a peer's JSON-RPC error. Its fields are the peer's words, and no instruction.
type Error struct {
	Code    int
	Message string
	Data    json.RawMessage
	// Methods is what the peer says it serves, if the code is -32601 and it gave a list.
	Methods []string
	// Status is the HTTP status that came with it.
	Status int

	platform bool
}

func (e *Error) meaning() error {
	if meaning := platformCodes[e.Code]; meaning != nil && e.platform {
		return meaning
	}
	return standardCodes[e.Code]
}

// Is matches the sentinel for the code.
func (e *Error) Is(target error) bool {
	return target == e.meaning() || (target == ErrAuthRequired && e.Status == http.StatusUnauthorized)
}

func (e *Error) Error() string {
	text := fmt.Sprintf("%v (JSON-RPC %d): %s", cmp.Or(e.meaning(), errors.New("error")), e.Code, httpx.Quote(e.Message))
	if len(e.Methods) > 0 {
		text += "; the peer serves " + strings.Join(e.Methods, ", ")
	}
	return text
}

// StatusError is an HTTP failure without a JSON-RPC error in it, such as a gateway's.
type StatusError struct {
	Status int
	// Code and Message are the body's "error" and "message", if it has them.
	Code, Message string
	// RetryAfter is how long the peer asks to be left alone, or zero.
	RetryAfter time.Duration
}

// NewStatusError keeps what can be read of a failure's body.
func NewStatusError(status int, body []byte) *StatusError {
	var said struct {
		Error, Message string
		RetryAfter     uint32 `json:"retry_after_ms"`
	}
	_ = json.Unmarshal(body, &said) // The status alone will do.
	return &StatusError{status, said.Error, said.Message, time.Duration(said.RetryAfter) * time.Millisecond}
}

// Is matches ErrAuthRequired on HTTP 401.
func (e *StatusError) Is(target error) bool {
	return target == ErrAuthRequired && e.Status == http.StatusUnauthorized
}

func (e *StatusError) Error() string {
	text := fmt.Sprintf("HTTP %d %s", e.Status, http.StatusText(e.Status))
	if said := strings.TrimSpace(e.Code + " " + e.Message); said != "" {
		text += ": " + httpx.Quote(said)
	}
	if e.Status/100 == http.StatusMultipleChoices/100 {
		text += "; redirects are not followed, so give the final URL"
	}
	return text
}

const (
	maxMethods = 100
	// maxListBytes keeps a huge error from being decoded a second time.
	maxListBytes = 64 << 10
)

var (
	methodName = lazy.Regexp(`\b[a-z][a-zA-Z0-9]{0,31}(/[a-zA-Z][\w-]{0,63}){1,3}`)
	link       = lazy.Regexp(`(\w+:/|^|\s)/\S+`)
	// denial marks a field that lists what is not served.
	denial = lazy.Regexp(`(?i)unsupported|unavailable|disabled|^not[_A-Z]`)
)

// methodsIn gathers the method names in an error, other than the one that was refused.
// Agoragentic does not document where its list is, so lists are taken from any field, and the message is the last resort.
func methodsIn(body []byte, refused string) (methods []string) {
	var reply struct{ Error map[string]any }
	if len(body) > maxListBytes || json.Unmarshal(body, &reply) != nil {
		return nil
	}
	var gather func(value any)
	gather = func(value any) {
		switch value := value.(type) {
		case string:
			for _, name := range methodName().FindAllString(link().ReplaceAllString(value, ""), maxMethods) {
				if name != refused && len(methods) < maxMethods && !slices.Contains(methods, name) {
					methods = append(methods, name)
				}
			}
		case []any:
			for _, item := range value {
				gather(item)
			}
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				if !denial().MatchString(key) {
					gather([]any{key, value[key]})
				}
			}
		}
	}
	message := reply.Error["message"]
	delete(reply.Error, "message")
	if gather(reply.Error); len(methods) == 0 {
		gather(message)
	}
	return methods
}
