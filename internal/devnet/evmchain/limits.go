package evmchain

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/eth/filters"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/souk/souk/internal/httpx"
)

const maxBodyBytes = 5 << 20

// Provider is one provider's limits, with its words for them. Zero means no limit.
type Provider struct {
	batch int

	blocks        int64
	blocksStatus  int
	tooManyBlocks func(asked int64) refusalError

	logs        int
	tooManyLogs func(from, fitsTo int64) refusalError
}

// Providers holds the limits that other projects have reported, by name.
var Providers = map[string]*Provider{
	"base": {
		batch: 10, blocks: 2000, blocksStatus: http.StatusRequestEntityTooLarge,
		tooManyBlocks: says(-32614, "eth_getLogs is limited to a 2,000 range"),
		logs:          20000, tooManyLogs: func(from, to int64) refusalError {
			return refusalError{-32602, fmt.Sprintf("query exceeds max results 20000, retry with the range %d-%d", from, to)}
		},
	},
	"alchemy": {
		blocks: 10, blocksStatus: http.StatusBadRequest,
		tooManyBlocks: says(-32600, "You can make eth_getLogs requests with up to a 10 block range"),
	},
	"quicknode-trial": {
		blocks: 5, blocksStatus: http.StatusRequestEntityTooLarge,
		tooManyBlocks: says(-32614, "eth_getLogs is limited to a 5 range"),
	},
	"quicknode": {
		blocks: 10000, blocksStatus: http.StatusRequestEntityTooLarge,
		tooManyBlocks: says(-32614, "eth_getLogs is limited to a 10,000 range"),
	},
	"infura": {
		blocks: 10000, tooManyBlocks: func(asked int64) refusalError {
			return refusalError{-32602, fmt.Sprintf("range %d exceeds limit of 10000", asked)}
		},
		logs: 10000, tooManyLogs: func(_, _ int64) refusalError {
			return refusalError{-32005, "query returned more than 10000 results"}
		},
	},
	"coinbase": {blocks: 1000, tooManyBlocks: says(-32602, "please limit the query to at most 1000 blocks")},
}

func says(code int, message string) func(int64) refusalError {
	return func(int64) refusalError { return refusalError{code, message} }
}

func noteLimit(ctx context.Context) {
	if hear := quirksOf(ctx).OnLimit; hear != nil {
		hear()
	}
}

// refusalError is a JSON-RPC error with a code of its own.
type refusalError struct {
	code    int
	message string
}

func (e refusalError) Error() string  { return e.message }
func (e refusalError) ErrorCode() int { return e.code }

// withLimits refuses long batches, and lets a lone call choose the HTTP status of its answer.
func withLimits(usual *Provider, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := httpx.ReadAll(r.Body, maxBodyBytes)
		if err != nil {
			http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) {
			lone := &statusWriter{ResponseWriter: w}
			next.ServeHTTP(lone, r.WithContext(context.WithValue(r.Context(), statusKey{}, lone)))
			return
		}
		var batch []json.RawMessage
		if maxBatch := cmp.Or(quirksOf(r.Context()).Provider, usual).batch; maxBatch > 0 && json.Unmarshal(body, &batch) == nil && len(batch) > maxBatch {
			noteLimit(r.Context())
			// Base answers with status 200 and one error, not an array.
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"jsonrpc":"2.0","id":null,"error":{"code":-32014,"message":"maximum %d calls in 1 batch"}}`, maxBatch)
			return
		}
		next.ServeHTTP(w, r)
	})
}

type statusKey struct{}

// statusWriter sends the status that a method asked for. The RPC server itself only sends 200.
type statusWriter struct {
	http.ResponseWriter
	status atomic.Int32
}

func (w *statusWriter) Write(p []byte) (int, error) {
	if status := w.status.Swap(0); status != 0 {
		w.WriteHeader(int(status))
	}
	return w.ResponseWriter.Write(p)
}

// logLimitAPI is eth_getLogs with a provider's limits.
type logLimitAPI struct {
	chain *Chain
	usual *Provider
}

func (api logLimitAPI) GetLogs(ctx context.Context, query filters.FilterCriteria) ([]*types.Log, error) {
	p, newest := cmp.Or(quirksOf(ctx).Provider, api.usual), int64(api.chain.Visible(ctx))
	from, to := resolve(query.FromBlock, newest), resolve(query.ToBlock, newest)
	if p.blocks > 0 && to-from >= p.blocks {
		if w, ok := ctx.Value(statusKey{}).(*statusWriter); ok {
			w.status.Store(int32(p.blocksStatus))
		}
		noteLimit(ctx)
		return nil, p.tooManyBlocks(to - from + 1)
	}
	if query.BlockHash == nil {
		query.FromBlock, query.ToBlock = big.NewInt(from), big.NewInt(to)
	}
	logs, err := api.chain.geth.filters.GetLogs(ctx, query)
	if lagging(ctx) { // the worst kind of replica says nothing of the blocks that it lacks
		logs = slices.DeleteFunc(logs, func(log *types.Log) bool { return int64(log.BlockNumber) > newest })
	}
	if p.logs > 0 && len(logs) > p.logs && from < to {
		noteLimit(ctx)
		return nil, p.tooManyLogs(from, max(from, int64(logs[p.logs].BlockNumber)-1))
	}
	return logs, err
}

func resolve(bound *big.Int, newest int64) int64 {
	switch {
	case bound != nil && bound.Sign() >= 0:
		return bound.Int64()
	case bound != nil && bound.Int64() == rpc.EarliestBlockNumber.Int64():
		return 0
	}
	return newest
}
