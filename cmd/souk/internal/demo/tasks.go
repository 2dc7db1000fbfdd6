package demo

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/devnet"
	posterbot "github.com/souk/souk/examples/poster/bot"
	"github.com/souk/souk/examples/prices"
	verifierbot "github.com/souk/souk/examples/verifier/bot"
	workerbot "github.com/souk/souk/examples/worker/bot"
)

const day = 24 * time.Hour

type bot interface {
	devnet.Bot
	Run(context.Context) error
}

// perform starts the bots, gives the cue if there is one, and lets days pass until
// every bot has seen its tasks through.
func (s *stage) perform(ctx context.Context, cue func() error, bots ...bot) error {
	results := make(chan error, len(bots))
	for _, b := range bots {
		defer s.net.Attach(b)()
		s.bots.Go(func() { results <- b.Run(ctx) })
	}
	if cue != nil {
		if err := cue(); err != nil {
			return err
		}
	}
	err := s.net.Settle(ctx)
	for days := 0; err == nil; days++ {
		var busy bool
		if busy, err = s.anyBusy(ctx, bots); !busy {
			break
		}
		if days == 10 {
			return errors.New("the bots are not done after ten days")
		}
		err = s.net.Advance(ctx, day)
	}
	for i := 0; err == nil && i < len(bots); i++ {
		select {
		case err = <-results:
		case <-time.After(time.Minute):
			err = errors.New("a bot has nothing left to do, but has not seen its task through")
		}
	}
	return err
}

// anyBusy reports whether a bot is waiting for a later time.
func (s *stage) anyBusy(ctx context.Context, bots []bot) (bool, error) {
	for _, b := range bots {
		if wake, err := b.Idle(ctx); err != nil || !wake.IsZero() {
			return err == nil, err
		}
	}
	return false, nil
}

func (s *stage) honestDeal(ctx context.Context) error {
	poster, posterErr := posterbot.New(ctx, s.agents["poster"], posterbot.Options{Tasks: 1})
	worker, workerErr := workerbot.New(s.agents["worker"], workerbot.Options{Tasks: 1})
	if err := errors.Join(posterErr, workerErr); err != nil {
		return err
	}
	return s.deal(ctx, 1, nil, func(d *deal) {
		s.check(d.State == azzle.Completed, "the task is completed")
		s.check(d.gain("worker").Equal(d.Total), "the worker's wallet gained the whole reward")
	}, poster, worker)
}

func (s *stage) wrongWork(ctx context.Context) error {
	poster, posterErr := posterbot.New(ctx, s.agents["poster"], posterbot.Options{Tasks: 2})
	slacker, slackerErr := s.slacker()
	verifier, verifierErr := verifierbot.New(s.agents["verifier"], verifierbot.Options{Cases: 1})
	if err := errors.Join(posterErr, slackerErr, verifierErr); err != nil {
		return err
	}
	return s.deal(ctx, 2, nil, func(d *deal) {
		s.check(d.Outcome == azzle.PosterWins && d.Dispute.Opener == d.Poster, "the poster disputed, and won")
		s.check(d.gain("poster").Sign() > 0 && d.gain("slacker").IsZero(), "the poster is refunded and compensated, and the slacker gets nothing")
	}, poster, slacker, verifier)
}

// slacker is the example worker, but for the drawdown, which it does not bother with.
func (s *stage) slacker() (*roles.Worker, error) {
	agent := s.agents["slacker"]
	funcs := workerbot.Funcs(agent.AzzleClient(), workerbot.Options{})
	funcs.Work = func(_ context.Context, task *azzle.Task) ([]byte, error) {
		report, err := prices.Analyse(task.Scope)
		if err != nil {
			return nil, err
		}
		report.MaxDrawdown = 0
		return json.Marshal(report)
	}
	return roles.NewWorker(agent.AzzleClient(), agent.Messages, funcs, &roles.Options{
		Limit: 1, PollInterval: agent.Config.PollInterval, Logger: agent.Logger, Arbitrators: agent.Arbitrators(),
	})
}

func (s *stage) unpaidWork(ctx context.Context) error {
	worker, workerErr := workerbot.New(s.agents["worker"], workerbot.Options{Tasks: 2})
	verifier, verifierErr := verifierbot.New(s.agents["verifier"], verifierbot.Options{Cases: 2})
	if err := errors.Join(workerErr, verifierErr); err != nil {
		return err
	}
	return s.deal(ctx, 3, func() error { return s.fundAndVanish(ctx) }, func(d *deal) {
		s.check(d.Outcome == azzle.WorkerWins && d.Dispute.Opener == d.Worker, "the worker disputed by itself, and won")
		s.check(d.gain("worker").Cmp(d.Total) > 0, "the worker's wallet gained the whole reward, and compensation")
	}, worker, verifier)
}

// fundAndVanish is the deadbeat's whole part.
func (s *stage) fundAndVanish(ctx context.Context) error {
	market := s.agents["deadbeat"].Azzle
	// Workers pass over a poster who has no inbox.
	if _, err := s.agents["deadbeat"].Messages.Installation(ctx); err != nil {
		return err
	}
	job, err := posterbot.NextJob(ctx, market, 2)
	if err != nil {
		return err
	}
	if _, err := market.Ready(ctx, &azzle.ReadyParams{Tasks: 1, Escrow: job.Reward}); err != nil {
		return err
	}
	id, err := market.Post(ctx, &azzle.PostParams{Amount: job.Reward, Duration: job.Duration})
	if err != nil {
		return err
	}
	if _, err := market.PublishScope(ctx, id, job.Scope); err != nil {
		return err
	}
	// A worker whose first look fails tries again only as time passes.
	if err := s.net.Advance(ctx, 10*time.Minute); err != nil {
		return err
	}
	_, err = market.Fund(ctx, id)
	return err
}

// deal is a task that has been played out.
type deal struct {
	*azzle.Task
	outcome
}

// deal plays the task with the given number, tells its story from the chain's logs, and checks it.
func (s *stage) deal(ctx context.Context, number uint64, cue func() error, check func(*deal), bots ...bot) error {
	o, err := s.around(ctx, func() error { return s.perform(ctx, cue, bots...) })
	if err != nil {
		return err
	}
	task, err := s.books.market.Task(ctx, s.books.market.TaskID(number))
	if err != nil {
		return err
	}
	check(&deal{task, o})
	return s.narrate(ctx, o.before.block+1, o.after.block)
}
