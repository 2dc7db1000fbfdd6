package v1_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"iter"
	"math/big"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/internal/devnet/subgraph"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store/sqlite"
)

const day = 24 * time.Hour

var (
	ether = money.Ether(money.Devnet)
	hash  = common.HexToHash("0xe1")
)

// world is a chain with V1 on it, on which "verifier" can arbitrate at any tier.
type world struct {
	testing.TB
	ctx      context.Context
	chain    *evmchain.Chain
	deployed *contracts.Deployment
	manifest *v1.Manifest
	// optIn is whether clients accept the escrow's flaw.
	optIn bool
	// lag is how many blocks the subgraph is behind.
	lag atomic.Uint64
}

type setup struct {
	genesis func(*contracts.Options)
	state   func(*contracts.Deployment)
	chainID int64
}

func address(name string) common.Address { return contracts.Named(name).Address }

func newWorld(t testing.TB, setups ...setup) *world {
	if t, ok := t.(*testing.T); ok {
		t.Parallel()
	}
	s := append(setups, setup{})[0]
	opts := &contracts.Options{Funds: map[common.Address]contracts.Funds{}, Panel: []common.Address{address("verifier")}}
	for _, name := range []string{"poster", "worker", "verifier2"} {
		opts.Funds[address(name)] = contracts.Funds{USDC: money.MustUSD("100000").Units(), AZL: ether.MustParse("100000000").Units()}
	}
	if s.genesis != nil {
		s.genesis(opts)
	}
	w := &world{TB: t, ctx: t.Context(), deployed: must(contracts.Genesis(opts))(t)}
	if s.state != nil {
		s.state(w.deployed)
	}
	w.chain = must(evmchain.Start(&evmchain.Options{ChainID: s.chainID, Alloc: w.deployed.Alloc, GenesisTime: time.Now().Add(day)}))(t)
	t.Cleanup(func() { w.chain.Close() })
	w.manifest = must(v1.ParseManifest(w.deployed.Manifests["v1"]))(t)
	return w
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (w *world) ok(_ *evm.Receipt, err error) {
	w.Helper()
	must(0, err)(w)
}

func errOf[T any](_ T, err error) error { return err }

func fails(t testing.TB, err, kind error, text string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want %q that says %q", err, kind, text)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func collect[T any](list iter.Seq2[T, error]) (items []T, _ error) {
	for item, err := range list {
		if err != nil {
			return items, err
		}
		items = append(items, item)
	}
	return items, nil
}

func (w *world) advance(d time.Duration) { must(0, w.chain.MineAt(w.chain.Now().Add(d)))(w) }

// spy sees the body of each request before it is sent.
type spy func(request string)

func (s spy) RoundTrip(r *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	s(string(body))
	r = r.Clone(r.Context())
	r.Body = io.NopCloser(bytes.NewReader(body))
	return http.DefaultTransport.RoundTrip(r)
}

func (w *world) dial(transport http.RoundTripper) *evm.Client {
	return must(evm.Dial(w.ctx, w.manifest.ChainID, []string{w.chain.URL()}, &evm.Options{Transport: transport, Timeout: time.Minute}))(w)
}

func (w *world) subgraph(opts *v1.SubgraphOptions) *v1.Subgraph {
	index := subgraph.New(w.chain, w.deployed.V1)
	server := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		index.ServeHTTP(rw, evmchain.WithQuirks(r, func(q *evmchain.Quirks) { q.Lag = w.lag.Load() }))
	}))
	w.Cleanup(server.Close)
	return must(v1.NewSubgraph(server.URL, opts))(w)
}

// agent is a wallet with its own journal, which counts its signatures.
type agent struct {
	*v1.Client
	w      *world
	key    *wallet.EVMKey
	path   string
	policy pay.Policy
	signed atomic.Int64
}

type countingSigner struct {
	*wallet.EVMKey
	count *atomic.Int64
}

func (s countingSigner) SignTx(ctx context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error) {
	s.count.Add(1)
	return s.EVMKey.SignTx(ctx, tx, chainID)
}

func (w *world) agent(name string) *agent {
	ample := pay.Caps[money.USD]{Total: 100_000 * money.Dollar}
	a := &agent{
		w: w, key: must(wallet.NewEVMKey(contracts.Named(name).Key))(w), path: filepath.Join(w.TempDir(), name+".db"),
		policy: pay.Policy{Spend: ample, Deposit: ample, Gas: pay.Caps[money.Amount]{Total: money.Ether(money.EVM(w.manifest.ChainID)).MustParse("100")}},
	}
	a.restart()
	return a
}

