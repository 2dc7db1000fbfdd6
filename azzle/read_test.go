package azzle_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/google/go-cmp/cmp"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// list describes each task by its number and scope.
func (w *world) list(tasks iter.Seq2[*azzle.Task, error]) (text string) {
	for task, err := range tasks {
		w.check(err)
		text += fmt.Sprintf("%d%s ", task.ID.Number, task.Scope)
	}
	return text
}

func TestTask(t *testing.T) {
	p := newWorld(t, azzle.Standard).parties()
	deadline := p.chain.Now().Add(2 * day)
	p.id = must(p.poster.Post(p.ctx, &azzle.PostParams{Amount: p.poster.worth("20"), Deadline: deadline}))(t)
	if task := p.poster.task(p.id); task.Dispute != nil || !task.FundingDeadline.IsZero() || !task.DeliveredAt.IsZero() {
		t.Errorf("a new task is %+v", task)
	}
	p.ok(p.poster.PublishScope(p.ctx, p.id, "count the stars"))
	p.claim()
	claimedAt := p.chain.Now()
	p.fund()
	release("5")(p)
	p.deliver()
	deliveredAt := p.chain.Now()
	p.posterDisputes()
	now, azl := p.chain.Now(), p.poster.worth

	want := azzle.Task{
		ID: p.id, Poster: p.poster.Address(), Worker: p.worker.Address(), State: azzle.Disputed, Scope: "count the stars",
		Total: azl("20"), Funded: azl("20"), Released: azl("5"), Value: usd("20"),
		Deadline: deadline, FundingDeadline: claimedAt.Add(day), DeliveredAt: deliveredAt, Block: must(p.poster.Head(p.ctx))(t),
		Dispute: &azzle.Dispute{
			Opener: p.poster.Address(), Arbitrator: p.verifier.Address(), PosterEvidence: evidence,
			EvidenceDeadline: now.Add(3 * day), RulingDeadline: now.Add(5 * day),
		},
	}
	var got *azzle.Task
	equal(t, "the requests", p.stranger.requests(func() { got = p.stranger.task(p.id) }), 1)
	if diff := cmp.Diff(&want, got); diff != "" {
		t.Error(diff)
	}
	fails(t, errOf(p.stranger.Task(p.ctx, p.stranger.TaskID(2))), azzle.ErrNoTask, "v2:standard:2")
}

func TestPrices(t *testing.T) {
	inBothMarkets(t, func(w *world) {
		a := w.agent("stranger")
		q := must(a.Quote(w.ctx))(w)
		equal(w, "the fees", fmt.Sprint(q.Entry.Value, q.Reserve.Value, q.Access.Value, q.Exit.Value),
			pick(w, "$31.25 $10.00 $6.25 $6.25", "$3.75 $1.25 $0.625 $0.625"))
		same(w, "the entry deposit", q.Entry.Amount, a.AZL().MustParse(pick(w, "93750000", "11250000")))

		oracle, wei := bindings.NewAzlUsdOracle(), a.AZL().Units(common.Big1)
		w.call("owner", w.deployed.OracleControl, calldata("setPrices(uint256,uint256)", tokens(9_123_456_789), tokens(3217)))
		for _, value := range []money.USD{1, 7, 999_999, usd("50"), usd("1999.999999")} {
			amount := must(a.AZLFor(w.ctx, value))(w)
			for extra, amount := range []money.Amount{amount, amount.Add(wei)} {
				var b evm.Batch
				par := evm.Read(&b, w.manifest.USDOracle, oracle.PackQuoteUsdForAzlPar(amount.Units()), oracle.UnpackQuoteUsdForAzlPar)
				must(a.sender.Client().Do(w.ctx, &b))(w)
				equal(w, "the oracle's value", money.USDFromUnits(par.Value), value+money.USD(extra))
				equal(w, "the client's value", must(a.ValueOf(w.ctx, amount))(w), value+money.USD(extra))
			}
		}
	})
}

