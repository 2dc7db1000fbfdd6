package evmchain

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// maxTimestamp is the last second of the year 9999. Later times do not survive JSON.
const maxTimestamp = 253402300799

// Mine mines a block with the transactions that are waiting, if any.
func (c *Chain) Mine() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.mine()
}

// MineAt mines a block at time t, which must be after the latest block's.
func (c *Chain) MineAt(t time.Time) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.setNextTime(uint64(max(t.Unix(), 0))); err != nil {
		return err
	}
	return c.mine()
}

// Reach mines a block at time t, unless the chain is already there.
func (c *Chain) Reach(t time.Time) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !t.After(c.Now()) {
		return nil
	}
	if err := c.setNextTime(uint64(t.Add(time.Second - 1).Unix())); err != nil {
		return err
	}
	return c.mine()
}

func (c *Chain) mineEvery(ctx context.Context, period time.Duration) {
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			c.mineOnTick()
		}
	}
}

func (c *Chain) mineOnTick() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.instant && c.nextTime != 0 {
		return // the time that a client asked for is meant for its own next block
	}
	_ = c.mine() // an in-memory chain fails only once it is closed
}

// The methods below need c.mu.

func (c *Chain) setNextTime(timestamp uint64) error {
	if head := c.geth.head().Time; timestamp <= head || timestamp > maxTimestamp {
		return fmt.Errorf("timestamp %d must be in seconds and after the latest block's, %d", timestamp, head)
	}
	c.nextTime = timestamp
	return nil
}

func (c *Chain) nextBlockTime() uint64 {
	if c.nextTime != 0 {
		return c.nextTime
	}
	return max(c.geth.head().Time+1, uint64(time.Now().Unix()))
}

func (c *Chain) mine() error {
	ready, err := c.ready()
	if err != nil {
		return err
	}
	if err := c.seal(ready); err != nil {
		return err
	}
	return c.mineInstantly() // the base fee may have fallen far enough for another transaction
}

// mineInstantly gives each ready transaction a block of its own, unless there is a block time.
func (c *Chain) mineInstantly() error {
	for c.instant {
		ready, err := c.ready()
		if err != nil || len(ready) == 0 {
			return err
		}
		if err := c.seal(ready[:1]); err != nil {
			return err
		}
	}
	return nil
}

// seal mines one block and takes the given transactions out of the pool. One that can no
// longer be included, because its sender's money has gone since, is dropped.
func (c *Chain) seal(slots []slot) error {
	txs := make([]*types.Transaction, len(slots))
	for i, at := range slots {
		txs[i] = c.pool[at]
		delete(c.pool, at)
	}
	return c.extend(c.nextHeader(), txs)
}

func (c *Chain) nextHeader() *types.Header {
	return c.geth.headerAfter(c.geth.head(), c.nextBlockTime())
}

// extend builds a block and makes it the head.
func (c *Chain) extend(header *types.Header, txs []*types.Transaction) error {
	if c.closed {
		return errClosed
	}
	block, err := c.geth.build(header, txs)
	if err != nil {
		return err
	}
	c.nextTime = 0
	if len(block.Transactions()) > 0 {
		c.changedAt.Store(block.NumberU64())
	}
	return c.geth.setHead(block)
}

// snapshot is a point that the chain can go back to.
type snapshot struct {
	id       uint64
	head     common.Hash
	pool     pool
	nextTime uint64
}

func (c *Chain) takeSnapshot() uint64 {
	c.lastID++
	c.snapshots = append(c.snapshots, snapshot{c.lastID, c.geth.head().Hash(), maps.Clone(c.pool), c.nextTime})
	return c.lastID
}

// revert goes back to a snapshot. As on anvil, that uses up the snapshot and all later ones.
func (c *Chain) revert(id uint64) (found bool, err error) {
	i := slices.IndexFunc(c.snapshots, func(s snapshot) bool { return s.id == id })
	if i < 0 {
		return false, nil
	}
	s := c.snapshots[i]
	c.snapshots, c.pool, c.nextTime = c.snapshots[:i], s.pool, s.nextTime
	return true, c.geth.setHead(c.geth.eth.BlockChain().GetBlockByHash(s.head))
}
