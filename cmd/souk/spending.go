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
	// madeKey names an operation of several transactions for which the user gave no key.
	madeKey string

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
		return s.advise(err)
	})
}

// advise says how to go on after a failure without paying twice.
func (s *spender) advise(err error) error {
	waiting, needsOwner := errors.AsType[*pay.ApprovalError](err)
	unknown, inDoubt := errors.AsType[*pay.UnknownOutcomeError](err)
	switch key := s.cmd.Flag("key"); {
	case needsOwner && s.madeKey != "":
		return fmt.Errorf("%w\nrun `souk approvals approve %s`, and then this command again with --key %s", err, waiting.Approval.ID, s.madeKey)
	case needsOwner:
		return fmt.Errorf("%w\nrun `souk approvals approve %s`, and then this command again", err, waiting.Approval.ID)
	case inDoubt && key != nil && !key.Changed:
		return fmt.Errorf("%w\nto find out, repeat the command with --key %s; without that it may pay twice", err, cmp.Or(s.madeKey, unknown.Key))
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
	text := fmt.Sprintf("%s costs up to %s, to %s", in.Purpose, chargesText(in.Charges), in.Payee)
	if len(in.Later) > 0 {
		text += fmt.Sprintf(", and commits up to %s more", chargesText(in.Later))
	}
	return text
}
