package relayzero

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/x402"
)

// signingTransport signs each request on its way out. It sits below payment and
// retries because a nonce is good once, so every attempt needs its own.
type signingTransport struct {
	auth   *Authenticator // nil without a key, and in a dry run
	origin *url.URL
	now    func() time.Time
	offset atomic.Int64 // of the server's clock from now
	base   http.RoundTripper
}

func (t *signingTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	// Credentials are good for any call, so no other host may ever see them.
	if req.URL.Scheme != t.origin.Scheme || req.URL.Host != t.origin.Host {
		return refuse(req, fmt.Errorf("%s is not the configured origin", httpx.Scrub(req.URL)))
	}
	// A request that is refused for its date has had no effect, so even a write can be repeated.
	for signings := 1; ; signings++ {
		at := t.now().Add(time.Duration(t.offset.Load()))
		resp, err := t.signAndSend(req, at)
		if err != nil || t.auth == nil || !t.learnClock(resp, at) || signings == maxSignings {
			return resp, err
		}
		var ok bool
		if req, ok = rewound(req); !ok {
			return resp, nil
		}
		_ = resp.Body.Close()
	}
}

func (t *signingTransport) signAndSend(req *http.Request, at time.Time) (*http.Response, error) {
	if t.auth != nil {
		credentials, err := t.auth.SignAt(req.Context(), at, uuid.NewString())
		if err != nil {
			return refuse(req, err)
		}
		req = req.Clone(req.Context())
		credentials.Apply(req.Header)
	}
	resp, err := t.base.RoundTrip(req)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	return resp, nil
}

// refuse fails a request, closing its body as a RoundTripper must.
func refuse(req *http.Request, err error) (*http.Response, error) {
	if req.Body != nil {
		_ = req.Body.Close()
	}
	return nil, err
}

// payeeTransport keeps from the payment layer any challenge that names another payee.
type payeeTransport struct {
	payee string
	base  http.RoundTripper
}

func (t *payeeTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := t.base.RoundTrip(req)
	// The reply to a payment is never paid, and says what became of the money.
	if err != nil || resp.StatusCode != http.StatusPaymentRequired || req.Header.Get(x402.HeaderPayment) != "" {
		return resp, err
	}
	challenge, err := x402.ParseChallenge(resp.Header, nil)
	if err == nil && slices.ContainsFunc(challenge.Accepts, func(offer x402.Offer) bool { return offer.PayTo != t.payee }) {
		err = fmt.Errorf("%w: the challenge names an address other than Options.Payee", pay.ErrPayee)
	}
	if err != nil {
		_ = resp.Body.Close()
		return nil, err
	}
	return resp, nil
}
