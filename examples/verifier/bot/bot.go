// Package bot is the example verifier: it settles disputes over price analyses by
// computing the figures itself.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"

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
	// Attest has Check also judge work for any poster who asks. Nobody pays for that, so it is the owner's choice.
	Attest bool
	// Join takes a seat on the panels, and Retire gives it up.
	Join, Retire bool
	// OtherManifest is the path of the other market's manifest. On Base it can be empty.
	OtherManifest string
	// Bond is the ether that Join stakes in V1. The default is 0.01.
	Bond string
}

// New returns the verifier.
func New(agent *souk.Agent, opts Options) (*roles.Verifier, error) {
	funcs := roles.VerifierFuncs{Judge: judge, Attest: attest}
	if opts.Check != nil {
		funcs = roles.VerifierFuncs{Judge: brain.Judge(opts.Check)}
		if opts.Attest {
			funcs.Attest = brain.Attest(opts.Check)
		}
	}
	verifier, err := roles.NewVerifier(agent.AzzleClient(), agent.Messages, funcs, &roles.Options{
		Limit: int(opts.Cases), PollInterval: agent.Config.PollInterval, Logger: agent.Logger, Fetcher: agent.Fetcher,
	})
	switch {
	case opts.Join && opts.Retire:
		return nil, errors.New("give --join or --retire, not both")
	case opts.Bond != "" && (!opts.Join || agent.AzzleV1 == nil):
		return nil, errors.New(`--bond needs --join and the "v1" market`)
	case err != nil || !opts.Join && !opts.Retire:
		return verifier, err
	case agent.AzzleV1 != nil && opts.Retire:
		return verifier, verifier.RetireV1()
	case agent.AzzleV1 != nil:
		bond, err := agent.AzzleV1.ETH().Parse(cmp.Or(opts.Bond, "0.01"))
		if err != nil {
			return nil, fmt.Errorf("--bond: %w", err)
		}
		return verifier, verifier.JoinV1(bond)
	}
	markets, err := bothMarkets(agent.Azzle, opts.OtherManifest)
	switch {
	case err != nil:
		return nil, fmt.Errorf("--other-manifest: %w", err)
	case opts.Join:
		verifier.Join(markets, nil)
	default:
		verifier.Retire(markets)
	}
	return verifier, nil
}

func bothMarkets(market *azzle.Client, otherManifest string) (*azzle.Markets, error) {
	if otherManifest == "" {
		return market.Markets(nil)
	}
	other, err := azzle.LoadManifest(otherManifest)
	if err != nil {
		return nil, err
	}
	return market.Markets(other)
}

func attest(_ context.Context, task *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
	want, err := prices.Analyse(task.Scope)
	if err != nil {
		return roles.Verdict{}, err
	}
	return roles.Verdict{Accept: want.Fault(work.Output) == ""}, nil
}

// judge goes by the worker's copy of the work. If the poster proves that another
// was delivered, the role has put that one in its place.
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
