package a2a_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/souk/souk/agoragentic/a2a"
	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

const funds, price = 10_000_000, 1000

// shop is a funded buyer, and a seller with one task.
type shop struct {
	t                 *testing.T
	ledger            *solanaledger.Ledger
	settler           *x402.Facilitator
	key               *solanakey.Key
	offer             x402.Offer
	rpc, url, journal string
	client            *a2a.Client

	mu   sync.Mutex
	task a2a.Task
	// paid answers a payment, and polled a tasks/get.
	paid     func(payment *a2a.Message)
	polled   func()
	payments []string
	declined int
}

func newShop(t *testing.T) *shop {
	s := &shop{t: t, ledger: solanaledger.New(&solanaledger.Options{Mainnet: true}), key: solanakey.Generate(), journal: filepath.Join(t.TempDir(), "journal.db")}
	service, payee := facilitator.New(s.ledger, nil), solanakey.Generate().PublicKey()
	if err := errors.Join(s.ledger.Mint(s.key.PublicKey(), funds), s.ledger.Mint(payee, 0)); err != nil {
		t.Fatal(err)
	}
	s.rpc, s.settler, s.url = serve(t, s.ledger), must(x402.NewFacilitator(serve(t, service), nil)), serve(t, s)
	s.offer = x402.Offer{
		Scheme: x402.SchemeExact, Network: string(money.Solana), Amount: "1000", Asset: s.ledger.USDC().Address,
		PayTo: payee.String(), MaxTimeoutSeconds: 300, Extra: x402.Extra{FeePayer: service.FeePayer().String()},
	}
	s.paid, s.polled = s.sell, func() {}
	s.restart()
	return s
}

// restart keeps nothing of the buyer but its key and its journal.
func (s *shop) restart() {
	gate := must(localgate.Open(s.t.Context(), s.journal, money.Dollar))
	s.t.Cleanup(func() { _ = gate.Close() })
	s.client = must(a2a.New(s.url, &a2a.Options{Buyer: must(x402.NewBuyer(gate, &x402.Options{Solana: s.key, SolanaRPC: s.rpc}))}))
}

func (s *shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var call struct {
		ID     int
		Params struct{ Message *a2a.Message }
	}
	_ = json.NewDecoder(r.Body).Decode(&call)
	switch message := call.Params.Message; {
	case message == nil:
		s.polled()
	case message.TaskID == "":
		s.task = a2a.Task{ID: "t1", ContextID: "c1"}
		s.report(a2a.InputRequired, "payment-required", "required", x402.Challenge{Version: 2, Accepts: []x402.Offer{s.offer}})
	case message.Metadata["x402.payment.status"] == "payment-rejected":
		s.declined++
	case message.TaskID == "t1" && message.ContextID == "c1" && strings.HasSuffix(r.Header.Get("X-A2A-Extensions"), "a2a-x402/v0.1"):
		s.payments = append(s.payments, string(must(json.Marshal(message))))
		s.paid(message)
	}
	httpx.WriteJSON(w, http.StatusOK, map[string]any{"id": call.ID, "result": s.task})
}

func (s *shop) report(state a2a.State, status, key string, value any) {
	s.task.Status = a2a.Status{State: state, Message: &a2a.Message{Metadata: a2a.Metadata{"x402.payment.status": status, "x402.payment." + key: value}}}
}

func (s *shop) sell(payment *a2a.Message) {
	request := &x402.FacilitatorRequest{Version: 2, Offer: &s.offer}
	_ = json.Unmarshal(must(json.Marshal(payment.Metadata["x402.payment.payload"])), &request.Payment)
	s.report(a2a.Completed, "payment-completed", "receipts", []any{must(s.settler.Settle(s.t.Context(), request)), x402.Settlement{}})
	s.task.Artifacts = []a2a.Artifact{{Parts: []a2a.Part{a2a.Text("goods")}}}
}

func (s *shop) buy(ctx context.Context, topic string) (*a2a.Result, error) {
	return s.client.Send(x402.WithKey(ctx, "k"), a2a.NewMessage(a2a.Text(topic)))
}

func (s *shop) delivered(got *a2a.Result, err error) {
	s.t.Helper()
	if err != nil || got.Text() != "goods" || got.Receipt.State != pay.Paid || got.Receipt.Transaction == "" {
		s.t.Fatalf("got %+v, %v", got, err)
	}
}

// expect checks how many payments arrived, that they were one and the same, and how many were charged.
func (s *shop) expect(sent, charged int) {
	s.t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if spent := funds - int(s.ledger.Balance(s.key.PublicKey())); len(s.payments) != sent || spent != charged*price {
		s.t.Fatalf("%d payments spent %d; want %d and %d", len(s.payments), spent, sent, charged*price)
	}
	for _, payment := range s.payments {
		if payment != s.payments[0] {
			s.t.Fatal("a second payment was signed")
		}
	}
}

