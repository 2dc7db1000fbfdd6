package main

import (
	"encoding/csv"
	"io"
	"iter"
	"time"

	"github.com/souk/souk/internal/plaintext"
	"github.com/souk/souk/settlement/pay"
)

// writeLedgerCSV keeps what is only reserved in columns of its own, so that a sum of "amount" is what was spent.
func writeLedgerCSV(w io.Writer, entries iter.Seq2[ledgerEntry, error]) error {
	out := csv.NewWriter(w)
	// The writer keeps its first error for Error.
	_ = out.Write([]string{"begun", "state", "class", "asset", "amount", "usd", "reserved", "network", "payee", "purpose", "reference", "key"})
	for e, err := range entries {
		if err != nil {
			return err
		}
		row := func(c pay.Charge, amount, usd, reserved string) {
			_ = out.Write([]string{
				e.CreatedAt.Format(time.RFC3339), string(e.State), string(c.Class), plaintext.Cell(c.Amount.Asset().Symbol), amount, usd, reserved,
				plaintext.Cell(string(e.Network)), plaintext.Cell(e.Payee), plaintext.Cell(e.Purpose), plaintext.Cell(e.Reference), plaintext.Cell(e.Key),
			})
		}
		for _, c := range e.Spent {
			usd := c.Value.Decimal()
			if c.Class == pay.Gas {
				usd = "" // the journal does not price ether
			}
			row(c, c.Amount.Decimal(), usd, "")
		}
		for _, c := range e.held() {
			row(c, "", "", c.Amount.Decimal())
		}
		if len(e.Spent)+len(e.held()) == 0 {
			row(pay.Charge{}, "", "", "")
		}
		if err := out.Error(); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
