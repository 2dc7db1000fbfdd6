package devnet_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/souk/souk/devnet"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

// post returns an answer as "STATUS BODY", or "lost".
func post(ctx context.Context, url, body string) string {
	req := must(http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body)))
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return "lost"
	}
	defer resp.Body.Close()
	return fmt.Sprintf("%d %s", resp.StatusCode, must(io.ReadAll(resp.Body)))
}

func rpcCall(method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":[%s]}`, method, params)
}

func wantAnswer(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("got %.300q, want it to hold %q", got, part)
		}
	}
}

func wantFired(t *testing.T, network *devnet.Network, want map[string]int) {
	t.Helper()
	if got := network.Fired(); !maps.Equal(got, want) {
		t.Errorf("fired %v, want %v", got, want)
	}
}

func TestFaultsBeforeAndAfterTheEffect(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	node := dial(t, n.Info().URLs.EVM)
	for _, c := range []struct {
		arm    func(route string) error
		answer string
		blocks uint64
	}{
		{n.DropNextRequest, "lost", 0},
		{n.DropNextResponse, "lost", 1},
		{func(route string) error { return n.RefuseNext(route, 429) }, "429", 0},
		{func(route string) error { return n.RefuseNext(route, 502) }, "502", 0},
		{func(string) error { return nil }, "200", 1},
	} {
		check(t, c.arm("evm evm_mine"))
		wantAnswer(t, post(t.Context(), n.Info().URLs.EVMBackup, rpcCall("evm_mine", "")), "200")
		before := node.height()
		batch := "[" + rpcCall("eth_chainId", "") + "," + rpcCall("evm_mine", "") + "]"
		wantAnswer(t, post(t.Context(), n.Info().URLs.EVM, batch), c.answer)
		if mined := node.height() - before; mined != c.blocks {
			t.Errorf("%d blocks were mined behind the answer %q, want %d", mined, c.answer, c.blocks)
		}
	}
	wantFired(t, n, map[string]int{devnet.LostRequest: 1, devnet.LostResponse: 1, devnet.RateLimit: 1, devnet.Refusal: 1})
}

func TestRoutes(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	join := n.Info().URLs.RelayZero + "/v1/arena/matches/7/join"
	for route, status := range map[string]string{
		"POST /v1/arena/matches/{id}/join": "503", "relayzero": "503", "relayzero POST /v1/*/*/*/*": "503",
		"POST /v1/arena/matches": "401", "GET /v1/arena/matches/7/join": "401", "paid": "401", "shop": "401", "eth_call": "401",
	} {
		check(t, n.Outage(route))
		for range 2 {
			if got := post(t.Context(), join, "{}"); !strings.HasPrefix(got, status) {
				t.Errorf("with an outage of %q, got %q", route, got)
			}
		}
		n.Heal()
	}
	for _, route := range []string{"", "relayzro", "/v1/agents", "post /v1/agents", "POST v1", "POST /[", "paid evm"} {
		wantAnswer(t, fmt.Sprint(n.DropNextRequest(route)), "route: cannot read", "evm-backup")
	}
}

func eventually(t *testing.T, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never happened")
		}
	}
}

func TestDelays(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	node := dial(t, n.Info().URLs.EVM)
	abandon := func(once func() bool) {
		ctx, giveUp := context.WithCancel(t.Context())
		answer := make(chan string)
		go func() { answer <- post(ctx, n.Info().URLs.EVM, rpcCall("evm_mine", "")) }()
		eventually(t, once)
		giveUp()
		<-answer
	}
	check(t, n.DelayNextResponse("evm_mine", time.Hour))
	abandon(func() bool { return node.height() == 1 })

	check(t, n.DelayNextRequest("evm_mine", time.Hour))
	abandon(func() bool { return n.Fired()[devnet.Delay] == 2 })
	if node.height() != 1 {
		t.Error("a request arrived an hour early")
	}
	check(t, n.DelayNextRequest("evm_mine", 50*time.Millisecond))
	abandon(func() bool { return n.Fired()[devnet.Delay] == 3 })
	eventually(t, func() bool { return node.height() == 2 })

	check(t, n.DelayNextResponse("eth_chainId", 50*time.Millisecond))
	began := time.Now()
	wantAnswer(t, post(t.Context(), n.Info().URLs.EVM, rpcCall("eth_chainId", "")), "200", "0x7a69")
	if time.Since(began) < 50*time.Millisecond {
		t.Error("the response was not held back")
	}
}

func TestFaultsFromAnotherProcess(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	control := n.Info().URLs.Control + "/faults/"
	for verb, want := range map[string]string{
		"sneeze": "drop-next-response", "refuse-next?route=evm&status=200": "status:", "reorg?blocks=-1": "blocks:",
		"reorg?blocks=9": "cannot replace", "skew-clock?by=5": "by:", "outage": "route:", "mine?blocks=100001": "limit",
		"limit-like?route=evm&provider=acme": "infura", "limit-rate?route=evm&per-second=1": "style:", "lag?route=evm&blocks=0": "blocks:",
	} {
		wantAnswer(t, post(t.Context(), control+verb, ""), "400", want)
	}
	wantFired(t, n, nil)

	wantAnswer(t, post(t.Context(), control+"refuse-next?route=solana+getBlockHeight&status=503", ""), "200 {}")
	wantAnswer(t, post(t.Context(), n.Info().URLs.Solana, rpcCall("getBlockHeight", "")), "503")
	wantAnswer(t, post(t.Context(), control+"advance-solana?blocks=500", ""), `200 {"refusal":1}`)
	wantAnswer(t, post(t.Context(), n.Info().URLs.Solana, rpcCall("getBlockHeight", `{"commitment":"confirmed"}`)), `"result":1500`)
}

