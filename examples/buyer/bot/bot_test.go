package bot_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/souk/souk"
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

func TestAPurchaseThatIsPaidAndLostHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	net.OpenAgoragentic()
	var losing atomic.Bool
	agent := net.Agent(t, "buyer", func(c *souk.Config) { c.Agoragentic.URL = losingOutputs(t, c.Agoragentic.URL, &losing) })
	opts := bot.Sample()
	opts.Purchases = 2

	losing.Store(true)
	if err := bot.Run(t.Context(), agent, opts); !errors.Is(err, agoragentic.ErrOutputLost) {
		t.Fatalf("the first run gave %v", err)
	}
	losing.Store(false)
	if err := bot.Run(t.Context(), agent, opts); err != nil {
		t.Errorf("the second run gave %v", err)
	}
	if calls, _ := net.AgoragenticSales(); calls != 2 {
		t.Errorf("%d purchases were charged, want 2", calls)
	}
}

// losingOutputs stands in front of the platform, and hides the outputs in its replies while losing is set.
func losingOutputs(t *testing.T, platform string, losing *atomic.Bool) string {
	target, err := url.Parse(platform)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ModifyResponse = func(reply *http.Response) error {
		if !losing.Load() {
			return nil
		}
		defer reply.Body.Close()
		body, err := io.ReadAll(reply.Body)
		for _, member := range []string{`"output":`, `"result":`} {
			body = bytes.ReplaceAll(body, []byte(member), []byte(`"hidden":`))
		}
		reply.Body = io.NopCloser(bytes.NewReader(body))
		return err
	}
	server := httptest.NewServer(proxy)
	t.Cleanup(server.Close)
	return server.URL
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