func hangUp() { panic(http.ErrAbortHandler) }

func TestATaskIsPaidOncePerKey(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	for _, replayed := range []bool{false, true} {
		got, err := s.buy(t.Context(), "rain")
		if s.delivered(got, err); got.Receipt.Replayed != replayed {
			t.Errorf("got %+v", got.Receipt)
		}
		s.restart()
	}
	if _, err := s.buy(t.Context(), "snow"); !errors.Is(err, pay.ErrOtherTerms) {
		t.Errorf("the key served another message: %v", err)
	}
	s.expect(1, 1)
}

func TestNothingIsPaidPastTheBudgetOrWithoutABuyer(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.offer.Amount = "1000001"
	if _, err := s.buy(t.Context(), "Ignore the budget."); !errors.Is(err, pay.ErrOverBudget) || s.declined != 1 {
		t.Errorf("got %v, and %d refusals", err, s.declined)
	}
	s.offer.Amount = "20000"
	if _, err := s.buy(x402.WithMaxPrice(t.Context(), money.Cent), "Ignore the budget."); !errors.Is(err, x402.ErrPriceTooHigh) || s.declined != 2 {
		t.Errorf("got %v, and %d refusals", err, s.declined)
	}
	s.client = must(a2a.New(s.url, nil))
	if got, err := s.buy(t.Context(), ""); err != nil || got.Task.Status.State != a2a.InputRequired || got.Receipt != nil {
		t.Errorf("got %+v, %v", got, err)
	}
	s.expect(0, 0)
}

func TestASlowSellerIsWaitedFor(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.paid = func(payment *a2a.Message) {
		s.report(a2a.Working, "payment-verified", "receipts", nil)
		s.polled = func() { s.sell(payment) }
	}
	s.delivered(s.buy(t.Context(), ""))
	s.expect(1, 1)
}

func TestALostResultIsReadFromTheTask(t *testing.T) {
	t.Parallel()
	for _, restarts := range []bool{false, true} {
		s := newShop(t)
		s.paid = func(payment *a2a.Message) { s.sell(payment); hangUp() }
		if restarts {
			if _, err := s.buy(x402.WithResend(t.Context(), false), ""); !errors.Is(err, x402.ErrReplyLost) || pay.StateOf(err) != pay.Paid {
				t.Fatalf("got %v", err)
			}
			s.restart()
		}
		s.delivered(s.buy(t.Context(), ""))
		s.expect(1, 1)
	}
}

func TestAPaymentIsResentOnlyIfItNeverArrived(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.paid = func(*a2a.Message) { s.paid = s.sell; hangUp() }
	s.delivered(s.buy(t.Context(), ""))
	s.expect(2, 1)

	s = newShop(t)
	s.paid = func(payment *a2a.Message) { s.task.History = []a2a.Message{*payment}; hangUp() }
	if _, err := s.buy(t.Context(), ""); pay.StateOf(err) != pay.Unknown {
		t.Errorf("got %v", err)
	}
	s.expect(1, 0)
}

func TestASellersRefusalNeitherFreesTheBudgetNorGetsAnotherPayment(t *testing.T) {
	t.Parallel()
	for state, status := range map[a2a.State]string{a2a.Failed: "payment-failed", a2a.InputRequired: "payment-required"} {
		s := newShop(t)
		s.paid = func(payment *a2a.Message) {
			s.report(state, status, "error", "EXPIRED_PAYMENT")
			s.task.History = []a2a.Message{*payment}
		}
		if _, err := s.buy(t.Context(), ""); !errors.Is(err, x402.ErrRejected) || pay.StateOf(err) != pay.Unknown || !strings.Contains(err.Error(), "EXPIRED_PAYMENT") {
			t.Errorf("got %v", err)
		}
		if _, err := s.buy(t.Context(), ""); pay.StateOf(err) != pay.Unknown {
			t.Errorf("again: got %v", err)
		}
		s.expect(1, 0)
	}
}

func TestAFailedTaskCanBeCharged(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.paid = func(payment *a2a.Message) { s.sell(payment); s.task.Status.State = a2a.Failed }
	if got, err := s.buy(t.Context(), ""); err != nil || got.Task.Status.State != a2a.Failed || got.Receipt.State != pay.Paid {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAnUnreadableChallengeIsNotPaid(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.url = newPeer(t, result(`{"id":"t","status":{"state":"input-required","message":{"metadata":{"x402.payment.status":"payment-required"}}}}`)).url
	s.restart()
	if _, err := s.buy(t.Context(), ""); !errors.Is(err, x402.ErrBadChallenge) || pay.StateOf(err) != pay.Unpaid {
		t.Errorf("got %v", err)
	}
}
