package x402

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"

	"github.com/souk/souk/internal/httpx"
)

// maxRequestBytes bounds a body that must be copied because its request has no GetBody.
const maxRequestBytes = 16 << 20

// call is one request's way through a [Transport].
type call struct {
	// purchase is nil until there is a key to look up or a price to pay.
	*purchase
	keyed bool

	transport *Transport
	req       *http.Request
	getBody   func() (io.ReadCloser, error)
}

// newCall makes the body replayable before anything is sent, and closes the original.
func newCall(t *Transport, req *http.Request) (*call, error) {
	c := &call{transport: t, req: req}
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

func (c *call) method() string { return cmp.Or(c.req.Method, http.MethodGet) }

// terms leaves out the headers, which hold timestamps and signatures that differ on every try.
func (c *call) terms() (string, error) {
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

// purpose leaves out the user and the query, where keys are apt to be.
func (c *call) purpose() string {
	return fmt.Sprintf("%s %s%.200s", c.method(), httpx.Scrub(c.req.URL), c.req.URL.EscapedPath())
}

// send makes one attempt, unpaid if payment is nil. The caller's request is never
// changed, so a client that follows a redirect has no payment to carry along.
func (c *call) send(ctx context.Context, payment *attempt) (*http.Response, error) {
	req := c.req.Clone(ctx)
	if c.getBody != nil {
		var err error
		if req.Body, err = c.getBody(); err != nil {
			return nil, err
		}
		req.GetBody = c.getBody
	}
	if payment != nil {
		req.Header.Set(paymentHeader(payment.Version), base64.StdEncoding.EncodeToString(payment.Payment))
	}
	resp, err := c.transport.base.RoundTrip(req)
	if err == nil {
		resp.Request = c.req
	}
	return resp, err
}

func (c *call) mayResend() bool {
	if allowed, ok := c.req.Context().Value(resendKey{}).(bool); ok {
		return allowed
	}
	method := c.method()
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
}
