package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/cmd/souk/internal/ui"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

// BenchmarkMillionPayments times the page and the ledger on a journal of a cent a second, up to now.
func BenchmarkMillionPayments(b *testing.B) {
	must := func(b *testing.B, err error) {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
	}
	path := filepath.Join(b.TempDir(), "agent.toml")
	must(b, os.WriteFile(path, []byte("network = 'devnet'\nstore = 'agent.db'\n[budget.spend]\nper_window = '1000'\ntotal = '20000'\n"), 0o600))
	config, err := souk.LoadConfig(path)
	must(b, err)
	must(b, fillJournal(b.Context(), config, 1_000_000))

	b.Run("page", func(b *testing.B) {
		server, err := ui.Start(b.Context(), 0, ui.Agent{Name: "agent", Config: config})
		must(b, err)
		defer server.Close()
		req, err := http.NewRequestWithContext(b.Context(), http.MethodGet, server.URL, nil)
		must(b, err)
		for b.Loop() {
			resp, err := http.DefaultClient.Do(req)
			must(b, err)
			page, err := io.ReadAll(resp.Body)
			must(b, errors.Join(err, resp.Body.Close()))
			if !bytes.Contains(page, []byte("<strong>$10,000.00</strong>")) || bytes.Contains(page, []byte("Unavailable")) {
				b.Fatalf("the page is wrong: %s", page)
			}
		}
	})
	b.Run("ledger", func(b *testing.B) {
		for b.Loop() {
			var out bytes.Buffer
			cmd := newRootCommand()
			cmd.SetArgs([]string{"ledger", "--config", path})
			cmd.SetOut(&out)
			cmd.SetErr(io.Discard)
			must(b, cmd.ExecuteContext(b.Context()))
			if rows := bytes.Count(out.Bytes(), []byte("0.01 USDC")); rows != ledgerPage {
				b.Fatalf("%d rows: %s", rows, &out)
			}
		}
	})
}

// fillJournal makes one real payment, and copies its rows.
func fillJournal(ctx context.Context, config souk.Config, n int) error {
	began := time.Now().Add(-time.Duration(n) * time.Second)
	gate, err := souk.OpenGate(ctx, config, &souk.Options{Now: func() time.Time { return began }})
	if err != nil {
		return err
	}
	defer gate.Close()
	p, err := gate.Begin(ctx, "first", "terms")
	if err != nil {
		return err
	}
	defer p.Close()
	usdc, _ := money.USDC(money.SolanaDevnet)
	cent := pay.Charge{Class: pay.Spend, Amount: usdc.Units(money.Cent.Units()), Value: money.Cent}
	if err := errors.Join(
		p.Reserve(ctx, &pay.Intent{Rail: "x402", Network: usdc.Network, Payee: "shop", Purpose: "GET /item", Charges: []pay.Charge{cent}}),
		p.Record(ctx, pay.Attempt{Payload: []byte("signed")}),
		p.Settle(ctx, pay.Outcome{State: pay.Paid}),
	); err != nil {
		return err
	}
	return gate.Store().Update(ctx, func(tx *store.Tx) error {
		const each = `WITH RECURSIVE past (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM past WHERE i < $1 - 1) INSERT INTO `
		return errors.Join(
			tx.Exec(each+`operations SELECT 'copy-' || (10000000 + i), state, rail, created_at + 1000 * i, version, record, result
				FROM past, operations WHERE key = 'first'`, n),
			tx.Exec(each+`meter_readings SELECT name, read_at + 1000 * (i - 1), CAST(10000 * i AS TEXT) FROM meters CROSS JOIN past`, n),
			tx.Exec(`UPDATE meters SET spent = $1, read_at = read_at + $2`, fmt.Sprint(10000*n), 1000*(n-1)),
		)
	})
}
