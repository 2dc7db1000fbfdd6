package v1_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/azzle/roles/bus"
	v1 "github.com/souk/souk/azzle/v1"
)

func TestOnBaseRolesTakeNothingNewAndSeeTheirTasksThrough(t *testing.T) {
	w := newWorld(t, likeBase(t))
	w.optIn, w.manifest.DeploymentBlock = true, 1
	poster, worker := w.pair()
	messages, opts := bus.New(), &roles.Options{PollInterval: 20 * time.Millisecond, Logger: slog.New(slog.NewTextHandler(t.Output(), nil))}
	// The first run funds "paid", and stops while it cannot decide on the worker of "refunded".
	jobs, restarted, reached := []string{"paid", "refunded"}, false, make(chan struct{}, 8)
	pause := func(ctx context.Context) error {
		reached <- struct{}{}
		<-ctx.Done()
		return ctx.Err()
	}
	run := func(ctx context.Context) <-chan error {
		restarted, done := restarted, make(chan error, 2)
		p := must(roles.NewPoster(poster.Client, messages.Endpoint(poster.Address()), roles.PosterFuncs{
			Next: func(_ context.Context, n int) (*roles.Job, error) {
				if n >= len(jobs) && !restarted {
					return nil, nil
				}
				return &roles.Job{Scope: jobs[n%len(jobs)], Reward: poster.usdc("40"), Duration: day}, nil
			},
			Check: func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
				return roles.Verdict{Accept: true}, nil
			},
			V1: roles.V1Funcs{Admit: func(ctx context.Context, task *azzle.Task) (bool, error) {
				if task.Scope == "refunded" && !restarted {
					return false, pause(ctx)
				}
				return true, nil
			}},
		}, opts))(t)
		k := must(roles.NewWorker(worker.Client, messages.Endpoint(worker.Address()), roles.WorkerFuncs{
			Accept: func(context.Context, *azzle.Task) (bool, error) { return true, nil },
			Work: func(ctx context.Context, _ *azzle.Task) ([]byte, error) {
				if !restarted {
					return nil, pause(ctx)
				}
				return []byte("done"), nil
			},
		}, opts))(t)
		go func() { done <- p.Run(ctx) }()
		go func() { done <- k.Run(ctx) }()
		return done
	}
	patient, cancel := context.WithTimeout(w.ctx, 3*time.Minute)
	defer cancel()
	first, stop := context.WithCancel(patient)
	done := run(first)
	for range jobs {
		select {
		case <-reached:
		case err := <-done:
			t.Fatal(err)
		}
	}
	stop()
	for range 2 {
		fails(t, <-done, context.Canceled, "")
	}

	w.optIn, restarted = false, true
	poster.restart()
	worker.restart()
	paid, earned := poster.gains(), worker.gains()
	done = run(patient)
	for worker.task(worker.TaskID(1)).State != v1.Completed {
		must(0, patient.Err())(t)
		time.Sleep(opts.PollInterval)
	}
	w.advance(2 * day)
	for range 2 {
		fails(t, <-done, v1.ErrFlawedEscrow, `"standard" or "micro"`)
	}
	equal(t, "the unfunded task", poster.task(poster.TaskID(2)).State, v1.Expired)
	equal(t, "the number of tasks", len(must(collect(poster.Tasks(w.ctx, nil)))(t)), 2)
	equal(t, "what the poster and the worker gained", paid()+" "+earned(), "0 40")
}
