package pay_test

import (
	"context"
	"maps"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func TestHistoryIsWhatTotalsSaidAtTheTime(t *testing.T) {
	const step, steps = 5 * time.Hour, 20
	ctx, o, random := t.Context(), newOwner(t, daily("1000")), rand.New(rand.NewPCG(1, 2))
	gate := o.start()
	var said []pay.Totals
	for i := range steps + 1 {
		o.advance(step / 2)
		for range random.IntN(3) * min(i, 1) {
			must(t, buy(ctx, gate, intent(dollars(money.USD(1+random.IntN(1e6)).Decimal()))))
		}
		o.advance(step / 2)
		totals, err := gate.Totals(ctx)
		must(t, err)
		said = append(said, totals)
	}
	history, err := gate.History(ctx, step, steps)
	if must(t, err); len(history.Spend) != len(said) || said[steps].Spend.InWindow == said[steps].Spend.Total {
		t.Fatalf("%d readings for %d moments that end in %+v", len(history.Spend), len(said), said[steps].Spend)
	}
	for i, got := range history.Spend {
		if want := said[i].Spend; got.InWindow != want.InWindow || got.Total != want.Total {
			t.Errorf("reading %d is %+v, want %+v", i, got, want)
		}
	}

	o.advance(time.Millisecond)
	must(t, buy(ctx, gate, intent(dollars("1"))))
	history, err = gate.History(ctx, step, 1)
	if must(t, err); history.Spend[1].Total != said[steps].Spend.Total+money.Dollar {
		t.Errorf("the last reading, %+v, lacks this second's payment", history.Spend[1])
	}
	if _, err := gate.History(ctx, step, pay.MaxHistorySteps+1); err == nil {
		t.Error("a history of too many steps was allowed")
	}
}

func TestSpentOnFollowsPlatformsAndRails(t *testing.T) {
	ctx, gate := t.Context(), newOwner(t, daily("100")).start()
	market := intent(dollars("2"))
	market.Rail = "market/8453"
	must(t, buy(ctx, gate, market))
	must(t, buy(ctx, gate, intent(dollars("4"))))
	must(t, settle(pay.WithPlatform(ctx, "games"), gate, "entry", intent(dollars("1")), pay.Outcome{State: pay.Paid}))
	want := func(games string) {
		t.Helper()
		each, others, err := gate.SpentOn(ctx, "market", "games")
		if must(t, err); !maps.Equal(each, map[string]money.USD{"market": usd("2"), "games": usd(games)}) || others != usd("4") {
			t.Fatalf("spent %v, and %v on others; want $%s on games", each, others, games)
		}
	}
	want("1")
	must(t, gate.Inspect(ctx, "entry", func(ctx context.Context, p *pay.Payment) error { return p.Reopen(ctx, ether.Units(nil)) }))
	want("0")
	must(t, gate.Resolve(ctx, "entry", pay.Paid, "seen on chain"))
	want("1")
}
