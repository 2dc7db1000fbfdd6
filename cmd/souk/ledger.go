package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/settlement/pay"
)

const ledgerPage = 30

// ledgerEntry adds the fields that an operation's own JSON leaves out.
type ledgerEntry struct {
	Key       string    `json:"key"`
	State     pay.State `json:"state"`
	CreatedAt time.Time `json:"createdAt"`
	*pay.Operation
}

func entryOf(op *pay.Operation) ledgerEntry {
	return ledgerEntry{op.Key, op.State, op.CreatedAt.UTC(), op}
}

// held is what an open operation may still cost.
func (e ledgerEntry) held() []pay.Charge {
	if e.State == pay.Reserved || e.State == pay.Unknown {
		return e.Charges
	}
	return nil
}

var ledgerTable = console.Table[ledgerEntry]{
	Headers: []string{"BEGUN", "STATE", "COST", "PURPOSE", "KEY"},
	Row: func(e ledgerEntry) []any {
		cost := pay.Describe(e.Spent)
		if held := e.held(); held != nil {
			cost = "up to " + pay.Describe(slices.Concat(e.Spent, held))
		}
		return []any{e.CreatedAt, e.State, cost, e.Purpose, e.Key}
	},
	Empty: "The journal has no such operation.",
}

type ledgerFlags struct {
	state, since, until, budget string
	limit                       uint
	csv                         bool
}

func newLedgerCommand() *cobra.Command {
	var f ledgerFlags
	cmd := withGate(&cobra.Command{
		Use:     "ledger",
		Short:   "List, export and resolve the journal's payments",
		Long:    "Lists the newest operations first. --csv exports all that match, oldest first, with a row for each charge.",
		Example: "  souk ledger --state unknown\n  souk ledger --since 2027-01-01 --until 2027-02-01 --csv > january.csv",
		Args:    noArgs,
	}, f.run)
	flags := cmd.Flags()
	flags.StringVar(&f.state, "state", "", "only this `STATE`: paid, unpaid, unknown or reserved")
	flags.StringVar(&f.since, "since", "", "only from this `TIME`: 2027-01-31 (UTC), 2027-01-31T09:00:00+01:00, or 24h for that long ago")
	flags.StringVar(&f.until, "until", "", "only before this `TIME`")
	flags.StringVar(&f.budget, "budget", "", "only what counts against the sub-budget of this `NAME`")
	flags.UintVar(&f.limit, "limit", ledgerPage, "at most `N` operations; 0 is all, and the default of --csv")
	flags.BoolVar(&f.csv, "csv", false, "export for a spreadsheet")
	completeFlag(cmd, "state", string(pay.Paid), string(pay.Unpaid), string(pay.Unknown), string(pay.Reserved))
	cmd.AddCommand(newLedgerShowCommand(), newLedgerResolveCommand())
	return cmd
}

func (f *ledgerFlags) run(ctx context.Context, c *call, gate *pay.Gate) error {
	query, err := f.query(time.Now())
	switch {
	case err != nil:
		return c.usageError(err.Error())
	case f.csv && wantsJSON(c.cmd):
		return c.usageError("give --csv or --json, not both")
	case f.csv && !c.cmd.Flags().Changed("limit"):
		f.limit = 0
	}
	listed := uint(0)
	entries := func(progress func(int)) iter.Seq2[ledgerEntry, error] {
		return func(yield func(ledgerEntry, error) bool) {
			for op, err := range console.First(f.limit, gate.Operations(ctx, query)) {
				if err != nil {
					yield(ledgerEntry{}, err)
					return
				}
				if listed++; listed%1000 == 0 {
					progress(int(listed))
				}
				if !yield(entryOf(op), nil) {
					return
				}
			}
		}
	}
	if f.csv {
		return c.Wait("exporting", func(progress func(int)) error { return writeLedgerCSV(c.cmd.OutOrStdout(), entries(progress)) })
	}
	err = ledgerTable.Print(c.Console, entries(func(int) {}))
	if err == nil && listed == f.limit && !c.cmd.Flags().Changed("limit") {
		c.Note("These are the newest %d. --limit 0 lists all.", listed)
	}
	return err
}

func (f *ledgerFlags) query(now time.Time) (q pay.Query, err error) {
	q = pay.Query{State: pay.State(strings.ToLower(f.state)), Budget: f.budget, NewestFirst: !f.csv}
	if !slices.Contains([]pay.State{"", pay.Paid, pay.Unpaid, pay.Unknown, pay.Reserved}, q.State) {
		return q, fmt.Errorf("--state: %s is not paid, unpaid, unknown or reserved", secret.Quote(f.state))
	}
	var errs [2]error
	q.Since, errs[0] = parseTime("--since", f.since, now)
	q.Until, errs[1] = parseTime("--until", f.until, now)
	return q, errors.Join(errs[:]...)
}

func parseTime(flag, text string, now time.Time) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	if ago, err := time.ParseDuration(text); err == nil && ago > 0 {
		return now.Add(-ago), nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339, console.TimeLayout} {
		if at, err := time.Parse(layout, text); err == nil {
			return at, nil
		}
	}
	return time.Time{}, fmt.Errorf("%s: %s is not a time such as 2027-01-31, 2027-01-31T09:00:00Z or 24h", flag, secret.Quote(text))
}

func newLedgerShowCommand() *cobra.Command {
	return withGate(&cobra.Command{
		Use: "show KEY", Short: "Show one operation in full", Args: takes("KEY"),
	}, func(ctx context.Context, c *call, gate *pay.Gate) error {
		return showOperation(ctx, c, gate, c.args[0])
	})
}

func showOperation(ctx context.Context, c *call, gate *pay.Gate, key string) error {
	op, err := gate.Operation(ctx, key)
	if err != nil {
		return err
	}
	e := entryOf(op)
	return c.Show(e, []console.Field{
		{Name: "key", Value: e.Key},
		{Name: "state", Value: e.State},
		{Name: "purpose", Value: e.Purpose},
		{Name: "payee", Value: e.Payee},
		{Name: "network", Value: e.Network},
		{Name: "spent", Value: pay.Describe(e.Spent)},
		{Name: "reserved", Value: pay.Describe(e.held())},
		{Name: "budgets", Value: strings.Join(e.Budgets, ", ")},
		{Name: "reference", Value: e.Reference},
		{Name: "detail", Value: e.Detail},
		{Name: "begun", Value: e.CreatedAt},
		{Name: "changed", Value: e.UpdatedAt},
	})
}
