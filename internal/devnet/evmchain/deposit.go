package evmchain

import (
	"context"
	"encoding/binary"
	"encoding/json"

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
	if err != nil {
		return nil, err
	}
	return api.withDeposit(block, full)
}

func (api depositAPI) GetBlockByHash(ctx context.Context, hash common.Hash, full bool) (object, error) {
	block, err := api.eth.GetBlockByHash(ctx, hash, full)
	if err != nil {
		return nil, err
	}
	return api.withDeposit(block, full)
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

func (api depositAPI) withDeposit(answer object, full bool) (object, error) {
	if answer == nil {
		return nil, nil
	}
	var hash *common.Hash // null in the pending block
	if err := json.Unmarshal(answer["hash"], &hash); err != nil || hash == nil {
		return answer, err
	}
	block := api.eth.chain.geth.eth.BlockChain().GetBlockByHash(*hash)
	if block == nil || block.NumberU64() == 0 {
		return answer, nil
	}
	var txs []json.RawMessage
	if err := json.Unmarshal(answer["transactions"], &txs); err != nil {
		return nil, err
	}
	var deposit any = depositHash(block)
	if full {
		deposit = depositTransaction(block)
	}
	encoded, err := json.Marshal(deposit)
	answer.set("transactions", append(txs, encoded))
	return answer, err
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
	fields := object{}
	fields.set("type", "0x7e")
	fields.set("from", "0xdeaddeaddeaddeaddeaddeaddeaddeaddead0001") // the L1 attributes depositor
	fields.set("to", "0x4200000000000000000000000000000000000015")   // the L1Block contract
	fields.set("depositReceiptVersion", "0x1")
	fields.set("blockHash", block.Hash())
	fields.set("blockNumber", hexutil.Uint64(block.NumberU64()))
	fields.set("transactionIndex", hexutil.Uint64(len(block.Transactions())))
	for _, name := range zero {
		fields.set(name, "0x0")
	}
	return fields
}

func depositTransaction(block *types.Block) object {
	tx := depositIn(block, "gasPrice", "mint", "value", "v", "r", "s")
	tx.set("hash", depositHash(block))
	tx.set("sourceHash", block.ParentHash())
	tx.set("nonce", hexutil.Uint64(block.NumberU64()-1))
	tx.set("gas", hexutil.Uint64(1_000_000))
	tx.set("input", "0x")
	return tx
}

func depositReceipt(block *types.Block) object {
	receipt := depositIn(block, "gasUsed", "effectiveGasPrice")
	receipt.set("transactionHash", depositHash(block))
	receipt.set("status", "0x1")
	receipt.set("cumulativeGasUsed", hexutil.Uint64(block.GasUsed()))
	receipt.set("contractAddress", nil)
	receipt.set("logs", []types.Log{})
	receipt.set("logsBloom", types.Bloom{})
	return receipt
}