func TestSkewClock(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	date := func() time.Time {
		resp, err := http.DefaultClient.Do(must(http.NewRequestWithContext(t.Context(), http.MethodGet, n.Info().URLs.RelayZero, nil)))
		check(t, err)
		defer resp.Body.Close()
		return must(http.ParseTime(resp.Header.Get("Date")))
	}
	n.SkewClock(-3 * time.Hour)
	if behind := time.Since(date()); behind.Round(time.Hour) != 3*time.Hour {
		t.Errorf("the clock is %v behind", behind)
	}
	n.Heal()
	if behind := time.Since(date()); behind.Round(time.Hour) != 0 {
		t.Errorf("healed, the clock is %v behind", behind)
	}
}

func TestPaymentFaults(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	buyer := open(t, n.Config("buyer"))
	// buy returns what the buyer heard of each copy of its payment.
	buy := func(path string) (heard []string) {
		spy := roundTripFunc(func(r *http.Request) (*http.Response, error) {
			resp, err := http.DefaultTransport.RoundTrip(r)
			if err == nil && r.Header.Get(x402.HeaderPayment) != "" {
				said := resp.Header.Get("Payment-Response") + resp.Header.Get("Payment-Required")
				heard = append(heard, string(must(base64.StdEncoding.DecodeString(said))))
			}
			return resp, err
		})
		paying := must(x402.NewTransport(buyer.Gate, &x402.Options{
			Base: spy, Solana: must(solanakey.Load(buyer.Config.Solana.KeyFile)), SolanaRPC: n.Info().URLs.Solana,
		}))
		if resp, err := paying.RoundTrip(must(http.NewRequestWithContext(t.Context(), http.MethodGet, n.Info().URLs.Shop+path, nil))); err == nil {
			resp.Body.Close()
		}
		return heard
	}
	wantSales := func(sales int64) {
		t.Helper()
		if served, takings := n.ShopSales(); served != sales || takings != money.USD(sales)*devnet.ShopPrice {
			t.Errorf("the shop served %d and took %v, want %d sales", served, takings, sales)
		}
	}
	wantAnswer(t, buy("/item")[0], `"success":true`)
	wantSales(1)

	n.PendNextSettlement()
	n.PendNextSettlement()
	heard := buy("/upfront")
	wantAnswer(t, heard[0], x402.ReasonPending)
	wantAnswer(t, heard[len(heard)-1], `"success":true`)
	wantSales(2)

	n.ExpireNextPayment()
	wantAnswer(t, buy("/item")[0], "simulation_failed")
	wantSales(2)
	wantFired(t, n, map[string]int{devnet.PendingSettlement: 2, devnet.StaleBlockhash: 1})
}

func TestAnEntryWhoseSettlementGoesUnheardBuysOneSeat(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	rz := open(t, n.Config("arena")).RelayZero
	me := must(rz.Agents.Ensure(t.Context(), &relayzero.RegisterParams{Handle: "arena", DisplayName: "Arena"}))
	n.PendNextSettlement()
	check(t, n.DropNextRequest("POST /settle"))
	must(rz.Arena.Create(t.Context(), relayzero.PrisonersDilemma, &relayzero.EntryParams{AgentID: me.ID}))
	var seats int
	for _, err := range rz.Arena.Matches(t.Context(), relayzero.PrisonersDilemma, relayzero.MatchWaiting) {
		check(t, err)
		seats++
	}
	want(t, "the number of seats", seats, 1)
}

func TestALostLastCopyLeavesTheCallerFreeToRetry(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	rz := open(t, n.Config("arena")).RelayZero
	me := must(rz.Agents.Ensure(t.Context(), &relayzero.RegisterParams{Handle: "arena", DisplayName: "Arena"}))
	for range 4 { // the seller asks twice for each of two copies
		n.PendNextSettlement()
	}
	check(t, errors.Join(n.DelayNextRequest("paid", 0), n.DelayNextRequest("paid", 0), n.DropNextResponse("paid")))
	_, err := rz.Arena.Create(t.Context(), relayzero.PrisonersDilemma, &relayzero.EntryParams{AgentID: me.ID})
	if _, marked := errors.AsType[*backoff.PermanentError](err); err == nil || marked {
		t.Errorf("got %v, want an error that does not end a caller's backoff.Retry", err)
	}
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestChaosFollowsItsSeed(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	play := func(seed uint64) (answers string) {
		n.Chaos(seed)
		for range 100 {
			answers += post(t.Context(), n.Info().URLs.Solana, rpcCall("getGenesisHash", ""))[:4]
		}
		return answers
	}
	if first := play(1); first != play(1) || first == play(2) {
		t.Error("the faults are not a function of the seed")
	}
}