func TestListsAndChanges(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	reader := p.stranger
	equal(t, "an empty market", p.list(reader.Tasks(p.ctx, nil))+p.list(reader.OpenTasks(p.ctx, nil)), "")

	p.poster.post("1")
	p.advance(4 * day)
	ruled, disputed := p.active(p.poster, p.worker, "1"), p.active(p.poster, p.worker, "1")
	p.id = ruled
	p.workerDisputes()
	rule(azzle.Split, 5000)(p)
	equal(t, "the requests without a case", reader.requests(func() { p.list(reader.Cases(p.ctx, p.verifier.Address())) }), 1)
	open, _ := p.poster.post("1"), p.poster.post("1")

	from := p.chain.Height() + 1
	p.ok(p.poster.PublishScope(p.ctx, open, "a"))
	p.ok(p.poster.PublishScope(p.ctx, disputed, "b"))
	p.ok(p.worker.OpenDispute(p.ctx, disputed, evidence))
	p.check(p.agent("verifier2").markets().JoinPanel(p.ctx, nil))
	p.ok(p.poster.SubmitEvidence(p.ctx, disputed, evidence))
	to := p.chain.Height()

	equal(t, "all tasks", p.list(reader.Tasks(p.ctx, nil)), "5 4 3 2 1 ")
	equal(t, "the open tasks", p.list(reader.OpenTasks(p.ctx, nil)), "5 4a ")
	equal(t, "the cases", p.list(reader.Cases(p.ctx, p.verifier.Address())), "3b ")
	equal(t, "another's cases", p.list(reader.Cases(p.ctx, reader.Address())), "")
	changed := func(from, to uint64) string { return fmt.Sprint(must(reader.Changed(p.ctx, from, to))(t)) }
	equal(t, "the changes", changed(from, to), "[v2:micro:4 v2:micro:3]")
	equal(t, "the change of evidence", changed(to, to), "[v2:micro:3]")
	equal(t, "the changes in no block", changed(to+1, to), "[]")

	ctx, cancel := context.WithCancel(p.ctx)
	cancel()
	var errs []error
	for _, err := range reader.OpenTasks(ctx, nil) {
		errs = append(errs, err)
	}
	fails(t, errors.Join(errs...), context.Canceled, "azzle: list open tasks")
}

// crowd starts a chain with a posted task for each deadline, written straight into the registry.
func crowd(t testing.TB, deployed *contracts.Deployment, manifest *azzle.Manifest, now time.Time, deadlines []time.Time) *evmchain.Chain {
	// The stand-in keeps the tasks in the slot after their count, and packs a task's times and state in one word.
	const countSlot, timesWord, stateShift = 5, 5, 192
	word := func(n int) common.Hash { return common.BigToHash(big.NewInt(int64(n))) }
	registry := deployed.Alloc[manifest.TaskRegistry]
	registry.Storage = maps.Clone(registry.Storage)
	registry.Storage[word(countSlot)] = word(len(deadlines))
	for i, deadline := range deadlines {
		base := crypto.Keccak256Hash(word(i+1).Bytes(), word(countSlot+1).Bytes()).Big()
		times := new(big.Int).Lsh(big.NewInt(int64(azzle.Posted)), stateShift)
		registry.Storage[common.BigToHash(base.Add(base, big.NewInt(timesWord)))] = common.BigToHash(times.Add(times, big.NewInt(deadline.Unix())))
	}
	deployed.Alloc[manifest.TaskRegistry] = registry
	chain := must(evmchain.Start(&evmchain.Options{Alloc: deployed.Alloc, GenesisTime: now}))(t)
	t.Cleanup(func() { chain.Close() })
	return chain
}

// BenchmarkOpenTasks has one task in 20 open, and none old enough to end the scan. The node's time counts too.
func BenchmarkOpenTasks(b *testing.B) {
	for _, tasks := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(tasks), func(b *testing.B) {
			now, deployed := time.Now(), must(contracts.Genesis(nil))(b)
			manifest := must(azzle.ParseManifest(deployed.Manifests["micro"]))(b)
			deadlines := slices.Repeat([]time.Time{now.Add(-day)}, tasks)
			for i := 0; i < tasks; i += 20 {
				deadlines[i] = now.Add(day)
			}
			chain := must(evm.Dial(b.Context(), evmchain.ChainID, []string{crowd(b, deployed, manifest, now, deadlines).URL()}, nil))(b)
			market := must(azzle.New(chain, manifest, nil))(b)
			b.ReportAllocs()
			for b.Loop() {
				open := 0
				for task, err := range market.OpenTasks(b.Context(), nil) {
					must(task, err)(b)
					open++
				}
				equal(b, "the number of open tasks", open, tasks/20)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*tasks), "µs/task")
		})
	}
}

func TestListsOfACrowdedMarket(t *testing.T) {
	w := newWorld(t, azzle.Standard)
	// Of the newest 1,000 tasks every 20th is open. The 9,000 before them are too old to be.
	deadlines := make([]time.Time, 10_000)
	for i := range deadlines {
		switch {
		case i < 9000:
			deadlines[i] = w.chain.Now().Add(-31 * day)
		case i%20 == 0:
			deadlines[i] = w.chain.Now().Add(day)
		default:
			deadlines[i] = w.chain.Now().Add(-29 * day)
		}
	}
	now := w.chain.Now()
	w.check(w.chain.Close())
	w.chain = crowd(t, w.deployed, w.manifest, now, deadlines)
	a := w.agent("stranger")

	open := 0
	requests := a.requests(func() {
		for task, err := range a.OpenTasks(w.ctx, nil) {
			w.check(err)
			equal(t, "the task", task.ID.Number, uint64(9981-20*open))
			open++
		}
	})
	equal(t, "the number of open tasks", open, 50)
	equal(t, "the requests: the count, 2,000 rows by 250, and the open tasks", requests, 10)

	next := uint64(len(deadlines))
	for task, err := range a.Tasks(w.ctx, nil) {
		w.check(err)
		equal(t, "the task", task.ID.Number, next)
		if next--; next == 9500 {
			break
		}
	}
	equal(t, "the last task listed", next, 9500)
}
