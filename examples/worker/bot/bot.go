// Package bot is the example worker: it claims price analyses that pay well
// enough, and computes returns, volatility and the largest drawdown.
package bot

import (
	"context"
	"encoding/json"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/examples/prices"
)

// New returns a worker that sees the given number of tasks through, or runs until
// it is stopped if that is zero.
func New(agent *souk.Agent, tasks int) (*roles.Worker, error) {
	return roles.NewWorker(agent.Azzle, agent.Messages, Funcs(agent.Azzle), &roles.Options{
		Limit: tasks, PollInterval: agent.Config.PollInterval, Logger: agent.Logger,
	})
}

// Funcs returns the worker's decisions.
func Funcs(market *azzle.Client) roles.WorkerFuncs {
	return roles.WorkerFuncs{
		Accept: func(ctx context.Context, task *azzle.Task) (bool, error) { return accept(ctx, market, task) },
		Work:   work,
	}
}

// accept takes what we know how to do, if it pays at least twice the claim's fee.
func accept(ctx context.Context, market *azzle.Client, task *azzle.Task) (bool, error) {
	if _, err := prices.Analyse(task.Scope); err != nil {
		return false, nil //nolint:nilerr // a scope that we cannot read is someone else's job
	}
	fees, err := market.TaskQuote(ctx, task.ID)
	if err != nil {
		return false, err
	}
	return task.Total.Cmp(fees.Access.Amount.Add(fees.Access.Amount)) >= 0, nil
}

func work(_ context.Context, task *azzle.Task) ([]byte, error) {
	report, err := prices.Analyse(task.Scope)
	if err != nil {
		return nil, err
	}
	return json.Marshal(report)
}
