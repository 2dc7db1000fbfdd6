package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

type budgetReport struct {
	pauseState
	Window       string      `json:"window"`
	ApproveAbove money.USD   `json:"approveAbove,omitempty"`
	Caps         []budgetRow `json:"caps"`
}

// budgetRow holds exact decimals in Unit. A cap that is not set is empty.
type budgetRow struct {
	Name       string `json:"name"`
	Unit       string `json:"unit"`
	Reserved   string `json:"reserved"`
	InWindow   string `json:"spentInWindow"`
	Spent      string `json:"spentInTotal"`
	PerPayment string `json:"perPayment,omitempty"`
	PerWindow  string `json:"perWindow,omitempty"`
	Total      string `json:"total,omitempty"`
}

var budgetTable = console.Table[budgetRow]{
	Headers: []string{"BUDGET", "UNIT", "RESERVED", "IN WINDOW", "IN TOTAL", "PER PAYMENT"},
	Row: func(r budgetRow) []any {
		of := func(spent, limit string) string {
			if limit == "" {
				return spent
			}
			return spent + " of " + limit
		}
		return []any{r.Name, r.Unit, r.Reserved, of(r.InWindow, r.PerWindow), of(r.Spent, r.Total), cmp.Or(r.PerPayment, "no cap")}
	},
}

func newBudgetCommand() *cobra.Command {
	return withGate(&cobra.Command{
		Use: "budget", Short: "Show what is spent and reserved against each cap",
	}, func(ctx context.Context, c *call, gate *pay.Gate) error {
		report, err := readBudget(ctx, gate)
		switch {
		case err != nil:
			return err
		case wantsJSON(c.cmd):
			return c.Show(report, nil)
		}
		if err := budgetTable.Print(c.Console, console.Slice(report.Caps, nil)); err != nil {
			return err
		}
		summary := fmt.Sprintf("The window is the last %s.", report.Window)
		if report.ApproveAbove > 0 {
			summary += fmt.Sprintf(" Anything above %v needs approval.", report.ApproveAbove)
		}
		if report.Paused {
			summary += " Spending is paused: " + report.Reason
		}
		return c.Result(nil, "%s", summary)
	})
}

func readBudget(ctx context.Context, gate *pay.Gate) (*budgetReport, error) {
	policy := gate.Policy()
	totals, err := gate.Totals(ctx)
	if err != nil {
		return nil, err
	}
	report := &budgetReport{Window: policy.Window.String(), ApproveAbove: policy.ApproveAbove, Caps: []budgetRow{
		classRow("spend", "USD", policy.Spend, totals.Spend),
		classRow("deposit", "USD", policy.Deposit, totals.Deposit),
		classRow("gas", "ETH", policy.Gas, totals.Gas),
	}}
	for _, caps := range policy.Assets {
		asset := cmp.Or(caps.PerPayment.Asset(), caps.PerWindow.Asset(), caps.Total.Asset())
		usage, err := gate.AssetUsage(ctx, asset)
		if err != nil {
			return nil, err
		}
		report.Caps = append(report.Caps, capsRow("on "+string(asset.Network), asset.Symbol, caps, usage))
	}
	report.Reason, err = gate.Paused(ctx)
	report.Paused = report.Reason != ""
	return report, err
}

// classRow spells out that a class with no cap over time allows nothing.
func classRow[T pay.Quantity](name, unit string, caps pay.Caps[T], usage pay.Usage[T]) budgetRow {
	row := capsRow(name, unit, caps, usage)
	if row.PerWindow == "" && row.Total == "" {
		row.PerPayment, row.PerWindow, row.Total = "0", "0", "0"
	}
	return row
}

func capsRow[T pay.Quantity](name, unit string, caps pay.Caps[T], usage pay.Usage[T]) budgetRow {
	limit := func(n T) string {
		if n.Units().Sign() == 0 {
			return ""
		}
		return n.Decimal()
	}
	return budgetRow{
		Name: name, Unit: unit, Reserved: usage.Reserved.Decimal(), InWindow: usage.InWindow.Decimal(), Spent: usage.Total.Decimal(),
		PerPayment: limit(caps.PerPayment), PerWindow: limit(caps.PerWindow), Total: limit(caps.Total),
	}
}
