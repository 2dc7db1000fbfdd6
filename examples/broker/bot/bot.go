// Package bot is the example broker. It claims token briefings on AZZLE, buys the token's risk from
// RelayZero and a summary from Agoragentic, can subcontract the price analysis, and reports its margin.
package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// DefaultBudget covers the purchases for one task.
const DefaultBudget = 25 * money.Cent

// Options are the broker's flags.
type Options struct {
	// Tasks is how many tasks to see through. Zero means that it runs until stopped.
	Tasks uint
	// Budget is the most to spend on RelayZero and Agoragentic for one task, such as [DefaultBudget].
	Budget money.USD
	// Subcontract posts each price analysis as a task of its own.
	Subcontract bool
	// OnMargin, if set, hears what the bot logs.
	OnMargin func(Margin)
}

// A Broker is a worker and a poster on one wallet and one inbox.
type Broker struct {
	agent  *souk.Agent
	opts   Options
	worker *roles.Worker
	poster *roles.Poster
	// files has a note for each task from its first work until its margin is reported.
	files *store.Notes[file]
	ended chan struct{}
}

// New returns the broker.
func New(agent *souk.Agent, opts Options) (*Broker, error) {
	switch {
	case agent.Azzle == nil || agent.RelayZero == nil || agent.Agoragentic == nil:
		return nil, errors.New("the config needs all of [azzle], [relayzero] and [agoragentic]")
	case opts.Budget < scanPrice:
		return nil, fmt.Errorf("--budget is %v, and the scan that each briefing needs costs %v", opts.Budget, scanPrice)
	}
	b := &Broker{agent: agent, opts: opts, ended: make(chan struct{}, 1)}
	b.files = store.NewNotes[file](agent.Store, b.name("files"))
	options := roles.Options{
		PollInterval: agent.Config.PollInterval, Logger: agent.Logger, Artifacts: agent.Artifacts, Fetcher: agent.Fetcher, OnEnd: b.onEnd,
	}
	var posterErr, workerErr error
	b.poster, posterErr = roles.NewPoster(agent.Azzle, agent.Messages, roles.PosterFuncs{Next: b.nextSubcontract, Check: b.checkSubcontract}, new(options))
	options.Limit = int(opts.Tasks)
	b.worker, workerErr = roles.NewWorker(agent.Azzle, agent.Messages, roles.WorkerFuncs{Accept: b.accept, Work: b.work}, &options)
	return b, cmp.Or(posterErr, workerErr)
}

// name names a note, budget or operation. Task ids repeat from one deployment or wallet to the next.
func (b *Broker) name(what string) string {
	return fmt.Sprintf("broker/%s/%s/%s", b.agent.Azzle.Manifest().TaskRegistry, b.agent.Azzle.Address(), what)
}

// accept takes a briefing that pays more than the fees, the whole budget and any subcontract.
func (b *Broker) accept(ctx context.Context, task *azzle.Task) (bool, error) {
	if _, _, err := read(task.Scope); err != nil {
		return false, nil //nolint:nilerr // it is work for somebody else
	}
	fees, err := b.agent.Azzle.TaskQuote(ctx, task.ID)
	if err != nil {
		return false, err
	}
	costs := fees.Access.Value + b.opts.Budget
	if b.opts.Subcontract {
		costs += (1 + rewardInFees) * fees.Access.Value
	}
	if task.Value > costs && b.agent.Gate.DryRun() {
		b.agent.Logger.InfoContext(ctx, "dry run: would buy a scan and a summary for this briefing", "task", task.ID,
			"budget", b.opts.Budget.String(), "subcontract", b.opts.Subcontract, "whole_cost", costs.String(), "least_margin", (task.Value - costs).String())
	}
	return task.Value > costs, nil
}

// work waits a while for parts that are missing, and then does without: to deliver nothing would lose more.
func (b *Broker) work(ctx context.Context, task *azzle.Task) ([]byte, error) {
	request, analysisScope, err := read(task.Scope)
	if err != nil {
		return nil, err
	}
	f, err := b.openFile(ctx, task, analysisScope)
	if err != nil {
		return nil, err
	}
	briefing, failures := b.buyParts(ctx, task.ID, request)
	briefing.Analysis, err = b.analysis(f, task, analysisScope)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(failures, mayPass) && task.Block.Time.Before(f.BuyUntil) {
		b.agent.Logger.WarnContext(ctx, "waiting for a part", "task", task.ID, "reason", errors.Join(failures...))
		return nil, roles.ErrNotYet
	}
	for _, failure := range failures {
		b.agent.Logger.WarnContext(ctx, "delivering without a part", "task", task.ID, "reason", failure)
	}
	return json.Marshal(briefing)
}

// Run works until ctx ends or [Options.Tasks] is met. Whichever role stops first, the other sees its open tasks through.
func (b *Broker) Run(ctx context.Context) error {
	var both errgroup.Group
	both.Go(func() error {
		defer b.poster.Drain()
		return b.worker.Run(ctx)
	})
	both.Go(func() error {
		// It runs even without Subcontract, for the tasks that an earlier run posted.
		err := b.poster.Run(ctx)
		if err != nil {
			b.worker.Drain()
		}
		return err
	})
	stopped := make(chan error, 1)
	go func() { stopped <- both.Wait() }()
	for {
		b.reportMargins(ctx)
		select {
		case <-b.ended:
		case err := <-stopped:
			b.reportMargins(ctx)
			return err
		}
	}
}

// Drain has the broker take nothing new, and makes Run return once its open tasks have ended.
func (b *Broker) Drain() { b.worker.Drain() }

// Idle lets the devnet's clock wait for both roles. Each can wake the other.
func (b *Broker) Idle(ctx context.Context) (time.Time, error) {
	_, firstErr := b.worker.Idle(ctx)
	poster, posterErr := b.poster.Idle(ctx)
	worker, workerErr := b.worker.Idle(ctx)
	if worker.IsZero() || !poster.IsZero() && poster.Before(worker) {
		worker = poster
	}
	return worker, cmp.Or(firstErr, posterErr, workerErr)
}
