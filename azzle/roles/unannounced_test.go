package roles_test

import (
	"context"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/settlement/money"
)

func TestAWorkerFindsTheTaskOfAProposalThatIsNeverAnnounced(t *testing.T) {
	for name, c := range map[string]struct {
		scopes              []string
		postFirst, counters bool
		late                time.Duration
		want                azzle.State
	}{
		"proposed, then posted":      {scopes: []string{"one"}, want: azzle.Claimed},
		"the proposal arrives late":  {scopes: []string{"one"}, postFirst: true, want: azzle.Claimed},
		"a counter-offer is ignored": {scopes: []string{"one"}, counters: true, want: azzle.Claimed},
		"another deadline":           {scopes: []string{"one"}, late: time.Second, want: azzle.Posted},
		"it could be either of two":  {scopes: []string{"one", "two"}, want: azzle.Posted},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMarket(t)
			price, deadline, funcs := m.azl(20*money.Dollar), m.Now().Add(2*day).Truncate(time.Second), workerFuncs(shout)
			funcs.Accept = func(_ context.Context, task *azzle.Task) (bool, error) { return task.Scope != "", nil }
			if c.counters {
				funcs.Quote = func(context.Context, *roles.Request) (*roles.Quote, error) {
					return &roles.Quote{Least: price, Asking: price.Add(price)}, nil
				}
			}
			m.runWorker(funcs)
			must(m.poster.Azzle.Ready(t.Context(), nil))
			post := func() {
				must(m.poster.Azzle.Post(t.Context(), &azzle.PostParams{Amount: price, Deadline: deadline.Add(c.late)}))
				m.Settle()
			}
			if c.postFirst {
				post()
			}
			for _, scope := range c.scopes {
				must(m.endpoint(m.poster).Propose(t.Context(), negotiation.NewThread(m.worker.Azzle.Address(), scope), negotiation.Task{
					Type: "general", Title: scope, Description: scope, Deadline: deadline,
					Criteria:     negotiation.Criteria{Mode: negotiation.Subjective},
					Compensation: negotiation.Compensation{Amount: negotiation.Amount(price.Units().String())},
				}, ""))
			}
			m.Settle()
			if !c.postFirst {
				post()
			}
			m.want(1, c.want, 0)
		})
	}
}
