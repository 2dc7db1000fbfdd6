package x402_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

func TestEachCallWithoutAKeyIsAPurchase(t *testing.T) {
	w := newWorld(t, nil)
	for n := 1; n <= 2; n++ {
		got, err := w.post(t.Context())
		check(t, err)
		r := got.receipt
		if got.body != "goods:order" || r.State != pay.Paid || r.Transaction == "" || !r.Amount.Equal(w.price.Amount) || r.PayTo != w.price.PayTo {
			t.Fatalf("got %+v", got)
		}
		w.expect(n, n, n)
	}
}

func TestFreeRepliesPassThrough(t *testing.T) {
	w := newWorld(t, nil)
	for _, status := range []int{http.StatusOK, http.StatusPaymentRequired} {
		w.url = serve(t, http.HandlerFunc(func(rw http.ResponseWriter, _ *http.Request) {
			rw.Header().Set("WWW-Authenticate", `Payment id="other rail"`)
			rw.WriteHeader(status)
			_, _ = io.WriteString(rw, "text")
		}))
		got, err := w.get(w.keyed())
		if err != nil || got.status != status || got.body != "text" || got.receipt.Key != "" {
			t.Fatalf("got %+v, %v", got, err)
		}
	}
	w.expect(0, 0, 0)
}

func TestVersion1(t *testing.T) {
	w := newWorld(t, nil)
	offer := w.offer()
	offer.Network, offer.Amount, offer.MaxAmountRequired = "solana-devnet", "", offer.Amount
	w.url = serve(t, http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if header := r.Header.Get(x402.HeaderPaymentV1); header != "" {
			rw.Header().Set(x402.HeaderSettlementV1, encode(t, w.cash(header, offer)))
			return
		}
		httpx.WriteJSON(rw, http.StatusPaymentRequired, x402.Challenge{Version: 1, Accepts: []x402.Offer{offer}})
	}))
	got, err := w.get(t.Context())
	if err != nil || got.receipt.State != pay.Paid {
		t.Fatalf("got %+v, %v", got, err)
	}
	w.expect(1, 1, 0)
}

