package evm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
)

const (
	// maxLogSpan is the most blocks that paid providers commonly allow in one query.
	maxLogSpan = 10_000
	// widenAfter is how many queries must succeed in a row before a narrowed one doubles again.
	widenAfter = 4
)

type logFilter struct {
	Addresses []common.Address `json:"address,omitempty"`
	Topics    [][]common.Hash  `json:"topics,omitempty"`
	BlockHash *common.Hash     `json:"blockHash,omitempty"`
	From      string           `json:"fromBlock,omitempty"`
	To        string           `json:"toBlock,omitempty"`
}

// Logs yields the logs that match q, in the chain's order. A nil FromBlock is
// block 0 and a nil ToBlock is [Client.Head]. The range is read in pieces that fit
// the node's limits, from a node that has reached them. An error ends the sequence.
func (c *Client) Logs(ctx context.Context, q ethereum.FilterQuery) iter.Seq2[types.Log, error] {
	return func(yield func(types.Log, error) bool) {
		err := c.readLogs(ctx, q, func(page []types.Log, _ uint64) error {
			for _, log := range page {
				if !yield(log, nil) {
					return errStopped
				}
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(types.Log{}, fmt.Errorf("evm: read logs: %w", err))
		}
	}
}

// pageHandler takes the logs up to a block. Its error ends the reading.
type pageHandler func(page []types.Log, to uint64) error

func (c *Client) readLogs(ctx context.Context, q ethereum.FilterQuery, handle pageHandler) error {
	filter := logFilter{Addresses: q.Addresses, Topics: q.Topics}
	if q.BlockHash != nil {
		if q.FromBlock != nil || q.ToBlock != nil {
			return errors.New("give BlockHash or a range of blocks, not both")
		}
		page, err := c.logsOf(ctx, filter, *q.BlockHash)
		if err != nil {
			return err
		}
		return handle(page, 0)
	}
	from, last, err := logRange(q)
	if err != nil {
		return err
	}
	if q.ToBlock == nil {
		head, err := c.withHead(ctx)
		if err != nil {
			return err
		}
		last = uint64(head.Number)
	}
	return c.logPages(ctx, filter, from, last, handle)
}

func (c *Client) logPages(ctx context.Context, filter logFilter, from, last uint64, handle pageHandler) error {
	for span, streak := uint64(maxLogSpan), 0; from <= last; {
		span = min(span, c.logSpan.Load(), last-from+1)
		page, err := c.logsBetween(ctx, filter, from, from+span-1)
		switch {
		case faultOf(err) == tooLarge && span > 1:
			span, streak = c.narrow(span, err), 0
			continue
		case faultOf(err) == tooLarge:
			return fmt.Errorf("block %d alone is too much for the node; narrow the filter or use another node: %w", from, err)
		case err != nil:
			return fmt.Errorf("blocks %d to %d: %w", from, from+span-1, err)
		}
		if err := handle(page, from+span-1); err != nil {
			return err
		}
		from += span
		if streak++; streak >= widenAfter {
			span *= 2
		}
	}
	return nil
}

// logRange returns the bounds of q. A nil ToBlock is none.
func logRange(q ethereum.FilterQuery) (from, to uint64, err error) {
	first := cmp.Or(q.FromBlock, new(big.Int))
	for _, bound := range []*big.Int{first, q.ToBlock} {
		if bound != nil && (bound.Sign() < 0 || !bound.IsInt64()) {
			return 0, 0, errors.New("FromBlock and ToBlock must be block numbers or nil")
		}
	}
	if q.ToBlock != nil {
		return first.Uint64(), q.ToBlock.Uint64(), nil
	}
	return first.Uint64(), math.MaxInt64, nil
}

func (c *Client) logsOf(ctx context.Context, filter logFilter, block common.Hash) ([]types.Log, error) {
	filter.BlockHash = &block
	logs, err := fetch[[]types.Log](ctx, c, "eth_getLogs", filter)
	return withoutRemoved(logs), err
}

func withoutRemoved(logs []types.Log) []types.Log {
	return slices.DeleteFunc(logs, func(log types.Log) bool { return log.Removed })
}

// logsBetween asks for the node's height too: some report no logs for blocks that they lack.
func (c *Client) logsBetween(ctx context.Context, filter logFilter, from, to uint64) ([]types.Log, error) {
	filter.From, filter.To = hexutil.EncodeUint64(from), hexutil.EncodeUint64(to)
	height := newQuery[hexutil.Uint64]("eth_blockNumber")
	logs := newQuery[[]types.Log]("eth_getLogs", filter)
	err := c.exchange(ctx, func() error {
		if height.err == nil && uint64(height.value) < to {
			return lacksBlock(to)
		}
		return height.err
	}, &height.request, &logs.request)
	return withoutRemoved(logs.value), cmp.Or(err, logs.err)
}

// narrow returns a span smaller than the refused one, and remembers a limit that the node states.
func (c *Client) narrow(refused uint64, refusal error) uint64 {
	limit, suggested := spanHints(refusal)
	if limit == refused {
		limit-- // the node counts one end of the range differently
	}
	if 0 < limit && limit < refused {
		c.logSpan.Store(limit)
		return limit
	}
	if 0 < suggested && suggested < refused {
		return suggested
	}
	return refused / 2
}
