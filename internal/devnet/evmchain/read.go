package evmchain

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm/runtime"
)

// The methods here serve an indexer in this process. They find blocks by
// hash, so a walk from [Chain.Head] stays on one branch during a reorg.

// Head returns the latest block's header.
func (c *Chain) Head() *types.Header { return c.geth.head() }

// Header returns a block's header, or nil if the chain never had that block.
func (c *Chain) Header(block common.Hash) *types.Header {
	return c.geth.eth.BlockChain().GetHeaderByHash(block)
}

// Logs returns a block's logs, in order.
func (c *Chain) Logs(block common.Hash) (logs []*types.Log) {
	for _, receipt := range c.geth.eth.BlockChain().GetReceiptsByHash(block) {
		logs = append(logs, receipt.Logs...)
	}
	return logs
}

// A Caller reads contracts as one block left them. It is not safe for concurrent use.
type Caller func(to common.Address, data []byte) ([]byte, error)

// CallerAt returns a block's [Caller].
func (c *Chain) CallerAt(block *types.Header) (Caller, error) {
	chain := c.geth.eth.BlockChain()
	state, err := chain.StateAt(block.Root, block.Number, block.Time)
	if err != nil {
		return nil, err
	}
	config := &runtime.Config{ChainConfig: chain.Config(), State: state, BlockNumber: block.Number, Time: block.Time}
	return func(to common.Address, data []byte) ([]byte, error) {
		result, _, err := runtime.Call(to, data, config)
		return result, err
	}, nil
}
