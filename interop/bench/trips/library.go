package main

import (
	"context"
	"io"
	"iter"
	"math/big"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/devnet"
	arenabot "github.com/souk/souk/examples/arena/bot"
	posterbot "github.com/souk/souk/examples/poster/bot"
	workerbot "github.com/souk/souk/examples/worker/bot"
	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
	"github.com/souk/souk/xmtp"
)

const scope = "Summarise today's prices."

// twice shows what the first call costs, and what it costs once connections and caches are warm.
func (t *trial) twice(name string, do func()) {
	t.step(name+", first", do)
	t.step(name+", again", do)
}

func buyByX402(ctx context.Context, t *trial) {
	var buyer *souk.Agent
	t.step("souk.Open", func() { buyer = t.open(ctx, "buyer") })
	info := t.net.Info()
	price := x402.Price{Amount: buyer.Azzle.USDC().MustParse("0.01"), PayTo: info.Agents["worker"].EVM.Hex()}
	seller := x402.NewSeller(must(x402.NewFacilitator(info.URLs.Facilitator, nil)), nil)
	shop := httptest.NewServer(seller.Charge(price, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})))
	defer shop.Close()
	buy := func(url string) func() {
		return func() {
			reply, err := buyer.HTTP.Do(must(http.NewRequestWithContext(ctx, http.MethodGet, url, nil)))
			check(err)
			defer reply.Body.Close()
			must(io.Copy(io.Discard, reply.Body))
			want(reply.StatusCode, http.StatusOK)
		}
	}
	t.twice("x402 purchase on Solana", buy(t.link.to(info.URLs.Shop+"/item")))
	t.twice("x402 purchase on Base", buy(t.link.to(shop.URL)))
	want(must(buyer.Gate.Totals(ctx)).Spend.Total, 4*devnet.ShopPrice)
}

func stepThroughTask(ctx context.Context, t *trial) {
	poster, worker := t.open(ctx, "poster").Azzle, t.open(ctx, "worker").Azzle
	reward := must(poster.AZLFor(ctx, 20*money.Dollar))
	var id azzle.TaskID
	t.step("AZZLE Ready, with a deposit", func() { must(poster.Ready(ctx, &azzle.ReadyParams{Escrow: reward})) })
	t.step("AZZLE Post", func() { id = must(poster.Post(ctx, &azzle.PostParams{Amount: reward, Duration: 48 * time.Hour})) })
	t.step("AZZLE PublishScope", func() { must(poster.PublishScope(ctx, id, scope)) })
	t.step("AZZLE OpenTasks", func() { want(length(worker.OpenTasks(ctx, nil)), 1) })
	must(worker.Ready(ctx, &azzle.ReadyParams{Claim: id}))
	t.step("AZZLE Claim", func() { must(worker.Claim(ctx, id)) })
	t.step("AZZLE Fund", func() { must(poster.Fund(ctx, id)) })
	t.step("AZZLE MarkDelivered", func() { must(worker.MarkDelivered(ctx, id)) })
	t.step("AZZLE Complete", func() { must(poster.Complete(ctx, id)) })
	want(must(worker.Task(ctx, id)).State, azzle.Completed)
}

func length[T any](rows iter.Seq2[T, error]) (n int) {
	for _, err := range rows {
		check(err)
		n++
	}
	return n
}

func hireOnV1(ctx context.Context, t *trial) {
	t.settings["azzle.market"] = "v1"
	poster, worker := t.open(ctx, "poster").AzzleV1, t.open(ctx, "worker").AzzleV1
	t.step("V1 Ready, with a deposit", func() { must(poster.Ready(ctx, nil)) })
	must(worker.Ready(ctx, nil))
	terms := &settlement.Terms{
		Poster: poster.Address(), Worker: worker.Address(), Token: poster.Manifest().USDC, TotalAmount: big.NewInt(30e6),
		Deadline: uint64(t.net.Now().Add(72 * time.Hour).Unix()), EscrowMode: settlement.EscrowMilestone, MilestoneAmounts: []*big.Int{big.NewInt(30e6)},
	}
	acceptance := settlement.Acceptance{
		Version: settlement.V1, ChainID: poster.Manifest().ChainID, Digest: must(terms.Digest(settlement.LayoutV1)), Poster: terms.Poster, Worker: terms.Worker,
	}
	agreed := &v1.Agreement{
		Terms: terms, PosterSignature: must(acceptance.Sign(ctx, poster.Signer())), WorkerSignature: must(acceptance.Sign(ctx, worker.Signer())),
	}
	var id azzle.TaskID
	t.step("V1 Hire", func() { id = must(poster.Hire(ctx, agreed)) })
	t.step("V1 Fund", func() { must(poster.Fund(ctx, id)) })
	want(must(worker.Task(ctx, id)).Locked.Decimal(), "30")
	must(poster.Post(ctx, &v1.PostParams{Amount: poster.USDC().MustParse("10"), Duration: 48 * time.Hour}))
	t.step("V1 OpenTasks, by subgraph", func() { want(length(worker.OpenTasks(ctx, nil)), 1) })
}

func runRoles(ctx context.Context, t *trial) {
	alice, bob := t.open(ctx, "poster"), t.open(ctx, "worker")
	together(ctx, alice.JoinXMTP, bob.JoinXMTP)
	for i, name := range []string{"A first task by two roles, with deposits", "A second, from starting the roles"} {
		t.step(name, func() {
			poster, worker := must(posterbot.New(ctx, alice, posterbot.Options{Tasks: uint(i + 1)})), must(workerbot.New(bob, workerbot.Options{Tasks: uint(i + 1)}))
			together(ctx, poster.Run, worker.Run)
		})
		want(must(bob.Azzle.Task(ctx, bob.Azzle.TaskID(uint64(i+1)))).State, azzle.Completed)
	}
}

func playMatch(ctx context.Context, t *trial) {
	var results atomic.Int32
	player := func(name string) func(context.Context) error {
		agent := t.open(ctx, name)
		return func(ctx context.Context) error {
			return arenabot.Run(ctx, agent, &arenabot.Options{Matches: 1, OnResult: func(arena.Result) { results.Add(1) }})
		}
	}
	host, guest := player("arena"), player("rival")
	t.step("An arena match by two bots", func() { together(ctx, host, guest) })
	want(results.Load(), 2)
}

func buyOnAgoragentic(ctx context.Context, t *trial) {
	market := t.open(ctx, "buyer").Agoragentic
	t.twice("Agoragentic Buy", func() {
		must(market.Buy(ctx, &agoragentic.Order{Task: "summarize", Input: map[string]string{"text": scope}, MaxCost: 10 * money.Cent}))
	})
	calls, _ := t.net.AgoragenticSales()
	want(calls, 2)
}

func sendMessages(ctx context.Context, t *trial) {
	poster, worker := t.open(ctx, "poster"), t.open(ctx, "worker")
	var alice *xmtp.Client
	var dm *xmtp.Conversation
	bob := must(worker.XMTP(ctx))
	t.step("XMTP registration", func() { alice = must(poster.XMTP(ctx)) })
	t.step("XMTP DM, new", func() { dm = must(alice.DM(ctx, worker.Azzle.Address())) })
	for _, name := range []string{"first", "again"} {
		t.step("XMTP Send, "+name, func() { must(dm.Send(ctx, xmtp.Text(name))) })
		t.step("XMTP Receive, "+name, func() {
			var last string
			check(bob.Receive(ctx, func(m xmtp.Message) error {
				last, _ = m.Content.Text()
				return nil
			}))
			want(last, name)
		})
	}
}
