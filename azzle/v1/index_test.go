package v1_test

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math"
	"math/big"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
)

// withTasks starts a chain with n tasks, of which some, evenly spread, are open. The rest are direct hires.
func withTasks(t testing.TB, n, open int) setup {
	at, registry := must(contracts.Genesis(nil))(t), bindings.NewTaskRegistry()
	amount, deadline := big.NewInt(10e6), big.NewInt(time.Now().Add(30*day).Unix())
	return setup{genesis: func(o *contracts.Options) {
		o.Time = time.Now()
		o.Calls = slices.Concat(topUp(at, "poster", 1000e6), topUp(at, "worker", 20e6), []contracts.Call{
			{From: address("poster"), To: at.AZL, Data: bindings.NewERC20().PackApprove(at.V1.TreasuryRouter, ether.MustParse("1000000").Units())},
		})
		for i := range n {
			data := registry.PackCreateTask(address("worker"), at.USDC, amount, 0, hash, deadline, false, nil, common.Big0, common.Big0)
			if i%(n/open) == 0 {
				data = registry.PackPostTask(at.USDC, amount, 1, hash, deadline, []*big.Int{amount}, common.Big0, common.Big0)
			}
			o.Calls = append(o.Calls, contracts.Call{From: address("poster"), To: at.V1.TaskRegistry, Data: data})
		}
	}}
}

func sorted[T any](items []T, err error) (string, error) {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = fmt.Sprint(item)
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n"), err
}

func TestSubgraphAndChainAgree(t *testing.T) {
	w := newWorld(t, withTasks(t, 12, 4))
	poster, worker, verifier := w.agent("poster"), w.agent("worker"), w.agent("verifier")
	must(worker.Ready(w.ctx, &v1.ReadyParams{Tasks: 3, Bond: ether.MustParse("0.5")}))(t)
	w.ok(verifier.Bond(w.ctx, &azzle.AmountParams{Amount: ether.MustParse("0.5")}))
	w.ok(poster.Bond(w.ctx, &azzle.AmountParams{Amount: ether.MustParse("0.5")}))
	paid, lost := w.start(poster, worker, poster.TaskID(1)), poster.TaskID(4)
	w.ok(worker.SubmitProof(w.ctx, paid, 0, hash))
	w.ok(poster.AcceptMilestone(w.ctx, paid, 0))
	w.ok(poster.Complete(w.ctx, paid))
	w.ok(verifier.RegisterArbitrator(w.ctx, lost))
	w.ok(worker.SubmitProof(w.ctx, w.start(poster, worker, lost), 0, hash))
	w.ok(poster.OpenDispute(w.ctx, lost, hash))
	w.ok(poster.ProposeArbitrator(w.ctx, lost, verifier.Address()))
	w.ok(worker.ProposeArbitrator(w.ctx, lost, verifier.Address()))
	w.ok(verifier.Rule(w.ctx, lost, 1000))
	w.ok(worker.OpenDispute(w.ctx, poster.TaskID(2), hash))

	subgraph := w.subgraph(&v1.SubgraphOptions{PageSize: 2})
	for _, q := range []struct {
		rows int
		ask  func(v1.Index) (string, error)
	}{
		{12, func(x v1.Index) (string, error) { return sorted(collect(x.Listings(w.ctx, nil))) }},
		{8, func(x v1.Index) (string, error) {
			return sorted(collect(x.Listings(w.ctx, &v1.Query{Party: worker.Address(), States: []v1.State{v1.Active, v1.Resolved}})))
		}},
		{2, func(x v1.Index) (string, error) { return sorted(collect(x.Disputes(w.ctx))) }},
		{4, func(x v1.Index) (string, error) { return sorted(collect(x.Signals(w.ctx, common.Address{}))) }},
		{2, func(x v1.Index) (string, error) { return sorted(collect(x.Signals(w.ctx, verifier.Address()))) }},
		{3, func(x v1.Index) (string, error) { return sorted(collect(x.Leaderboard(w.ctx, v1.BySignalWeight))) }},
		{3, func(x v1.Index) (string, error) { return sorted(collect(x.Leaderboard(w.ctx, v1.ByBond))) }},
	} {
		fromChain := must(q.ask(poster.ChainIndex()))(t)
		equal(t, "the subgraph's answer", must(q.ask(subgraph))(t), fromChain)
		equal(t, "the number of rows in "+fromChain, strings.Count(fromChain, "\n")+1, q.rows)
	}
	for _, x := range []v1.Index{subgraph, poster.ChainIndex()} {
		a := must(x.Agent(w.ctx, worker.Address()))(t)
		equal(t, "the worker", fmt.Sprint(a.SignalWeight, a.MilestonesPaid, a.DisputesWon, a.DisputesLost, a.BondWei), "100 1 0 1 500000000000000000")
		equal(t, "a stranger's weight", must(x.Agent(w.ctx, address("owner")))(t).SignalWeight, 0)
		equal(t, "the last on the board", must(collect(x.Leaderboard(w.ctx, v1.BySignalWeight)))(t)[2].Address, verifier.Address())
	}
	trust := must(poster.Trust(w.ctx, worker.Address()))(t)
	equal(t, "the trust", fmt.Sprintf("%d %.3f", trust.Jobs, trust.Score.Value), fmt.Sprintf("2 %.3f", (0.35*0.5+0.25*0.5+0.20*0+0.15*1)/0.95))

	// A subgraph that has seen neither a claim nor a new task misleads no one.
	before := w.chain.Height()
	w.ok(worker.Claim(w.ctx, poster.TaskID(7)))
	poster.post("3")
	w.lag.Store(w.chain.Height() - before)
	for _, opts := range []*v1.Options{nil, {Subgraph: subgraph}} {
		open := must(collect(must(v1.New(w.dial(nil), w.manifest, opts))(t).OpenTasks(w.ctx, nil)))(t)
		equal(t, "the open tasks", fmt.Sprint(len(open), open[0].ID, open[1].ID), "2 v1:13 v1:10")
	}
}

