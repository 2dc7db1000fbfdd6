package pay_test

import (
	"testing"

	"github.com/souk/souk/settlement/pay"
)

func escrow(amount, value string) pay.Charge {
	return pay.Charge{Class: pay.Spend, Amount: azl.MustParse(amount), Value: usd(value)}
}

func under(name string, charges ...pay.Charge) *pay.Intent {
	in := intent(charges...)
	in.Under = name
	return in
}

// committed returns a gate whose whole budget has gone to a $1 fee and a $9 task.
func committed(t *testing.T) *pay.Gate {
	policy := daily("10")
	policy.Gas.PerWindow = ether.MustParse("0.003")
	gate := newOwner(t, policy).start()
	post := intent(escrow("100", "1"), gas("0.001"))
	post.Later = []pay.Charge{escrow("900", "9"), gas("0.002")}
	must(t, settle(t.Context(), gate, "post", post, pay.Outcome{State: pay.Paid, Commitment: "task"}))
	wantSpend(t, gate, "1", "9")
	return gate
}

func TestNothingStrandsACommitment(t *testing.T) {
	gate, ctx := committed(t), t.Context()
	wantError(t, buy(ctx, gate, intent(dollars("0.01"))), pay.ErrOverBudget)
	wantError(t, buy(ctx, gate, intent(gas("0.0001"))), pay.ErrOverBudget)
	must(t, gate.Pause(ctx, "audit"))

	// AZL has tripled since, and so has gas.
	must(t, buy(ctx, gate, under("task", escrow("800", "24"), gas("0.006"))))
	wantSpend(t, gate, "9", "1")
	wantError(t, buy(ctx, gate, under("task", escrow("101", "1.01"))), pay.ErrRefused)
	wantError(t, buy(ctx, gate, under("another task", gas("0.0001"))), pay.ErrRefused)
}

func TestWhatAStepDoesNotUseGoesBack(t *testing.T) {
	gate, ctx := committed(t), t.Context()
	fund := under("task", escrow("800", "8"), gas("0.002"))
	must(t, settle(ctx, gate, "fund", fund, pay.Outcome{State: pay.Unpaid, Spent: []pay.Charge{gas("0.0005")}}))
	c, err := gate.Commitment(ctx, "task")
	must(t, err)
	if got := c.Held[0].Amount.String() + ", " + c.Held[1].Amount.String(); got != "900 AZL, 0.0015 ETH" {
		t.Errorf("the commitment holds %s", got)
	}
	wantSpend(t, gate, "1", "9")
}

func TestEndingACommitmentCountsItsPenaltyOnce(t *testing.T) {
	gate, ctx := committed(t), t.Context()
	inFlight, err := sign(ctx, gate, "fund", under("task", escrow("500", "5")))
	must(t, err)
	for range 2 {
		must(t, gate.EndCommitment(ctx, "task", []pay.Charge{{Class: pay.Spend, Amount: azl.MustParse("50")}}, "a lost dispute"))
	}
	wantSpend(t, gate, "1.5", "5")
	must(t, inFlight.Settle(ctx, pay.Outcome{State: pay.Unpaid}))
	wantSpend(t, gate, "1.5", "0")
}
