// Package bot is the example verifier: it settles disputes over price analyses by
// computing the figures itself.
package bot

import (
	"context"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/azzle/roles/brain"
	"github.com/souk/souk/command"
	"github.com/souk/souk/examples/prices"
)

// Options are the verifier's flags.
type Options struct {
	// Cases is how many cases to see through. Zero means that it runs until stopped.
	Cases uint
	// Check, if set, rules on each case, whatever the scope.
	Check *command.Command
}

// New returns the verifier.
func New(agent *souk.Agent, opts Options) (*roles.Verifier, error) {
	funcs := roles.VerifierFuncs{Judge: judge}
	if opts.Check != nil {
		funcs.Judge = brain.Judge(opts.Check)
	}
	return roles.NewVerifier(agent.Azzle, agent.Messages, funcs, &roles.Options{
		Limit: int(opts.Cases), PollInterval: agent.Config.PollInterval, Logger: agent.Logger,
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