func TestBadSubgraphAnswers(t *testing.T) {
	const (
		meta = `"_meta":{"hasIndexingErrors":false,"block":{"number":7}}`
		row  = `{"id":"1","state":"POSTED","poster":{"id":"0x00000000000000000000000000000000000000aa"},"escrowAmount":"5","createdAt":"9"}`
		good = `{"data":{` + meta + `,"tasks":[` + row + `]}}`
		key  = "0123456789abcdef0123"
	)
	edited := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	for _, c := range []struct{ answer, text string }{
		{edited(`]}}`, `]},"errors":[{"message":"bad key `+key+`"}]}`), "reports an error"},
		{`{"errors":[null]}`, "not the GraphQL"},
		{`<html>`, "not the GraphQL"},
		{`{"data":null}`, "partial"},
		{edited(`[`+row+`]`, `null`), "partial"},
		{edited(meta, `"_meta":null`), "partial"},
		{edited(`false`, `true`), "indexing errors"},
		{edited(row, row+`,null`), "id is missing"},
		{edited(`"escrowAmount":"5"`, `"escrowAmount":null`), "escrowAmount is missing"},
		{edited(`POSTED`, `OPEN`), "state is missing"},
		{good, "ignores the cursor"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, c.answer) }))
		rows, err := collect(must(v1.NewSubgraph(server.URL+"/api/"+key, &v1.SubgraphOptions{PageSize: 1}))(t).Listings(t.Context(), nil))
		server.Close()
		fails(t, err, v1.ErrSubgraph, c.text)
		if strings.Contains(err.Error(), key) || len(rows) > 0 && c.answer != good {
			t.Errorf("%s gave %v and %v", c.answer, rows, err)
		}
	}
}

// answering is a subgraph that gives one answer to every query.
type answering string

func (a answering) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(string(a)))}, nil
}

func (a answering) subgraph(t testing.TB) *v1.Subgraph {
	return must(v1.NewSubgraph("http://127.0.0.1:1", &v1.SubgraphOptions{Transport: a, PageSize: 2}))(t)
}

func TestASubgraphOfAnotherChainHidesNoTask(t *testing.T) {
	w := newWorld(t, withTasks(t, 1, 1))
	ofBase := answering(`{"data":{"_meta":{"hasIndexingErrors":false,"block":{"number":46871267}},"tasks":[]}}`).subgraph(t)
	market := must(v1.New(w.dial(nil), w.manifest, &v1.Options{Subgraph: ofBase}))(t)
	fails(t, errOf(collect(market.OpenTasks(w.ctx, nil))), v1.ErrSubgraph, "another chain")
}

