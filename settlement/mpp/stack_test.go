package mpp_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/settlement/ap2"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/mpp"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

// twoRails is a world in which both sides speak x402 too. The seller answers a payment on either rail with paid.
type twoRails struct {
	*world
	offer, fairOffer string
	signatures       atomic.Int32
	x402             x402.Options
}

func newTwoRails(t *testing.T) *twoRails {
	ledger, key, payee := solanaledger.New(nil), solanakey.Generate(), solanakey.Generate().PublicKey()
	must(0, ledger.Mint(key.PublicKey(), 1_000_000))
	must(0, ledger.Mint(payee, 0))
	w := &twoRails{world: newWorld(t), fairOffer: encode(fmt.Sprintf(`{"x402Version":2,"accepts":[{"scheme":"exact","network":%q,`+
		`"amount":"100","asset":%q,"payTo":%q,"maxTimeoutSeconds":60,"extra":{"feePayer":%q}}]}`,
		ledger.USDC().Network, ledger.USDC().Address, payee, solanakey.Generate().PublicKey()))}
	w.challenge, w.offer = challengeFor("1", "usd"), w.fairOffer
	w.paid = func(rw http.ResponseWriter, r *http.Request) {
		settled(rw)
		deliver(rw, r)
	}
	w.unpaid = func(rw http.ResponseWriter, r *http.Request) {
		if r.Header.Get(x402.HeaderPayment) != "" {
			w.signatures.Add(1)
			w.paid(rw, r)
			return
		}
		rw.Header().Set(x402.HeaderChallenge, w.offer)
		rw.WriteHeader(http.StatusPaymentRequired)
	}
	w.x402 = x402.Options{Solana: key, SolanaRPC: serve(t, ledger)}
	return w
}

func inBothOrders(t *testing.T, test func(t *testing.T, w *twoRails)) {
	for _, above := range []string{mpp.Rail, x402.Rail} {
		t.Run(above+" above", func(t *testing.T) {
			w := newTwoRails(t)
			opts := &w.x402
			if above == x402.Rail {
				opts.Base = w.client.Transport
				w.client.Transport = must(x402.NewTransport(w.gate, opts))
			} else {
				w.opts.Base = must(x402.NewTransport(w.gate, opts))
				w.client.Transport = must(mpp.NewTransport(w.gate, &w.opts))
			}
			test(t, w)
		})
	}
}

func settled(w http.ResponseWriter) {
	w.Header().Set(x402.HeaderSettlement, base64.StdEncoding.EncodeToString([]byte(`{"success":true,"transaction":"t"}`)))
}

func (w *twoRails) wantPayments(n int32) {
	w.t.Helper()
	if w.credentials.Load()+w.signatures.Load() != n {
		w.t.Errorf("%d credentials and %d x402 payments were sent; want %d in all", w.credentials.Load(), w.signatures.Load(), n)
	}
}

func TestOne402IsAnsweredOnOneRail(t *testing.T) {
	for _, offered := range []string{"both", mpp.Rail, x402.Rail} {
		for name, answer := range map[string]func(http.ResponseWriter, *http.Request){
			"delivers":       deliver,
			"asks again":     func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusPaymentRequired) },
			"redirects":      http.RedirectHandler("/again", http.StatusSeeOther).ServeHTTP,
			"loses its line": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
			"takes it and asks again": func(w http.ResponseWriter, _ *http.Request) {
				settled(w)
				w.Header().Set("Payment-Receipt", encode(`{"status":"success"}`))
				w.WriteHeader(http.StatusPaymentRequired)
			},
		} {
			t.Run("offers "+offered+" and "+name, func(t *testing.T) {
				inBothOrders(t, func(t *testing.T, w *twoRails) {
					fair := w.challenge
					switch offered {
					case mpp.Rail:
						w.offer = ""
					case x402.Rail:
						w.challenge = ""
					}
					w.paid = func(rw http.ResponseWriter, r *http.Request) {
						w.challenge, w.offer = fair, w.fairOffer
						rw.Header().Set("WWW-Authenticate", fair)
						rw.Header().Set(x402.HeaderChallenge, w.fairOffer)
						answer(rw, r)
					}
					if _, err := w.post(t.Context()); err != nil && pay.StateOf(err) == pay.Unpaid {
						t.Errorf("the error hides the payment: %v", err)
					}
					w.wantPayments(1)
				})
			})
		}
	}
}

