package solanaledger

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sort"

	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/solana"
)

const (
	maxRequestBytes = 50 << 10
	maxPage         = 1000
)

// object is a JSON object in a reply.
type object = map[string]any

type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// config is the trailing parameter of a method.
type config struct {
	Commitment     string        `json:"commitment"`
	Encoding       string        `json:"encoding"`
	MinContextSlot uint64        `json:"minContextSlot"`
	Limit          int           `json:"limit"`
	Before         sol.Signature `json:"before"`
}

type method func(l *Ledger, params []json.RawMessage) (any, *rpcError)

var methods = map[string]method{
	"getGenesisHash":         plain(func(l *Ledger, _ config) any { return genesisHashes[l.network] }),
	"getFirstAvailableBlock": plain(func(*Ledger, config) any { return 0 }),
	"getBlockHeight":         plain(func(l *Ledger, c config) any { return l.height() - c.depth() }),
	"getEpochInfo": plain(func(l *Ledger, c config) any {
		return object{"absoluteSlot": l.slot() - c.depth(), "blockHeight": l.height() - c.depth()}
	}),
	"getLatestBlockhash": plain(func(l *Ledger, _ config) any {
		latest := l.blockhash()
		return l.withContext(object{"blockhash": latest.Hash, "lastValidBlockHeight": latest.LastValidHeight})
	}),
	"getAccountInfo": read(func(l *Ledger, address sol.PublicKey, _ config) any {
		return l.withContext(l.accountInfo(address))
	}),
	"getMultipleAccounts": read(func(l *Ledger, addresses []sol.PublicKey, _ config) any {
		return l.withContext(each(addresses, l.accountInfo))
	}),
	"getSignatureStatuses": read(func(l *Ledger, ids []sol.Signature, _ config) any {
		return l.withContext(each(ids, l.status))
	}),
	"getSignaturesForAddress": read((*Ledger).history),
	"getTransaction":          read((*Ledger).transaction),
	"simulateTransaction": submit(func(l *Ledger, tx *sol.Transaction) (any, *rpcError) {
		result := object{"err": nil, "logs": []string{}}
		if err := l.Simulate(tx); err != nil {
			result["err"] = err.Error()
		}
		l.mu.Lock()
		defer l.mu.Unlock()
		return l.withContext(result), nil
	}),
	"sendTransaction": submit(func(l *Ledger, tx *sol.Transaction) (any, *rpcError) {
		if err := l.Send(tx); err != nil {
			return nil, &rpcError{-32002, "Transaction simulation failed: " + err.Error()}
		}
		return tx.Signatures[0], nil
	}),
}

// ServeHTTP answers one JSON-RPC call.
func (l *Ledger) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		ID     json.RawMessage   `json:"id"`
		Method string            `json:"method"`
		Params []json.RawMessage `json:"params"`
	}
	var result any
	var failure *rpcError
	body, err := httpx.ReadAll(r.Body, maxRequestBytes)
	if err == nil {
		err = json.Unmarshal(body, &request)
	}
	if err != nil {
		failure = &rpcError{-32700, "Parse error: " + err.Error()}
	} else if run, ok := methods[request.Method]; ok {
		result, failure = run(l, request.Params)
	} else {
		failure = &rpcError{-32601, "Method not found"}
	}
	reply := object{"jsonrpc": "2.0", "id": request.ID}
	if failure != nil {
		reply["error"] = failure
	} else {
		reply["result"] = result
	}
	httpx.WriteJSON(w, http.StatusOK, reply)
}

// plain adapts a read whose only parameter is a config.
func plain(f func(*Ledger, config) any) method {
	return func(l *Ledger, params []json.RawMessage) (any, *rpcError) {
		var c config
		if failure := decode(params, 0, &c); failure != nil {
			return nil, failure
		}
		return l.view(c, func() any { return f(l, c) })
	}
}

