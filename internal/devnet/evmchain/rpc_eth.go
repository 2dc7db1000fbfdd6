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
	return forwardAt[hexutil.Uint64](ctx, api.chain, "GetTransactionCount", account, at)
}

// Call runs at the given block's own time. For "pending", that is the next block's.
func (api ethAPI) Call(ctx context.Context, call json.RawMessage, at *rpc.BlockNumberOrHash, state, block *object) (hexutil.Bytes, error) {
	switch g := api.chain.geth; {
	case block != nil || lagging(ctx):
	case isTag(at, rpc.PendingBlockNumber):
		at, block = overridesFor(api.nextBlock())
	case isTag(at, rpc.LatestBlockNumber) && state == nil:
		head := g.head()
		if result := g.runner(call, head, head)(g.eth.APIBackend.RPCGasCap()); result != nil {
			return result.Return(), nil
		}
	}
	return forwardAt[hexutil.Bytes](ctx, api.chain, "Call", call, at, state, block)
}

// EstimateGas runs at the next block's time, unless an older block is named.
func (api ethAPI) EstimateGas(ctx context.Context, call json.RawMessage, at *rpc.BlockNumberOrHash, state, block *object) (hexutil.Uint64, error) {
	if block == nil && !lagging(ctx) && (at == nil || isTag(at, rpc.PendingBlockNumber) || isTag(at, rpc.LatestBlockNumber)) {
		head, next := api.nextBlock()
		if state == nil {
			if gas, ok := estimate(api.chain.geth.runner(call, head, next)); ok {
				return hexutil.Uint64(gas), nil
			}
		}
		at, block = overridesFor(head, next)
	}
	return forwardAt[hexutil.Uint64](ctx, api.chain, "EstimateGas", call, at, state, block)
}

// FillTransaction, which viem asks before each send, agrees with the methods that it stands for.
func (api ethAPI) FillTransaction(ctx context.Context, call json.RawMessage) (object, error) {
	var tx object
	if err := json.Unmarshal(call, &tx); err != nil {
		return nil, err
	}
	from, _ := tx["from"].(string)
	if !common.IsHexAddress(from) {
		return nil, errors.New("from must be an address")
	}
	if tx["gas"] == nil {
		gas, err := api.EstimateGas(ctx, call, nil, nil, nil)
		if err != nil {
			return nil, err
		}
		tx["gas"] = gas
	}
	if tx["nonce"] == nil {
		nonce, err := api.GetTransactionCount(ctx, common.HexToAddress(from), new(rpc.BlockNumberOrHashWithNumber(rpc.PendingBlockNumber)))
		if err != nil {
			return nil, err
		}
		tx["nonce"] = nonce
	}
	if tx["gasPrice"] == nil && tx["maxPriorityFeePerGas"] == nil {
		tx["maxPriorityFeePerGas"] = api.MaxPriorityFeePerGas()
	}
	return forward[object](ctx, api.chain, "FillTransaction", tx)
}

func (api ethAPI) nextBlock() (head, next *types.Header) {
	api.chain.mu.Lock()
	defer api.chain.mu.Unlock()
	return api.chain.geth.head(), api.chain.nextHeader()
}

// overridesFor names the head, and makes a call on it see the next block.
func overridesFor(head, next *types.Header) (*rpc.BlockNumberOrHash, *object) {
	return new(rpc.BlockNumberOrHashWithHash(head.Hash(), false)), &object{
		"time": hexutil.Uint64(next.Time), "number": (*hexutil.Big)(next.Number), "baseFeePerGas": (*hexutil.Big)(next.BaseFee),
	}
}

func (api ethAPI) GetBlockByNumber(ctx context.Context, number rpc.BlockNumber, full bool) (object, error) {
	at, err := api.chain.blockParam(ctx, &rpc.BlockNumberOrHash{BlockNumber: &number})
	if errors.Is(err, errNoHeader) {
		return nil, nil
	}
	return forward[object](ctx, api.chain, "GetBlockByNumber", *at.BlockNumber, full)
}

func (api ethAPI) GetTransactionByHash(ctx context.Context, hash common.Hash) (object, error) {
	tx, from := api.chain.waiting(hash)
	if tx == nil {
		return api.mined(ctx, "GetTransactionByHash", hash)
	}
	encoded, err := tx.MarshalJSON()
	if err != nil {
		return nil, err
	}
	fields := object{"blockHash": nil, "blockNumber": nil, "transactionIndex": nil}
	if err := json.Unmarshal(encoded, &fields); err != nil {
		return nil, err
	}
	fields["from"] = from
	fields["gasPrice"] = (*hexutil.Big)(tx.GasFeeCap())
	return fields, nil
}

func (api ethAPI) GetTransactionReceipt(ctx context.Context, hash common.Hash) (object, error) {
	return api.mined(ctx, "GetTransactionReceipt", hash)
}

// mined looks a transaction up. For an unknown one go-ethereum says that indexing is in
// progress while its indexer catches up, though every block here is indexed as it is mined.
func (api ethAPI) mined(ctx context.Context, method string, hash common.Hash) (object, error) {
	found, err := forward[object](ctx, api.chain, method, hash)
	if refusal, ok := errors.AsType[rpc.Error](err); ok && refusal.Error() == "transaction indexing is in progress" {
		return nil, nil
	}
	if api.chain.lacks(ctx, hashIn(found, "blockHash")) {
		return nil, nil
	}
	return found, err
}

// hashIn reads a field that is a hash or its text. Any other gives the zero hash, which no block has.
func hashIn(o object, field string) common.Hash {
	if text, ok := o[field].(string); ok {
		return common.HexToHash(text)
	}
	hash, _ := o[field].(common.Hash)
	return hash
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
