package x402

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/paidhttp"
)

// request is the [Carrier] for HTTP.
type request struct {
	call *paidhttp.Call
	// resp is the latest reply. It is due if it is a 402 that nothing has answered.
	resp *http.Response
	due  bool
}

func (c *request) Terms() (string, error) { return c.call.Terms() }
func (c *request) Purpose() string        { return c.call.Purpose() }

func (c *request) Harmless() bool {
	method := c.call.Method()
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
}

func (c *request) Ask(context.Context) (_ *Challenge, _ string, err error) {
	if c.resp, c.due, err = c.call.Ask(); !c.due { //nolint:bodyclose // The caller closes it, or discard does.
		return nil, "", err
	}
	challenge, err := readChallenge(c.resp)
	if errors.Is(err, ErrNoChallenge) {
		return nil, "", nil
	}
	if err == nil {
		err = paidhttp.Payable(c.call.Request)
	}
	if err != nil {
		return nil, "", unsent(err)
	}
	return challenge, "", nil
}

func (c *request) Pay(ctx context.Context, d *Delivery) (_ *Answer, err error) {
	c.discard()
	//nolint:bodyclose // The caller closes it, or discard does.
	if c.resp, err = c.call.Pay(ctx, paymentHeader(d.Version), base64.StdEncoding.EncodeToString(d.Payment)); err != nil {
		return nil, err
	}
	return answerOf(c.resp), nil
}

func (c *request) Record() ([]byte, error) { return paidhttp.Record(c.resp) }

func (c *request) Replay(recorded []byte) (err error) {
	c.discard()
	c.resp, err = paidhttp.Replay(recorded) //nolint:bodyclose // The caller closes it.
	return err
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

func (c *request) discard() {
	if c.resp != nil {
		c.resp.Body.Close()
		c.resp, c.due = nil, false
	}
}
