package evm_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
)

type rpcCall struct {
	Version string            `json:"jsonrpc"`
	ID      json.RawMessage   `json:"id"`
	Method  string            `json:"method"`
	Params  []json.RawMessage `json:"params"`
}

// tx decodes the parameter of eth_sendRawTransaction.
func (c rpcCall) tx() *types.Transaction {
	tx := new(types.Transaction)
	if err := tx.UnmarshalBinary(decode[hexutil.Bytes](c.Params[0])); err != nil {
		panic(err)
	}
	return tx
}

type rpcReply struct {
	ID     json.RawMessage `json:"id"`
	Result json.RawMessage `json:"result,omitempty"`
	Error  json.RawMessage `json:"error,omitempty"`
}

func answer(result any) rpcReply { return rpcReply{Result: encode(result)} }

func refuse(code int, message string) rpcReply {
	return rpcReply{Error: encode(map[string]any{"code": code, "message": message})}
}

// with sets a field of a result that is an object, and leaves null alone.
func (r rpcReply) with(field string, value any) rpcReply {
	fields := decode[map[string]any](r.Result)
	if fields == nil {
		return r
	}
	fields[field] = value
	return answer(fields)
}

func encode(v any) json.RawMessage { return must(json.Marshal(v)) }

func decode[T any](data []byte) (v T) {
	if err := json.Unmarshal(data, &v); err != nil {
		panic(fmt.Errorf("decode %s: %w", data, err))
	}
	return v
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// proxy stands before a chain and misbehaves on request. It serves one request at a time.
type proxy struct {
	url      string
	upstream string
	client   *http.Client

	mu      sync.Mutex
	methods map[string]func(rpcCall) rpcReply
	front   func(w http.ResponseWriter, body []byte, serve func(http.ResponseWriter))
	trips   int
	calls   map[string]int
}

func startProxy(t testing.TB, upstream string) *proxy {
	p := &proxy{upstream: upstream, methods: map[string]func(rpcCall) rpcReply{}, calls: map[string]int{}}
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	p.url, p.client = server.URL, server.Client()
	return p
}

// on answers a method with fn. Nil restores the chain's own answers.
func (p *proxy) on(method string, fn func(rpcCall) rpcReply) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.methods[method] = fn
}

// intercept puts fn before whole HTTP requests. Nil removes it.
func (p *proxy) intercept(fn func(w http.ResponseWriter, body []byte, serve func(http.ResponseWriter))) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.front = fn
}

// roundTrips returns the number of HTTP requests since it was last called.
func (p *proxy) roundTrips() (n int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	n, p.trips = p.trips, 0
	return n
}

func (p *proxy) count(method string) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.calls[method]
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.trips++
	serve := func(w http.ResponseWriter) {
		if !bytes.HasPrefix(body, []byte("[")) {
			_, _ = w.Write(encode(p.reply(decode[rpcCall](body))))
			return
		}
		var replies []rpcReply
		for _, call := range decode[[]rpcCall](body) {
			replies = append([]rpcReply{p.reply(call)}, replies...) // their order means nothing
		}
		_, _ = w.Write(encode(replies))
	}
	if p.front == nil {
		serve(w)
	} else {
		p.front(w, body, serve)
	}
}

func (p *proxy) reply(call rpcCall) rpcReply {
	p.calls[call.Method]++
	handle := p.methods[call.Method]
	if handle == nil {
		handle = p.forward
	}
	reply := handle(call)
	reply.ID = call.ID
	return reply
}

func (p *proxy) forward(call rpcCall) rpcReply {
	resp, err := p.client.Post(p.upstream, "application/json", bytes.NewReader(encode(call))) //nolint:noctx // the chain is in this process
	if err != nil {
		panic(err)
	}
	defer resp.Body.Close()
	return decode[rpcReply](must(io.ReadAll(resp.Body)))
}

// ask goes straight to the chain.
func (p *proxy) ask(method string, params ...any) json.RawMessage {
	call := rpcCall{Version: "2.0", ID: encode(1), Method: method}
	for _, param := range params {
		call.Params = append(call.Params, encode(param))
	}
	reply := p.forward(call)
	if reply.Error != nil {
		panic(method + ": " + string(reply.Error))
	}
	return reply.Result
}

// lagAt answers as a replica that has stopped at a block, until the returned function is called.
func (p *proxy) lagAt(block uint64) (catchUp func()) {
	methods := []string{"eth_getBlockByNumber", "eth_call", "eth_estimateGas", "eth_getBalance", "eth_getTransactionCount"}
	for _, method := range methods {
		p.on(method, func(c rpcCall) rpcReply {
			for i, param := range c.Params {
				if string(param) == `"latest"` || string(param) == `"pending"` {
					c.Params[i] = encode(hexutil.Uint64(block))
				}
			}
			return p.forward(c)
		})
	}
	p.on("eth_blockNumber", func(rpcCall) rpcReply { return answer(hexutil.Uint64(block)) })
	return func() {
		for _, method := range append(methods, "eth_blockNumber") {
			p.on(method, nil)
		}
	}
}

// swallow takes transactions without passing them on.
func swallow(c rpcCall) rpcReply { return answer(c.tx().Hash()) }
