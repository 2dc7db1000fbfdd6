package x402

import (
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
	gate  *pay.Gate
	payer *Payer
	base  http.RoundTripper

	unserved unserved
}

// NewTransport returns a transport that spends within gate's policy, and
// registers the check with which the gate settles its unknown outcomes. It does no I/O.
func NewTransport(gate *pay.Gate, opts *Options) (*Transport, error) {
	if gate == nil {
		return nil, errors.New("x402: a gate is required; localgate.Open makes one")
	}
	payer, err := NewPayer(opts)
	if err != nil {
		return nil, err
	}
	t := &Transport{gate: gate, payer: payer, base: opts.Base}
	if t.base == nil {
		t.base = httpx.Transport()
	}
	gate.Register(Rail, rail{payer})
	return t, nil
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
	c, err := newCall(t, req)
	if err != nil {
		return nil, unsent(err)
	}
	unpayable := payable(req)
	if key := keyOf(req.Context()); key != "" && unpayable == nil {
		if err := t.begin(c, key); err != nil {
			return nil, err
		}
		defer c.entry.Close()
		if resp, err := c.resume(); resp != nil || err != nil {
			return resp, err
		}
	}

	resp, err := c.send(req.Context(), nil)
	if err != nil || resp.StatusCode != http.StatusPaymentRequired {
		return resp, err
	}
	challenge, err := readChallenge(resp)
	if errors.Is(err, ErrNoChallenge) {
		return resp, nil
	}
	resp.Body.Close()
	if err == nil {
		err = unpayable
	}
	if err != nil {
		return nil, unsent(err)
	}
	return t.buy(c, challenge)
}

func (t *Transport) buy(c *call, challenge *Challenge) (*http.Response, error) {
	ctx := c.req.Context()
	q, err := t.payer.choose(ctx, challenge)
	if err != nil {
		return nil, unsent(err)
	}
	if c.purchase == nil {
		if err := t.begin(c, ""); err != nil {
			return nil, err
		}
		defer c.entry.Close()
	}
	if err := c.authorize(ctx, q, c.purpose()); err != nil {
		return nil, err
	}
	return c.deliver()
}

func (t *Transport) begin(c *call, key string) error {
	terms, err := c.terms()
	if err != nil {
		return unsent(err)
	}
	entry, err := t.gate.Begin(c.req.Context(), key, terms)
	if err == nil {
		c.purchase, c.keyed = &purchase{payer: t.payer, entry: entry}, key != ""
	}
	return err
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
