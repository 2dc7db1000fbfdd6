package pay_test

import (
	"context"
	"fmt"
	"slices"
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

// reversibleRail notes the order of its checks.
type reversibleRail struct{ calls []string }

func (r *reversibleRail) Check(context.Context, *pay.Payment) error {
	r.calls = append(r.calls, "unknown")
	return nil
}

func (r *reversibleRail) CheckPaid(context.Context) error {
	r.calls = append(r.calls, "paid")
	return nil
}

func TestUnknownOutcomesAreCheckedFirst(t *testing.T) {
	gate, rail := newOwner(t, daily("10")).start(), new(reversibleRail)
	gate.Register("test", rail)
	p, err := sign(t.Context(), gate, "a", intent(dollars("1")))
	must(t, err)
	p.Close()
	must(t, gate.Reconcile(t.Context()))
	if want := []string{"unknown", "paid"}; !slices.Equal(rail.calls, want) {
		t.Fatalf("checked %q, want %q", rail.calls, want)
	}
}

func TestPlacesListsEachOnceAcrossPages(t *testing.T) {
	gate, ctx := newOwner(t, daily("1000")).start(), t.Context()
	const tries, bumps = 3, 100
	for sequence := range uint64(tries) {
		p, err := gate.Begin(ctx, "retried", "terms")
		must(t, err)
		must(t, p.Reserve(ctx, intent(dollars("1"))))
		for range bumps {
			must(t, p.Record(ctx, pay.Attempt{Payload: []byte("signed"), Lane: "nonces", Sequence: sequence}))
		}
		must(t, p.Settle(ctx, pay.Outcome{State: pay.Unpaid}))
		history, err := p.History(ctx)
		if must(t, err); len(history) != bumps*int(sequence+1) {
			t.Fatalf("%d attempts in the history after try %d", len(history), sequence)
		}
		p.Close()
	}
	var got []string
	for place, err := range gate.Places(ctx, "nonces", 0, tries) {
		must(t, err)
		got = append(got, fmt.Sprint(place.Sequence, " ", place.Operation.Key, " ", place.Superseded))
	}
	if want := []string{"2 retried false", "1 retried true", "0 retried true"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}
