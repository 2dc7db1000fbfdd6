package paidhttp

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/pay"
)

const (
	// maxRequestBytes bounds a body that must be copied because its request has no GetBody.
	maxRequestBytes = 16 << 20
	// PaidTimeout is the wait for an answer to a payment. It allows a handler 60 seconds and its settlement 100.
	PaidTimeout = 180 * time.Second
)

// ErrPaidTimeout is the cause of a wait that [PaidTimeout] ended.
var ErrPaidTimeout = fmt.Errorf("no reply to the paid request in %v: %w", PaidTimeout, context.DeadlineExceeded)

// Call is one request's way through one transport. The caller's request is never
// changed, so a client that follows a redirect has no payment to carry along.
type Call struct {
	Request *http.Request

	base    http.RoundTripper
	getBody func() (io.ReadCloser, error)
	// declined is why a transport below this one left a 402 unpaid.
	declined error
}

// NewCall makes the body replayable before anything is sent, and closes the original.
func NewCall(base http.RoundTripper, req *http.Request) (*Call, error) {
	c := &Call{Request: req, base: base}
	if req.Body == nil || req.Body == http.NoBody {
		return c, nil
	}
	defer req.Body.Close()
	if c.getBody = req.GetBody; c.getBody != nil {
		return c, nil
	}
	body, err := httpx.ReadAll(req.Body, maxRequestBytes)
	if err != nil {
		return nil, fmt.Errorf("copy the request's body, which has no GetBody: %w", err)
	}
	c.getBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	return c, nil
}

// Method returns the request's method, which net/http lets be empty for GET.
func (c *Call) Method() string { return cmp.Or(c.Request.Method, http.MethodGet) }

// BodyHash returns the SHA-256 of the request's body.
func (c *Call) BodyHash() ([]byte, error) {
	hash := sha256.New()
	if c.getBody != nil {
		body, err := c.getBody()
		if err != nil {
			return nil, err
		}
		defer body.Close()
		if _, err := io.Copy(hash, body); err != nil {
			return nil, err
		}
	}
	return hash.Sum(nil), nil
}

// Terms is what an operation key stands for, on any rail. It leaves out the headers,
// which hold timestamps and signatures that differ on every try.
func (c *Call) Terms() (string, error) {
	hash, err := c.BodyHash()
	return fmt.Sprintf("%s %s%s %x", c.Method(), httpx.Scrub(c.Request.URL), c.Request.URL.RequestURI(), hash), err
}

// Purpose is the journal's line for the owner. It leaves out the user and the query, where keys are apt to be.
func (c *Call) Purpose() string {
	return fmt.Sprintf("%s %s%.200s", c.Method(), httpx.Scrub(c.Request.URL), c.Request.URL.EscapedPath())
}

type aboveKey struct{}

// Ask sends the request unpaid. Due reports a 402 for which no transport below has paid.
func (c *Call) Ask() (resp *http.Response, due bool, err error) {
	resp, err = c.send(c.Request.Clone(context.WithValue(c.Request.Context(), aboveKey{}, c)))
	if err != nil {
		return nil, false, err
	}
	if payment, paid := PaymentOf(resp); paid {
		return c.Paid(resp, payment), false, nil
	}
	resp.Request = c.Request
	return resp, resp.StatusCode == http.StatusPaymentRequired, nil
}

// Decline leaves a 402 unpaid; why is nil if it has no challenge on the caller's rail.
// A transport above gets its turn, and the topmost one reports everyone's reasons.
func (c *Call) Decline(resp *http.Response, why error) (*http.Response, error) {
	if why = errors.Join(c.declined, why); why == nil {
		return resp, nil
	}
	if above, ok := c.Request.Context().Value(aboveKey{}).(*Call); ok && !final(why) {
		above.declined = why
		return resp, nil
	}
	resp.Body.Close()
	return nil, why
}

// final reports whether no other rail may try: another process may be paying, or the owner has been asked.
func final(why error) bool {
	return pay.StateOf(why) != pay.Unpaid || errors.Is(why, pay.ErrApprovalRequired) || errors.Is(why, pay.ErrDenied)
}

// Pay sends the request once, with a payment in the named header.
// Wait limits only the wait for an answer: a paid stream may last any time.
func (c *Call) Pay(wait context.Context, header, payment string) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(c.Request.Context())
	defer context.AfterFunc(wait, func() { cancel(context.Cause(wait)) })()
	req := c.Request.Clone(ctx)
	req.Header.Set(header, payment)
	if HasCredential(req.Header) && HasMandate(req.Header) {
		req.Header.Del("Authorization")
	}
	resp, err := c.send(req)
	if err != nil {
		cancel(nil)
		return nil, err
	}
	body := resp.Body
	resp.Request, resp.Body = c.Request, readCloser{body, func() error {
		defer cancel(nil)
		return body.Close()
	}}
	return resp, nil
}

func (c *Call) send(req *http.Request) (_ *http.Response, err error) {
	if c.getBody != nil {
		if req.Body, err = c.getBody(); err != nil {
			return nil, err
		}
		req.GetBody = c.getBody
	}
	return c.base.RoundTrip(req)
}
