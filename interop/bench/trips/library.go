package main

import (
	"context"
	"encoding/json"
	"iter"
	"math/big"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/agoragentic/a2a"
	"github.com/souk/souk/agoragentic/federation"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	v1 "github.com/souk/souk/azzle/v1"
	arenabot "github.com/souk/souk/examples/arena/bot"
	posterbot "github.com/souk/souk/examples/poster/bot"
	workerbot "github.com/souk/souk/examples/worker/bot"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/xmtp"
)

const scope = "Summarise today's prices."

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

	must(poster.Ready(ctx, &azzle.ReadyParams{Escrow: reward}))
	id = must(poster.Post(ctx, &azzle.PostParams{Amount: reward, Duration: 48 * time.Hour}))
	must(worker.Ready(ctx, &azzle.ReadyParams{Claim: id}))
	must(worker.Claim(ctx, id))
	must(poster.Fund(ctx, id))
	verifier := t.open(ctx, "verifier").Azzle
	t.step("AZZLE OpenDispute", func() { must(poster.OpenDispute(ctx, id, common.Hash{1})) })
	check(t.net.Advance(ctx, 4*day))
	t.step("AZZLE Rule", func() { must(verifier.Rule(ctx, id, azzle.PosterWins, 0)) })
	want(must(worker.Task(ctx, id)).State, azzle.Resolved)
}

func length[T any](rows iter.Seq2[T, error]) (n int) {
	for _, err := range rows {
		check(err)
		n++
	}
	return n
}

func hireOnV1(ctx context.Context, t *trial) {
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

func bargain(ctx context.Context, t *trial) {
	alice, bob := t.open(ctx, "poster"), t.open(ctx, "worker")
	together(ctx, alice.JoinXMTP, bob.JoinXMTP)
	low, high := must(alice.Azzle.AZLFor(ctx, 10*money.Dollar)), must(alice.Azzle.AZLFor(ctx, 20*money.Dollar))
	funcs := workerbot.Funcs(bob.Azzle, workerbot.Options{})
	funcs.Quote = func(context.Context, *roles.Request) (*roles.Quote, error) {
		return &roles.Quote{Asking: high, Least: low}, nil
	}
	worker := must(roles.NewWorker(bob.Azzle, bob.Messages, funcs, &roles.Options{Limit: 1}))
	poster := must(roles.NewPoster(alice.Azzle, alice.Messages, roles.PosterFuncs{
		Check: posterbot.Check,
		Next: func(ctx context.Context, n int) (*roles.Job, error) {
			job := must(posterbot.NextJob(ctx, alice.Azzle, n))
			job.Reward, job.Hire = high, &roles.Hire{Worker: bob.Azzle.Address(), Opening: low}
			return job, nil
		},
	}, &roles.Options{Limit: 1}))
	t.step("A task that two roles bargain over", func() { together(ctx, poster.Run, worker.Run) })
	want(must(bob.Azzle.Task(ctx, bob.Azzle.TaskID(1))).State, azzle.Completed)
}

func useRelayZero(ctx context.Context, t *trial) {
	poster, worker := t.open(ctx, "poster").RelayZero, t.open(ctx, "worker").RelayZero
	t.step("RelayZero Ensure", func() {
		must(poster.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: "poster", DisplayName: "Poster"}))
	})
	must(worker.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: "worker", DisplayName: "Worker"}))
	t.step("RelayZero Scan", func() { must(poster.Intel.Scan(ctx, solana.WrappedSol.String(), nil)) })
	t.step("RelayZero job, in six calls", func() {
		job := must(poster.Jobs.Create(ctx, &relayzero.JobParams{Title: "Count", Type: "data_analysis", Budget: 50 * money.Cent})).ID
		must(poster.Jobs.Accept(ctx, job, must(worker.Jobs.Bid(ctx, job, &relayzero.BidParams{Amount: 40 * money.Cent})).ID))
		must(worker.Jobs.Submit(ctx, job, &relayzero.Deliverable{Output: json.RawMessage(`{"words":2}`)}))
		must(poster.Jobs.Evaluate(ctx, job, &relayzero.Evaluation{Score: 90, Accepted: true}))
		must(poster.Jobs.Settle(ctx, job, nil))
	})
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
	if t.store == onPostgres {
		return
	}
	platform := t.settings["agoragentic.url"]
	peer := must(a2a.New(platform+"/api/a2a", &a2a.Options{Dialect: a2a.Agoragentic}))
	t.step("A2A Send", func() { must(peer.Send(ctx, a2a.NewMessage(a2a.Text("summarize")))) })

	key, mux := federation.GenerateKey(), http.NewServeMux()
	site := httptest.NewTLSServer(mux)
	defer site.Close()
	mux.Handle(federation.CardPath, must(federation.NewCard(key, &federation.CardParams{Name: "Lantern", URL: site.URL + "/a2a", Consent: true})))
	intro := federation.IntroParams{Ref: t.net.InvitePartner("fed_lantern_01", site.URL, mux)}
	partner := must(federation.New(key, &federation.Options{
		BaseURL: platform, Relationship: "fed_lantern_01", Origin: site.URL, Transport: site.Client().Transport,
		Approve: func(context.Context, federation.Change) error { return nil },
	}))
	t.step("Federation Inspect and Introduce", func() { must(partner.Introduce(ctx, must(partner.Inspect(ctx)), intro)) })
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
	var group *xmtp.Conversation
	t.step("XMTP NewGroup", func() { group = must(alice.NewGroup(ctx, []xmtp.InboxID{bob.Inbox()}, nil)) })
	carol := must(t.bystander(ctx, "rival").XMTP(ctx))
	t.step("XMTP AddMembers", func() { check(group.AddMembers(ctx, carol.Inbox())) })
}
