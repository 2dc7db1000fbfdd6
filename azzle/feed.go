package azzle

import (
	"context"
	"iter"
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// Cursor names a feed's place, which lasts across restarts. One feed at a time may use it.
type Cursor struct {
	// Store keeps the place. The default is the store of the client's gate.
	Store *store.Store
	Name  string
	// FromBlock is where a new cursor starts. The default is the markets' deployment.
	FromBlock uint64
}

// Events yields the market's events as they are confirmed, until ctx ends. The
// cursor passes a block once the loop's body has finished with all its events, so
// after a break or a crash some come again, behind a [Rewound]. Nodes that are busy,
// down or behind are waited for; any other error ends the sequence.
func (c *Client) Events(ctx context.Context, cursor Cursor, opts *evm.FollowOptions) iter.Seq2[Event, error] {
	return clients{c}.follow(ctx, cursor, opts)
}

// Events is [Client.Events] for both markets, in the chain's order and under one cursor.
func (m *Markets) Events(ctx context.Context, cursor Cursor, opts *evm.FollowOptions) iter.Seq2[Event, error] {
	return m.clients().follow(ctx, cursor, opts)
}

// History yields the market's events from one block to another, both included.
func (c *Client) History(ctx context.Context, fromBlock, toBlock uint64) iter.Seq2[Event, error] {
	return core.Listing("read events", func(yield func(Event) bool) error {
		return clients{c}.feed(fromBlock, yield).Until(ctx, toBlock)
	})
}

func (cs clients) follow(ctx context.Context, cursor Cursor, opts *evm.FollowOptions) iter.Seq2[Event, error] {
	return core.Listing("follow events", func(yield func(Event) bool) error {
		rewound := func(block evm.Head) bool { return yield(Rewound{Origin{Block: block}}) }
		return cs.feed(cursor.FromBlock, yield).Follow(ctx, cursor.Store, cs[0].sender, cursor.Name, opts, rewound)
	})
}

func (c *Client) eventSources() []common.Address {
	m := &c.manifest
	return []common.Address{m.TaskRegistry, m.TaskScopeRegistry, m.EscrowVault, m.ArbitrationModule}
}

// feed turns the markets' logs into events.
func (cs clients) feed(fromBlock uint64, yield func(Event) bool) *core.Feed {
	decoders := cs[0].decoders()
	q := ethereum.FilterQuery{Topics: [][]common.Hash{slices.SortedFunc(maps.Keys(decoders), common.Hash.Cmp)}}
	deployed := cs[0].manifest.DeploymentBlock
	for _, c := range cs {
		q.Addresses, deployed = append(q.Addresses, c.eventSources()...), min(deployed, c.manifest.DeploymentBlock)
	}
	q.FromBlock = new(big.Int).SetUint64(max(fromBlock, deployed))
	return &core.Feed{Chain: cs[0].chain, Query: q, Emit: func(log *types.Log, block evm.Head) (bool, error) {
		c := cs.owner(log.Address)
		if c == nil || len(log.Topics) < 2 || decoders[log.Topics[0]] == nil {
			return true, nil // the node sent what was not asked for
		}
		event, err := decoders[log.Topics[0]](log, Origin{Task: c.TaskID(log.Topics[1].Big().Uint64()), Block: block, Tx: log.TxHash, Index: log.Index})
		if err != nil {
			return false, core.Malformed(log, err)
		}
		if posted, ok := event.(TaskPosted); ok {
			c.posters.note(posted.Task, posted.Poster)
		}
		return event == nil || yield(event), nil
	}}
}

// decoders maps the signature of each event to its decoder.
func (c *Client) decoders() map[common.Hash]decoder {
	registry, scopes, escrow, arbitration := c.registry.GetABI().Events, c.scopes.GetABI().Events, c.escrow.GetABI().Events, c.arbitration.GetABI().Events
	// A ruling logs both parties' payments, even one of nothing.
	payment := func(amount *big.Int, e Event) Event {
		if amount.Sign() == 0 {
			return nil
		}
		return e
	}
	return map[common.Hash]decoder{
		registry["TaskActivated"].ID: func(_ *types.Log, o Origin) (Event, error) { return TaskActivated{o}, nil },
		registry["TaskDelivered"].ID: func(_ *types.Log, o Origin) (Event, error) { return TaskDelivered{o}, nil },
		registry["TaskCompleted"].ID: func(_ *types.Log, o Origin) (Event, error) { return TaskCompleted{o}, nil },
		registry["TaskCancelled"].ID: func(_ *types.Log, o Origin) (Event, error) { return TaskCancelled{o}, nil },
		registry["TaskPosted"].ID: decoding(c.registry.UnpackTaskPostedEvent, func(e *bindings.TaskRegistryV2TaskPosted, o Origin) Event {
			return TaskPosted{o, e.Poster, c.azl(e.TotalAmount), money.USDFromUnits(e.AmountUsd6), core.ChainTime(e.Deadline)}
		}),
		registry["TaskClaimed"].ID: decoding(c.registry.UnpackTaskClaimedEvent, func(e *bindings.TaskRegistryV2TaskClaimed, o Origin) Event {
			return TaskClaimed{o, e.Worker}
		}),
		registry["TaskFunded"].ID: decoding(c.registry.UnpackTaskFundedEvent, func(e *bindings.TaskRegistryV2TaskFunded, o Origin) Event {
			return TaskFunded{o, c.azl(e.Amount)}
		}),
		scopes["ScopePublished"].ID: decoding(c.scopes.UnpackScopePublishedEvent, func(e *bindings.TaskScopeRegistryV2ScopePublished, o Origin) Event {
			return ScopePublished{o, e.Scope}
		}),
		escrow["Released"].ID: decoding(c.escrow.UnpackReleasedEvent, func(e *bindings.EscrowVaultV2Released, o Origin) Event {
			return payment(e.Amount, WorkerPaid{o, e.Worker, c.azl(e.Amount)})
		}),
		escrow["Refunded"].ID: decoding(c.escrow.UnpackRefundedEvent, func(e *bindings.EscrowVaultV2Refunded, o Origin) Event {
			return payment(e.Amount, PosterRefunded{o, e.Poster, c.azl(e.Amount)})
		}),
		arbitration["DisputeOpened"].ID: decoding(c.arbitration.UnpackDisputeOpenedEvent, func(e *bindings.ArbitrationModuleV2DisputeOpened, o Origin) Event {
			return DisputeOpened{o, e.Opener, e.Arbitrator, core.ChainTime(e.EvidenceDeadline)}
		}),
		arbitration["ArbitratorAssigned"].ID: decoding(c.arbitration.UnpackArbitratorAssignedEvent, func(e *bindings.ArbitrationModuleV2ArbitratorAssigned, o Origin) Event {
			return ArbitratorAssigned{o, e.Arbitrator}
		}),
		arbitration["EvidenceSubmitted"].ID: decoding(c.arbitration.UnpackEvidenceSubmittedEvent, func(e *bindings.ArbitrationModuleV2EvidenceSubmitted, o Origin) Event {
			return EvidenceSubmitted{o, e.Party, e.EvidenceHash}
		}),
		arbitration["Ruled"].ID: decoding(c.arbitration.UnpackRuledEvent, func(e *bindings.ArbitrationModuleV2Ruled, o Origin) Event {
			return TaskResolved{o, Outcome(e.Outcome), e.WorkerBps}
		}),
	}
}
