package relayzero

import (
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
	ErrUnauthorized    = errors.New("wallet authentication failed")   // 401
	ErrPaymentRequired = errors.New("payment required")               // 402
	ErrForbidden       = errors.New("not allowed for this wallet")    // 403
	ErrNotFound        = errors.New("not found")                      // 404
	ErrConflict        = errors.New("conflict with the server state") // 409, except a reused nonce
	ErrNonceReused     = errors.New("nonce already used")             // 409 that mentions the nonce
	ErrRateLimited     = errors.New("rate limited")                   // 429
)

// ErrUnreachable marks a call that got no whole reply from the server.
var ErrUnreachable = errors.New("no reply from the server")

// ErrNotJoinable means that a match is full or over.
var ErrNotJoinable = errors.New("the match is not waiting for a player")

// ErrMayHaveRun marks a failed write that the server may have carried out: its reply
// was lost, unreadable or a 5xx. Read the state back before repeating it.
var ErrMayHaveRun = errors.New("the server may have carried out the request")

// Transient reports whether a call that failed so might succeed later. It does not say that
// repeating the call is safe; see [ErrMayHaveRun].
func Transient(err error) bool {
	if refused, ok := errors.AsType[*APIError](err); ok && refused.Status >= http.StatusInternalServerError {
		return true
	}
	return errors.Is(err, ErrUnreachable) || errors.Is(err, ErrMayHaveRun) || errors.Is(err, ErrRateLimited) || errors.Is(err, ErrNonceReused)
}

// An APIError is a reply whose status is not 2xx, whatever its body.
type APIError struct {
	Status int
	// Message is the body's "error" field, or empty if it has none.
	Message string
	// Body is the reply as it came, or nil if it could not be read.
	Body []byte
	// Header is the reply's. On a 402, mpp.ParseChallenges reads any MPP challenge from it.
	Header http.Header
	// RetryAfter is how long the server asked to be left alone, or zero.
	RetryAfter time.Duration
	// Skew is how far the local clock is ahead of the reply's Date header.
	Skew time.Duration
}

// NewAPIError describes a refusal that arrived at now, for code that makes its own HTTP requests.
func NewAPIError(resp *http.Response, body []byte, now time.Time) *APIError {
	e := &APIError{Status: resp.StatusCode, Body: body, Header: resp.Header}
	var reply struct {
		Error string `json:"error"`
	}
	if json.Unmarshal(body, &reply) == nil {
		e.Message = reply.Error
	}
	e.RetryAfter, _ = httpx.RetryAfter(resp.Header, now)
	if date, err := http.ParseTime(resp.Header.Get("Date")); err == nil {
		e.Skew = now.Sub(date).Truncate(time.Second)
	}
	return e
}

func (e *APIError) Error() string {
	text := strings.TrimSpace(fmt.Sprintf("status %d %s", e.Status, http.StatusText(e.Status)))
	if e.Message != "" {
		text += ": " + httpx.Quote(e.Message)
	}
	if remedy := e.remedy(); remedy != "" {
		text += "; " + remedy
	}
	return text
}

func (e *APIError) remedy() string {
	switch {
	case e.Status == http.StatusUnauthorized && e.Skew > time.Minute:
		return fmt.Sprintf("this clock is %v ahead of the server's, which allows 5m; set the clock", e.Skew)
	case e.Status == http.StatusUnauthorized && e.Skew < -time.Minute:
		return fmt.Sprintf("this clock is %v behind the server's, which allows 5m; set the clock", -e.Skew)
	case e.Status/100 == 3:
		return "redirects are not followed, so check BaseURL"
	case e.RetryAfter > 0:
		return fmt.Sprintf("try again in %v", e.RetryAfter)
	}
	return ""
}

// Unwrap returns the sentinel for the status, if there is one.
func (e *APIError) Unwrap() error {
	switch e.Status {
	case http.StatusUnauthorized:
		return ErrUnauthorized
	case http.StatusPaymentRequired:
		return ErrPaymentRequired
	case http.StatusForbidden:
		return ErrForbidden
	case http.StatusNotFound:
		return ErrNotFound
	case http.StatusConflict:
		// Errors carry no code, so only the text tells the two meanings apart.
		if strings.Contains(strings.ToLower(e.Message), "nonce") {
			return ErrNonceReused
		}
		return ErrConflict
	case http.StatusTooManyRequests:
		return ErrRateLimited
	}
	return nil
}

// A ReplyError is a 2xx reply that is too large or not of the expected shape.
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

func (e *InputError) Error() string { return "relayzero: " + e.Field + ": " + e.Problem }

func badInput(field, format string, args ...any) error {
	return &InputError{Field: field, Problem: fmt.Sprintf(format, args...)}
}
