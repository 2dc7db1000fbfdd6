package evm_test

import (
	"fmt"
	"iter"
	"math/big"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/settlement/evm"
)

func collect(logs iter.Seq2[types.Log, error]) (all []types.Log, err error) {
	for log, err := range logs {
		if err != nil {
			return all, err
		}
		all = append(all, log)
	}
	return all, nil
}

// provider has a log in every hundredth block, and refuses the queries that limit objects to.
func provider(limit func(from, to uint64) (status, code int, message string)) script {
	return func(_ *http.Request, body []byte) (*http.Response, error) {
		calls := decode[[]rpcCall](body)
		filter := decode[struct{ FromBlock, ToBlock hexutil.Uint64 }](calls[1].Params[0])
		from, to := uint64(filter.FromBlock), uint64(filter.ToBlock)
		logs := []types.Log{}
		for n := (from + 99) / 100 * 100; n <= to; n += 100 {
			logs = append(logs, types.Log{BlockNumber: n, Topics: []common.Hash{}}, types.Log{Topics: []common.Hash{}, Removed: true})
		}
		height, reply := answer("0xffffff"), answer(logs)
		status, code, message := limit(from, to)
		if message != "" {
			reply = refuse(code, message)
		}
		if status > http.StatusOK {
			return respond(status, string(encode(reply))), nil
		}
		height.ID, reply.ID = calls[0].ID, calls[1].ID
		return respond(http.StatusOK, string(encode([]rpcReply{height, reply}))), nil
	}
}

func TestLogsAdaptToLimits(t *testing.T) {
	const last = 11_999
	for _, c := range []struct {
		allows       uint64
		status, code int
		message      string
		refusals     int
	}{
		{2000, 413, -32614, "eth_getLogs is limited to a 2,000 range", 1},
		{1999, 413, -32614, "eth_getLogs is limited to a 2,000 range", 2},
		{5, 413, -32614, "eth_getLogs is limited to a 5 range, upgrade from discover plan", 1},
		{10, 400, -32600, "Under the Free tier plan, you can make eth_getLogs requests with up to a 10 block range", 1},
		{1000, 200, -32000, "please limit the query to at most 1000 blocks", 1},
		{3000, 200, -32602, "range 9999 exceeds limit of 3000", 1},
		{4000, 200, -32602, "query exceeds max results 20000, retry with the range FROM-FIT", 1},
		{4000, 200, -32602, "query exceeds max results 20000, retry with the range FROM-99999", 2},
		{4000, 200, -32005, "query returned more than 10000 results", 2},
		{4000, 200, -32005, "query timeout exceeded", 2},
		{4000, 200, -32602, "Log response size exceeded. This block range should work: [0x0, 0xf9f]", 1},
		{4000, 200, -32600, "block range is too wide", 2},
		{4000, 413, 0, "Payload Too Large", 2},
	} {
		t.Run(c.message, func(t *testing.T) {
			refusals := 0
			client := provider(func(from, to uint64) (int, int, string) {
				if to-from < c.allows {
					return 0, 0, ""
				}
				refusals++
				return c.status, c.code, strings.NewReplacer("FROM", fmt.Sprint(from), "FIT", fmt.Sprint(from+c.allows-1)).Replace(c.message)
			}).dial(t, *hasty)
			logs, err := collect(client.Logs(t.Context(), ethereum.FilterQuery{ToBlock: big.NewInt(last)}))
			ok(t, err)
			equal(t, "logs", len(logs), last/100+1)
			for i, log := range logs {
				equal(t, "block", log.BlockNumber, uint64(i)*100)
			}
			equal(t, "refusals", refusals, c.refusals)
		})
	}
}

func TestLogsWidenAfterABusyStretch(t *testing.T) {
	queries := 0
	client := provider(func(from, to uint64) (int, int, string) {
		if queries++; from == 0 && to > 0 {
			return 200, -32005, "query returned more than 10000 results"
		}
		return 0, 0, ""
	}).dial(t, *hasty)
	equal(t, "logs", len(must(collect(client.Logs(t.Context(), ethereum.FilterQuery{ToBlock: big.NewInt(99_999)})))), 1000)
	if queries > 50 {
		t.Errorf("%d queries", queries)
	}
}

func TestLogsGiveUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		query := ethereum.FilterQuery{ToBlock: big.NewInt(999)}
		_, err := collect(provider(func(uint64, uint64) (int, int, string) {
			return 200, -32005, "query returned more than 10000 results"
		}).dial(t, evm.Options{}).Logs(t.Context(), query))
		wantText(t, err, "block 0 alone is too much")

		_, err = collect(provider(func(_, to uint64) (int, int, string) {
			equal(t, "the end of a rate-limited query", to, 999)
			return 200, -32005, "daily request count exceeded, request rate limited"
		}).dial(t, evm.Options{}).Logs(t.Context(), query))
		wantText(t, err, "rate limited")
	})
}

func TestLogsOnTheChain(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	first, _, third := w.mustSend(s, "", transfer(1)), w.mustSend(s, "", essential()), w.mustSend(s, "", transfer(2))
	client := w.dial(hasty)
	transfers := ethereum.FilterQuery{
		Addresses: []common.Address{genesis().USDC},
		Topics:    [][]common.Hash{{first.Logs[0].Topics[0]}, nil, {common.BytesToHash(payee[:])}},
	}
	logs := must(collect(client.Logs(t.Context(), transfers)))
	equal(t, "logs", len(logs), 2)
	equal(t, "the second log", logs[1].TxHash, third.Hash)
	for log, err := range client.Logs(t.Context(), transfers) {
		ok(t, err)
		equal(t, "the first log", log.TxHash, first.Hash)
		break
	}
	equal(t, "logs by hash", len(must(collect(client.Logs(t.Context(), ethereum.FilterQuery{BlockHash: &third.BlockHash})))), 1)

	_, err := collect(client.Logs(t.Context(), ethereum.FilterQuery{FromBlock: big.NewInt(-1)}))
	wantText(t, err, "must be block numbers")

	w.lagAt(1)
	transfers.ToBlock = big.NewInt(3)
	_, err = collect(client.Logs(t.Context(), transfers))
	wantIs(t, err, evm.ErrBehind)
}
