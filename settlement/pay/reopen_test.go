package pay_test

import (
	"context"
	"testing"
	"time"

	"github.com/souk/souk/settlement/pay"
)

func TestReopenTakesBackAPaymentAndItsCommitment(t *testing.T) {
	ctx, o := t.Context(), newOwner(t, daily("10"))
	gate := o.start()
	must(t, buy(ctx, gate, intent(dollars("1"))))
	o.advance(time.Hour)
	post := intent(dollars("2"))
	post.Later = []pay.Charge{dollars("3")}
	must(t, settle(ctx, gate, "post", post, pay.Outcome{State: pay.Paid, Commitment: "task 1"}))
	o.advance(time.Hour)
	must(t, buy(ctx, gate, intent(dollars("4"))))

	reopen := func(ctx context.Context, p *pay.Payment) error { return p.Reopen(ctx, ether.Units(nil)) }
	end := func(outcome pay.Outcome) {
		must(t, gate.Inspect(ctx, "post", reopen))
		wantSpend(t, gate, "5", "5")
		must(t, gate.Inspect(ctx, "post", func(ctx context.Context, p *pay.Payment) error { return p.Settle(ctx, outcome) }))
	}
	end(pay.Outcome{State: pay.Paid, Commitment: "task 2"})
	wantSpend(t, gate, "7", "3")
	open, err := gate.Commitments(ctx)
	if must(t, err); len(open) != 1 || open[0].Name != "task 2" {
		t.Fatalf("the commitments are %+v, want task 2 alone", open)
	}
	end(pay.Outcome{State: pay.Unpaid})
	wantSpend(t, gate, "5", "0")
	if gate.Inspect(ctx, "post", reopen) == nil {
		t.Fatal("an unpaid operation was reopened")
	}

	// The window's start passes the first purchase, the payment that was taken back, and the last.
	o.advance(21*time.Hour + 30*time.Minute)
	for _, want := range []string{"5", "4", "4", "0"} {
		totals, err := gate.Totals(ctx)
		if must(t, err); totals.Spend.InWindow != usd(want) {
			t.Fatalf("%v is in the window, want $%s", totals.Spend.InWindow, want)
		}
		o.advance(time.Hour)
	}
}
