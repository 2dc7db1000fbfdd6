package pay_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/settlement/pay"
)

func keys(t *testing.T, gate *pay.Gate, q pay.Query) (keys []string) {
	t.Helper()
	for op, err := range gate.Operations(t.Context(), q) {
		must(t, err)
		keys = append(keys, op.Key)
	}
	return keys
}

func TestEveryQueryAgreesWithAScan(t *testing.T) {
	o := newOwner(t, daily("1000"))
	gate, start := o.start(), time.Unix(0, o.now.Load())
	type row struct {
		key, rail, budget string
		state             pay.State
		at                time.Time
	}
	var rows []row
	for hour := range 3 {
		var spenders errgroup.Group
		for n := hour * 200; n < (hour+1)*200; n++ {
			r := row{
				fmt.Sprintf("%03d", n), fmt.Sprint("rail ", n%2), fmt.Sprint("budget ", n%3),
				[]pay.State{pay.Paid, pay.Paid, pay.Paid, pay.Unpaid, pay.Unknown}[n%5], start.Add(time.Duration(hour) * time.Hour),
			}
			rows = append(rows, r)
			spenders.Go(func() error {
				in := intent(dollars("1"))
				in.Rail = r.rail
				p, err := sign(pay.WithBudget(t.Context(), share(r.budget, "1000")), gate, r.key, in)
				if err != nil || r.state == pay.Unknown {
					return err
				}
				return p.Settle(t.Context(), pay.Outcome{State: r.state})
			})
		}
		must(t, spenders.Wait())
		o.advance(time.Hour)
	}
	hour := start.Add(time.Hour)
	for _, q := range []pay.Query{
		{}, {Open: true}, {State: pay.Paid}, {State: pay.Paid, Open: true}, {State: "'"}, {Rail: "rail 1"}, {Budget: "budget 2"},
		{Since: hour}, {Until: hour}, {Budget: "budget 0", Rail: "rail 0", State: pay.Unpaid, Since: hour, Until: hour.Add(time.Hour)},
	} {
		var want []string
		for _, r := range rows {
			if (q.State == "" || q.State == r.state) && (!q.Open || r.state == pay.Unknown) && (q.Rail == "" || q.Rail == r.rail) &&
				(q.Budget == "" || q.Budget == r.budget) && !r.at.Before(q.Since) && (q.Until.IsZero() || r.at.Before(q.Until)) {
				want = append(want, r.key)
			}
		}
		for _, q.NewestFirst = range []bool{false, true} {
			if got := keys(t, gate, q); !slices.Equal(got, want) {
				t.Errorf("%+v gave %d operations, want %d, or another order", q, len(got), len(want))
			}
			slices.Reverse(want)
		}
	}
}

func TestATryUnderAnotherBudgetIsListedThere(t *testing.T) {
	gate := newOwner(t, daily("10")).start()
	for i, state := range []pay.State{pay.Unpaid, pay.Paid} {
		ctx := pay.WithBudget(t.Context(), share(fmt.Sprint(i), "1"))
		must(t, settle(ctx, gate, "order", intent(dollars("1")), pay.Outcome{State: state}))
	}
	if first, second := keys(t, gate, pay.Query{Budget: "0"}), keys(t, gate, pay.Query{Budget: "1"}); len(first) != 0 || len(second) != 1 {
		t.Errorf("the budgets list %v and %v", first, second)
	}
}
