package mpp

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/paidhttp"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Rail is the name that MPP purchases have in the gate's journal.
const Rail = "mpp"

var (
	// ErrNoOffer reports that none of a reply's challenges can be paid. It wraps the reason for each.
	ErrNoOffer = errors.New("no acceptable challenge")
	// ErrExpired reports a challenge whose time has passed.
	ErrExpired = errors.New("the challenge expired")
	// ErrPriceTooHigh reports a price above the caller's limit.
	ErrPriceTooHigh = paidhttp.ErrPriceTooHigh
	// ErrRedirected reports a challenge that came by way of a redirect: from another
	// origin than the caller named, to a call with a key, or after a payment.
	ErrRedirected = paidhttp.ErrRedirected
	// ErrOtherRail reports a key that another rail, such as x402, has paid or may have.
	ErrOtherRail = paidhttp.ErrOtherRail
	// ErrRejected reports that the seller answered a credential with 402. It still holds the token.
	ErrRejected = errors.New("the seller did not accept the payment")
	// ErrReplyLost reports a purchase that was paid, but whose reply cannot be had.
	ErrReplyLost = errors.New("the reply is lost")
)

// Options configures a [Transport].
type Options struct {
	// Token returns a Stripe shared payment token ("spt_…") for a charge. It is
	// required, is called once the budget is reserved, and must not itself pay.
	Token func(ctx context.Context, charge Charge) (string, error)
	// TestMode says that Token's tokens move no real money. A store serves
	// live or test money, never both, and no challenge says which it asks for.
	TestMode bool
	// Rates gives the worth of one minor unit of each currency to pay in besides
	// dollars, by ISO 4217 code in lower case: {"eur": money.MustUSD("0.012")}.
	Rates map[string]money.USD
	// Base sends the requests, and may be an x402 transport. It must not retry.
	// Nil means a shared pool of connections.
	Base http.RoundTripper
	// Now is the clock by which challenges expire. The default is [time.Now].
	Now func() time.Time
}

// Transport is an [http.RoundTripper] that answers MPP challenges by paying
// through a gate. It is safe for concurrent use.
//
// Put no retrying layer above it, unless every request has a key: each retry
// would be a new purchase. Cancelling a request stops the wait, not the payment.
type Transport struct {
	gate    *pay.Gate
	token   func(context.Context, Charge) (string, error)
	network money.Network
	rates   map[string]money.USD
	base    http.RoundTripper
	now     func() time.Time
}

// NewTransport returns a transport that spends within gate's policy. It does no I/O.
func NewTransport(gate *pay.Gate, opts *Options) (*Transport, error) {
	if gate == nil {
		return nil, errors.New("mpp: a gate is required; localgate.Open makes one")
	}
	if opts == nil || opts.Token == nil {
		return nil, errors.New("mpp: Options.Token is missing; give the function that obtains payment tokens")
	}
	t := &Transport{
		gate: gate, token: opts.Token, network: money.Fiat, base: opts.Base, now: opts.Now,
		rates: map[string]money.USD{dollars: money.Cent},
	}
	for code, rate := range opts.Rates {
		if !currencyCode.MatchString(code) || code == dollars || rate <= 0 {
			return nil, fmt.Errorf("mpp: Options.Rates[%.8q]: give a code such as eur, not usd, and a rate above zero", code)
		}
		t.rates[code] = rate
	}
	if opts.TestMode {
		t.network = money.FiatTest
	}
	if t.base == nil {
		t.base = httpx.Transport()
	}
	if t.now == nil {
		t.now = time.Now
	}
	return t, nil
}

// WithKey names the purchase that a request makes. Repeating the request with the
// same key, even after a restart, returns its recorded response for free, or says
// that its outcome is unknown. It is the same as x402's WithKey: either serves both rails.
//
// A key stands for one method, URL and body. It is paid once, on whichever rail.
func WithKey(ctx context.Context, key string) context.Context { return paidhttp.WithKey(ctx, key) }

// WithMaxPrice refuses prices above limit with [ErrPriceTooHigh]. It adds to the gate's policy
// and to any limit already in ctx. It is the same as x402's WithMaxPrice: either serves both rails.
func WithMaxPrice(ctx context.Context, limit money.USD) context.Context {
	return paidhttp.WithMaxPrice(ctx, limit)
}

// RoundTrip sends req unpaid, and once more with a credential if the reply is a
// challenge. A 402 without a Payment challenge is returned as it is.
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if paidhttp.Paying(req.Header) {
		return t.base.RoundTrip(req)
	}
	if payment, paid := paidhttp.PaymentOf(req.Response); paid {
		return paidhttp.Follow(t.base, req, payment)
	}
	call, err := paidhttp.NewCall(t.base, req)
	if err != nil {
		return nil, unsent(err)
	}
	o := &order{transport: t, call: call}
	defer o.close()
	unpayable := paidhttp.Payable(req)
	if unpayable == nil {
		o.key = paidhttp.Key(req.Context())
	}
	replayed, recalled := o.recall()
	if replayed != nil || (recalled != nil && !errors.Is(recalled, ErrOtherRail)) {
		return replayed, recalled
	}
	o.close()
	resp, due, err := call.Ask()
	if !due {
		return resp, paidhttp.OwnUp(err, recalled)
	}
	challenges, err := ParseChallenges(resp.Header)
	switch {
	case err != nil:
		return call.Decline(resp, unsent(err))
	case len(challenges) == 0:
		return call.Decline(resp, nil)
	case unpayable != nil:
		return call.Decline(resp, unsent(unpayable))
	}
	if replayed, err := o.recall(); replayed != nil || err != nil {
		resp.Body.Close()
		return replayed, err
	}
	return o.buy(resp, challenges)
}

func unsent(err error) error { return fmt.Errorf("mpp: %w (no payment was sent)", err) }
