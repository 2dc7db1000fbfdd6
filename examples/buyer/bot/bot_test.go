package bot_test

import (
	"errors"
	"testing"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/examples/buyer/bot"
	"github.com/souk/souk/program"
	"github.com/souk/souk/settlement/money"
)

func TestPurchasesCountEarlierRuns(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	var outputs []string
	opts := bot.Sample()
	opts.OnPurchase = func(p *agoragentic.Purchase) { outputs = append(outputs, string(p.Output)) }
	run := func(purchases uint, want error, charges int) {
		t.Helper()
		agent := net.Agent(t, "buyer")
		defer agent.Close()
		opts.Purchases, outputs = purchases, nil
		if err := bot.Run(t.Context(), agent, opts); !errors.Is(err, want) {
			t.Fatalf("got %v, want %v", err, want)
		}
		if calls, _ := net.AgoragenticSales(); calls != charges {
			t.Fatalf("%d purchases were charged, want %d", calls, charges)
		}
	}
	run(1, agoragentic.ErrFrozen, 0)
	net.OpenAgoragentic()
	net.DropNextResponse("POST /api/execute")
	run(2, nil, 2)
	run(3, nil, 3)
	net.FreezeAgoragentic()
	run(3, nil, 3)
	if len(outputs) != 1 || outputs[0] != `{"summary":"A souk is a market."}` {
		t.Errorf("the last run showed %q", outputs)
	}
	opts.MaxCost *= 2
	run(3, nil, 3)
	if left := net.AgoragenticBalance("buyer"); left != money.MustUSD("999.70") {
		t.Errorf("the balance is %v", left)
	}
}

func TestBadFlagsAreUsageErrors(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	net.OpenAgoragentic()
	agent := net.Agent(t, "buyer")
	for name, spoil := range map[string]func(*bot.Options){
		"no purchases": func(o *bot.Options) { o.Purchases = 0 },
		"no task":      func(o *bot.Options) { o.Task = " " },
		"plain text":   func(o *bot.Options) { o.Input = "hello" },
		"null":         func(o *bot.Options) { o.Input = "null" },
		"a path":       func(o *bot.Options) { o.Listing = "../wallet" },
	} {
		opts := bot.Sample()
		spoil(&opts)
		if err := bot.Run(t.Context(), agent, opts); !errors.Is(err, program.ErrUsage) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
