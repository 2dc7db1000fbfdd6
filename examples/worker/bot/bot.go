// Package bot is the example worker: it claims price analyses that pay well
// enough, and computes returns, volatility and the largest drawdown.
package bot

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/azzle/roles/brain"
	"github.com/souk/souk/command"
	"github.com/souk/souk/examples/prices"
	"github.com/souk/souk/settlement/money"
)

// Options are the worker's flags.
type Options struct {
	// Tasks is how many tasks to see through. Zero means that it runs until stopped.
	Tasks uint
	// Accept, if set, prices offers and has the last word on each claim. Exec, if set, does the work, whatever the scope.
	Accept, Exec *command.Command
	// Parts says that Exec can do a task part by part. One that cannot would give away the whole for the first part's pay.
	Parts bool
}

// New returns the worker.
func New(agent *souk.Agent, opts Options) (*roles.Worker, error) {
	if opts.Parts && opts.Exec == nil {
		return nil, errors.New("--parts needs --exec, a command that does one part at a time")
	}
	return roles.NewWorker(agent.AzzleClient(), agent.Messages, Funcs(agent.AzzleClient(), opts), &roles.Options{
		Limit: int(opts.Tasks), PollInterval: agent.Config.PollInterval, Logger: agent.Logger, Artifacts: agent.Artifacts, Arbitrators: agent.Arbitrators(),
	})
}

// Funcs returns the worker's decisions.
func Funcs(market roles.Client, opts Options) roles.WorkerFuncs {
	funcs := roles.WorkerFuncs{
		Accept: func(ctx context.Context, task *azzle.Task) (bool, error) { return accept(ctx, market, task, opts) },
		Quote:  func(ctx context.Context, r *roles.Request) (*roles.Quote, error) { return quote(ctx, market, r, opts) },
		Work:   work,
	}
	if opts.Exec != nil {
		funcs.Work, funcs.Revise = brain.Work(opts.Exec), brain.Revise(opts.Exec)
		if opts.Parts {
			funcs.WorkPart = brain.WorkPart(opts.Exec)
		}
	}
	return funcs
}

// accept takes what we know how to do, if it pays at least twice the claim's fee.
func accept(ctx context.Context, market roles.Client, task *azzle.Task, opts Options) (bool, error) {
	if !canDo(task.Scope, opts) {
		return false, nil
	}
	fee, err := accessFee(ctx, market, task.ID)
	if err != nil {
		return false, err
	}
	pays := task.Total.Cmp(fee.Add(fee)) >= 0
	if pays && opts.Accept != nil {
		return brain.Accept(opts.Accept, market)(ctx, task)
	}
	return pays, nil
}

// quote asks for six times the claim's fee, and comes down to three, unless the owner's command names the price.
func quote(ctx context.Context, market roles.Client, r *roles.Request, opts Options) (*roles.Quote, error) {
	if !canDo(r.Scope, opts) {
		return nil, nil
	}
	fee, err := accessFee(ctx, market, azzle.TaskID{})
	if err != nil {
		return nil, err
	}
	floor := fee.Add(fee)
	if opts.Accept == nil {
		least := floor.Add(fee)
		return &roles.Quote{Least: least, Asking: least.Add(least)}, nil
	}
	q, err := brain.Quote(opts.Accept, market)(ctx, r)
	if q != nil && q.Least.Cmp(floor) < 0 {
		// Agreeing to a price that accept refuses would cost the poster a fee for nothing.
		if q.Least = floor; q.Asking.IsZero() || q.Asking.Cmp(floor) < 0 {
			q.Asking = floor
		}
	}
	return q, err
}

func accessFee(ctx context.Context, client roles.Client, id azzle.TaskID) (money.Amount, error) {
	market, err := roles.PricesOf(client)
	if err != nil {
		return money.Amount{}, err
	}
	return market.AccessFee(ctx, id)
}

func canDo(scope string, opts Options) bool {
	_, err := prices.Analyse(scope)
	return err == nil || opts.Exec != nil
}

func work(_ context.Context, task *azzle.Task) ([]byte, error) {
	report, err := prices.Analyse(task.Scope)
	if err != nil {
		return nil, err
	}
	return json.Marshal(report)
}
