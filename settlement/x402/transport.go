package x402

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/pay"
)

// ErrRedirected reports a challenge that came by way of a redirect: from another
// origin than the caller named, to a call with a key, or after a payment.
var ErrRedirected = errors.New("will not pay after this redirect")

// Transport is an [http.RoundTripper] that answers x402 challenges by paying
// through a gate. It is safe for concurrent use.
//
// Put no retrying layer above it, unless every request has a key: each retry
// would be a new purchase. Cancelling a request stops the wait, not the payment.
// Set deadlines with a context: [http.Client.Timeout] flattens an error to its
// text, which [pay.StateOf] reads but [errors.As] does not.
type Transport struct {
	buyer *Buyer
	base  http.RoundTripper
}

// NewTransport is [NewBuyer] and then [Buyer.Transport] over [Options.Base].
func NewTransport(gate *pay.Gate, opts *Options) (*Transport, error) {
	buyer, err := NewBuyer(gate, opts)
	if err != nil {
		return nil, err
	}
	return buyer.Transport(opts.Base), nil
}

// Transport returns a transport that pays through b. Base is as [Options.Base].
func (b *Buyer) Transport(base http.RoundTripper) *Transport {
	return &Transport{buyer: b, base: cmp.Or[http.RoundTripper](base, httpx.Transport())}
}

// RoundTrip sends req unpaid, and again with a payment if the reply is a
// challenge. A 402 without an x402 challenge is returned as it is.
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Header.Get(HeaderPayment) != "" || req.Header.Get(HeaderPaymentV1) != "" {
		return t.base.RoundTrip(req) // The caller is paying already.
	}
	if receipt, paid := ReceiptOf(req.Response); paid {
		return t.follow(req, receipt)
	}
	c, err := newRequest(t.base, req)
	if err != nil {
		return nil, unsent(err)
	}
	ctx := req.Context()
	if payable(req) != nil {
		ctx = WithKey(ctx, "") // Nothing from the journal may go there either.
	}
	receipt, err := t.buyer.Buy(ctx, c)
	if err != nil {
		c.discard()
		return nil, err
	}
	c.resp.Request = req
	if receipt != nil {
		c.resp.Request = req.WithContext(context.WithValue(req.Context(), receiptKey{}, *receipt))
	}
	return c.resp, nil
}

// payable checks where a request is going, since nothing but TLS authenticates a challenge.
func payable(req *http.Request) error {
	for hop := req.Response; hop != nil; hop = hop.Request.Response {
		if hop.Request == nil || !strings.EqualFold(httpx.Scrub(hop.Request.URL), httpx.Scrub(req.URL)) {
			return fmt.Errorf("%w: it leads to %s; request that origin directly to pay it", ErrRedirected, httpx.Scrub(req.URL))
		}
	}
	if req.Response != nil && keyOf(req.Context()) != "" {
		return fmt.Errorf("%w: a key stands for one URL; request the final one", ErrRedirected)
	}
	return httpx.CheckSecure(req.URL)
}

// follow takes a redirect that was paid for. It pays nothing more, and its errors own up to the payment.
func (t *Transport) follow(req *http.Request, paid Receipt) (*http.Response, error) {
	resp, err := t.base.RoundTrip(req)
	if err != nil {
		return nil, outcomeError(paid, err)
	}
	if resp.StatusCode == http.StatusPaymentRequired {
		resp.Body.Close()
		return nil, outcomeError(paid, fmt.Errorf("%w: the call has paid once already", ErrRedirected))
	}
	resp.Request = req
	return resp, nil
}

// readChallenge leaves the body as it found it.
func readChallenge(resp *http.Response) (*Challenge, error) {
	body, err := peek(resp, maxMessageBytes)
	if resp.Header.Get(HeaderChallenge) == "" && (err != nil || len(body) > maxMessageBytes) {
		return nil, ErrNoChallenge
	}
	return ParseChallenge(resp.Header, body)
}
