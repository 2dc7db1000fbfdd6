package agoragentic

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/souk/souk/internal/httpx"
)

// The limits on a call.
const (
	MaxRequestBytes = 1 << 20
	MaxReplyBytes   = 16 << 20

	callTimeout = 30 * time.Second
	// workTimeout is the longest that the platform lets a seller work.
	workTimeout = 5 * time.Minute
	// longestPause is the longest wait that a read sits out by itself: one of the platform's windows.
	longestPause = time.Minute
	maxReadTries = 3
)

// A request is one call. Its zero timeout is callTimeout.
type request struct {
	method, path string
	query        url.Values
	header       http.Header
	body         any
	keyed        bool
	// read marks a call that changes nothing, and so may be repeated.
	read bool
	// once marks a read that is not repeated all the same.
	once    bool
	timeout time.Duration
	fault   error
}

// get returns an anonymous GET of pattern, with each {} replaced by one of ids.
func get(pattern string, ids ...string) *request {
	r := newRequest(http.MethodGet, pattern, ids)
	r.read = true
	return r
}

// post returns a POST that carries the API key.
func post(pattern string, body any, ids ...string) *request {
	r := newRequest(http.MethodPost, pattern, ids).withKey()
	r.body = body
	return r
}

func newRequest(method, pattern string, ids []string) *request {
	r := &request{method: method, path: pattern}
	for _, id := range ids {
		r.unless(validateID("id", id))
		r.path = strings.Replace(r.path, "{}", id, 1)
	}
	return r
}

func (r *request) withKey() *request {
	r.keyed = true
	return r
}

func (r *request) anonymous() *request {
	r.keyed = false
	return r
}

// unless keeps the request from being sent if there is a fault.
func (r *request) unless(fault error) *request {
	r.fault = cmp.Or(r.fault, fault)
	return r
}

func (r *request) needs(field, value string) *request {
	if strings.TrimSpace(value) == "" {
		return r.unless(badInput(field, "missing"))
	}
	return r
}

func (r *request) asRead() *request {
	r.read = true
	return r
}

// where adds a query parameter, unless its value is empty.
func (r *request) where(name, value string) *request {
	if value != "" {
		if r.query == nil {
			r.query = url.Values{}
		}
		r.query.Set(name, value)
	}
	return r
}

// call makes a request and decodes its reply. Only a read is ever repeated, after a 429.
func call[T any](ctx context.Context, c *Client, r *request, decode func([]byte) (T, error)) (result T, err error) {
	payload, err := c.encode(r)
	if err != nil {
		return result, err
	}
	body, err := c.exchange(ctx, r, payload)
	for tries := 1; r.read && !r.once && tries < maxReadTries && sitOut(ctx, err); tries++ {
		body, err = c.exchange(ctx, r, payload)
	}
	if err == nil {
		if result, err = decode(body); err == nil {
			return result, nil
		}
		result, err = *new(T), &ReplyError{Body: body, Err: err}
	}
	if !r.read && mayHaveRun(err) {
		err = fmt.Errorf("%w; %w", err, ErrMayHaveRun)
	}
	return result, fmt.Errorf("agoragentic: %s %s: %w", r.method, r.path, err)
}

// sitOut waits as long as a 429 asks, if that is not too long, and reports whether it did.
func sitOut(ctx context.Context, err error) bool {
	refused, ok := errors.AsType[*APIError](err)
	return ok && refused.Status == http.StatusTooManyRequests && refused.RetryAfter > 0 &&
		refused.RetryAfter <= longestPause && sleep(ctx, refused.RetryAfter) == nil
}

// encode refuses a request that should not be sent, and returns its body.
func (c *Client) encode(r *request) (payload []byte, err error) {
	switch {
	case r.fault != nil:
		return nil, r.fault
	case r.keyed && c.key.IsZero():
		return nil, errNoKey
	case r.body != nil:
		if payload, err = marshal(r.body); err != nil {
			return nil, badInput("body", "cannot be written as JSON: %v", err)
		}
	}
	switch {
	case len(payload) > MaxRequestBytes:
		return nil, badInput("body", "is %d bytes; the limit is %d", len(payload), MaxRequestBytes)
	case c.key.occursIn(r.path + r.query.Encode() + string(payload)):
		return nil, badInput("request", "holds the API key, which others would then see; take it out")
	}
	return payload, nil
}

// marshal is json.Marshal that leaves <, > and & alone.
func marshal(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// exchange sends a request once, and returns the body of a 2xx reply.
func (c *Client) exchange(ctx context.Context, r *request, payload []byte) ([]byte, error) {
	// The wait for a turn is no part of the timeout.
	ctx, err := c.pacer.admit(ctx, 1)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", err, errNotSent)
	}
	ctx, cancel := context.WithTimeout(ctx, max(r.timeout, callTimeout))
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, r.method, c.baseURL+r.path, bytes.NewReader(payload))
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", httpx.ScrubError(err), errNotSent)
	}
	req.URL.RawQuery = r.query.Encode()
	if r.header != nil {
		req.Header = r.header.Clone()
	}
	req.Header.Set("Accept", "application/json")
	if payload != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	resp, body, err := c.transport.send(req, r.keyed) //nolint:bodyclose // It has been read and closed.
	if err == nil && resp.StatusCode/100 != 2 {
		return nil, newAPIError(resp, body, c.now())
	}
	return body, err
}

func mayHaveRun(err error) bool {
	if refused, ok := errors.AsType[*APIError](err); ok {
		switch refused.Code {
		case codeFrozen, "legacy_hosted_customer_ledger_frozen", "governance_unavailable", "sandbox_execution_ineligible", "unavailable":
			if refused.Status == http.StatusServiceUnavailable {
				return false
			}
		}
		return refused.Status >= http.StatusInternalServerError
	}
	return !errors.Is(err, errNotSent)
}
