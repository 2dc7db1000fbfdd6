package subgraph_test

import (
	"bytes"
	"encoding/json"
	"math/big"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/internal/devnet/subgraph"
)

var (
	registry    = bindings.NewTaskRegistry()
	arbitration = bindings.NewArbitrationModule()
	reputation  = bindings.NewReputationRegistry()
	plenty      = new(big.Int).Lsh(common.Big1, 100)
	n           = big.NewInt
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// world is a chain with V1 and its subgraph. In queries and answers, @name is an account's id.
type world struct {
	testing.TB
	*contracts.Deployment
	chain  *evmchain.Chain
	server *subgraph.Server
	lag    uint64
}

// start gives poster and worker deposits, and begins with so many posted tasks, of which task i is worth i units.
func start(t testing.TB, posted int64) *world {
	w := &world{TB: t, Deployment: must(contracts.Genesis(&contracts.Options{Bare: true}))}
	opts := &contracts.Options{Bare: true, Funds: map[common.Address]contracts.Funds{}, Panel: []common.Address{contracts.Named("verifier").Address}}
	plan := func(from string, to common.Address, data []byte) {
		opts.Calls = append(opts.Calls, contracts.Call{From: contracts.Named(from).Address, To: to, Data: data})
	}
	token := bindings.NewERC20()
	for _, name := range []string{"poster", "worker"} {
		opts.Funds[contracts.Named(name).Address] = contracts.Funds{USDC: plenty, AZL: plenty}
		plan(name, w.USDC, token.PackApprove(w.V1.AgentDepositVault, plenty))
		plan(name, w.USDC, token.PackApprove(w.V1.EscrowVault, plenty))
		plan(name, w.AZL, token.PackApprove(w.V1.TreasuryRouter, plenty))
		plan(name, w.V1.AgentDepositVault, bindings.NewAgentDepositVault().PackTopUp(n(1e12)))
	}
	for i := range posted {
		plan("poster", w.V1.TaskRegistry, w.postCall(i+1))
	}
	w.chain = must(evmchain.Start(&evmchain.Options{Alloc: must(contracts.Genesis(opts)).Alloc}))
	t.Cleanup(func() { w.ok(w.chain.Close()) })
	w.server = subgraph.New(w.chain, w.V1)
	return w
}

func (w *world) ok(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// postCall posts a task whose first milestone is one unit, and whose digest is its amount.
func (w *world) postCall(amount int64) []byte {
	return registry.PackPostTask(w.USDC, n(amount), 1, common.BigToHash(n(amount)), plenty, []*big.Int{n(1)}, n(0), n(0))
}

func (w *world) send(from string, to common.Address, data []byte) {
	w.Helper()
	w.ok(w.chain.Transact(contracts.Named(from).Key, to, nil, data))
}

func (w *world) task(from string, data []byte) {
	w.Helper()
	w.send(from, w.V1.TaskRegistry, data)
}

func withIDs(text string) string {
	for _, name := range []string{"poster", "worker", "verifier"} {
		text = strings.ReplaceAll(text, "@"+name, strings.ToLower(contracts.Named(name).Address.Hex()))
	}
	return text
}

func (w *world) post(body string) (status int, reply string) {
	recorder := httptest.NewRecorder()
	request := httptest.NewRequestWithContext(w.Context(), http.MethodPost, "/", strings.NewReader(body))
	w.server.ServeHTTP(recorder, evmchain.WithQuirks(request, func(q *evmchain.Quirks) { q.Lag = w.lag }))
	return recorder.Code, strings.TrimSpace(recorder.Body.String())
}

func (w *world) ask(query string, variables map[string]any) string {
	w.Helper()
	status, reply := w.post(string(must(json.Marshal(map[string]any{"query": withIDs(query), "variables": variables}))))
	if status != http.StatusOK {
		w.Fatalf("%s: status %d: %s", query, status, reply)
	}
	return reply
}

func (w *world) answers(query, data string) {
	w.Helper()
	var want bytes.Buffer
	w.ok(json.Compact(&want, []byte(`{"data":`+withIDs(data)+`}`)))
	if got := w.ask(query, nil); got != want.String() {
		w.Errorf("%s\n got %s\nwant %s", query, got, &want)
	}
}

// finds checks the ids that a list gives, in order.
func (w *world) finds(list, ids string) {
	w.Helper()
	rows := []map[string]string{}
	for id := range strings.FieldsSeq(ids) {
		rows = append(rows, map[string]string{"id": id})
	}
	w.answers("{ rows: "+list+" { id } }", `{"rows":`+string(must(json.Marshal(rows)))+`}`)
}

func (w *world) refuses(query, message string) {
	w.Helper()
	var reply struct {
		Data   json.RawMessage
		Errors []struct{ Message string }
	}
	text := w.ask(query, nil)
	w.ok(json.Unmarshal([]byte(text), &reply))
	if reply.Data != nil || len(reply.Errors) != 1 || !strings.Contains(reply.Errors[0].Message, message) {
		w.Errorf("%s\n got %.300s\nwant one error with %q", query, text, message)
	}
}
