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

// committedWithin opens a commitment of $4 within a budget of $5.
func committedWithin(t *testing.T, gate *pay.Gate) {
	post := intent()
	post.Later = []pay.Charge{escrow("400", "4")}
	ctx := pay.WithBudget(t.Context(), share("task", "5"))
	must(t, settle(ctx, gate, "post", post, pay.Outcome{State: pay.Paid, Commitment: "task"}))
}

func TestAStepCannotLeaveItsCommitmentsBudget(t *testing.T) {
	gate, ctx := newOwner(t, daily("100")).start(), t.Context()
	committedWithin(t, gate)
	wantError(t, buy(ctx, gate, under("task", escrow("501", "5.01"))), pay.ErrOverBudget)
	caller := pay.WithBudget(ctx, share("caller", "1"))
	wantError(t, buy(caller, gate, under("task", escrow("500", "5"))), pay.ErrOverBudget)
	must(t, buy(caller, gate, under("task", escrow("200", "2"))))
	must(t, buy(pay.WithBudget(ctx, share("caller", "3")), gate, under("task", escrow("300", "3"))))
	must(t, gate.EndCommitment(ctx, "task", nil, ""))
	wantSpend(t, gate, "5", "0")
}

func TestAFeeBumpKeepsItsOperationsBudgets(t *testing.T) {
	policy := daily("100")
	policy.Gas.Total = ether.MustParse("1")
	gate, ctx := newOwner(t, policy).start(), t.Context()
	early, err := sign(ctx, gate, "early", under("task", dollars("9")))
	must(t, err)
	committedWithin(t, gate)
	must(t, early.AddGas(ctx, ether.MustParse("0.001"), false))
	must(t, early.Settle(ctx, pay.Outcome{State: pay.Paid}))
	wantSpend(t, gate, "9", "4")
}

func TestCrumbsDoNotPriceAPenalty(t *testing.T) {
	gate, ctx := committed(t), t.Context()
	must(t, buy(ctx, gate, under("task", escrow("899.999999999999999999", "9"))))
	must(t, gate.EndCommitment(ctx, "task", []pay.Charge{escrow("200", "2")}, "a lost dispute"))
	wantSpend(t, gate, "12", "0")
}

func TestDrawsThatRoundAddUpToTheCommitment(t *testing.T) {
	gate, ctx := committed(t), t.Context()
	for range 7 {
		step := under("task", escrow("200", "2"))
		if c, _ := gate.Commitment(ctx, "task"); c.Held[0].Amount.Cmp(azl.MustParse("200")) < 0 {
			step.Charges[0].Amount = c.Held[0].Amount
		}
		must(t, settle(ctx, gate, "", step, pay.Outcome{State: pay.Paid, Spent: []pay.Charge{escrow("128.571428571428571428", "1")}}))
	}
	totals, err := gate.Totals(ctx)
	must(t, err)
	if s := totals.Spend; s.Total+s.Reserved != usd("10") {
		t.Errorf("%v spent and %v reserved do not make $10", s.Total, s.Reserved)
	}
}