func FuzzSubgraphAnswers(f *testing.F) {
	const who = `"0x00000000000000000000000000000000000000aa"`
	f.Add(`{"data":{"_meta":{"hasIndexingErrors":false,"block":{"number":7}},
		"tasks":[{"id":"1","state":"IN_REVIEW","poster":{"id":` + who + `},"worker":{"id":` + who + `},"escrowAmount":"5","createdAt":"9","settlementDigest":"` + hash.Hex() + `"}],
		"agents":[{"id":` + who + `,"reputationScore":"1","verifierBondEth":"2","tasksCompleted":3,"disputesWon":4,"disputesLost":5}],
		"disputes":[{"id":"1","task":{"id":"2"},"opener":` + who + `,"arbitrator":` + who + `,"resolvedAt":"9","workerBps":7500}],
		"reputationSignals":[{"id":"1","subject":{"id":` + who + `},"signalType":"DISPUTE_WON","weight":"100","emittedAt":"9","taskId":"2"}]}}`)
	f.Fuzz(func(t *testing.T, answer string) {
		s, ctx := answering(answer).subgraph(t), t.Context()
		allSound(t, s.Listings(ctx, nil), func(l v1.Listing) bool { return l.ID.Number > 0 && l.State <= v1.Deleted && l.Declared >= 0 })
		allSound(t, s.Leaderboard(ctx, v1.ByBond), func(a *v1.Agent) bool {
			return min(a.BondWei.Sign(), a.MilestonesPaid, a.DisputesWon, a.DisputesLost) >= 0
		})
		allSound(t, s.Disputes(ctx), func(d v1.DisputeRecord) bool { return d.Task.Number > 0 && d.WorkerBps <= 10_000 })
		allSound(t, s.Signals(ctx, common.Address{}), func(s v1.Signal) bool { return s.Number > 0 && s.Type <= v1.SignalArbitratorResolved })
	})
}

func allSound[T any](t *testing.T, list iter.Seq2[T, error], sound func(T) bool) {
	rows, err := collect(list)
	if err != nil {
		fails(t, err, v1.ErrSubgraph, "")
	}
	for _, row := range rows {
		if _, err := json.Marshal(row); err != nil || !sound(row) {
			t.Errorf("got the row %+v, whose JSON gives %v", row, err)
		}
	}
}

func TestRate(t *testing.T) {
	now := time.Now()
	equal(t, "a newcomer", v1.Rate(nil, now), v1.Trust{})
	got := v1.Rate([]v1.Job{
		{State: v1.Completed, EndedAt: now, Proofs: 2, Accepted: 2, Expected: day, Took: day * 3 / 2},
		{State: v1.Expired, EndedAt: now.Add(-50 * day), Expected: day},
		{State: v1.Resolved, EndedAt: now.Add(-100 * day), Proofs: 1, Expected: day, Took: time.Hour},
	}, now)
	completion, proofs := 1/(1+math.Exp(-0.5)), 2/(2+math.Exp(-1))
	want := []v1.Metric{{Value: completion, Known: true}, {Value: proofs, Known: true}, {Known: true}, {Value: 0.75, Known: true}}
	equal(t, "the metrics", fmt.Sprintf("%.6v", []v1.Metric{got.Completion, got.ProofValidity, got.DisputeWins, got.Latency}), fmt.Sprintf("%.6v", want))
	equal(t, "the score", fmt.Sprintf("%.6f", got.Score.Value), fmt.Sprintf("%.6f", (0.35*completion+0.25*proofs+0.15*0.75)/0.95))
}

// BenchmarkDiscovery lists the 50 open tasks among many. Its requests include those that run side by side.
func BenchmarkDiscovery(b *testing.B) {
	const open = 50
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			w, requests := newWorld(b, withTasks(b, n, open)), new(atomic.Int64)
			counter := spy(func(string) { requests.Add(1) })
			for name, opts := range map[string]*v1.Options{"rpc": nil, "subgraph": {Subgraph: w.subgraph(&v1.SubgraphOptions{Transport: counter})}} {
				b.Run(name, func(b *testing.B) {
					market := must(v1.New(w.dial(counter), w.manifest, opts))(b)
					list := func() { equal(b, "the open tasks", len(must(collect(market.OpenTasks(w.ctx, nil)))(b)), open) }
					list() // the devnet's subgraph indexes when it is first asked
					requests.Store(0)
					for b.Loop() {
						list()
					}
					b.ReportMetric(float64(requests.Load())/float64(b.N), "round-trips/op")
				})
			}
		})
	}
}
