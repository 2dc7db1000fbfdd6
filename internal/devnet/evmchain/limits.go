package evmchain

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/eth/filters"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/souk/souk/internal/httpx"
)

// The limits of Base's public endpoint.
const (
	maxBatch     = 10
	maxLogBlocks = 2000
	maxLogs      = 20000
	maxBodyBytes = 5 << 20
)

// refusalError is a JSON-RPC error with a code of its own.
type refusalError struct {
	code    int
	message string
}

func (e refusalError) Error() string  { return e.message }
func (e refusalError) ErrorCode() int { return e.code }

// withLimits refuses long batches, and lets a lone call choose the HTTP status of its answer.
func withLimits(next http.Handler) http.Handler {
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
		if json.Unmarshal(body, &batch) == nil && len(batch) > maxBatch {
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

// logLimitAPI is eth_getLogs with Base's limits.
type logLimitAPI struct{ chain *Chain }

func (api logLimitAPI) GetLogs(ctx context.Context, query filters.FilterCriteria) ([]*types.Log, error) {
	from, to := api.resolve(query.FromBlock), api.resolve(query.ToBlock)
	if to-from >= maxLogBlocks {
		if w, ok := ctx.Value(statusKey{}).(*statusWriter); ok {
			w.status.Store(http.StatusRequestEntityTooLarge)
		}
		return nil, refusalError{-32614, "eth_getLogs is limited to a 2,000 range"}
	}
	if query.BlockHash == nil {
		query.FromBlock, query.ToBlock = big.NewInt(from), big.NewInt(to)
	}
	logs, err := api.chain.geth.filters.GetLogs(ctx, query)
	if len(logs) > maxLogs && from < to {
		last := max(from, int64(logs[maxLogs].BlockNumber)-1)
		return nil, refusalError{-32602, fmt.Sprintf("query exceeds max results %d, retry with the range %d-%d", maxLogs, from, last)}
	}
	return logs, err
}

func (api logLimitAPI) resolve(bound *big.Int) int64 {
	switch {
	case bound != nil && bound.Sign() >= 0:
		return bound.Int64()
	case bound != nil && bound.Int64() == rpc.EarliestBlockNumber.Int64():
		return 0
	}
	return int64(api.chain.Height())
}
