package relayzero

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/relayzero/internal/pledge"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/x402"
)

// The limits on a call.
const (
	MaxRequestBytes = 1 << 20
	MaxReplyBytes   = 8 << 20

	freeTimeout = 30 * time.Second
	// paidTimeout allows for a slow handler and then a slow settlement.
	paidTimeout = 4 * time.Minute
	// longestPause is the longest Retry-After that a read sits out by itself.
	longestPause = 5 * time.Second
)

// A Request is a call to any route, for [Client.Do].
type Request struct {
	// Method is GET if empty.
	Method string
	// Path is the escaped path, such as "/v1/stats". Use [Path] if any of it comes from outside.
	Path  string
	Query url.Values
	// Body is sent as JSON, unless it is nil.
	Body any
	// MaxPrice is the most that the call may cost. At zero, a 402 is returned as an error.
	MaxPrice money.USD
	// Commits is what the call binds the wallet to without a payment, such as a job's budget.
	// The gate counts it as spent. A call has a MaxPrice or Commits, not both.
	// A route that is known to commit money is refused unless this covers the amount in Body.
	Commits money.USD
	// Key names such a call in the gate's journal, so that repeating it never pays or commits twice.
	Key string

	pattern     string
	needsSigner bool
	// release, if set, has the journal keep the call from being made twice. It needs a Key.
	release *release
	fault   error
}

// A release gives away money that passed the gate when it was committed.
type release struct {
	purpose string
	// trace is [pledge.Pledge.Trace].
	trace func() []byte
}

// Path escapes each segment and joins them into a [Request.Path].
func Path(segments ...string) string {
	var path strings.Builder
	for _, segment := range segments {
		path.WriteString("/" + url.PathEscape(segment))
	}
	return path.String()
}

// Do makes a call, signed if the client has a key, and returns the body of its 2xx reply.
//
// A GET is repeated once after a reused nonce or a short Retry-After. A write
// is never repeated; see [ErrMayHaveRun]. If a paid call fails, [pay.StateOf] says
// whether money moved.
func (c *Client) Do(ctx context.Context, req *Request) (json.RawMessage, error) {
	return call(ctx, c, req, func(body []byte) (json.RawMessage, error) {
		if len(body) > 0 && !json.Valid(body) {
			return nil, errors.New("not JSON")
		}
		return body, nil
	})
}

// call makes a request and decodes its reply.
func call[T any](ctx context.Context, c *Client, req *Request, decode func([]byte) (T, error)) (result T, err error) {
	payload, err := c.check(req)
	if err != nil {
		return result, err
	}
	if (req.MaxPrice > 0 || req.Commits > 0) && req.Key == "" {
		keyed := *req
		keyed.Key = newKey()
		req = &keyed
	}
	body, err := c.send(ctx, req, payload)
	if pause, again := req.retryAfter(err); again {
		select {
		case <-time.After(pause):
			body, err = c.exchange(ctx, req, payload)
		case <-ctx.Done():
		}
	}
	if err == nil {
		if result, err = decode(body); err == nil {
			return result, nil
		}
		err = &ReplyError{Body: body, Err: err}
	}
	if req.method() != http.MethodGet && mayHaveRun(err) {
		err = fmt.Errorf("%w; %w", err, ErrMayHaveRun)
	}
	return result, c.withPayment(ctx, req.Key, fmt.Errorf("relayzero: %s %s: %w", req.method(), req.Path, err))
}

// newKey names a paid call that has no key, so that its failure can be looked up in the journal.
func newKey() string { return "relayzero/" + uuid.NewString() }

func (r *Request) method() string { return strings.ToUpper(cmp.Or(r.Method, http.MethodGet)) }

// check refuses a request that should not be sent, and returns its encoded body.
func (c *Client) check(req *Request) (payload []byte, err error) {
	if req == nil {
		return nil, badInput("request", "missing; give at least a path")
	}
	if req.fault != nil {
		return nil, req.fault
	}
	path, err := url.PathUnescape(req.Path)
	badSegment := func(s string) bool { return s == "" || s == "." || s == ".." }
	switch {
	case err != nil || !strings.HasPrefix(req.Path, "/") || strings.ContainsAny(req.Path, "?#") ||
		slices.ContainsFunc(strings.Split(req.Path, "/")[1:], badSegment) || slices.Contains(strings.Split(path, "/"), ".."):
		return nil, badInput("path", "%s is not a plain path; write it as /v1/route, with any query in Query", httpx.Quote(req.Path))
	case req.MaxPrice < 0:
		return nil, badInput("max price", "is negative; give zero or more")
	case req.Commits < 0 || req.Commits > 0 && req.MaxPrice > 0:
		return nil, badInput("commits", "is negative, or set beside MaxPrice; give one of the two")
	case req.needsSigner && c.auth == nil:
		return nil, c.needSigner()
	case (req.MaxPrice > 0 || req.Commits > 0) && c.gate == nil:
		return nil, errNoGate
	case req.Body == nil:
		return nil, req.checkCommitment(path, nil)
	}
	if payload, err = json.Marshal(req.Body); err != nil {
		return nil, badInput("body", "cannot be written as JSON: %v", err)
	}
	if len(payload) > MaxRequestBytes {
		return nil, badInput("body", "is %d bytes; the limit is %d", len(payload), MaxRequestBytes)
	}
	return payload, req.checkCommitment(path, payload)
}

