package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/souk/souk/settlement/pay"
)

type pauseState struct {
	Paused bool   `json:"paused"`
	Reason string `json:"reason,omitempty"`
}

func newPauseCommand() *cobra.Command {
	return withGate(&cobra.Command{
		Use:   "pause [REASON]",
		Short: "Stop new spending in every process on the agent's store",
		Long:  "Stops new spending at once, until `souk unpause`. Tasks that are open are still seen through.",
		Args:  cobra.ArbitraryArgs,
	}, func(ctx context.Context, c *call, gate *pay.Gate) error {
		if err := gate.Pause(ctx, strings.Join(c.args, " ")); err != nil {
			return err
		}
		reason, err := gate.Paused(ctx)
		if err != nil {
			return err
		}
		return c.Result(pauseState{true, reason}, "Spending is paused: %s. Open tasks are still seen through.", reason)
	})
}

func newUnpauseCommand() *cobra.Command {
	return withGate(&cobra.Command{Use: "unpause", Short: "Allow spending again"}, func(ctx context.Context, c *call, gate *pay.Gate) error {
		reason, err := gate.Paused(ctx)
		switch {
		case err != nil:
			return err
		case reason == "":
			return c.Result(pauseState{}, "Spending was not paused.")
		}
		if err := gate.Unpause(ctx); err != nil {
			return err
		}
		return c.Result(pauseState{}, "Spending is allowed again. It was paused for: %s", reason)
	})
}
