package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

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
		requests, err := gate.Approvals(ctx)
		if slices.ContainsFunc(requests, func(r pay.Approval) bool { return r.Details != nil }) {
			c.Note("`souk approvals show ID` prints exactly what a request would send.")
		}
		return approvalTable.Print(c.Console, console.Slice(requests, err))
	})
	cmd.AddCommand(
		newShowApprovalCommand(),
		newAnswerCommand("approve", "Allow one request, once", pay.Approved, (*pay.Gate).Approve),
		newAnswerCommand("deny", "Refuse a request, or withdraw an unused approval", pay.Denied, (*pay.Gate).Deny),
	)
	return cmd
}

func newShowApprovalCommand() *cobra.Command {
	return withGate(&cobra.Command{Use: "show ID", Short: "Print one request in full", Args: takes("ID")}, func(ctx context.Context, c *call, gate *pay.Gate) error {
		r, err := findApproval(ctx, gate, c.args[0])
		if err != nil {
			return err
		}
		return c.Show(r, []console.Field{
			{Name: "answer", Value: cmp.Or(r.Answer, "waiting")}, {Name: "at most", Value: r.MaxValue}, {Name: "expires", Value: r.ExpiresAt},
			{Name: "payee", Value: r.Payee}, {Name: "purpose", Value: r.Purpose}, {Name: "details", Value: string(r.Details)},
		})
	})
}

func findApproval(ctx context.Context, gate *pay.Gate, id string) (*pay.Approval, error) {
	requests, err := gate.Approvals(ctx)
	if i := slices.IndexFunc(requests, func(r pay.Approval) bool { return r.ID == id }); i >= 0 {
		return &requests[i], nil
	}
	return nil, cmp.Or(err, fmt.Errorf("approval request %q: %w; it may have expired, been used or been replaced", id, pay.ErrNotFound))
}

func newAnswerCommand(name, short string, answer pay.Answer, give func(*pay.Gate, context.Context, string) error) *cobra.Command {
	return withGate(&cobra.Command{Use: name + " ID", Short: short, Args: takes("ID")}, func(ctx context.Context, c *call, gate *pay.Gate) error {
		// Read first: a waiting bot may use the answer up as soon as it is given.
		request, err := findApproval(ctx, gate, c.args[0])
		if err == nil {
			err = give(gate, ctx, request.ID)
		}
		if err != nil {
			return err
		}
		request.Answer = answer
		return c.Result(request, "%s: %s to %s, for: %s", answer, pay.Describe(request.Charges), request.Payee, request.Purpose)
	})
}
