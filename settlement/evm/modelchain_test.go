package evm_test

import (
	"bytes"
	"encoding/binary"
	"net/http"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
)

// modelChain is a chain of any length that takes no memory, with a log in every few blocks.
type modelChain struct {
	height, logEvery uint64
	// forks holds the first block of each reorg.
	forks []uint64
	// before, if set, runs ahead of each call, and may answer it.
	before func(rpcCall) *rpcReply
	// logLag is how far behind the replica is that answers eth_getLogs. For a range, it does not say so.
	logLag uint64
}

func (m *modelChain) hash(number uint64) (hash common.Hash) {
	binary.BigEndian.PutUint64(hash[:], number)
	for i, first := range m.forks {
		if first <= number {
			binary.BigEndian.PutUint64(hash[8:], uint64(i+1))
		}
	}
	return hash
}

func (m *modelChain) logs(from, to uint64) []types.Log {
	logs := []types.Log{}
	for n := (from + m.logEvery - 1) / m.logEvery * m.logEvery; n <= to; n += m.logEvery {
		logs = append(logs, types.Log{BlockNumber: n, BlockHash: m.hash(n), Topics: []common.Hash{}})
	}
	return logs
}

func (m *modelChain) serve(_ *http.Request, body []byte) (*http.Response, error) {
	if !bytes.HasPrefix(body, []byte("[")) {
		return respond(http.StatusOK, string(encode(m.reply(decode[rpcCall](body))))), nil
	}
	var replies []rpcReply
	for _, call := range decode[[]rpcCall](body) {
		reply := m.reply(call)
		reply.ID = call.ID
		replies = append(replies, reply)
	}
	return respond(http.StatusOK, string(encode(replies))), nil
}

func (m *modelChain) reply(call rpcCall) rpcReply {
	if m.before != nil {
		if reply := m.before(call); reply != nil {
			return *reply
		}
	}
	switch call.Method {
	case "eth_blockNumber":
		return answer(hexutil.Uint64(m.height))
	case "eth_getLogs":
		return m.getLogs(call)
	}
	number := m.height
	if string(call.Params[0]) != `"latest"` {
		number = uint64(decode[hexutil.Uint64](call.Params[0]))
	}
	if number > m.height {
		return answer(nil)
	}
	return answer(map[string]any{"number": hexutil.Uint64(number), "hash": m.hash(number), "parentHash": m.hash(number - 1)})
}

func (m *modelChain) getLogs(call rpcCall) rpcReply {
	filter := decode[struct {
		FromBlock, ToBlock hexutil.Uint64
		BlockHash          *common.Hash
	}](call.Params[0])
	height := m.height - min(m.logLag, m.height)
	if hash := filter.BlockHash; hash != nil {
		if n := binary.BigEndian.Uint64(hash[:]); n <= height && m.hash(n) == *hash {
			return answer(m.logs(n, n))
		}
		return refuse(-32000, "unknown block")
	}
	if filter.ToBlock-filter.FromBlock >= 2000 {
		return refuse(-32614, "eth_getLogs is limited to a 2,000 range")
	}
	return answer(m.logs(uint64(filter.FromBlock), min(uint64(filter.ToBlock), height)))
}
