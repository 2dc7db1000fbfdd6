package pay_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/pay"
)

func newFleet(t *testing.T, policy pay.Policy, size int) (gates []*pay.Gate) {
	db := storetest.Server(t)
	for range size {
		gate, err := pay.New(db.Open(), policy, &pay.Options{CheckInterval: 200 * time.Millisecond})
		must(t, err)
		gates = append(gates, gate)
	}
	return gates
}

func TestFleetSharesItsBudgetAndPause(t *testing.T) {
	gates := newFleet(t, daily("25"), 4)
	must(t, gates[0].Pause(t.Context(), "audit"))
	wantError(t, buy(t.Context(), gates[1], intent(dollars("1"))), pay.ErrPaused)
	must(t, gates[2].Unpause(t.Context()))
	var buying sync.WaitGroup
	for i := range 60 {
		buying.Go(func() {
			if err := buy(t.Context(), gates[i%4], intent(dollars("1"))); err != nil && !errors.Is(err, pay.ErrOverBudget) {
				t.Error(err)
			}
		})
	}
	buying.Wait()
	wantSpend(t, gates[3], "25", "0")
}

func TestFleetChecksEachOutcomeOnceInAProcessThatHasItsRail(t *testing.T) {
	gates := newFleet(t, daily("10"), 3)
	var checks atomic.Int32
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	for _, gate := range gates {
		running.Go(func() { _ = gate.Run(t.Context()) })
	}
	for i := range 10 {
		p, err := sign(t.Context(), gates[0], fmt.Sprint(i), intent(dollars("1")))
		must(t, err)
		p.Close()
	}
	for _, gate := range gates[1:] {
		gate.Register("test", railFunc(func(ctx context.Context, p *pay.Payment) error {
			checks.Add(1)
			return p.Settle(ctx, pay.Outcome{State: pay.Paid})
		}))
	}
	storetest.Eventually(t, "all are settled", func() bool {
		totals, err := gates[0].Totals(t.Context())
		return err == nil && totals.Spend.Reserved == 0
	})
	if wantSpend(t, gates[0], "10", "0"); checks.Load() != 10 {
		t.Errorf("%d checks of 10 outcomes", checks.Load())
	}
}

func TestFleetTakesTurnsAtAnExclusiveStep(t *testing.T) {
	gates, ctx := newFleet(t, daily("1"), 2), t.Context()
	ran := 0
	chore := func() error { ran++; return nil }
	must(t, gates[0].Exclusively(ctx, "allowance", func(context.Context) error {
		impatient, cancel := context.WithTimeout(ctx, 100*time.Millisecond)
		defer cancel()
		wantError(t, gates[1].Exclusively(impatient, "allowance", func(context.Context) error { return chore() }), context.DeadlineExceeded)
		return gates[1].UnlessBusy(ctx, "allowance", chore)
	}))
	if ran != 0 {
		t.Fatal("another process got in")
	}
	must(t, gates[1].Exclusively(ctx, "allowance", func(context.Context) error { return chore() }))
	if must(t, gates[0].UnlessBusy(ctx, "allowance", chore)); ran != 2 {
		t.Errorf("%d of 2 steps ran once the name was free", ran)
	}
}
