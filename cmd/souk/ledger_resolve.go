package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/settlement/pay"
)

func newLedgerResolveCommand() *cobra.Command {
	var note string
	var yes bool
	cmd := withGate(&cobra.Command{
		Use:   "resolve KEY paid|unpaid",
		Short: "Settle an unknown outcome by hand",
		Long: `Records your word on an operation whose outcome is unknown. A running bot asks the chain
or the platform by itself, so this is for what they cannot answer.`,
		Args: takes("KEY", "paid or unpaid"),
	}, func(ctx context.Context, c *call, gate *pay.Gate) error {
		key, state := c.args[0], pay.State(strings.ToLower(c.args[1]))
		if state != pay.Paid && state != pay.Unpaid {
			return c.usageError(secret.Quote(c.args[1]) + " is neither paid nor unpaid")
		}
		op, err := gate.Operation(ctx, key)
		if err != nil {
			return err
		}
		if op.State == pay.Unknown && !yes {
			lines := []string{fmt.Sprintf("%s: up to %s to %s", op.Purpose, pay.Describe(op.Charges), op.Payee)}
			if state == pay.Unpaid {
				lines = append(lines, "If its signature can still be spent, calling it unpaid lets it be paid twice.")
			}
			if sure, err := c.Confirm(ctx, fmt.Sprintf("Record it as %s?", state), lines...); !sure {
				return fmt.Errorf("nothing was changed: %w", cmp.Or(err, errDeclined))
			}
		}
		if err := gate.Resolve(ctx, key, state, note); err != nil {
			return err
		}
		return showOperation(ctx, c, gate, key)
	})
	cmd.Flags().StringVar(&note, "note", "", "how you know, as `TEXT` for the journal")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first")
	completeArg(cmd, 1, string(pay.Paid), string(pay.Unpaid))
	return cmd
}
