package roles_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/settlement/money"
)

func TestAPosterTakesTheOnlyPriceOfAWorkerWhoFallsSilent(t *testing.T) {
	for limit, closes := range map[money.USD]bool{40 * money.Dollar: true, 29 * money.Dollar: false} {
		t.Run(limit.String(), func(t *testing.T) {
			m := newMarket(t)
			funcs := m.posting(func(job *roles.Job) {
				job.Reward, job.Hire = m.azl(limit), &roles.Hire{Worker: m.worker.Azzle.Address(), Opening: m.azl(10 * money.Dollar)}
			})
			// The two take turns, so that the worker makes one offer and never hears the answer.
			stop := m.runPoster(funcs, 1)
			m.Settle()
			stop()
			worker := workerFuncs(shout)
			worker.Quote = func(context.Context, *roles.Request) (*roles.Quote, error) {
				return &roles.Quote{Least: m.azl(30 * money.Dollar)}, nil
			}
			stop = m.runWorker(worker)
			m.Settle()
			stop()
			m.runPoster(funcs, 1)
			m.Settle()
			m.Advance(20 * time.Minute)

			task, err := m.poster.Azzle.Task(t.Context(), m.poster.Azzle.TaskID(1))
			if closes && (err != nil || !task.Total.Equal(m.azl(30*money.Dollar))) || !closes && !errors.Is(err, azzle.ErrNoTask) {
				t.Errorf("with a limit of %s: %+v, %v", limit, task, err)
			}
		})
	}
}
