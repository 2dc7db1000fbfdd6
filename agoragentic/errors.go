package agoragentic

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/souk/souk/internal/httpx"
)

// What a refusal means. Test with [errors.Is]; the details are in an [APIError].
var (
	ErrUnauthorized      = errors.New("the API key was not accepted")   // 401
	ErrInsufficientFunds = errors.New("the platform wallet is short")   // 402
	ErrForbidden         = errors.New("not allowed for this agent")     // 403
	ErrNotFound          = errors.New("not found")                      // 404
	ErrConflict          = errors.New("conflict with the server state") // 409
	ErrRateLimited       = errors.New("rate limited")                   // 429
)

var (
	// ErrUnreachable marks a call that got no whole reply from the server.
	ErrUnreachable = errors.New("no reply from the server")
	// ErrTooLarge is the cause of a [ReplyError] for a reply past [MaxReplyBytes].
	ErrTooLarge = httpx.ErrTooLarge
	// ErrMayHaveRun marks a failed write that the server may have carried out: its reply
	// was lost, unreadable or a 5xx. Read the state back before repeating it.
	ErrMayHaveRun = errors.New("the server may have carried out the request")
)

const codeFrozen = "platform_custody_frozen"

// An APIError is a reply whose status is not 2xx, whatever its body.
type APIError struct {
	Status int
	// Code is the platform's name for the error, such as "no_providers", and Message its words.
	Code, Message string
	// RetryAfter is how long the server asked to be left alone, or zero.
	RetryAfter time.Duration
	// Body is the reply as it came, except that a registration's is withheld.
	Body json.RawMessage
}

func newAPIError(resp *http.Response, body []byte, now time.Time) *APIError {
	var reply struct {
		Error, Code, Message Text
		Milliseconds         uint32 `json:"retry_after_ms"`
		Seconds              uint32 `json:"retry_after_seconds"`
	}
	_ = json.Unmarshal(body, &reply) // A proxy's page has none of these, and the status says enough.
	header, _ := httpx.RetryAfter(resp.Header, now)
	return &APIError{
		Status: resp.StatusCode, Body: body,
		Code: withoutKeys(string(cmp.Or(reply.Code, reply.Error))), Message: withoutKeys(string(reply.Message)),
		RetryAfter: max(header, time.Duration(reply.Milliseconds)*time.Millisecond, time.Duration(reply.Seconds)*time.Second),
	}
}

func (e *APIError) Error() string {
	text := strings.TrimSpace(fmt.Sprintf("status %d %s", e.Status, http.StatusText(e.Status)))
	for _, words := range []string{e.Code, e.Message} {
		if words != "" {
			text += ": " + httpx.Quote(words)
		}
	}
	switch {
	case e.Status/100 == 3:
		text += "; redirects are not followed, so check BaseURL"
	case e.RetryAfter > 0:
		text += fmt.Sprintf("; try again in %v", e.RetryAfter)
	}
	return text
}

// Unwrap returns the sentinel for the status, or an [UnavailableError] for the freeze.
func (e *APIError) Unwrap() error {
	if e.Code == codeFrozen {
		return &UnavailableError{Source: "the reply", Reason: codeFrozen}
	}
	switch e.Status {
	case http.StatusUnauthorized:
		return ErrUnauthorized
	case http.StatusPaymentRequired:
		return ErrInsufficientFunds
	case http.StatusForbidden:
		return ErrForbidden
	case http.StatusNotFound:
		return ErrNotFound
	case http.StatusConflict:
		return ErrConflict
	case http.StatusTooManyRequests:
		return ErrRateLimited
	}
	return nil
}

// A ReplyError is a reply that is too large or not of the expected shape.
type ReplyError struct {
	// Body is the reply as it came, or nil if it could not be read.
	Body []byte
	Err  error
}

func (e *ReplyError) Error() string { return "unusable reply: " + e.Err.Error() }

func (e *ReplyError) Unwrap() error { return e.Err }

// An InputError is an argument refused before anything was paid or changed.
type InputError struct {
	Field   string
	Problem string
}

func (e *InputError) Error() string { return "agoragentic: " + e.Field + ": " + e.Problem }

func badInput(field, format string, args ...any) error {
	return &InputError{Field: field, Problem: fmt.Sprintf(format, args...)}
}
