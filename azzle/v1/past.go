package v1

import (
	"context"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
)

// Ruling returns the worker's share, in basis points, with which a [Resolved] task ended. Only the logs have it.
func (c *Client) Ruling(ctx context.Context, t *Task) (workerBps uint16, err error) {
	const op = "read the ruling on"
	if t.State != Resolved {
		return 0, fail(op, t.ID, problem(azzle.ErrWrongState, "the task is %s, not resolved", t.State))
	}
	logs, err := c.logsSince(ctx, t, []common.Address{c.manifest.ArbitrationModule}, t.Dispute.Number, c.arbitration.GetABI().Events["DisputeResolved"].ID)
	if err != nil {
		return 0, fail(op, t.ID, err)
	}
	rulings := core.Events(logs, c.manifest.ArbitrationModule, c.arbitration.UnpackDisputeResolvedEvent)
	if len(rulings) == 0 {
		return 0, fail(op, t.ID, problem(azzle.ErrWrongState, "the node has no log of it at block %d; try again", t.Block.Number))
	}
	return uint16(rulings[0].WorkerBps.Uint64()), nil
}

// ScopeAtClaim returns keccak256 of the scope that a task had when it was last claimed,
// which its poster may have replaced since. It is zero if there was no claim, or no scope then.
func (c *Client) ScopeAtClaim(ctx context.Context, t *Task) (claimed common.Hash, err error) {
	claim, contracts := c.registry.GetABI().Events["TaskClaimed"].ID, []common.Address{c.manifest.TaskRegistry, c.manifest.TaskScopeRegistry}
	logs, err := c.logsSince(ctx, t, contracts, t.ID.Number, claim, c.scopes.GetABI().Events["TaskScopeSet"].ID)
	var latest common.Hash
	for _, log := range logs {
		if log.Topics[0] == claim {
			claimed = latest
		} else if set, err := c.scopes.UnpackTaskScopeSetEvent(log); err == nil {
			latest = set.ScopeHash
		}
	}
	return claimed, fail("read the claimed scope of", t.ID, err)
}

// logsSince returns the given events about one subject, from a task's creation to its block.
func (c *Client) logsSince(ctx context.Context, t *Task, contracts []common.Address, subject uint64, events ...common.Hash) (logs []*types.Log, err error) {
	from, err := core.FirstBlockAt(ctx, c.chain, t.CreatedAt, c.manifest.DeploymentBlock, t.Block.Number)
	if err != nil {
		return nil, err
	}
	for log, err := range c.chain.Logs(ctx, ethereum.FilterQuery{
		FromBlock: word(from), ToBlock: word(t.Block.Number), Addresses: contracts, Topics: [][]common.Hash{events, {common.BigToHash(word(subject))}},
	}) {
		if err != nil {
			return nil, err
		}
		if len(log.Topics) > 0 {
			logs = append(logs, &log)
		}
	}
	return logs, nil
}
