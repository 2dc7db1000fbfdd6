package v1

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// ChainIndex answers from the node alone, at its newest block. Agents, disputes and leaderboards
// need the deployment's whole log.
func (c *Client) ChainIndex() Index { return chainIndex{c} }

type chainIndex struct{ c *Client }

func (x chainIndex) Listings(ctx context.Context, q *Query) iter.Seq2[Listing, error] {
	q = cmp.Or(q, &Query{})
	return core.Listing("list tasks", func(yield func(Listing) bool) error {
		return x.c.rows(ctx, func(t *Task) bool {
			return !q.matches(t.Poster, t.Worker, t.State) || yield(Listing{
				ID: t.ID, State: t.State, Poster: t.Poster, Worker: t.Worker, Declared: money.USDFromUnits(t.Total.Units()), CreatedAt: t.CreatedAt, Digest: t.Digest,
			})
		})
	})
}

// rows yields the registry's own record of each task, newest first.
func (c *Client) rows(ctx context.Context, yield func(*Task) bool) error {
	count, head, err := c.count(ctx, new(evm.Batch), c.manifest.TaskRegistry, c.registry.PackTaskCount())
	if err != nil {
		return err
	}
	return readNewestFirst(ctx, c, head, count, c.readRow, func(_ uint64, t *Task) bool { return yield(t) })
}

func (x chainIndex) Signals(ctx context.Context, subject common.Address) iter.Seq2[Signal, error] {
	return core.Listing("list signals", func(yield func(Signal) bool) error {
		head, err := x.c.chain.Head(ctx)
		if err != nil {
			return err
		}
		return x.signals(ctx, head, func(s Signal) bool { return subject != nobody && s.Subject != subject || yield(s) })
	})
}

// signals reads the registry's whole table, because a subject's own list is emptied when a task is deleted.
func (x chainIndex) signals(ctx context.Context, head evm.Head, yield func(Signal) bool) error {
	c, registry := x.c, x.c.manifest.ReputationRegistry
	count, _, err := c.count(ctx, batchAt(head), registry, c.reputation.PackSignalCount())
	if err != nil {
		return err
	}
	return readNewestFirst(ctx, c, head, count, func(b *evm.Batch, number uint64) func(evm.Head) Signal {
		row := evm.Read(b, registry, c.reputation.PackSignals(word(number)), c.reputation.UnpackSignals)
		return func(evm.Head) Signal {
			s := row.Value
			return Signal{number, s.Subject, SignalType(s.SignalType), s.Weight.Uint64(), taskID(s.TaskId.Uint64()), chainTime(s.Timestamp)}
		}
	}, func(_ uint64, s Signal) bool { return yield(s) })
}

func (x chainIndex) Disputes(ctx context.Context) iter.Seq2[DisputeRecord, error] {
	c := x.c
	return core.Listing("list disputes", func(yield func(DisputeRecord) bool) error {
		count, head, err := c.count(ctx, new(evm.Batch), c.manifest.ArbitrationModule, c.arbitration.PackDisputeCount())
		if err != nil || count == 0 {
			return err
		}
		rulings := map[azzle.TaskID]TaskResolved{}
		feed := c.feed(ctx, 0, func(e azzle.Event) bool {
			if ruling, ok := e.(TaskResolved); ok {
				rulings[ruling.Task] = ruling
			}
			return true
		})
		feed.Query.Addresses = []common.Address{c.manifest.ArbitrationModule}
		if err := feed.Until(ctx, head.Number); err != nil {
			return err
		}
		return readNewestFirst(ctx, c, head, count, c.readDispute, func(number uint64, d bindings.ArbitrationModuleDisputesOutput) bool {
			id := taskID(d.TaskId.Uint64())
			return yield(DisputeRecord{number, id, d.Initiator, d.AssignedArbitrator, rulings[id].Block.Time, rulings[id].WorkerBps})
		})
	})
}

func (x chainIndex) Agent(ctx context.Context, address common.Address) (*Agent, error) {
	all, err := x.tally(ctx)
	if err != nil {
		return nil, fail("read agent "+address.Hex(), noTask, err)
	}
	return all.of(address), nil
}

func (x chainIndex) Leaderboard(ctx context.Context, by Ranking) iter.Seq2[*Agent, error] {
	return core.Listing("list the leaderboard", func(yield func(*Agent) bool) error {
		if err := by.validate(); err != nil {
			return err
		}
		all, err := x.tally(ctx)
		if err != nil {
			return err
		}
		highestFirst := func(a, b *Agent) int { return cmp.Or(by.of(b).Cmp(by.of(a)), b.Address.Cmp(a.Address)) }
		for _, a := range slices.SortedFunc(maps.Values(all), highestFirst) {
			if by.of(a).Sign() == 0 || !yield(a) {
				break
			}
		}
		return nil
	})
}

type tally map[common.Address]*Agent

func (t tally) of(address common.Address) *Agent {
	if t[address] == nil {
		t[address] = &Agent{Address: address, BondWei: new(big.Int)}
	}
	return t[address]
}

func (x chainIndex) tally(ctx context.Context) (tally, error) {
	c, all := x.c, tally{}
	head, err := c.chain.Head(ctx)
	if err != nil {
		return nil, err
	}
	if err := x.signals(ctx, head, func(s Signal) bool {
		a := all.of(s.Subject)
		a.SignalWeight += s.Weight
		switch s.Type {
		case SignalDisputeWon:
			a.DisputesWon++
		case SignalDisputeLost:
			a.DisputesLost++
		}
		return true
	}); err != nil {
		return nil, err
	}
	workers := map[azzle.TaskID]common.Address{}
	if err := c.feed(ctx, 0, func(e azzle.Event) bool {
		switch e := e.(type) {
		case WorkerHired:
			workers[e.Task] = e.Worker
		case TaskClaimed:
			workers[e.Task] = e.Worker
		case MilestonePaid:
			all.of(workers[e.Task]).MilestonesPaid++
		}
		return true
	}).Until(ctx, head.Number); err != nil {
		return nil, err
	}
	return all, x.addBonds(ctx, head, all)
}

func (x chainIndex) addBonds(ctx context.Context, head evm.Head, all tally) error {
	c, events := x.c, x.c.reputation.GetABI().Events
	for log, err := range c.chain.Logs(ctx, ethereum.FilterQuery{
		FromBlock: word(c.manifest.DeploymentBlock), ToBlock: word(head.Number), Addresses: []common.Address{c.manifest.ReputationRegistry},
		Topics: [][]common.Hash{{events["VerifierBondStaked"].ID, events["VerifierBondUnstaked"].ID, events["VerifierBondSlashed"].ID}},
	}) {
		if err != nil {
			return err
		}
		if e, err := c.reputation.UnpackVerifierBondStakedEvent(&log); err == nil {
			all.of(e.Verifier).BondWei = e.NewBond
		} else if e, err := c.reputation.UnpackVerifierBondUnstakedEvent(&log); err == nil {
			all.of(e.Verifier).BondWei = e.NewBond
		} else if e, err := c.reputation.UnpackVerifierBondSlashedEvent(&log); err == nil {
			a := all.of(e.Verifier)
			a.BondWei.Sub(a.BondWei, e.Amount)
		}
	}
	return nil
}
