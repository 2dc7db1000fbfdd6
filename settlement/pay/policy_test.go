package pay_test

import (
	"errors"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

func TestTheZeroPolicySpendsNothing(t *testing.T) {
	essential := intent(gas("0.000001"))
	essential.Essential = true
	deposit := intent(pay.Charge{Class: pay.Deposit, Amount: usdc.MustParse("1"), Value: money.Dollar})
	for _, policy := range []pay.Policy{{}, {Spend: pay.Caps[money.USD]{PerPayment: 100 * money.Dollar}}} {
		gate := newOwner(t, policy).start()
		for _, in := range []*pay.Intent{intent(dollars("0.000001")), intent(gas("0.000001")), essential, deposit} {
			err := buy(t.Context(), gate, in)
			wantError(t, err, pay.ErrBudgetExhausted)
			wantError(t, err, pay.ErrOverBudget)
			wantError(t, err, pay.ErrRefused)
		}
	}
}

func TestCapsHoldAcrossRestarts(t *testing.T) {
	o := newOwner(t, pay.Policy{Spend: pay.Caps[money.USD]{PerPayment: usd("2"), PerWindow: usd("3"), Total: usd("5")}})
	for i, step := range []struct {
		after  time.Duration
		amount string
		want   error
	}{
		{0, "2.000001", pay.ErrBudgetExhausted},
		{0, "2", nil},
		{time.Hour, "1", nil},
		{0, "0.000001", pay.ErrOverBudget},
		{23*time.Hour - time.Millisecond, "1", pay.ErrOverBudget},
		{time.Millisecond, "1.5", nil},
		{-48 * time.Hour, "0.5", pay.ErrOverBudget},
		{1000 * time.Hour, "0.500001", pay.ErrBudgetExhausted},
		{0, "0.5", nil},
	} {
		o.advance(step.after)
		err := buy(t.Context(), o.start(), intent(dollars(step.amount)))
		if !errors.Is(err, step.want) || errors.Is(err, pay.ErrBudgetExhausted) != errors.Is(step.want, pay.ErrBudgetExhausted) {
			t.Fatalf("step %d: %v, want %v", i, err, step.want)
		}
	}
}

func TestPurchasesInOneCommitShareTheCap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate := newOwner(t, daily("10")).start()
		wantError(t, errors.Join(atOnce(t, gate, 32, intent(dollars("3")))...), pay.ErrOverBudget)
		wantSpend(t, gate, "9", "0")
	})
}

func TestAssetsShareTheDollarsAndKeepTheirOwnCaps(t *testing.T) {
	policy := daily("10")
	policy.Assets = []pay.Caps[money.Amount]{{Total: azl.MustParse("30000000000")}}
	gate, ctx := newOwner(t, policy).start(), t.Context()
	inAZL := intent(pay.Charge{Class: pay.Spend, Amount: azl.MustParse("20000000000"), Value: usd("4")})
	must(t, buy(ctx, gate, inAZL))
	wantError(t, buy(ctx, gate, inAZL), pay.ErrOverBudget)
	must(t, buy(ctx, gate, intent(dollars("6"))))
	wantError(t, buy(ctx, gate, intent(dollars("0.01"))), pay.ErrOverBudget)
}

func TestChargesCannotSlipUnderTheCaps(t *testing.T) {
	policy := daily("1")
	policy.Gas.Total = ether.MustParse("0.001")
	gate := newOwner(t, policy).start()
	huge := pay.Charge{Class: pay.Spend, Amount: usdc.MustParse("1"), Value: math.MaxInt64}
	for name, in := range map[string]*pay.Intent{
		"unpriced":      intent(pay.Charge{Class: pay.Spend, Amount: azl.MustParse("1")}),
		"classless":     intent(pay.Charge{Amount: usdc.MustParse("5"), Value: usd("5")}),
		"negative":      intent(dollars("5"), pay.Charge{Class: pay.Spend, Amount: azl.MustParse("1"), Value: -usd("5")}),
		"amountless":    intent(pay.Charge{Class: pay.Spend, Value: usd("5")}),
		"tokens as gas": intent(pay.Charge{Class: pay.Gas, Amount: usdc.MustParse("5000")}),
		"overflowing":   intent(huge, huge, dollars("0.5")),
	} {
		if buy(t.Context(), gate, in) == nil {
			t.Errorf("a %s charge was paid", name)
		}
	}
}

func TestPayeeLists(t *testing.T) {
	policy := daily("10")
	policy.AllowPayees, policy.DenyPayees = []string{"0xAB", "0xCD", "Sol"}, []string{"0xcd"}
	gate := newOwner(t, policy).start()
	for payee, want := range map[string]error{"0xab": nil, "Sol": nil, "sol": pay.ErrPayee, "0xCD": pay.ErrPayee} {
		in := intent(dollars("1"))
		in.Payee = payee
		wantError(t, buy(t.Context(), gate, in), want)
	}
}

func share(name, total string) pay.Budget {
	return pay.Budget{Name: name, Caps: pay.Caps[money.USD]{Total: usd(total)}}
}

func TestSubBudgets(t *testing.T) {
	gate := newOwner(t, daily("10")).start()
	caller := pay.WithBudget(t.Context(), share("caller", "3"))
	first, second := pay.WithBudget(caller, share("task 1", "2")), pay.WithBudget(caller, share("task 2", "2"))
	must(t, buy(first, gate, intent(dollars("2"))))
	wantError(t, buy(first, gate, intent(dollars("1"))), pay.ErrOverBudget)
	wantError(t, buy(second, gate, intent(dollars("2"))), pay.ErrOverBudget)
	must(t, buy(second, gate, intent(dollars("1"))))
	wantError(t, buy(pay.WithBudget(t.Context(), share("rich", "99")), gate, intent(dollars("8"))), pay.ErrOverBudget)
}

func TestPauseReachesOtherProcesses(t *testing.T) {
	policy := daily("10")
	policy.Gas.Total = ether.MustParse("1")
	o, ctx := newOwner(t, policy), t.Context()
	bot, console := o.start(), o.start()
	must(t, console.Pause(ctx, "audit"))
	wantError(t, buy(ctx, bot, intent(dollars("1"))), pay.ErrPaused)
	defence := intent(gas("2"))
	defence.Essential = true
	must(t, buy(ctx, bot, defence))
	defence.Charges = append(defence.Charges, dollars("1"))
	wantError(t, buy(ctx, bot, defence), pay.ErrPaused)
	must(t, console.Unpause(ctx))
	must(t, buy(ctx, bot, intent(dollars("1"))))
}

func TestPlayMoneyAndRealMoneyDoNotShareAJournal(t *testing.T) {
	gate := newOwner(t, daily("10")).start()
	must(t, buy(t.Context(), gate, intent(dollars("1"))))
	live := intent(dollars("1"))
	live.Network = money.Solana
	wantError(t, buy(t.Context(), gate, live), store.ErrOtherNetwork)
}

func TestValidate(t *testing.T) {
	for name, policy := range map[string]pay.Policy{
		"negative cap":    {Spend: pay.Caps[money.USD]{Total: -1}},
		"negative window": {Window: -1},
		"gas in a token":  {Gas: pay.Caps[money.Amount]{Total: azl.MustParse("1")}},
		"mixed assets":    {Assets: []pay.Caps[money.Amount]{{Total: azl.MustParse("1"), PerPayment: usdc.MustParse("1")}}},
	} {
		if policy.Validate() == nil {
			t.Errorf("%s passed", name)
		}
	}
}