func TestABadChallengeDoesNotBlockTheOtherRail(t *testing.T) {
	inBothOrders(t, func(t *testing.T, w *twoRails) {
		fair := w.challenge
		for _, w.challenge = range []string{`Payment id="`, challengeFor("1", "eur"), challengeFor("101", "usd")} {
			must(w.post(t.Context()))
		}
		w.wantCounts(0, 0)

		w.offer = "garbled"
		_, err := w.post(t.Context())
		wantError(t, err, x402.ErrBadChallenge, pay.Unpaid)
		wantError(t, err, pay.ErrOverBudget, pay.Unpaid)

		w.challenge = fair
		if got := must(w.post(t.Context())); got.purchase.State != pay.Paid {
			t.Errorf("got %+v", got)
		}
		w.wantPayments(4)
	})
}

func TestOneKeyServesBothRails(t *testing.T) {
	inBothOrders(t, func(t *testing.T, w *twoRails) {
		offers := [][2]string{{w.challenge, ""}, {"", w.offer}}
		for i, key := range []string{"first by MPP", "first by x402"} {
			for _, offer := range [][2]string{offers[i], offers[1-i]} {
				w.challenge, w.offer = offer[0], offer[1]
				if got := must(w.post(x402.WithKey(t.Context(), key))); got.body != "goods:order" {
					t.Errorf("got %+v", got)
				}
			}
		}
		w.wantCounts(1, 1)
		w.wantPayments(2)
	})
}

func TestAMandateNeverGoesWithACredential(t *testing.T) {
	for _, header := range []string{"Authorization", "Payment-Authorization"} {
		w := newWorld(t)
		w.challenge = challengeFor("1", "usd") + ", header=" + header
		w.paid = func(rw http.ResponseWriter, r *http.Request) {
			deliver(rw, r)
			_, _ = io.WriteString(rw, r.Header.Get("Authorization"))
		}
		above := must(ap2.NewTransport(w.url, "a.b.c", &ap2.Options{Base: w.client.Transport}))
		w.opts.Base = must(ap2.NewTransport(w.url, "a.b.c", nil))
		for _, w.client.Transport = range []http.RoundTripper{above, must(mpp.NewTransport(w.gate, &w.opts))} {
			if got := must(w.post(t.Context())); strings.Contains(got.body, "AP2") || got.purchase.State != pay.Paid {
				t.Errorf("%s: got %+v", header, got)
			}
		}
	}
}

func TestATransportAboveDoesNotGoRoundTheOwner(t *testing.T) {
	w := newWorld(t)
	asking := must(pay.New(w.gate.Store(), pay.Policy{Spend: pay.Caps[money.USD]{Total: money.Dollar}, ApproveAbove: money.Cent}, nil))
	w.opts.Base = must(mpp.NewTransport(asking, &w.opts))
	w.client.Transport = must(mpp.NewTransport(w.gate, &w.opts))
	_, err := w.post(t.Context())
	wantError(t, err, pay.ErrApprovalRequired, pay.Unpaid)
	w.wantCounts(0, 0)
}

func TestOneKeyPaysOnceThroughSeparateTransports(t *testing.T) {
	for state, answer := range map[pay.State]http.HandlerFunc{
		pay.Paid:    nil,
		pay.Unknown: func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		for first := range 2 {
			w := newTwoRails(t)
			if answer != nil {
				w.paid = answer
			}
			transports := []http.RoundTripper{w.client.Transport, must(x402.NewTransport(w.gate, &w.x402))}
			ctx := x402.WithKey(t.Context(), "k")
			w.client.Transport = transports[first]
			_, _ = w.post(ctx)

			w.client.Transport = transports[1-first]
			for _, w.url = range []string{w.url, w.url + "/other"} {
				_, err := w.post(ctx)
				if strings.HasSuffix(w.url, "/other") {
					wantError(t, err, pay.ErrOtherTerms, pay.Unpaid)
				} else if pay.StateOf(err) != state {
					t.Errorf("got %v, want an error that says %s", err, state)
				}
			}
			w.wantPayments(1)
		}
	}
}

func TestSeparateTransportsThatRaceWithOneKeyPayOnce(t *testing.T) {
	w := newTwoRails(t)
	other := *w.client
	other.Transport = must(x402.NewTransport(w.gate, &w.x402))
	ctx := x402.WithKey(t.Context(), "k")
	var buyers sync.WaitGroup
	for range 4 {
		for _, client := range []*http.Client{w.client, &other} {
			buyers.Go(func() {
				if _, err := (&world{url: w.url, client: client}).post(ctx); err != nil && pay.StateOf(err) != pay.Paid {
					t.Error(err)
				}
			})
		}
	}
	buyers.Wait()
	w.wantPayments(1)
}
