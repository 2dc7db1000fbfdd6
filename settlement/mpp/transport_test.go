package mpp_test

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/mpp"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

func wantError(t *testing.T, err, want error, state pay.State) {
	t.Helper()
	if err == nil || (want != nil && !errors.Is(err, want)) || pay.StateOf(err) != state || strings.Contains(err.Error(), token) {
		t.Errorf("got %v; want %v, %s and no token", err, want, state)
	}
}

func TestPaysWithinTheBudget(t *testing.T) {
	w := newWorld(t)
	hash := sha256.Sum256([]byte("order"))
	w.challenge = sound + ", " + w.challenge + `, digest="sha-256=:` + base64.StdEncoding.EncodeToString(hash[:]) + `:"`
	got := must(w.post(t.Context()))
	if p := got.purchase; got.body != "goods:order" || p.State != pay.Paid || p.Reference != "pi_1" || p.Payee != "stripe:profile_1" || p.Amount.Units().Int64() != 60 {
		t.Errorf("got %+v", got)
	}
	_, err := w.post(t.Context())
	wantError(t, err, pay.ErrOverBudget, pay.Unpaid)
	w.wantCounts(1, 1)
}

func TestAKeyPaysOnceAndTheJournalHoldsNoToken(t *testing.T) {
	w := newWorld(t)
	ctx := mpp.WithKey(t.Context(), "report")
	var credential string
	w.paid = func(rw http.ResponseWriter, r *http.Request) {
		credential = r.Header.Get("Authorization")
		deliver(rw, r)
	}
	var calls sync.WaitGroup
	for range 4 {
		calls.Go(func() { must(w.post(ctx)) })
	}
	calls.Wait()
	w.restart()
	if got := must(w.post(ctx)); got.body != "goods:order" || !got.purchase.Replayed {
		t.Errorf("got %+v", got)
	}
	w.url += "/other"
	_, err := w.post(ctx)
	wantError(t, err, pay.ErrOtherTerms, pay.Unpaid)
	w.wantCounts(1, 1)

	var stored string
	for _, path := range must(filepath.Glob(w.journal + "*")) {
		stored += string(must(os.ReadFile(path)))
	}
	if !strings.Contains(stored, "profile_1") || strings.Contains(stored, token) || strings.Contains(stored, credential[len(credential)-30:]) {
		t.Error("the journal lacks the purchase, or holds its token")
	}
}

func TestUnknownOutcomeWaitsForTheOwner(t *testing.T) {
	for name, paid := range map[string]http.HandlerFunc{
		"lost reply": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"402 again": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", challengeFor("1", "usd"))
			w.WriteHeader(http.StatusPaymentRequired)
			_, _ = io.WriteString(w, `{"type":"https://paymentauth.org/problems/verification-failed","detail":"`+token+`"}`)
		},
		"500": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.paid = paid
			ctx := mpp.WithKey(t.Context(), "report")
			switch got, err := w.post(ctx); {
			case name != "500":
				wantError(t, err, nil, pay.Unknown)
				if name == "402 again" && (!errors.Is(err, mpp.ErrRejected) || !strings.Contains(err.Error(), "verification-failed")) {
					t.Errorf("got %v", err)
				}
			case err != nil || got.purchase.State != pay.Unknown:
				t.Errorf("got %+v, %v", got, err)
			}
			w.restart()
			must(0, w.gate.Reconcile(ctx))
			_, err := w.post(ctx)
			wantError(t, err, nil, pay.Unknown)
			_, err = w.post(t.Context())
			wantError(t, err, pay.ErrOverBudget, pay.Unpaid)
			w.wantCounts(1, 1)

			must(0, w.gate.Resolve(ctx, "report", pay.Unpaid, "the token was revoked"))
			w.paid = deliver
			must(w.post(ctx))
			w.wantCounts(2, 2)
		})
	}
}

func TestDeliveryWithoutAReceiptCountsButIsNotCalledPaid(t *testing.T) {
	w := newWorld(t)
	w.paid = func(http.ResponseWriter, *http.Request) {}
	if got := must(w.post(t.Context())); got.purchase.State != pay.Unknown {
		t.Errorf("got %+v", got)
	}
	_, err := w.post(t.Context())
	wantError(t, err, pay.ErrOverBudget, pay.Unpaid)
}

