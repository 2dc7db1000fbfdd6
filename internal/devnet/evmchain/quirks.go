package evmchain

import (
	"context"
	"errors"
	"net/http"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"
)

// Quirks say how the node that gets one request differs from a healthy one.
type Quirks struct {
	// Lag is how many of the newest blocks it lacks. It still passes transactions on.
	Lag uint64
	// Provider, if set, takes the place of Base's limits, and OnLimit hears of each refusal.
	Provider *Provider
	OnLimit  func()
	// Forget makes it acknowledge a transaction and then lose it.
	Forget bool
	// PriceOut makes the base fee jump above a transaction's fee cap just before it arrives.
	PriceOut bool
}

type quirksKey struct{}

// WithQuirks returns a request that will be served with its quirks as edit leaves them.
func WithQuirks(r *http.Request, edit func(*Quirks)) *http.Request {
	quirks := quirksOf(r.Context())
	edit(&quirks)
	return r.WithContext(context.WithValue(r.Context(), quirksKey{}, quirks))
}

func quirksOf(ctx context.Context) Quirks {
	quirks, _ := ctx.Value(quirksKey{}).(Quirks)
	return quirks
}

var errNoHeader = errors.New("header not found")

func lagging(ctx context.Context) bool { return quirksOf(ctx).Lag > 0 }

// Visible returns the newest block that the request's node has.
func (c *Chain) Visible(ctx context.Context) uint64 {
	height := c.Height()
	return height - min(height, quirksOf(ctx).Lag)
}

// blockParam names the block that the request's node takes at to mean.
func (c *Chain) blockParam(ctx context.Context, at *rpc.BlockNumberOrHash) (rpc.BlockNumberOrHash, error) {
	block := rpc.BlockNumberOrHashWithNumber(rpc.LatestBlockNumber)
	switch {
	case at != nil && at.BlockNumber != nil:
		block = rpc.BlockNumberOrHashWithNumber(sealed(*at.BlockNumber))
	case at != nil:
		block = *at
	}
	newest := rpc.BlockNumber(c.Visible(ctx))
	switch {
	case !lagging(ctx):
	case isTag(&block, rpc.LatestBlockNumber), isTag(&block, rpc.PendingBlockNumber):
		block = rpc.BlockNumberOrHashWithNumber(newest)
	case block.BlockNumber != nil && *block.BlockNumber > newest, block.BlockHash != nil && c.lacks(ctx, *block.BlockHash):
		return block, errNoHeader
	}
	return block, nil
}

// lacks reports whether a block is too new for the request's node.
func (c *Chain) lacks(ctx context.Context, block common.Hash) bool {
	if !lagging(ctx) {
		return false
	}
	header := c.geth.eth.BlockChain().GetHeaderByHash(block)
	return header != nil && header.Number.Uint64() > c.Visible(ctx)
}

func (api ethAPI) BlockNumber(ctx context.Context) hexutil.Uint64 {
	return hexutil.Uint64(api.chain.Visible(ctx))
}

func (api ethAPI) GetBalance(ctx context.Context, account common.Address, at *rpc.BlockNumberOrHash) (*hexutil.Big, error) {
	return forwardAt[*hexutil.Big](ctx, api.chain, "GetBalance", account, at)
}

func (api ethAPI) GetCode(ctx context.Context, account common.Address, at *rpc.BlockNumberOrHash) (hexutil.Bytes, error) {
	return forwardAt[hexutil.Bytes](ctx, api.chain, "GetCode", account, at)
}

func (api ethAPI) GetBlockByHash(ctx context.Context, hash common.Hash, full bool) (object, error) {
	if api.chain.lacks(ctx, hash) {
		return nil, nil
	}
	return forward[object](ctx, api.chain, "GetBlockByHash", hash, full)
}