// read adapts a read that takes one argument and a config.
func read[A any](f func(*Ledger, A, config) any) method {
	return func(l *Ledger, params []json.RawMessage) (any, *rpcError) {
		var arg A
		var c config
		if failure := decode(params, 1, &arg, &c); failure != nil {
			return nil, failure
		}
		return l.view(c, func() any { return f(l, arg, c) })
	}
}

// submit adapts a method that takes a transaction.
func submit(f func(*Ledger, *sol.Transaction) (any, *rpcError)) method {
	return func(l *Ledger, params []json.RawMessage) (any, *rpcError) {
		var encoded string
		var c config
		if failure := decode(params, 1, &encoded, &c); failure != nil {
			return nil, failure
		}
		if c.Encoding != "base64" {
			return nil, invalidParams("encoding must be base64")
		}
		tx, _, err := solana.DecodeTransaction(encoded)
		if err != nil {
			return nil, invalidParams(err)
		}
		return f(l, tx)
	}
}

func decode(params []json.RawMessage, required int, targets ...any) *rpcError {
	if len(params) < required || len(params) > len(targets) {
		return invalidParams("wrong number of parameters")
	}
	for i, param := range params {
		if err := json.Unmarshal(param, targets[i]); err != nil {
			return invalidParams(err)
		}
	}
	return nil
}

func invalidParams(why any) *rpcError {
	return &rpcError{-32602, fmt.Sprint("Invalid params: ", why)}
}

// depth is how far the requested commitment trails the tip. As on a real node, the default is finalized.
func (c config) depth() uint64 {
	if c.Commitment == "confirmed" || c.Commitment == "processed" {
		return 0
	}
	return FinalityDepth
}

func (l *Ledger) view(c config, f func() any) (any, *rpcError) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.slot()-c.depth() < c.MinContextSlot {
		return nil, &rpcError{-32016, "Minimum context slot has not been reached"}
	}
	return f(), nil
}

func (l *Ledger) withContext(value any) object {
	return object{"context": object{"slot": l.slot()}, "value": value}
}

func each[T any](items []T, f func(T) object) []object {
	results := make([]object, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

func (l *Ledger) accountInfo(address sol.PublicKey) object {
	program, data := l.data(address)
	if data == nil {
		return nil
	}
	const rentExempt = 2_039_280
	return object{
		"owner": program, "data": []string{base64.StdEncoding.EncodeToString(data), "base64"},
		"lamports": rentExempt, "executable": false, "rentEpoch": 0, "space": len(data),
	}
}

func (l *Ledger) status(id sol.Signature) object {
	landed := l.records[id]
	if landed == nil {
		return nil
	}
	commitment := "confirmed"
	if landed.slot+FinalityDepth <= l.slot() {
		commitment = "finalized"
	}
	return object{"slot": landed.slot, "err": nil, "confirmationStatus": commitment}
}

func (l *Ledger) history(address sol.PublicKey, c config) any {
	var history []*record
	if a := l.accounts[address]; a != nil {
		history = a.history
	}
	end := l.slot() - c.depth() + 1
	if before := l.records[c.Before]; before != nil {
		end = min(end, before.slot)
	}
	history = history[:sort.Search(len(history), func(i int) bool { return history[i].slot >= end })]
	if c.Limit <= 0 || c.Limit > maxPage {
		c.Limit = maxPage
	}
	page := each(history[max(len(history)-c.Limit, 0):], func(landed *record) object {
		entry := l.status(landed.signatures[0])
		entry["signature"], entry["memo"] = landed.signatures[0], landed.memo
		return entry
	})
	slices.Reverse(page)
	return page
}

func (l *Ledger) transaction(id sol.Signature, c config) any {
	landed := l.records[id]
	if landed == nil || landed.slot+c.depth() > l.slot() {
		return nil
	}
	return object{"slot": landed.slot, "meta": object{"err": nil}, "transaction": object{"signatures": landed.signatures}}
}
