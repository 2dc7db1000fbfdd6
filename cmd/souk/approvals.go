package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/settlement/pay"
)

var approvalTable = console.Table[pay.Approval]{
	Headers: []string{"ID", "ANSWER", "AT MOST", "EXPIRES", "PAYEE", "PURPOSE"},
	Row: func(a pay.Approval) []any {
		return []any{a.ID, cmp.Or(a.Answer, "waiting"), a.MaxValue, a.ExpiresAt, a.Payee, a.Purpose}
	},
	Empty: "Nothing waits for approval.",
}

func newApprovalsCommand() *cobra.Command {
	cmd := withGate(&cobra.Command{
		Use: "approvals", Short: "List, approve and deny what waits for the owner", Args: noArgs,
	}, func(ctx context.Context, c *call, gate *pay.Gate) error {
		return approvalTable.Print(c.Console, console.Slice(gate.Approvals(ctx)))
	})
	cmd.AddCommand(
		newAnswerCommand("approve", "Allow one request, once", pay.Approved, (*pay.Gate).Approve),
		newAnswerCommand("deny", "Refuse a request, or withdraw an unused approval", pay.Denied, (*pay.Gate).Deny),
	)
	return cmd
}

func newAnswerCommand(name, short string, answer pay.Answer, give func(*pay.Gate, context.Context, string) error) *cobra.Command {
	return withGate(&cobra.Command{Use: name + " ID", Short: short, Args: takes("ID")}, func(ctx context.Context, c *call, gate *pay.Gate) error {
		// Read first: a waiting bot may use the answer up as soon as it is given.
		requests, err := gate.Approvals(ctx)
		if err == nil {
			err = give(gate, ctx, c.args[0])
		}
		if err != nil {
			return err
		}
		request := pay.Approval{ID: c.args[0]}
		for _, r := range requests {
			if r.ID == request.ID {
				request = r
			}
		}
		request.Answer = answer
		return c.Result(request, "%s: %s to %s, for: %s", answer, chargesText(request.Charges), request.Payee, request.Purpose)
	})
}
