package x402

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/souk/souk/internal/httpx"
)

// maxRequestBytes bounds a body that must be copied because its request has no GetBody.
const maxRequestBytes = 16 << 20

// request is the [Carrier] for HTTP.
type request struct {
	base    http.RoundTripper
	req     *http.Request
	getBody func() (io.ReadCloser, error)
	// resp is the latest reply.
	resp *http.Response
}

// newRequest makes the body replayable before anything is sent, and closes the original.
func newRequest(base http.RoundTripper, req *http.Request) (*request, error) {
	c := &request{base: base, req: req}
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

func (c *request) method() string { return cmp.Or(c.req.Method, http.MethodGet) }

// Terms leaves out the headers, which hold timestamps and signatures that differ on every try.
func (c *request) Terms() (string, error) {
	hash := sha256.New()
	if c.getBody != nil {
		body, err := c.getBody()
		if err != nil {
			return "", err
		}
		defer body.Close()
		if _, err := io.Copy(hash, body); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("x402 %s %s%s %x", c.method(), httpx.Scrub(c.req.URL), c.req.URL.RequestURI(), hash.Sum(nil)), nil
}

// Purpose leaves out the user and the query, where keys are apt to be.
func (c *request) Purpose() string {
	return fmt.Sprintf("%s %s%.200s", c.method(), httpx.Scrub(c.req.URL), c.req.URL.EscapedPath())
}

func (c *request) Harmless() bool {
	method := c.method()
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
}

func (c *request) Ask(ctx context.Context) (*Challenge, string, error) {
	if err := c.send(ctx, nil); err != nil || c.resp.StatusCode != http.StatusPaymentRequired {
		return nil, "", err
	}
	challenge, err := readChallenge(c.resp)
	if errors.Is(err, ErrNoChallenge) {
		return nil, "", nil
	}
	c.discard()
	if err == nil {
		err = payable(c.req)
	}
	if err != nil {
		return nil, "", unsent(err)
	}
	return challenge, "", nil
}

func (c *request) Pay(ctx context.Context, d *Delivery) (*Answer, error) {
	// Ctx limits only the wait for an answer: a paid stream may last any time.
	lasting, cancel := context.WithCancelCause(c.req.Context())
	defer context.AfterFunc(ctx, func() { cancel(context.Cause(ctx)) })()
	if err := c.send(lasting, d); err != nil {
		cancel(nil)
		return nil, err
	}
	body := c.resp.Body
	c.resp.Body = readCloser{body, func() error {
		defer cancel(nil)
		return body.Close()
	}}
	return answerOf(c.resp), nil
}

func answerOf(resp *http.Response) *Answer {
	answer := &Answer{Failed: resp.StatusCode >= http.StatusBadRequest, Settlement: parseSettlement(resp.Header)}
	answer.RetryAfter, _ = httpx.RetryAfter(resp.Header, time.Now())
	switch status := resp.StatusCode; {
	case answer.Settlement != nil:
	case status == http.StatusPaymentRequired:
		var err error
		if answer.Challenge, err = readChallenge(resp); err != nil {
			answer.Unclear = fmt.Errorf("%w, and gave no reason", ErrRejected)
		}
	case status == http.StatusBadGateway || status == http.StatusGatewayTimeout:
		answer.Unclear = fmt.Errorf("the paid request got HTTP %d", status)
	}
	return answer
}

// send makes one attempt, unpaid if d is nil. The caller's request is never
// changed, so a client that follows a redirect has no payment to carry along.
func (c *request) send(ctx context.Context, d *Delivery) error {
	c.discard()
	req := c.req.Clone(ctx)
	if c.getBody != nil {
		var err error
		if req.Body, err = c.getBody(); err != nil {
			return err
		}
		req.GetBody = c.getBody
	}
	if d != nil {
		req.Header.Set(paymentHeader(d.Version), base64.StdEncoding.EncodeToString(d.Payment))
	}
	resp, err := c.base.RoundTrip(req) //nolint:bodyclose // The caller closes it, or discard does.
	if err == nil {
		c.resp = resp
	}
	return err
}

func (c *request) discard() {
	if c.resp != nil {
		c.resp.Body.Close()
		c.resp = nil
	}
}
