package roles_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
)

func TestWaitingUsesNoTriesAndWakingEndsIt(t *testing.T) {
	m := newMarket(t)
	var hasJob, canWork atomic.Bool
	posting := m.posting(func(j *roles.Job) { j.Key = "first" })
	next := posting.Next
	posting.Next = func(ctx context.Context, n int) (*roles.Job, error) {
		if !hasJob.Load() {
			return nil, nil
		}
		return next(ctx, n)
	}
	oneTry := options(m.worker, 0)
	oneTry.MaxAttempts = 1
	poster := must(roles.NewPoster(m.poster.Azzle, m.poster.Messages, posting, options(m.poster, 1)))
	worker := must(roles.NewWorker(m.worker.Azzle, m.worker.Messages, workerFuncs(func(ctx context.Context, task *azzle.Task) ([]byte, error) {
		if !canWork.Load() {
			return nil, roles.ErrNotYet
		}
		return shout(ctx, task)
	}), oneTry))
	m.Run(t, poster)
	m.Run(t, worker)
	m.Settle()

	hasJob.Store(true)
	m.Settle()
	if _, posted, err := roles.PostedTask(t.Context(), m.poster.Azzle, "first"); posted || err != nil {
		t.Fatalf("before the poster was woken, PostedTask gave %t, %v", posted, err)
	}
	poster.Wake()
	m.Settle()
	id, _, err := roles.PostedTask(t.Context(), m.poster.Azzle, "first")
	if id != m.task(1).ID {
		t.Fatalf("PostedTask gave %s, %v", id, err)
	}

	m.Advance(25 * time.Minute)
	canWork.Store(true)
	m.Settle()
	m.want(1, azzle.Active, 0)
	worker.Wake(id)
	m.Settle()
	m.want(1, azzle.Completed, 0)
}
