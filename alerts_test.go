package souk_test

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func TestAlertsReachTheOwnerOnce(t *testing.T) {
	ctx, start := t.Context(), time.Now()
	cfg := souk.Config{Network: souk.Devnet, Store: filepath.Join(t.TempDir(), "agent.db")}
	cfg.Budget.Spend.Total = "5"
	// run returns what the hook heard from an agent that was open at a time.
	run := func(at time.Time, work func(*souk.Agent)) (heard []string) {
		t.Helper()
		alerted := make(chan string, 10)
		agent, err := souk.Open(ctx, cfg, &souk.Options{
			Now: func() time.Time { return at },
			NeedsOwner: func(_ context.Context, a souk.Alert) {
				alerted <- a.Message + a.Details["task"] + a.Details["reason"] + a.Details["operation"]
			},
		})
		if err != nil {
			t.Fatal(err)
		}
		work(agent)
		heard = append(heard, <-alerted)
		if err := agent.Close(); err != nil {
			t.Fatal(err)
		}
		for len(alerted) > 0 {
			heard = append(heard, <-alerted)
		}
		return heard
	}

	heard := run(start, func(agent *souk.Agent) {
		agent.Logger.Warn("this mends itself")
		for _, task := range []string{"1", "1", "2"} {
			agent.Logger.With("task", task).Error("help with ", "error", time.Now())
		}
		for _, reason := range []string{"one fault", "another"} {
			agent.Logger.Error("paused for ", "reason", reason)
		}
		leaveUnknown(t, agent.Gate, "lost")
	})
	if want := []string{"help with 1", "help with 2", "paused for one fault", "paused for another"}; !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}

	heard = run(start.Add(time.Hour), func(agent *souk.Agent) {
		if alerts, err := souk.Alerts(ctx, agent.Store, start); err != nil || len(alerts) < 2 {
			t.Errorf("another process sees %v, %v", alerts, err)
		}
	})
	if len(heard) != 1 || !strings.Contains(heard[0], "still unknown") || !strings.HasSuffix(heard[0], "lost") {
		t.Errorf("heard %q of an outcome that has been unknown for an hour", heard)
	}
}

func leaveUnknown(t *testing.T, gate *pay.Gate, key string) {
	t.Helper()
	usdc, _ := money.USDC(money.EVM(31337))
	p, err := gate.Begin(t.Context(), key, "terms")
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	err = p.Reserve(t.Context(), &pay.Intent{
		Rail: "none", Network: usdc.Network, Payee: "0x000000000000000000000000000000000000dEaD",
		Charges: []pay.Charge{{Class: pay.Spend, Amount: usdc.Units(money.Dollar.Units()), Value: money.Dollar}},
	})
	if err == nil {
		err = p.Record(t.Context(), pay.Attempt{Payload: []byte("signed")})
	}
	if err != nil {
		t.Fatal(err)
	}
}
