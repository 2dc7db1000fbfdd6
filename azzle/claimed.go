package azzle

import (
	"context"
	"fmt"
	"iter"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/azzle/internal/core"
)

// ScopeAtClaim returns the scope that was on chain when a task was claimed. It is empty
// if the poster published it only afterwards, since the worker then never agreed to it.
func (c *Client) ScopeAtClaim(ctx context.Context, id TaskID) (string, error) {
	const op = "read the claimed scope of"
	t, err := c.Task(ctx, id)
	if err != nil {
		return "", err
	}
	if t.Scope == "" || t.Worker == (common.Address{}) {
		return "", nil
	}
	claimed := false
	for log, err := range c.logsFromClaim(ctx, t, c.manifest.TaskRegistry, c.manifest.TaskScopeRegistry) {
		if err != nil {
			return "", fail(op, id, err)
		}
		if _, err := c.registry.UnpackTaskClaimedEvent(&log); err == nil {
			claimed = true
		}
		if claimed && log.Address == c.manifest.TaskScopeRegistry {
			return "", nil
		}
	}
	if !claimed {
		return "", fail(op, id, noClaimEvent(t))
	}
	return t.Scope, nil
}

// logsFromClaim lists a claimed task's logs, from the start of the claim's block.
func (c *Client) logsFromClaim(ctx context.Context, t *Task, contracts ...common.Address) iter.Seq2[types.Log, error] {
	from, err := core.FirstBlockAt(ctx, c.chain, t.FundingDeadline.Add(-FundingWindow), c.manifest.DeploymentBlock, t.Block.Number)
	if err != nil {
		return func(yield func(types.Log, error) bool) { yield(types.Log{}, err) }
	}
	return c.chain.Logs(ctx, ethereum.FilterQuery{
		FromBlock: new(big.Int).SetUint64(from), ToBlock: new(big.Int).SetUint64(t.Block.Number),
		Addresses: contracts, Topics: [][]common.Hash{nil, {common.BigToHash(core.Big(t.ID))}},
	})
}

func noClaimEvent(t *Task) error {
	return fmt.Errorf("the node has no event for the claim of %s; use one that keeps logs", t.ID)
}
