package x402_test

import (
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/x402"
)

func TestKeyReturnsTheRecordedResponse(t *testing.T) {
	w := newWorld(t, nil)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if got, err := w.post(w.keyed()); err != nil || got.body != "goods:order" {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
	wg.Wait()
	w.restart()
	got, err := w.post(w.keyed())
	if err != nil || got.body != "goods:order" || !got.receipt.Replayed || got.receipt.Transaction == "" {
		t.Fatalf("got %+v, %v", got, err)
	}
	_, err = w.call(w.keyed(), http.MethodPost, "another order")
	expectError(t, err, pay.ErrOtherTerms, pay.Unpaid)
	w.expect(1, 1, 1)
}

func TestResponseTooLargeToRecordIsDeliveredOnce(t *testing.T) {
	w := newWorld(t, nil)
	large := strings.Repeat("x", 2<<20)
	w.handler = func(rw http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(rw, large) }
	if got, err := w.post(w.keyed()); err != nil || got.body != large {
		t.Fatalf("got %d bytes, %v", len(got.body), err)
	}
	_, err := w.post(w.keyed())
	expectError(t, err, x402.ErrReplyLost, pay.Paid)
	w.expect(1, 1, 1)
}

func TestLostRequestIsResentWithTheSameBytes(t *testing.T) {
	w := newWorld(t, nil)
	var sent []string
	w.network = func(r *http.Request) (*http.Response, error) {
		w.expectState(pay.Unknown) // On disk before it leaves.
		if sent = append(sent, paymentOf(r)); len(sent) == 1 {
			return nil, errReset
		}
		return http.DefaultTransport.RoundTrip(r)
	}
	got, err := w.post(x402.WithResend(w.keyed(), true))
	if err != nil || got.body != "goods:order" || len(sent) != 2 || sent[0] != sent[1] {
		t.Fatalf("got %+v, %v after %d sends", got, err, len(sent))
	}
	w.expect(1, 1, 1)
}

func TestLostReplyIsNeverPaidAgain(t *testing.T) {
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		w := newWorld(t, nil)
		w.network = loseReply
		for range 2 {
			_, err := w.call(w.keyed(), method, "")
			expectError(t, err, x402.ErrReplyLost, pay.Paid)
			w.network = nil
			w.restart()
		}
		w.expect(1, 1, 1)
	}
}

// interrupt makes a keyed call that is cut off at its paid request, then restarts the buyer.
func (w *world) interrupt(method string, fault roundTripper) {
	w.t.Helper()
	ctx, cancel := context.WithCancel(w.keyed())
	defer cancel()
	w.network = func(r *http.Request) (*http.Response, error) {
		defer cancel()
		return fault(r)
	}
	if _, err := w.call(ctx, method, ""); pay.StateOf(err) != pay.Unknown {
		w.t.Fatalf("got %v, want an unknown outcome", err)
	}
	w.network = nil
	w.restart()
	w.expectState(pay.Unknown)
}

func TestRestart(t *testing.T) {
	t.Run("finds a payment that landed, however late", func(t *testing.T) {
		w := newWorld(t, nil)
		w.interrupt(http.MethodPost, loseReply)
		w.ledger.ExpireBlockhashes()
		check(t, w.gate.Reconcile(t.Context()))
		w.expectState(pay.Paid)
		w.expect(1, 1, 1)
	})
	t.Run("resends a GET", func(t *testing.T) {
		w := newWorld(t, nil)
		w.interrupt(http.MethodGet, loseRequest)
		_, err := w.get(w.keyed())
		check(t, err)
		w.expect(1, 1, 1)
	})
	t.Run("resends a POST that is paid upfront", func(t *testing.T) {
		w := newWorld(t, nil)
		w.price.Upfront = true
		w.interrupt(http.MethodPost, loseRequest)
		_, err := w.call(w.keyed(), http.MethodPost, "")
		check(t, err)
		w.expect(1, 1, 1)
	})
	t.Run("holds any other POST until its payment has expired", func(t *testing.T) {
		w := newWorld(t, nil)
		w.interrupt(http.MethodPost, loseRequest)
		if _, err := w.call(w.keyed(), http.MethodPost, ""); pay.StateOf(err) != pay.Unknown {
			t.Fatalf("got %v, want an unknown outcome", err)
		}
		w.expect(1, 0, 0)
		w.ledger.ExpireBlockhashes()
		_, err := w.call(w.keyed(), http.MethodPost, "")
		check(t, err)
		w.expect(2, 1, 1)
	})
}

func TestPostIsSentOnce(t *testing.T) {
	w := newWorld(t, nil)
	w.sell(func(rw http.ResponseWriter, _ *http.Request) {
		w.runs.Add(1)
		rw.WriteHeader(http.StatusBadGateway)
	}, w.offer())
	if _, err := w.post(t.Context()); pay.StateOf(err) != pay.Unknown {
		t.Fatalf("got %v, want an unknown outcome", err)
	}
	w.expect(1, 0, 1)
}

func TestHandlerErrorLeavesThePaymentForTheNextTry(t *testing.T) {
	w := newWorld(t, nil)
	w.handler = func(rw http.ResponseWriter, _ *http.Request) { rw.WriteHeader(http.StatusServiceUnavailable) }
	got, err := w.post(w.keyed())
	if err != nil || got.status != http.StatusServiceUnavailable || got.receipt.State != pay.Unknown {
		t.Fatalf("got %+v, %v", got, err)
	}
	w.handler = nil
	_, err = w.post(w.keyed())
	check(t, err)
	w.expect(1, 1, 2)
}