func TestParallelPurchasesStayWithinBudget(t *testing.T) {
	w := newWorld(t, nil)
	w.budget = 10 * money.Cent
	w.restart()
	var wg sync.WaitGroup
	for range 16 {
		wg.Go(func() {
			if _, err := w.get(t.Context()); err != nil && !errors.Is(err, pay.ErrOverBudget) {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	w.expect(5, 5, 5)

	w.restart()
	_, err := w.get(t.Context())
	expectError(t, err, pay.ErrOverBudget, pay.Unpaid)
}

func TestMaxPriceCannotBeLoosened(t *testing.T) {
	w := newWorld(t, nil)
	_, err := w.get(x402.WithMaxPrice(x402.WithMaxPrice(t.Context(), price-1), money.Dollar))
	expectError(t, err, x402.ErrPriceTooHigh, pay.Unpaid)
	_, err = w.get(x402.WithMaxPrice(t.Context(), price))
	check(t, err)
	w.expect(1, 1, 1)
}

func TestDoomedPaymentsAreNamedAndNotSigned(t *testing.T) {
	w := newWorld(t, nil)
	w.price.PayTo = solanakey.Generate().PublicKey().String()
	_, err := w.get(w.keyed())
	expectError(t, err, solana.ErrNoPayeeAccount, pay.Unpaid)
	w.expectState(pay.Unpaid)

	w.price.PayTo = w.payee.String()
	_, err = w.ledger.Transfer(w.key.PublicKey(), w.payee, funds-price+1)
	check(t, err)
	_, err = w.get(w.keyed())
	expectError(t, err, solana.ErrLowBalance, pay.Unpaid)
	if n := w.key.signed.Load(); n != 0 {
		t.Fatalf("signed %d payments", n)
	}
}

func TestNodeOnAnotherClusterIsRefused(t *testing.T) {
	w := newWorld(t, nil)
	transport, err := x402.NewTransport(w.gate, &x402.Options{Solana: w.key, SolanaRPC: w.rpc, SolanaNetwork: money.Solana})
	check(t, err)
	w.client.Transport = transport
	_, err = w.get(t.Context())
	expectError(t, err, solana.ErrWrongCluster, pay.Unpaid)
	w.expect(0, 0, 0)
}

func TestOfferSelection(t *testing.T) {
	w := newWorld(t, nil)
	var malformed x402.Offer
	check(t, json.Unmarshal([]byte(`{"scheme":"exact","amount":5}`), &malformed))
	upfront, dear, good := w.offer(), w.offer(), w.offer()
	upfront.Amount, upfront.Extra.PaymentFlow, dear.Amount = "1", x402.FlowUpfront, "20001"
	w.sell(func(_ http.ResponseWriter, r *http.Request) { w.cash(paymentOf(r), good) }, malformed, upfront, dear, good)
	_, err := w.get(x402.WithMaxPrice(t.Context(), price))
	check(t, err)
	w.expect(1, 1, 0)
}

func TestHostileChallengesAreNotSigned(t *testing.T) {
	w := newWorld(t, nil)
	with := func(change func(*x402.Offer)) string {
		offer := w.offer()
		change(&offer)
		return encode(t, x402.Challenge{Version: 2, Accepts: []x402.Offer{offer}})
	}
	for name, c := range map[string]struct {
		header string
		want   error
	}{
		"not base64":        {"!!", x402.ErrBadChallenge},
		"oversized":         {encode(t, x402.Challenge{Version: 2, Error: strings.Repeat("x", 64<<10)}), x402.ErrBadChallenge},
		"too many offers":   {encode(t, x402.Challenge{Version: 2, Accepts: make([]x402.Offer, 65)}), x402.ErrBadChallenge},
		"zero":              {with(func(o *x402.Offer) { o.Amount = "0" }), x402.ErrNoOffer},
		"version 1 amount":  {with(func(o *x402.Offer) { o.Amount, o.MaxAmountRequired = "", "1" }), x402.ErrNoOffer},
		"pays itself":       {with(func(o *x402.Offer) { o.PayTo = w.key.PublicKey().String() }), x402.ErrNoOffer},
		"mint pays the fee": {with(func(o *x402.Offer) { o.Extra.FeePayer = o.Asset }), x402.ErrNoOffer},
		"real money":        {with(func(o *x402.Offer) { o.Network = string(money.Solana) }), x402.ErrNoOffer},
		"terminal escapes":  {with(func(o *x402.Offer) { o.Scheme = strings.Repeat("\x1b[2J", 4000) }), x402.ErrNoOffer},
	} {
		t.Run(name, func(t *testing.T) {
			w.url = serve(t, http.HandlerFunc(func(rw http.ResponseWriter, _ *http.Request) {
				rw.Header().Set(x402.HeaderChallenge, c.header)
				// The header wins even over a body that could be paid.
				httpx.WriteJSON(rw, http.StatusPaymentRequired, x402.Challenge{Version: 1, Accepts: []x402.Offer{w.offer()}})
			}))
			_, err := w.get(t.Context())
			expectError(t, err, c.want, pay.Unpaid)
			if text := err.Error(); len(text) > 1000 || strings.Contains(text, "\x1b") {
				t.Errorf("the error passes on the seller's text: %q", text)
			}
		})
	}
	w.expect(0, 0, 0)
}

func TestPlainHTTPIsPaidOnlyOnLoopback(t *testing.T) {
	w := newWorld(t, nil)
	header := http.Header{}
	header.Set(x402.HeaderChallenge, encode(t, x402.Challenge{Version: 2, Accepts: []x402.Offer{w.offer()}}))
	transport, err := x402.NewTransport(w.gate, &x402.Options{Solana: w.key, SolanaRPC: w.rpc,
		Base: roundTripper(func(*http.Request) (*http.Response, error) { // Answers from memory: nothing is dialled.
			return &http.Response{StatusCode: http.StatusPaymentRequired, Header: header, Body: http.NoBody}, nil
		})})
	check(t, err)
	w.client.Transport, w.url = transport, "http://seller.invalid"
	_, err = w.get(t.Context())
	expectError(t, err, httpx.ErrInsecure, pay.Unpaid)
	w.expect(0, 0, 0)
}

func TestRedirects(t *testing.T) {
	t.Run("to another origin", func(t *testing.T) {
		w := newWorld(t, nil)
		w.url = serve(t, http.RedirectHandler(w.url, http.StatusFound))
		_, err := w.get(t.Context())
		expectError(t, err, x402.ErrRedirected, pay.Unpaid)
		w.expect(0, 0, 0)
	})
	t.Run("within the origin", func(t *testing.T) {
		w := newWorld(t, nil)
		mux := http.NewServeMux()
		mux.Handle("/{$}", http.RedirectHandler("/paid", http.StatusFound))
		mux.Handle("/paid", w.seller.Charge(w.price, http.HandlerFunc(w.handle)))
		w.url = serve(t, mux)
		_, err := w.get(w.keyed())
		expectError(t, err, x402.ErrRedirected, pay.Unpaid)
		_, err = w.get(t.Context())
		check(t, err)
		w.expect(1, 1, 1)
	})
	t.Run("to the goods", func(t *testing.T) {
		w := newWorld(t, nil)
		goods := serve(t, http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(rw, "file"+paymentOf(r)) }))
		w.handler = http.RedirectHandler(goods, http.StatusSeeOther).ServeHTTP
		if got, err := w.get(w.keyed()); err != nil || got.body != "file" || got.receipt.State != pay.Paid {
			t.Fatalf("got %+v, %v", got, err)
		}
		w.expect(1, 1, 1)
	})
	t.Run("after paying", func(t *testing.T) {
		w := newWorld(t, nil)
		w.handler = http.RedirectHandler("/again", http.StatusFound).ServeHTTP
		_, err := w.get(t.Context())
		expectError(t, err, x402.ErrRedirected, pay.Paid)
		w.expect(1, 1, 1)
	})
}

func TestSellersMemoWaitsForANewBlockhash(t *testing.T) {
	w := newWorld(t, nil)
	offer := w.offer()
	offer.Extra.Memo = "invoice 7"
	var payments []string
	w.sell(func(rw http.ResponseWriter, r *http.Request) {
		payments = append(payments, paymentOf(r))
		rw.WriteHeader(http.StatusServiceUnavailable)
	}, offer)
	_, err := w.get(t.Context())
	check(t, err)

	// The chain moves only once the second purchase has come out as the first one's twin.
	w.rpc = serve(t, http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if w.key.signed.Load() == 2 {
			w.ledger.Advance(1)
		}
		w.ledger.ServeHTTP(rw, r)
	}))
	w.restart()
	_, err = w.get(t.Context())
	check(t, err)
	if len(payments) != 2 || payments[0] == payments[1] {
		t.Fatalf("the seller got %d payments, which must differ", len(payments))
	}
}

func TestBadOptionsNameTheField(t *testing.T) {
	w := newWorld(t, nil)
	for field, opts := range map[string]*x402.Options{
		"Options.Solana and Options.EVM": nil,
		"Options.SolanaRPC":              {Solana: w.key, SolanaRPC: "rpc.invalid/?api-key=secret"},
	} {
		_, err := x402.NewTransport(w.gate, opts)
		if err == nil || !strings.Contains(err.Error(), field) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v", field, err)
		}
	}
}
