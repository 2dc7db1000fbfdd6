package demo

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// Print writes the scene's timeline and checks.
func (s Scene) Print(w io.Writer) {
	fmt.Fprintf(w, "%s\n", s.Title)
	for _, e := range s.Events {
		t := time.Unix(e.Seconds, 0).UTC()
		fmt.Fprintf(w, "  day %-2d %s  %s\n", t.YearDay(), t.Format(time.TimeOnly), e.Text)
	}
	printChecks(w, s.Checks)
	fmt.Fprintln(w)
}

// PrintBalances writes the closing table and its checks.
func (r *Report) PrintBalances(w io.Writer) {
	fmt.Fprintln(w, "Closing balances, and their change")
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\tAZL\t\tUSDC on Base\t\tUSDC on Solana\t\t")
	for _, b := range r.Balances {
		fmt.Fprintf(table, "%-14s\t", b.Account)
		for _, f := range []Figure{b.AZL, b.BaseUSDC, b.SolanaUSDC} {
			fmt.Fprintf(table, "%s\t%s\t", grouped(f.Closing), signed(f.Change))
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // a closed pipe is no reason to fail the demo
	printChecks(w, r.Checks)
}

// PrintFaults writes a line that counts the faults that fired.
func (r *Report) PrintFaults(w io.Writer) {
	var total int
	var kinds []string
	for _, kind := range slices.Sorted(maps.Keys(r.Faults)) {
		total += r.Faults[kind]
		kinds = append(kinds, fmt.Sprintf("%s ×%d", kind, r.Faults[kind]))
	}
	fmt.Fprintf(w, "\n%d faults fired: %s\n", total, strings.Join(kinds, ", "))
}

func printChecks(w io.Writer, checks []Check) {
	for _, c := range checks {
		mark := "✓"
		if !c.OK {
			mark = "✗ FAILED:"
		}
		fmt.Fprintf(w, "  %s %s\n", mark, c.Claim)
	}
}

func signed(decimal string) string {
	switch digits, negative := strings.CutPrefix(decimal, "-"); {
	case digits == "0":
		return ""
	case negative:
		return "-" + grouped(digits)
	}
	return "+" + grouped(decimal)
}

// grouped puts commas in the whole part of an unsigned decimal, which may pass 64 bits.
func grouped(decimal string) string {
	whole, _, _ := strings.Cut(decimal, ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		decimal = decimal[:i] + "," + decimal[i:]
	}
	return decimal
}