func TestPendingSettlementIsResolvedBySendingAgain(t *testing.T) {
	for _, c := range []struct {
		method  string
		upfront bool
	}{{http.MethodGet, false}, {http.MethodPost, true}} {
		w := newWorld(t, nil)
		w.price.Upfront = c.upfront
		w.facilitator.FailConfirmations(2)
		got, err := w.call(t.Context(), c.method, "")
		if err != nil || got.body != "goods:" {
			t.Fatalf("got %+v, %v", got, err)
		}
		w.expect(1, 1, 1)
	}
}

func TestSellersWordDoesNotReleaseTheBudget(t *testing.T) {
	for name, cashLater := range map[string]bool{"it lied": true, "it was honest": false} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			w.budget = price
			w.restart()
			// The seller also claims that its blockhash has expired already.
			offer := w.offer()
			data, err := json.Marshal(offer)
			check(t, err)
			lie := `"extra":{"lastValidBlockHeight":"1","recentBlockhash":"` + w.payee.String() + `",`
			check(t, json.Unmarshal([]byte(strings.Replace(string(data), `"extra":{`, lie, 1)), &offer))
			var held string
			w.sell(func(rw http.ResponseWriter, r *http.Request) {
				held = paymentOf(r)
				rw.Header().Set(x402.HeaderSettlement, encode(t, x402.Settlement{Reason: "transaction_failed"}))
				rw.WriteHeader(http.StatusPaymentRequired)
			}, offer)

			_, err = w.get(w.keyed())
			expectError(t, err, x402.ErrRejected, pay.Unknown)
			_, err = w.get(t.Context())
			expectError(t, err, pay.ErrOverBudget, pay.Unpaid)

			want := pay.Unpaid
			if cashLater {
				want = pay.Paid
				w.cash(held, offer)
			}
			w.ledger.ExpireBlockhashes()
			check(t, w.gate.Reconcile(t.Context()))
			w.expectState(want)
		})
	}
}

func TestSlowHandlerOutlivesTheBlockhash(t *testing.T) {
	for blocks, want := range map[uint64]pay.State{151: pay.Unknown, 400: pay.Unpaid} {
		w := newWorld(t, nil)
		w.handler = func(http.ResponseWriter, *http.Request) { w.ledger.Advance(blocks) }
		_, err := w.get(w.keyed())
		expectError(t, err, solana.ErrBlockhashExpired, want)
		w.expectState(want)
		w.expect(1, 0, 1)
	}
}

func TestSuccessWithoutASettlementCountsAsSpent(t *testing.T) {
	w := newWorld(t, nil)
	w.sell(w.handle, w.offer())
	for range 2 {
		got, err := w.post(w.keyed())
		if err != nil || got.body != "goods:order" || got.receipt.State != pay.Unknown {
			t.Fatalf("got %+v, %v", got, err)
		}
	}
	w.expectState(pay.Paid)
	w.expect(1, 0, 1)
}

func TestOpenRepliesAreResentUnlessTheSellerAsksForLong(t *testing.T) {
	for retryAfter, sends := range map[string]int{"0": 3, "3600": 1} {
		for _, status := range []int{http.StatusPaymentRequired, http.StatusBadGateway, http.StatusGatewayTimeout} {
			w := newWorld(t, nil)
			w.sell(func(rw http.ResponseWriter, _ *http.Request) {
				w.runs.Add(1)
				rw.Header().Set("Retry-After", retryAfter)
				rw.WriteHeader(status)
			}, w.offer())
			if _, err := w.get(t.Context()); pay.StateOf(err) != pay.Unknown {
				t.Fatalf("got %v, want an unknown outcome", err)
			}
			w.expect(1, 0, sends)
		}
	}
}

// Whatever goes wrong, and whenever a seller cashes what it holds, each key is charged once and the journal agrees.
func TestSeededFaultsChargeEachKeyOnce(t *testing.T) {
	const keys = 30
	random := rand.New(rand.NewPCG(4, 2))
	w := newWorld(t, nil)
	var held []string
	faults := []roundTripper{nil, loseRequest, loseReply, func(r *http.Request) (*http.Response, error) {
		held = append(held, paymentOf(r))
		return nil, errReset
	}}
	events := []func(){func() {}, w.restart, w.ledger.ExpireBlockhashes, func() { check(t, w.gate.Reconcile(t.Context())) }, func() {
		for _, payment := range held {
			w.cash(payment, w.offer())
		}
		held = nil
	}}
	for key := range keys {
		ctx := x402.WithKey(t.Context(), strconv.Itoa(key))
		for paid := false; !paid; {
			w.network = faults[random.IntN(len(faults))]
			_, err := w.post(ctx)
			paid = err == nil || pay.StateOf(err) == pay.Paid
			events[random.IntN(len(events))]()
		}
	}
	events[len(events)-1]()
	var journal uint64
	for op, err := range w.gate.Operations(t.Context(), pay.Query{}) {
		check(t, err)
		for _, charge := range op.Spent {
			journal += charge.Amount.Units().Uint64()
		}
	}
	if w.spent() != keys*price || journal != w.spent() || w.runs.Load() > keys {
		t.Fatalf("%d keys cost %d, the journal says %d, and the handler ran %d times", keys, w.spent(), journal, w.runs.Load())
	}
}
