package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/spf13/cobra"

	"github.com/souk/souk"
	"github.com/souk/souk/settlement/pay"
)

var (
	errDeclined = errors.New("you said no")
	errDryRun   = errors.New("this is a dry run")
)

// A spender asks the user about each operation that the gate would allow.
type spender struct {
	*call
	yes, dryRun bool

	mu    sync.Mutex
	first *pay.Intent // where a dry run stopped
}

// withSpending is for commands that may spend. They show the cost and ask first.
func withSpending(cmd *cobra.Command, run func(context.Context, *spender, *souk.Agent) error) *cobra.Command {
	s := &spender{}
	cmd.Flags().BoolVarP(&s.yes, "yes", "y", false, "do not ask before spending")
	cmd.Flags().BoolVar(&s.dryRun, "dry-run", false, "show the cost, and sign nothing")
	return withConfig(cmd, func(ctx context.Context, c *call) error {
		s.call = c
		err := c.runAgent(ctx, s.consent, func(ctx context.Context, _ *call, agent *souk.Agent) error { return run(ctx, s, agent) })
		if errors.Is(err, errDryRun) {
			return c.Result(struct {
				DryRun bool `json:"dryRun"`
				*pay.Intent
			}{true, s.first}, "Dry run: %s. Nothing was signed.", costText(s.first))
		}
		return advise(err)
	})
}

// once runs a payment under the user's key, or else under one that the same command gets until it has ended well.
func (s *spender) once(ctx context.Context, key string, terms []byte, run func(key string) error) error {
	if key == "" && !s.dryRun {
		command := fmt.Appendf(nil, "%q %q %q %s", s.cmd.CommandPath(), s.config.Azzle.Market, s.config.EVM.KeyFile, terms)
		return s.desk.Resumably(ctx, command, func(key string, resumed bool) error {
			if resumed {
				s.Note("This command did not finish last time, so it goes on with that payment, %s. For another, give a new --key.", key)
			}
			return run(key)
		})
	}
	// Resuming would send again what was signed before.
	if sent, err := s.desk.Sent(ctx, key); err != nil {
		return err
	} else if sent && s.dryRun {
		return s.agree(ctx, "the key "+key+" has been used, and its payment would be resumed, not made again")
	}
	return run(key)
}

// advise says how to go on after a failure.
func advise(err error) error {
	if waiting, ok := errors.AsType[*pay.ApprovalError](err); ok {
		return fmt.Errorf("%w\nrun `souk approvals approve %s`, and then this command again", err, waiting.Approval.ID)
	}
	if pay.StateOf(err) == pay.Unknown {
		return fmt.Errorf("%w\nto find out, repeat this command unchanged; it will not pay twice\nif it stays unknown, see `souk ledger resolve --help`", err)
	}
	return err
}

func (s *spender) consent(ctx context.Context, in pay.Intent) error {
	switch {
	case s.dryRun:
		s.mu.Lock()
		defer s.mu.Unlock()
		s.first = cmp.Or(s.first, &in)
		return errDryRun
	case s.yes:
		s.Note("%s", costText(&in))
		return nil
	}
	return s.ask(ctx, costText(&in))
}

// agree asks about a step that passes no gate.
func (s *spender) agree(ctx context.Context, step string) error {
	return s.consent(ctx, pay.Intent{Purpose: step})
}

func (c *call) ask(ctx context.Context, about string) error {
	if sure, err := c.Confirm(ctx, "Go ahead?", about); !sure {
		return cmp.Or(err, errDeclined)
	}
	return nil
}

func costText(in *pay.Intent) string {
	if len(in.Charges) == 0 {
		return in.Purpose
	}
	text := fmt.Sprintf("%s costs up to %s, to %s", in.Purpose, pay.Describe(in.Charges), in.Payee)
	if len(in.Later) > 0 {
		text += fmt.Sprintf(", and commits up to %s more", pay.Describe(in.Later))
	}
	return text
}
