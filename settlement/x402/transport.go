package x402

import (
	"cmp"
	"net/http"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/paidhttp"
	"github.com/souk/souk/settlement/pay"
)

var (
	// ErrRedirected reports a challenge that came by way of a redirect: from another
	// origin than the caller named, to a call with a key, or after a payment.
	ErrRedirected = paidhttp.ErrRedirected
	// ErrOtherRail reports a key that another rail, such as MPP, has paid or may have.
	ErrOtherRail = paidhttp.ErrOtherRail
)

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
	if paidhttp.Paying(req.Header) {
		return t.base.RoundTrip(req) // The caller, or a transport above, is paying already.
	}
	if payment, paid := paidhttp.PaymentOf(req.Response); paid {
		return paidhttp.Follow(t.base, req, payment)
	}
	call, err := paidhttp.NewCall(t.base, req)
	if err != nil {
		return nil, unsent(err)
	}
	ctx := req.Context()
	if paidhttp.Payable(req) != nil {
		ctx = WithKey(ctx, "") // Nothing from the journal may go there either.
	}
	c := &request{call: call}
	switch receipt, err := t.buyer.Buy(ctx, c); {
	case c.due:
		return call.Decline(c.resp, err)
	case err != nil:
		c.discard()
		return nil, err
	case receipt != nil:
		return call.Paid(c.resp, carriedReceipt(*receipt)), nil
	}
	return c.resp, nil
}

// readChallenge leaves the body as it found it.
func readChallenge(resp *http.Response) (*Challenge, error) {
	body, err := paidhttp.Peek(resp, maxMessageBytes)
	if resp.Header.Get(HeaderChallenge) == "" && (err != nil || len(body) > maxMessageBytes) {
		return nil, ErrNoChallenge
	}
	return ParseChallenge(resp.Header, body)
}
