// Package bot is the example worker: it claims price analyses that pay well
// enough, and computes returns, volatility and the largest drawdown.
package bot

import (
	"context"
	"encoding/json"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/azzle/roles/brain"
	"github.com/souk/souk/command"
	"github.com/souk/souk/examples/prices"
)

// Options are the worker's flags.
type Options struct {
	// Tasks is how many tasks to see through. Zero means that it runs until stopped.
	Tasks uint
	// Accept, if set, has the last word on each claim. Exec, if set, does the work, whatever the scope.
	Accept, Exec *command.Command
}

// New returns the worker.
func New(agent *souk.Agent, opts Options) (*roles.Worker, error) {
	return roles.NewWorker(agent.Azzle, agent.Messages, Funcs(agent.Azzle, opts), &roles.Options{
		Limit: int(opts.Tasks), PollInterval: agent.Config.PollInterval, Logger: agent.Logger, Artifacts: agent.Artifacts,
	})
}

// Funcs returns the worker's decisions.
func Funcs(market *azzle.Client, opts Options) roles.WorkerFuncs {
	funcs := roles.WorkerFuncs{
		Accept: func(ctx context.Context, task *azzle.Task) (bool, error) { return accept(ctx, market, task, opts) },
		Quote:  func(ctx context.Context, r *roles.Request) (*roles.Quote, error) { return quote(ctx, market, r, opts) },
		Work:   work,
	}
	if opts.Exec != nil {
		funcs.Work = brain.Work(opts.Exec)
	}
	return funcs
}

// accept takes what we know how to do, if it pays at least twice the claim's fee.
func accept(ctx context.Context, market *azzle.Client, task *azzle.Task, opts Options) (bool, error) {
	if !canDo(task.Scope, opts) {
		return false, nil
	}
	fees, err := market.TaskQuote(ctx, task.ID)
	if err != nil {
		return false, err
	}
	pays := task.Total.Cmp(fees.Access.Amount.Add(fees.Access.Amount)) >= 0
	if pays && opts.Accept != nil {
		return brain.Accept(opts.Accept)(ctx, task)
	}
	return pays, nil
}

// quote asks for six times the claim's fee, and comes down to three.
func quote(ctx context.Context, market *azzle.Client, r *roles.Request, opts Options) (*roles.Quote, error) {
	if !canDo(r.Scope, opts) {
		return nil, nil
	}
	fees, err := market.Quote(ctx)
	if err != nil {
		return nil, err
	}
	fee := fees.Access.Amount
	least := fee.Add(fee).Add(fee)
	return &roles.Quote{Least: least, Asking: least.Add(least)}, nil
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
