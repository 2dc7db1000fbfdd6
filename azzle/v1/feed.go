package v1

import (
	"context"
	"iter"
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/settlement/evm"
)

// Events yields the deployment's events as they are confirmed, with a cursor and rewinds as in [azzle.Client.Events].
func (c *Client) Events(ctx context.Context, cursor azzle.Cursor, opts *evm.FollowOptions) iter.Seq2[azzle.Event, error] {
	return core.Listing("follow events", func(yield func(azzle.Event) bool) error {
		rewound := func(block evm.Head) bool { return yield(azzle.Rewound{Origin: azzle.Origin{Block: block}}) }
		return c.feed(ctx, cursor.FromBlock, yield).Follow(ctx, cursor.Store, c.sender, cursor.Name, opts, rewound)
	})
}

// History yields the deployment's events from one block to another, both included.
func (c *Client) History(ctx context.Context, fromBlock, toBlock uint64) iter.Seq2[azzle.Event, error] {
	return core.Listing("read events", func(yield func(azzle.Event) bool) error { return c.feed(ctx, fromBlock, yield).Until(ctx, toBlock) })
}

// Changed returns the tasks that anything happened to from one block to another, both included.
func (c *Client) Changed(ctx context.Context, fromBlock, toBlock uint64) ([]azzle.TaskID, error) {
	changed, err := c.changed(ctx, fromBlock, toBlock)
	return changed, fail("list changed tasks", noTask, err)
}

func (c *Client) changed(ctx context.Context, fromBlock, toBlock uint64) (changed []azzle.TaskID, err error) {
	seen := map[azzle.TaskID]bool{}
	err = c.feed(ctx, fromBlock, func(e azzle.Event) bool {
		if id := e.Where().Task; !seen[id] {
			seen[id], changed = true, append(changed, id)
		}
		return true
	}).Until(ctx, toBlock)
	return changed, err
}

// A decoder makes an event of a log, in which the topic at subject is a task's number or, if ofDispute, a dispute's.
type decoder struct {
	subject   int
	ofDispute bool
	decode    func(*types.Log, azzle.Origin) (azzle.Event, error)
}

func decoding[T any](unpack func(*types.Log) (*T, error), convert func(*T, azzle.Origin) azzle.Event) decoder {
	return decoder{subject: 1, decode: func(log *types.Log, o azzle.Origin) (azzle.Event, error) {
		raw, err := unpack(log)
		if err != nil {
			return nil, core.Malformed(log, err)
		}
		return convert(raw, o), nil
	}}
}

func (d decoder) taskSecond() decoder { return decoder{subject: 2, decode: d.decode} }
func (d decoder) byDispute() decoder  { return decoder{subject: 1, ofDispute: true, decode: d.decode} }

func (c *Client) feed(ctx context.Context, fromBlock uint64, yield func(azzle.Event) bool) *core.Feed {
	m, decoders := &c.manifest, c.decoders()
	q := ethereum.FilterQuery{
		FromBlock: word(max(fromBlock, m.DeploymentBlock)), Addresses: []common.Address{m.TaskRegistry, m.EscrowVault, m.ArbitrationModule},
		Topics: [][]common.Hash{slices.SortedFunc(maps.Keys(decoders), common.Hash.Cmp)},
	}
	if m.TaskScopeRegistry != nobody {
		q.Addresses = append(q.Addresses, m.TaskScopeRegistry)
	}
	// A reorg that gives a dispute's number to another task opens it again, which corrects this.
	disputed := map[uint64]azzle.TaskID{}
	return &core.Feed{Chain: c.chain, Query: q, Emit: func(log *types.Log, block evm.Head) (bool, error) {
		if len(log.Topics) == 0 || !slices.Contains(q.Addresses, log.Address) {
			return true, nil // the node sent what was not asked for
		}
		d, known := decoders[log.Topics[0]]
		if !known || len(log.Topics) <= d.subject {
			return true, nil
		}
		number := log.Topics[d.subject].Big().Uint64()
		id := taskID(number)
		if d.ofDispute {
			if disputed[number] == noTask {
				var b evm.Batch
				dispute := c.readDispute(&b, number)
				head, err := c.chain.Do(ctx, &b)
				if err != nil {
					return false, err
				}
				disputed[number] = taskID(dispute(head).TaskId.Uint64())
			}
			id = disputed[number]
		}
		event, err := d.decode(log, azzle.Origin{Task: id, Block: block, Tx: log.TxHash, Index: log.Index})
		if opened, ok := event.(DisputeOpened); ok {
			disputed[opened.Dispute] = id
		}
		return err == nil && yield(event), err
	}}
}

// proofIndex keeps an index, which the worker chooses freely, from wrapping round to a milestone's.
func proofIndex(n *big.Int) int {
	if n.Cmp(word(MaxProofs)) > 0 {
		return MaxProofs
	}
	return int(n.Int64())
}