// pair returns a poster and a worker who are ready for ten tasks.
func (w *world) pair() (poster, worker *agent) {
	poster, worker = w.agent("poster"), w.agent("worker")
	must(poster.Ready(w.ctx, &v1.ReadyParams{Tasks: 10}))(w)
	must(worker.Ready(w.ctx, &v1.ReadyParams{Tasks: 10}))(w)
	return poster, worker
}

func (a *agent) sender(chain *evm.Client) *evm.Sender {
	db := must(sqlite.Open(a.w.ctx, a.path))(a.w)
	a.w.Cleanup(func() { db.Close() })
	gate := must(pay.New(db, a.policy, nil))(a.w)
	return must(evm.NewSender(chain, countingSigner{a.key, &a.signed}, gate, &evm.SenderOptions{Confirmations: 1, PollInterval: 20 * time.Millisecond}))(a.w)
}

// restart leaves the agent nothing but its store.
func (a *agent) restart() {
	chain := a.w.dial(nil)
	a.Client = must(v1.New(chain, a.w.manifest, &v1.Options{Sender: a.sender(chain), AcceptEscrowFlaw: a.w.optIn}))(a.w)
}

// unsigned requires that nothing is signed until the function that it returns is called.
func (a *agent) unsigned() func() {
	before := a.signed.Load()
	return func() {
		a.w.Helper()
		equal(a.w, "the number of signatures", a.signed.Load()-before, 0)
	}
}

func (a *agent) usdc(text string) money.Amount { return a.USDC().MustParse(text) }

func (a *agent) account() *v1.Account { return must(a.Account(a.w.ctx, a.Address()))(a.w) }

func (a *agent) task(id azzle.TaskID) *v1.Task { return must(a.Task(a.w.ctx, id))(a.w) }

// gains returns a function that says how the wallet's USDC has changed since.
func (a *agent) gains() func() string {
	before := a.account().USDC
	return func() string { return a.account().USDC.Sub(before).Decimal() }
}

func (a *agent) params(milestones ...string) *v1.PostParams {
	p := &v1.PostParams{Duration: 3 * day}
	for _, text := range milestones {
		p.Milestones, p.Amount = append(p.Milestones, a.usdc(text)), p.Amount.Add(a.usdc(text))
	}
	return p
}

func (a *agent) post(milestones ...string) azzle.TaskID {
	a.w.Helper()
	return must(a.Post(a.w.ctx, a.params(milestones...)))(a.w)
}

func (w *world) start(poster, worker *agent, id azzle.TaskID) azzle.TaskID {
	w.Helper()
	w.ok(worker.Claim(w.ctx, id))
	w.ok(poster.Fund(w.ctx, id))
	w.ok(poster.Start(w.ctx, id))
	return id
}

// settled requires that the journal reserves nothing, and returns what it has counted as spent.
func (a *agent) settled() money.USD {
	a.w.Helper()
	must(0, a.Gate().Reconcile(a.w.ctx))(a.w)
	totals := must(a.Gate().Totals(a.w.ctx))(a.w)
	if totals.Spend.Reserved+totals.Deposit.Reserved != 0 || !totals.Gas.Reserved.IsZero() {
		a.w.Errorf("budget is still reserved: %+v", totals)
	}
	return totals.Spend.Total
}

// agree signs terms of two milestones, of $10 and $20.
func (w *world) agree(poster, worker *agent, edits ...func(*settlement.Terms)) *v1.Agreement {
	terms := &settlement.Terms{
		Poster: poster.Address(), Worker: worker.Address(), Token: w.manifest.USDC, TotalAmount: big.NewInt(30e6), Deadline: uint64(w.chain.Now().Add(3 * day).Unix()),
		EscrowMode: settlement.EscrowMilestone, MilestoneAmounts: []*big.Int{big.NewInt(10e6), big.NewInt(20e6)},
	}
	for _, edit := range edits {
		edit(terms)
	}
	acceptance := settlement.Acceptance{
		Version: settlement.V1, ChainID: w.manifest.ChainID, Digest: must(terms.Digest(settlement.LayoutV1))(w), Poster: terms.Poster, Worker: terms.Worker,
	}
	return &v1.Agreement{Terms: terms, PosterSignature: must(acceptance.Sign(w.ctx, poster.key))(w), WorkerSignature: must(acceptance.Sign(w.ctx, worker.key))(w)}
}
