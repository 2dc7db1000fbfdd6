package evmchain

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/core/types"
)

// BaseFee returns the next block's base fee, in wei.
func (c *Chain) BaseFee() *big.Int { return c.geth.nextBaseFee() }

// SetBaseFee mines an empty block with the given base fee, in wei. From there it falls by an eighth a block.
func (c *Chain) SetBaseFee(wei *big.Int) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.setBaseFee(wei); err != nil {
		return err
	}
	return c.mineInstantly()
}

func (c *Chain) setBaseFee(wei *big.Int) error {
	header := c.nextHeader()
	header.BaseFee = wei
	return c.extend(header, nil)
}

// submitPricedOut takes a transaction just after the base fee has jumped to four times its cap.
func (c *Chain) submitPricedOut(tx *types.Transaction) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, err := c.validate(tx); err != nil {
		return err
	}
	if err := c.setBaseFee(new(big.Int).Lsh(tx.GasFeeCap(), 2)); err != nil {
		return err
	}
	return c.admit(tx)
}

// Reorg replaces the newest depth blocks with one more than that, all at once. If keep is
// set, their transactions are in the first new block; otherwise the chain forgets them.
func (c *Chain) Reorg(depth uint64, keep bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	old := c.geth.head()
	switch {
	case c.closed:
		return errClosed
	case depth == 0 || depth > old.Number.Uint64():
		return fmt.Errorf("cannot replace %d blocks: the chain has %d after genesis", depth, old.Number)
	}
	parent, txs := old, []*types.Transaction(nil)
	for range depth {
		chain := c.geth.eth.BlockChain()
		if keep {
			txs = slices.Concat(chain.GetBlockByHash(parent.Hash()).Transactions(), txs)
		}
		parent = chain.GetHeaderByHash(parent.ParentHash)
	}
	// Time does not go back, and no new block can equal the one that it replaces.
	var block *types.Block
	for i := range depth + 1 {
		var err error
		if block, err = c.geth.build(c.geth.headerAfter(parent, old.Time+1+i), txs); err != nil {
			return err
		}
		parent, txs = block.Header(), slices.DeleteFunc(txs, func(tx *types.Transaction) bool { return block.Transaction(tx.Hash()) != nil })
	}
	c.nextTime = 0
	c.changedAt.Store(parent.Number.Uint64())
	if err := c.geth.setHead(block); err != nil {
		return err
	}
	return c.mineInstantly()
}

// ChangedAt returns the number of the last block that held a transaction or ended a reorg.
func (c *Chain) ChangedAt() uint64 { return c.changedAt.Load() }
