package subgraph

import (
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
)

// index follows the chain.
type index struct {
	chain  *evmchain.Chain
	market contracts.V1Addresses
	store  *store
	blocks []common.Hash // those indexed, by number
}

// catchUp undoes the blocks that have left the chain, and indexes those that are new.
func (x *index) catchUp() error {
	var fresh []*types.Header // newest first
	kept := uint64(0)
	for block := x.chain.Head(); block != nil; block = x.chain.Header(block.ParentHash) {
		if x.has(block) {
			kept = block.Number.Uint64() + 1
			break
		}
		fresh = append(fresh, block)
	}
	x.blocks = x.blocks[:kept]
	x.store.undo(kept)
	for _, block := range slices.Backward(fresh) {
		if err := x.add(block); err != nil {
			return fmt.Errorf("index block %d: %w", block.Number, err)
		}
		x.blocks = append(x.blocks, block.Hash())
	}
	return nil
}

func (x *index) has(block *types.Header) bool {
	n := block.Number.Uint64()
	return n < uint64(len(x.blocks)) && x.blocks[n] == block.Hash()
}

func (x *index) add(block *types.Header) error {
	genesis := block.Number.Sign() == 0
	if !genesis && block.Bloom == (types.Bloom{}) {
		return nil
	}
	call, err := x.chain.CallerAt(block)
	if err != nil {
		return err
	}
	m := mapping{view{x.store, block.Number.Uint64()}, x.market, call, block.Time}
	if genesis {
		return m.importTasks()
	}
	for _, log := range x.chain.Logs(block.Hash()) {
		if err := m.handle(log); err != nil {
			return err
		}
	}
	return nil
}