func (c *Client) decoders() map[common.Hash]decoder {
	type (
		origin = azzle.Origin
		event  = azzle.Event
	)
	registry, escrow, arbitration, usdc := c.registry.GetABI().Events, c.escrow.GetABI().Events, c.arbitration.GetABI().Events, c.USDC()
	return map[common.Hash]decoder{
		registry["TaskPosted"].ID: decoding(c.registry.UnpackTaskPostedEvent, func(e *bindings.TaskRegistryTaskPosted, o origin) event {
			return TaskPosted{o, e.Poster, e.SettlementDigest}
		}),
		registry["TaskCreated"].ID: decoding(c.registry.UnpackTaskCreatedEvent, func(e *bindings.TaskRegistryTaskCreated, o origin) event {
			return WorkerHired{o, e.Poster, e.Worker, e.SettlementDigest}
		}),
		registry["TaskClaimed"].ID: decoding(c.registry.UnpackTaskClaimedEvent, func(e *bindings.TaskRegistryTaskClaimed, o origin) event {
			return TaskClaimed{o, e.Worker}
		}),
		registry["WorkerDismissed"].ID: decoding(c.registry.UnpackWorkerDismissedEvent, func(e *bindings.TaskRegistryWorkerDismissed, o origin) event {
			return WorkerGone{o, e.DismissedWorker, true}
		}),
		registry["WorkerLeft"].ID: decoding(c.registry.UnpackWorkerLeftEvent, func(e *bindings.TaskRegistryWorkerLeft, o origin) event {
			return WorkerGone{o, e.Worker, false}
		}),
		registry["TaskStateChanged"].ID: decoding(c.registry.UnpackTaskStateChangedEvent, func(e *bindings.TaskRegistryTaskStateChanged, o origin) event {
			return StateChanged{o, State(e.NewState)}
		}),
		registry["ProofSubmitted"].ID: decoding(c.registry.UnpackProofSubmittedEvent, func(e *bindings.TaskRegistryProofSubmitted, o origin) event {
			return ProofSubmitted{o, proofIndex(e.MilestoneIndex), e.ReceiptHash}
		}),
		registry["TaskPaused"].ID: decoding(c.registry.UnpackTaskPausedEvent, func(e *bindings.TaskRegistryTaskPaused, o origin) event {
			return TaskPaused{o, e.Culprit, chainTime(e.ResumeAt)}
		}),
		registry["TaskDeleted"].ID: decoding(c.registry.UnpackTaskDeletedEvent, func(e *bindings.TaskRegistryTaskDeleted, o origin) event {
			return TaskDeleted{o, e.Culprit}
		}),
		c.scopes.GetABI().Events["TaskScopeSet"].ID: decoding(c.scopes.UnpackTaskScopeSetEvent, func(_ *bindings.TaskScopeRegistryTaskScopeSet, o origin) event {
			return ScopePublished{o}
		}),
		escrow["Deposited"].ID: decoding(c.escrow.UnpackDepositedEvent, func(e *bindings.EscrowVaultDeposited, o origin) event {
			return TaskFunded{o, usdc.Units(e.Amount)}
		}),
		escrow["MilestoneReleased"].ID: decoding(c.escrow.UnpackMilestoneReleasedEvent, func(e *bindings.EscrowVaultMilestoneReleased, o origin) event {
			return MilestonePaid{o, proofIndex(e.MilestoneIndex), usdc.Units(e.Amount)}
		}),
		escrow["Refunded"].ID: decoding(c.escrow.UnpackRefundedEvent, func(e *bindings.EscrowVaultRefunded, o origin) event {
			return PosterRefunded{o, usdc.Units(e.Amount)}
		}),
		arbitration["ArbitratorRegistered"].ID: decoding(c.arbitration.UnpackArbitratorRegisteredEvent, func(e *bindings.ArbitrationModuleArbitratorRegistered, o origin) event {
			return ArbitratorRegistered{o, e.Arbitrator}
		}).taskSecond(),
		arbitration["DisputeOpened"].ID: decoding(c.arbitration.UnpackDisputeOpenedEvent, func(e *bindings.ArbitrationModuleDisputeOpened, o origin) event {
			return DisputeOpened{o, e.DisputeId.Uint64(), e.Initiator}
		}).taskSecond(),
		arbitration["ArbitratorProposed"].ID: decoding(c.arbitration.UnpackArbitratorProposedEvent, func(e *bindings.ArbitrationModuleArbitratorProposed, o origin) event {
			return ArbitratorProposed{o, e.Proposer, e.Arbitrator}
		}).byDispute(),
		arbitration["TierEscalated"].ID: decoding(c.arbitration.UnpackTierEscalatedEvent, func(e *bindings.ArbitrationModuleTierEscalated, o origin) event {
			return DisputeEscalated{o, int(e.NewTier)}
		}).byDispute(),
		arbitration["DisputeResolved"].ID: decoding(c.arbitration.UnpackDisputeResolvedEvent, func(e *bindings.ArbitrationModuleDisputeResolved, o origin) event {
			return TaskResolved{o, uint16(e.WorkerBps.Uint64())}
		}).byDispute(),
	}
}
