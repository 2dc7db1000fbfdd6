package evmchain

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/common/math"
)

const maxBlocksPerCall = 100_000

// quantity is a JSON number, or a string in hex or decimal: clients send all three.
type quantity = math.HexOrDecimal64

// evmAPI is the evm_ namespace of anvil and Hardhat.
type evmAPI struct{ chain *Chain }

func (api evmAPI) SetNextBlockTimestamp(timestamp quantity) error {
	api.chain.mu.Lock()
	defer api.chain.mu.Unlock()
	return api.chain.setNextTime(uint64(timestamp))
}

// IncreaseTime makes the next block later by the given number of seconds.
func (api evmAPI) IncreaseTime(seconds quantity) (uint64, error) {
	api.chain.mu.Lock()
	defer api.chain.mu.Unlock()
	return uint64(seconds), api.chain.setNextTime(api.chain.nextBlockTime() + min(uint64(seconds), maxTimestamp))
}

// mineParams is a timestamp, or an object with a timestamp and a number of blocks.
type mineParams struct {
	Timestamp *quantity `json:"timestamp"`
	Blocks    *quantity `json:"blocks"`
}

func (p *mineParams) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, &p.Timestamp)
	}
	type fields mineParams
	return json.Unmarshal(data, (*fields)(p))
}

func (api evmAPI) Mine(params *mineParams) (string, error) {
	if params == nil {
		params = &mineParams{}
	}
	return "0x0", api.chain.mineBlocks(params, nil)
}

func (api evmAPI) Snapshot() hexutil.Uint64 {
	api.chain.mu.Lock()
	defer api.chain.mu.Unlock()
	return hexutil.Uint64(api.chain.takeSnapshot())
}

func (api evmAPI) Revert(id quantity) (bool, error) {
	api.chain.mu.Lock()
	defer api.chain.mu.Unlock()
	return api.chain.revert(uint64(id))
}

// toolAPI is anvil_mine and hardhat_mine, which viem's test client sends in place of evm_mine.
type toolAPI struct{ chain *Chain }

func (api toolAPI) Mine(blocks, interval *quantity) error {
	return api.chain.mineBlocks(&mineParams{Blocks: blocks}, interval)
}

func (c *Chain) mineBlocks(params *mineParams, interval *quantity) error {
	blocks := quantity(1)
	if params.Blocks != nil {
		blocks = *params.Blocks
	}
	if blocks > maxBlocksPerCall {
		return fmt.Errorf("cannot mine %d blocks: the limit is %d in one call", blocks, maxBlocksPerCall)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := range blocks {
		var err error
		switch {
		case i == 0 && params.Timestamp != nil:
			err = c.setNextTime(uint64(*params.Timestamp))
		case i > 0 && interval != nil && *interval > 0:
			err = c.setNextTime(c.geth.head().Time + uint64(*interval))
		}
		if err != nil {
			return err
		}
		if err := c.mine(); err != nil {
			return err
		}
	}
	return nil
}

type web3API struct{}

func (web3API) ClientVersion() string { return "souk-devnet" }
