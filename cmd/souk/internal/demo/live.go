package demo

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/cmd/souk/internal/ui"
	arenabot "github.com/souk/souk/examples/arena/bot"
	posterbot "github.com/souk/souk/examples/poster/bot"
	"github.com/souk/souk/settlement/money"
)

const (
	// scenePause and workTime are slow enough to follow on the page.
	scenePause = 2 * time.Second
	workTime   = 15 * time.Second

	encoreTasks   = 30
	encoreMatches = 3
)

// watchedBudget is small enough for the broker's spending to show against it.
var watchedBudget = souk.Budget{Spend: souk.Caps{PerWindow: "30"}, Deposit: souk.Caps{PerWindow: "50"}, Gas: souk.Caps{PerWindow: "0.001"}}

// Live has the demo serve the page of `souk ui`, and trade on after its last scene until its context ends.
type Live struct {
	// Serving is called before the first scene, and Played after the last.
	Serving func(url string) error
	Played  func(*Report) error
}

func (s *stage) playLive(ctx context.Context, opts Options) (_ *Report, err error) {
	// The broker comes first, since it alone uses all three platforms.
	tabs := []ui.Agent{{Name: "broker", Config: s.agents["broker"].Config}}
	for _, name := range cast {
		if name != "broker" {
			tabs = append(tabs, ui.Agent{Name: name, Config: s.agents[name].Config})
		}
	}
	page, err := ui.Start(ctx, 0, tabs...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, page.Close()) }()
	if err := opts.Live.Serving(page.URL); err != nil {
		return nil, err
	}
	report, err := s.play(ctx, func(scene Scene) {
		opts.Show(scene)
		_ = pause(ctx, scenePause) // the next scene notices an interruption
	})
	if err == nil {
		err = opts.Live.Played(report)
	}
	if err != nil {
		return nil, err
	}
	if err := s.encore(ctx); err != nil && ctx.Err() == nil {
		return nil, err
	}
	<-ctx.Done()
	return report, nil
}

// encore has the poster haggle with the broker over task after task, while the broker plays the rival.
func (s *stage) encore(ctx context.Context) error {
	client, hand := s.agents["poster"], s.agents["broker"]
	poster, posterErr := roles.NewPoster(client.Azzle, client.Messages, roles.PosterFuncs{
		Next: func(ctx context.Context, n int) (*roles.Job, error) {
			job, err := posterbot.NextJob(ctx, client.Azzle, n)
			if err != nil {
				return nil, err
			}
			job.Scope, job.Hire = fmt.Sprintf("Brief me on token %d", n+1), &roles.Hire{Worker: hand.Azzle.Address()}
			job.Hire.Opening, err = client.Azzle.AZLFor(ctx, 3*money.Dollar)
			return job, err
		},
		Check: func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
			return roles.Verdict{Accept: true}, nil
		},
	}, &roles.Options{Limit: encoreTasks, MaxOpen: 2, Logger: client.Logger})
	worker, workerErr := roles.NewWorker(hand.Azzle, hand.Messages, roles.WorkerFuncs{
		Quote: func(ctx context.Context, _ *roles.Request) (*roles.Quote, error) {
			least, err := hand.Azzle.AZLFor(ctx, 4*money.Dollar)
			return &roles.Quote{Least: least}, err
		},
		Accept: func(context.Context, *azzle.Task) (bool, error) { return true, nil },
		Work:   func(ctx context.Context, _ *azzle.Task) ([]byte, error) { return []byte("done"), pause(ctx, workTime) },
	}, &roles.Options{Logger: hand.Logger})
	if err := errors.Join(posterErr, workerErr); err != nil {
		return err
	}
	bots, ctx := errgroup.WithContext(ctx)
	bots.Go(func() error { return poster.Run(ctx) })
	bots.Go(func() error { return worker.Run(ctx) })
	bots.Go(func() error { return arenabot.Run(ctx, hand, &arenabot.Options{Matches: encoreMatches}) })
	// The rival has played one in its scene.
	bots.Go(func() error {
		return arenabot.Run(ctx, s.agents["rival"], &arenabot.Options{Matches: 1 + encoreMatches})
	})
	return bots.Wait()
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
