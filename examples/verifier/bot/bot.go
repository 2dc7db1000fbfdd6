// Package bot is the example verifier: it settles disputes over price analyses by
// computing the figures itself.
package bot

import (
	"context"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/examples/prices"
)

// New returns a verifier that sees the given number of cases through, or runs
// until it is stopped if that is zero.
func New(agent *souk.Agent, cases int) (*roles.Verifier, error) {
	return roles.NewVerifier(agent.Azzle, agent.Messages, roles.VerifierFuncs{Judge: judge}, &roles.Options{
		Limit: cases, PollInterval: agent.Config.PollInterval, Logger: agent.Logger,
	})
}

// judge goes by the work that the worker stands behind: a poster could make up a
// wrong delivery, but a worker gains nothing by showing one.
func judge(_ context.Context, c *roles.Case) (roles.Ruling, error) {
	want, err := prices.Analyse(c.Task.Scope)
	switch {
	case err != nil:
		return roles.Ruling{}, err
	case c.Worker == nil || c.Worker.Work == nil:
		return roles.Ruling{Outcome: azzle.PosterWins, Reason: "the worker shows no work"}, nil
	}
	if fault := want.Fault(c.Worker.Work.Output); fault != "" {
		return roles.Ruling{Outcome: azzle.PosterWins, Reason: fault}, nil
	}
	return roles.Ruling{Outcome: azzle.WorkerWins, Reason: "the figures are right"}, nil
}