// send is exchange, by way of the gate if the request commits or releases money.
func (c *Client) send(ctx context.Context, req *Request, payload []byte) ([]byte, error) {
	if req.Commits == 0 && req.release == nil {
		return c.exchange(ctx, req, payload)
	}
	p := &pledge.Pledge{Key: req.Key, Amount: req.Commits, Send: func() ([]byte, bool, error) {
		body, err := c.exchange(ctx, req, payload)
		return body, mayHaveRun(err), err
	}}
	if r := req.release; r != nil {
		p.Purpose, p.Trace = r.purpose, r.trace
	} else {
		p.Purpose, p.Terms = "RelayZero "+req.method()+" "+req.Path, fmt.Sprintf("%s %s %s %s", c.auth.wallet, req.method(), req.target(), payload)
	}
	return c.pledges.Make(ctx, p)
}

func (r *Request) target() string {
	if len(r.Query) == 0 {
		return r.Path
	}
	return r.Path + "?" + r.Query.Encode()
}

// open sends a request, and returns its reply unread.
func (c *Client) open(ctx context.Context, req *Request, payload []byte, accept string) (*http.Response, error) {
	if err := c.withhold(ctx, req); err != nil {
		return nil, err
	}
	transport := c.free
	if req.MaxPrice > 0 {
		transport = c.paying
		ctx = x402.WithKey(x402.WithMaxPrice(pay.WithPlatform(ctx, Platform), req.MaxPrice), req.Key)
	}
	out, err := http.NewRequestWithContext(ctx, req.method(), c.baseURL+req.target(), bytes.NewReader(payload))
	if err != nil {
		return nil, httpx.ScrubError(err)
	}
	out.Header.Set("Accept", accept)
	if payload != nil {
		out.Header.Set("Content-Type", "application/json")
	}
	// No http.Client is involved, so nothing can follow a redirect.
	return transport.RoundTrip(out)
}

func (c *Client) exchange(ctx context.Context, req *Request, payload []byte) ([]byte, error) {
	timeout := freeTimeout
	if req.MaxPrice > 0 {
		timeout = paidTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	resp, err := c.open(ctx, req, payload, "application/json")
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := httpx.ReadAll(resp.Body, MaxReplyBytes)
	switch {
	case resp.StatusCode/100 != 2:
		return nil, c.refusal(resp, body)
	case errors.Is(err, httpx.ErrTooLarge):
		return nil, &ReplyError{Err: err}
	case err != nil:
		return nil, fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	return body, nil
}

func (c *Client) refusal(resp *http.Response, body []byte) *APIError {
	return NewAPIError(resp, []byte(c.redact.Replace(string(body))), c.now())
}

// retryAfter is the one decision on repeating a request.
func (r *Request) retryAfter(err error) (pause time.Duration, again bool) {
	refused, ok := errors.AsType[*APIError](err)
	if !ok || r.method() != http.MethodGet || r.Commits > 0 {
		return 0, false
	}
	// A priced read has a key, so its repeat resumes any payment.
	// net/http resends a GET when its connection drops, with the nonce already spent.
	return refused.RetryAfter, refused.RetryAfter <= longestPause && (refused.RetryAfter > 0 || errors.Is(err, ErrNonceReused))
}

func mayHaveRun(err error) bool {
	if refused, ok := errors.AsType[*APIError](err); ok {
		return refused.Status >= http.StatusInternalServerError || errors.Is(err, ErrNonceReused)
	}
	if pay.StateOf(err) != pay.Unpaid {
		return true
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" {
		return false
	}
	_, unusable := errors.AsType[*ReplyError](err)
	return unusable || errors.Is(err, ErrUnreachable)
}

// withPayment adds to err what the journal knows of the operation with the given key,
// which may have been paid by an earlier call.
func (c *Client) withPayment(ctx context.Context, key string, err error) error {
	if err == nil || key == "" || c.gate == nil || errors.Is(err, pay.ErrOtherTerms) || pay.StateOf(err) != pay.Unpaid {
		return err
	}
	op, readErr := c.gate.Operation(context.WithoutCancel(ctx), key)
	switch {
	case errors.Is(readErr, pay.ErrNotFound):
		return err
	case readErr != nil || op.State == pay.Unknown:
		return &pay.UnknownOutcomeError{Key: key, Err: errors.Join(err, readErr)}
	case op.State == pay.Paid:
		return &pay.PaidError{Key: key, Reference: op.Reference, Err: err}
	}
	return err
}
