package evmchain

import (
	"context"
	"encoding/binary"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rpc"
)

// depositAPI shows a deposit transaction (type 0x7e) in every block after genesis, as Base
// does, so that code which decodes whole blocks with go-ethereum fails here as it would there.
//
// The transaction exists only in these answers. It comes last rather than first, so that the
// indexes in real receipts and logs stay right.
type depositAPI struct{ eth ethAPI }

func (api depositAPI) GetBlockByNumber(ctx context.Context, number rpc.BlockNumber, full bool) (object, error) {
	block, err := api.eth.GetBlockByNumber(ctx, number, full)
	return api.withDeposit(block, full), err
}

func (api depositAPI) GetBlockByHash(ctx context.Context, hash common.Hash, full bool) (object, error) {
	block, err := api.eth.GetBlockByHash(ctx, hash, full)
	return api.withDeposit(block, full), err
}

func (api depositAPI) GetTransactionByHash(ctx context.Context, hash common.Hash) (object, error) {
	if block := api.blockOf(hash); block != nil {
		return depositTransaction(block), nil
	}
	return api.eth.GetTransactionByHash(ctx, hash)
}

func (api depositAPI) GetTransactionReceipt(ctx context.Context, hash common.Hash) (object, error) {
	if block := api.blockOf(hash); block != nil {
		return depositReceipt(block), nil
	}
	return api.eth.GetTransactionReceipt(ctx, hash)
}

func (api depositAPI) withDeposit(answer object, full bool) object {
	block := api.eth.chain.geth.eth.BlockChain().GetBlockByHash(hashIn(answer, "hash")) // the pending block has none
	if block == nil || block.NumberU64() == 0 {
		return answer
	}
	var deposit any = depositHash(block)
	if full {
		deposit = depositTransaction(block)
	}
	answer["transactions"] = append(answer["transactions"].([]any), deposit)
	return answer
}

// depositHash ends in the block's number, so that the block can be found from it.
func depositHash(block *types.Block) common.Hash {
	hash := crypto.Keccak256Hash(block.Hash().Bytes())
	binary.BigEndian.PutUint64(hash[24:], block.NumberU64())
	return hash
}

func (api depositAPI) blockOf(deposit common.Hash) *types.Block {
	block := api.eth.chain.geth.eth.BlockChain().GetBlockByNumber(binary.BigEndian.Uint64(deposit[24:]))
	if block == nil || depositHash(block) != deposit {
		return nil
	}
	return block
}

// depositIn returns the fields that a deposit and its receipt share, with the named ones zero.
func depositIn(block *types.Block, zero ...string) object {
	fields := object{
		"type":                  "0x7e",
		"from":                  "0xdeaddeaddeaddeaddeaddeaddeaddeaddead0001", // the L1 attributes depositor
		"to":                    "0x4200000000000000000000000000000000000015", // the L1Block contract
		"depositReceiptVersion": "0x1",
		"blockHash":             block.Hash(),
		"blockNumber":           hexutil.Uint64(block.NumberU64()),
		"transactionIndex":      hexutil.Uint64(len(block.Transactions())),
	}
	for _, name := range zero {
		fields[name] = "0x0"
	}
	return fields
}

func depositTransaction(block *types.Block) object {
	tx := depositIn(block, "gasPrice", "mint", "value", "v", "r", "s")
	tx["hash"] = depositHash(block)
	tx["sourceHash"] = block.ParentHash()
	tx["nonce"] = hexutil.Uint64(block.NumberU64() - 1)
	tx["gas"] = hexutil.Uint64(1_000_000)
	tx["input"] = "0x"
	return tx
}

func depositReceipt(block *types.Block) object {
	receipt := depositIn(block, "gasUsed", "effectiveGasPrice")
	receipt["transactionHash"] = depositHash(block)
	receipt["status"] = "0x1"
	receipt["cumulativeGasUsed"] = hexutil.Uint64(block.GasUsed())
	receipt["contractAddress"] = nil
	receipt["logs"] = []types.Log{}
	receipt["logsBloom"] = types.Bloom{}
	return receipt
}