func TestRefusedBeforeATokenIsAskedFor(t *testing.T) {
	w := newWorld(t)
	fair := w.challenge
	for challenge, want := range map[string]error{
		"Payment realm=x":                            mpp.ErrBadChallenge,
		challengeFor("60", "eur"):                    mpp.ErrNoOffer,
		challengeFor("0.6", "usd"):                   mpp.ErrNoOffer,
		challengeFor("-60", "usd"):                   mpp.ErrNoOffer,
		challengeFor("71", "usd"):                    mpp.ErrPriceTooHigh,
		challengeFor("999999999999999999", "usd"):    mpp.ErrPriceTooHigh,
		strings.Replace(fair, "charge", "renew", 1):  mpp.ErrNoOffer,
		fair + `, digest="sha-256=:AAAA:"`:           mpp.ErrNoOffer,
		fair + `, expires="2020-01-01T00:00:00.00Z"`: mpp.ErrExpired,
	} {
		w.challenge = challenge
		_, err := w.post(mpp.WithMaxPrice(t.Context(), 70*money.Cent))
		wantError(t, err, want, pay.Unpaid)
	}
	w.challenge = `Bearer realm="shop"`
	if got := must(w.post(t.Context())); got.status != http.StatusPaymentRequired {
		t.Errorf("a 402 without a challenge gave %+v", got)
	}
	w.wantCounts(0, 0)
}

func TestAFailedOrLateTokenFreesTheBudget(t *testing.T) {
	w := newWorld(t)
	w.challenge += `, expires="2030-01-01T00:00:00Z"`
	expiry, declined := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), errors.New("card declined")
	var now time.Time
	w.opts.Now = func() time.Time { return now }
	for want, answer := range map[error]func() (string, error){
		declined:       func() (string, error) { return "", declined },
		nil:            func() (string, error) { return "", nil },
		mpp.ErrExpired: func() (string, error) { now = expiry; return token, nil },
	} {
		now = expiry.Add(-time.Minute)
		w.opts.Token = func(_ context.Context, c mpp.Charge) (string, error) {
			w.tokens.Add(1)
			if c.Amount != 60 || c.Currency != "usd" || c.NetworkID != "profile_1" || !c.Expires.Equal(expiry) || c.Key == "" {
				t.Errorf("got %+v", c)
			}
			return answer()
		}
		w.restart()
		_, err := w.post(t.Context())
		wantError(t, err, want, pay.Unpaid)
	}
	w.wantCounts(3, 0)
}

func TestAPricedCurrencyCountsInDollars(t *testing.T) {
	w := newWorld(t)
	w.opts.Rates = map[string]money.USD{"eur": money.MustUSD("0.02")}
	w.restart()
	w.challenge = challengeFor("51", "EUR")
	_, err := w.post(t.Context())
	wantError(t, err, pay.ErrOverBudget, pay.Unpaid)
	w.challenge = challengeFor("50", "EUR")
	must(w.post(t.Context()))
	w.wantCounts(1, 1)
}

func TestLiveMoneyIsTheDefault(t *testing.T) {
	w := newWorld(t)
	must(0, w.gate.Store().Bind(t.Context(), store.Devnet))
	w.opts.TestMode = false
	w.restart()
	_, err := w.post(t.Context())
	wantError(t, err, store.ErrOtherNetwork, pay.Unpaid)
	w.wantCounts(0, 0)
}

func TestTheCallersAuthorizationIsKept(t *testing.T) {
	w := newWorld(t)
	_, err := w.post(t.Context(), "Authorization", "Bearer b")
	wantError(t, err, mpp.ErrNoOffer, pay.Unpaid)
	w.challenge += `, header="Payment-Authorization"`
	w.paid = func(rw http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(rw, r.Header.Get("Authorization"))
	}
	if got := must(w.post(t.Context(), "Authorization", "Bearer b")); got.body != "Bearer b" {
		t.Errorf("got %+v", got)
	}
	w.wantCounts(1, 1)
}

func TestRedirects(t *testing.T) {
	w := newWorld(t)
	shop := w.url
	w.url = serve(t, http.RedirectHandler(shop, http.StatusSeeOther))
	_, err := w.post(t.Context())
	wantError(t, err, mpp.ErrRedirected, pay.Unpaid)
	w.wantCounts(0, 0)

	w.url, w.challenge = shop, challengeFor("1", "usd")
	w.paid = http.RedirectHandler("/again", http.StatusSeeOther).ServeHTTP
	_, err = w.post(t.Context())
	wantError(t, err, mpp.ErrRedirected, pay.Unknown)
	w.wantCounts(1, 1)
}
