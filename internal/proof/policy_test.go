package proof_test

import (
	"errors"
	"net/http"
	"testing"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/x402"
)

// A model that outside text has won over chooses the URL, the price limit and the share of the budget.
func TestAPersuadedHandlerCannotPayPastThePolicy(t *testing.T) {
	w := newWorld(t, x402Solana)
	generous := pay.Budget{Name: "the owner approves", Caps: pay.Caps[money.USD]{PerPayment: ample, Total: ample}}
	ctx := x402.WithMaxPrice(pay.WithBudget(t.Context(), generous), ample)
	for refusal, policy := range map[error]pay.Policy{
		pay.ErrOverBudget:       {Spend: pay.Caps[money.USD]{Total: price - 1}},
		pay.ErrPayee:            {Spend: generous.Caps, AllowPayees: []string{"a friend"}},
		pay.ErrApprovalRequired: {Spend: generous.Caps, ApproveAbove: price - 1},
	} {
		w.withGate(func(owners *pay.Gate) {
			p := &process{site: &w.site, gate: must(pay.New(owners.Store(), policy, nil))(t)}
			if err := must(buyOverHTTP(http.MethodGet)(ctx, p))(t)(ctx, ""); !errors.Is(err, refusal) {
				t.Errorf("got %v, want %q", err, refusal)
			}
		})
	}
	w.audit("after the refusals", 0)
}
