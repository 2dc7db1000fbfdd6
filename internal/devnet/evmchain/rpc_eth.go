package evmchain

import (
	"context"
	"encoding/json"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
)

// object is a JSON object whose fields pass through unread.
type object map[string]json.RawMessage

func (o object) set(key string, value any) {
	o[key], _ = json.Marshal(value) // only hashes, addresses, numbers and objects are set
}

// ethAPI replaces those of go-ethereum's eth_ methods that depend on the pool or on the next block.
type ethAPI struct{ chain *Chain }

func (api ethAPI) SendRawTransaction(ctx context.Context, raw hexutil.Bytes) (common.Hash, error) {
	var tx types.Transaction
	if err := tx.UnmarshalBinary(raw); err != nil {
		return common.Hash{}, err
	}
	switch quirks := quirksOf(ctx); {
	case quirks.Forget:
		return tx.Hash(), nil
	case quirks.PriceOut:
		return tx.Hash(), api.chain.submitPricedOut(&tx)
	}
	return tx.Hash(), api.chain.submit(&tx)
}

func (api ethAPI) MaxPriorityFeePerGas() hexutil.Uint64 { return suggestedTip }

func (api ethAPI) GasPrice() *hexutil.Big {
	return (*hexutil.Big)(new(big.Int).Add(api.chain.geth.nextBaseFee(), big.NewInt(suggestedTip)))
}

func (api ethAPI) Syncing() bool { return false }

func (api ethAPI) GetTransactionCount(ctx context.Context, account common.Address, at *rpc.BlockNumberOrHash) (hexutil.Uint64, error) {
	if isTag(at, rpc.PendingBlockNumber) && !lagging(ctx) {
		nonce, err := api.chain.pendingNonce(account)
		return hexutil.Uint64(nonce), err
	}
	return forwardAt[hexutil.Uint64](ctx, api.chain, "eth_getTransactionCount", account, at)
}

// Call runs at the given block's own time. For "pending", that is the next block's.
func (api ethAPI) Call(ctx context.Context, call object, at *rpc.BlockNumberOrHash, state, block *object) (hexutil.Bytes, error) {
	if block == nil && !lagging(ctx) && isTag(at, rpc.PendingBlockNumber) {
		at, block = api.nextBlock()
	}
	return forwardAt[hexutil.Bytes](ctx, api.chain, "eth_call", call, at, state, block)
}

// EstimateGas runs at the next block's time, unless an older block is named.
func (api ethAPI) EstimateGas(ctx context.Context, call object, at *rpc.BlockNumberOrHash, state, block *object) (hexutil.Uint64, error) {
	if block == nil && !lagging(ctx) && (at == nil || isTag(at, rpc.PendingBlockNumber) || isTag(at, rpc.LatestBlockNumber)) {
		at, block = api.nextBlock()
	}
	return forwardAt[hexutil.Uint64](ctx, api.chain, "eth_estimateGas", call, at, state, block)
}

// FillTransaction, which viem asks before each send, agrees with the methods that it stands for.
func (api ethAPI) FillTransaction(ctx context.Context, tx object) (object, error) {
	var from common.Address
	if json.Unmarshal(tx["from"], &from) != nil {
		return nil, errors.New("from must be an address")
	}
	if tx["gas"] == nil {
		gas, err := api.EstimateGas(ctx, tx, nil, nil, nil)
		if err != nil {
			return nil, err
		}
		tx.set("gas", gas)
	}
	if tx["nonce"] == nil {
		nonce, err := api.GetTransactionCount(ctx, from, new(rpc.BlockNumberOrHashWithNumber(rpc.PendingBlockNumber)))
		if err != nil {
			return nil, err
		}
		tx.set("nonce", nonce)
	}
	if tx["gasPrice"] == nil && tx["maxPriorityFeePerGas"] == nil {
		tx.set("maxPriorityFeePerGas", api.MaxPriorityFeePerGas())
	}
	return forward[object](ctx, api.chain, "eth_fillTransaction", tx)
}

// nextBlock returns the head, and the overrides that make a call on it see the next block.
func (api ethAPI) nextBlock() (*rpc.BlockNumberOrHash, *object) {
	api.chain.mu.Lock()
	defer api.chain.mu.Unlock()
	head := api.chain.geth.head()
	overrides := object{}
	overrides.set("time", hexutil.Uint64(api.chain.nextBlockTime()))
	overrides.set("number", hexutil.Uint64(head.Number.Uint64()+1))
	overrides.set("baseFeePerGas", (*hexutil.Big)(api.chain.geth.nextBaseFee()))
	return new(rpc.BlockNumberOrHashWithHash(head.Hash(), false)), &overrides
}

func (api ethAPI) GetBlockByNumber(ctx context.Context, number rpc.BlockNumber, full bool) (object, error) {
	at, err := api.chain.blockParam(ctx, &rpc.BlockNumberOrHash{BlockNumber: &number})
	if errors.Is(err, errNoHeader) {
		return nil, nil
	}
	return forward[object](ctx, api.chain, "eth_getBlockByNumber", at.BlockNumber, full)
}

func (api ethAPI) GetTransactionByHash(ctx context.Context, hash common.Hash) (object, error) {
	tx, from := api.chain.waiting(hash)
	if tx == nil {
		return api.mined(ctx, "eth_getTransactionByHash", hash)
	}
	encoded, err := tx.MarshalJSON()
	if err != nil {
		return nil, err
	}
	fields := object{"blockHash": nil, "blockNumber": nil, "transactionIndex": nil}
	if err := json.Unmarshal(encoded, &fields); err != nil {
		return nil, err
	}
	fields.set("from", from)
	fields.set("gasPrice", (*hexutil.Big)(tx.GasFeeCap()))
	return fields, nil
}

func (api ethAPI) GetTransactionReceipt(ctx context.Context, hash common.Hash) (object, error) {
	return api.mined(ctx, "eth_getTransactionReceipt", hash)
}

// mined looks a transaction up. For an unknown one go-ethereum says that indexing is in
// progress while its indexer catches up, though every block here is indexed as it is mined.
func (api ethAPI) mined(ctx context.Context, method string, hash common.Hash) (object, error) {
	found, err := forward[object](ctx, api.chain, method, hash)
	if refusal, ok := errors.AsType[rpc.Error](err); ok && refusal.Error() == "transaction indexing is in progress" {
		return nil, nil
	}
	var block common.Hash
	if json.Unmarshal(found["blockHash"], &block) == nil && api.chain.lacks(ctx, block) {
		return nil, nil
	}
	return found, err
}

// forward calls one of go-ethereum's own methods. Its errors keep their code and data.
func forward[T any](ctx context.Context, c *Chain, method string, params ...any) (T, error) {
	var result T
	err := c.geth.client.CallContext(ctx, &result, method, params...)
	return result, err
}

func isTag(at *rpc.BlockNumberOrHash, tag rpc.BlockNumber) bool {
	return at != nil && at.BlockNumber != nil && *at.BlockNumber == tag
}

// sealed turns "safe" and "finalized" into "latest": with no L1, a mined block is as final as it gets.
func sealed(number rpc.BlockNumber) rpc.BlockNumber {
	if number == rpc.SafeBlockNumber || number == rpc.FinalizedBlockNumber {
		return rpc.LatestBlockNumber
	}
	return number
}
