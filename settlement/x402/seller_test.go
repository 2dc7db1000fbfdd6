package x402_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"testing"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
)

// present sends the seller a request with one header, as a buyer with no transport would.
func (w *world) present(path, name, value string) reply {
	req, err := http.NewRequestWithContext(w.t.Context(), http.MethodGet, w.url+path, nil)
	check(w.t, err)
	if value != "" {
		req.Header.Set(name, value)
	}
	got, err := do(http.DefaultClient, req)
	check(w.t, err)
	return got
}

func (w *world) pay(path string, payment *x402.Payment) reply {
	return w.present(path, x402.HeaderPayment, encode(w.t, payment))
}

func (w *world) sign() *x402.Payment {
	challenge, err := x402.ParseChallenge(w.present("/", "", "").header, nil)
	check(w.t, err)
	payer, err := x402.NewPayer(&x402.Options{Solana: w.key, SolanaRPC: w.rpc})
	check(w.t, err)
	payment, err := payer.Sign(w.t.Context(), challenge, 100*money.Dollar)
	check(w.t, err)
	return payment
}

func expectUnsettled(t *testing.T, got reply, reason string) {
	t.Helper()
	var settlement x402.Settlement
	decode(t, got.header.Get(x402.HeaderSettlement), &settlement)
	if got.status != http.StatusPaymentRequired || settlement.Reason != reason || got.body != "{}" {
		t.Fatalf("got %+v with %+v, want 402 and %s", got, settlement, reason)
	}
}

func TestCopiesOfAPaymentRunTheHandlerOnce(t *testing.T) {
	w := newWorld(t, nil)
	payment := w.sign()

	// The fee payer's slot is not signed, so a buyer can make the copies look different.
	var payload x402.SolanaPayload
	check(t, json.Unmarshal(payment.Payload, &payload))
	tx, err := base64.StdEncoding.DecodeString(payload.Transaction)
	check(t, err)
	tx[1]++
	disguised := *payment
	disguised.Payload, err = json.Marshal(x402.SolanaPayload{Transaction: base64.StdEncoding.EncodeToString(tx)})
	check(t, err)

	var copies []reply
	w.handler = func(http.ResponseWriter, *http.Request) {
		if w.runs.Load() == 1 {
			copies = append(copies, w.pay("/", payment), w.pay("/", &disguised), w.pay("/other", payment))
		}
	}
	w.pay("/", payment)
	w.expect(1, 1, 1)
	for _, got := range copies {
		expectUnsettled(t, got, x402.ReasonDuplicate)
	}
}

func TestPendingPaymentBuysOnlyItsOwnReply(t *testing.T) {
	w := newWorld(t, nil)
	payment := w.sign()
	w.facilitator.FailConfirmations(2)
	expectUnsettled(t, w.pay("/", payment), x402.ReasonPending)
	expectUnsettled(t, w.pay("/other", payment), x402.ReasonDuplicate)
	if got := w.pay("/", payment); got.body != "goods:" {
		t.Fatalf("got %+v", got)
	}
	w.expect(1, 1, 1)
}

func TestHandlerLearnsTheSale(t *testing.T) {
	for upfront, wantSpent := range map[bool]uint64{false: 0, true: price} {
		w := newWorld(t, nil)
		w.price.Upfront = upfront
		w.handler = func(rw http.ResponseWriter, r *http.Request) {
			sale, _ := x402.SaleFrom(r.Context())
			if sale.Payer != w.key.PublicKey().String() || !sale.Amount.Equal(w.price.Amount) || (sale.Transaction != "") != upfront || w.spent() != wantSpent {
				t.Errorf("upfront %v: the handler saw %+v, with %d spent", upfront, sale, w.spent())
			}
			rw.WriteHeader(http.StatusConflict)
		}
		got := w.pay("/", w.sign())
		if got.status != http.StatusConflict || w.spent() != wantSpent || (got.header.Get(x402.HeaderSettlement) != "") != upfront {
			t.Errorf("upfront %v: got %+v, with %d spent", upfront, got, w.spent())
		}
	}
}

func TestUnderpaymentWithTheRightOfferIsRefused(t *testing.T) {
	w := newWorld(t, nil)
	full := w.price.Amount
	w.price.Amount = w.ledger.USDC().MustParse("0.000001")
	payment := w.sign()
	w.price.Amount, payment.Accepted = full, new(w.offer())
	if got := w.pay("/", payment); got.status != http.StatusPaymentRequired {
		t.Fatalf("got %+v", got)
	}
	w.expect(1, 0, 0)
}

func TestSellerFailuresChargeNothing(t *testing.T) {
	for name, c := range map[string]struct {
		spoil  func(*world)
		status int
	}{
		"free":      {func(w *world) { w.price.Amount = money.Amount{} }, http.StatusOK},
		"bad payee": {func(w *world) { w.price.PayTo = "0x00" }, http.StatusInternalServerError},
		"unsupported network": {func(w *world) {
			usdc, _ := money.USDC(money.Solana)
			w.price.Amount = usdc.MustParse("1")
		}, http.StatusBadGateway},
		"reply too large to hold": {func(w *world) {
			w.handler = func(rw http.ResponseWriter, _ *http.Request) { _, _ = rw.Write(bytes.Repeat([]byte{0}, 8<<20+1)) }
		}, http.StatusInternalServerError},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			payment := w.sign()
			c.spoil(w)
			if got := w.pay("/", payment); got.status != c.status || w.spent() != 0 {
				t.Fatalf("got status %d with %d spent", got.status, w.spent())
			}
		})
	}
}

func TestFacilitatorRepliesAreJudgedByTheirBody(t *testing.T) {
	for body, want := range map[string]string{`{"success":false,"errorReason":"duplicate_settlement"}`: x402.ReasonDuplicate, `{}`: "", `<html>`: ""} {
		client, err := x402.NewFacilitator(serve(t, http.HandlerFunc(func(rw http.ResponseWriter, _ *http.Request) {
			rw.WriteHeader(http.StatusConflict)
			_, _ = rw.Write([]byte(body))
		})), nil)
		check(t, err)
		settlement, err := client.Settle(t.Context(), new(x402.FacilitatorRequest))
		if (err != nil) != (want == "") || (err == nil && settlement.Reason != want) {
			t.Errorf("%s: got %+v, %v", body, settlement, err)
		}
	}
}
