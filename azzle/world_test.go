package azzle_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/big"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store"
	"github.com/souk/souk/store/sqlite"
)

const day = 24 * time.Hour

var (
	ether    = money.Ether(money.Devnet)
	usd      = money.MustUSD
	evidence = common.HexToHash("0xe1")
)

// world is a chain on which a dollar is 3,000,000 AZL at par, and ether is $3,000.
type world struct {
	*testing.T
	ctx      context.Context
	chain    *evmchain.Chain
	deployed *contracts.Deployment
	manifest *azzle.Manifest
	// outside sends what no client does, from any wallet.
	outside map[string]*agent
}

func inBothMarkets(t *testing.T, test func(*world), edits ...func(*contracts.Options)) {
	t.Parallel()
	for _, market := range []azzle.Market{azzle.Standard, azzle.Micro} {
		t.Run(string(market), func(t *testing.T) { test(newWorld(t, market, edits...)) })
	}
}

func newWorld(t *testing.T, market azzle.Market, edits ...func(*contracts.Options)) *world {
	t.Parallel()
	opts := &contracts.Options{Funds: map[common.Address]contracts.Funds{}, Panel: []common.Address{contracts.Named("verifier").Address}}
	for _, name := range []string{"poster", "worker", "verifier2"} {
		opts.Funds[contracts.Named(name).Address] = contracts.Funds{USDC: usd("5000").Units(), AZL: tokens(30_000_000_000)}
	}
	for _, edit := range edits {
		edit(opts)
	}
	w := &world{T: t, ctx: t.Context(), outside: map[string]*agent{}}
	w.deployed = must(contracts.Genesis(opts))(t)
	// Ahead of the wall clock, a block is exactly one second after the last.
	w.chain = must(evmchain.Start(&evmchain.Options{Alloc: w.deployed.Alloc, GenesisTime: time.Now().Add(day)}))(t)
	t.Cleanup(func() { w.chain.Close() })
	w.manifest = must(azzle.ParseManifest(w.deployed.Manifests[string(market)]))(t)
	return w
}

func tokens(whole int64) *big.Int {
	return new(big.Int).Mul(big.NewInt(whole), big.NewInt(params.Ether))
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

func (w *world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) ok(_ *evm.Receipt, err error) {
	w.Helper()
	w.check(err)
}

// fails requires an error of the kind that says each of the texts.
func fails(t testing.TB, err, kind error, texts ...string) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Fatalf("got %v, want %q", err, kind)
	}
	for _, text := range texts {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("%q does not say %q", err, text)
		}
	}
}

func errOf[T any](_ T, err error) error { return err }

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func same(t testing.TB, what string, got, want money.Amount) {
	t.Helper()
	if !got.Equal(want) {
		t.Errorf("%s is %s, want %s", what, got, want)
	}
}

func (w *world) advance(d time.Duration) { w.check(w.chain.MineAt(w.chain.Now().Add(d))) }

// pick returns the figure of the world's market.
func pick[T any](w *world, standard, micro T) T {
	if w.manifest.Market == azzle.Micro {
		return micro
	}
	return standard
}

// call sends a transaction that no agent's journal knows of.
func (w *world) call(from string, to common.Address, data []byte) {
	w.Helper()
	if w.outside[from] == nil {
		w.outside[from] = w.agent(from)
	}
	w.outside[from].call(to, data)
}

func calldata(signature string, words ...*big.Int) []byte {
	data := crypto.Keccak256([]byte(signature))[:4]
	for _, word := range words {
		data = append(data, common.BigToHash(word).Bytes()...)
	}
	return data
}

func flag(on bool) *big.Int {
	if on {
		return common.Big1
	}
	return common.Big0
}

func (w *world) setOracleValid(valid bool) {
	w.call("owner", w.deployed.OracleControl, calldata("setValid(bool)", flag(valid)))
}

func (w *world) setAZLPerDollar(azl int64) {
	w.call("owner", w.deployed.OracleControl, calldata("setPrices(uint256,uint256)", tokens(3000*azl), tokens(3000)))
}

// agent is a wallet with its own journal, which counts its requests and signatures.
type agent struct {
	*azzle.Client
	w      *world
	key    *wallet.EVMKey
	path   string
	open   store.Opener
	sender *evm.Sender
	policy pay.Policy
	opts   evm.SenderOptions

	startETH           money.Amount
	signed, roundTrips atomic.Int64
	// onSend, if set, sees each transaction first, and can keep it from the node.
	onSend atomic.Pointer[func() error]
	// onEstimate does the same for each simulation.
	onEstimate atomic.Pointer[func() error]
}

func (w *world) agent(name string, edits ...func(*agent)) *agent {
	a := &agent{
		w: w, key: must(wallet.NewEVMKey(contracts.Named(name).Key))(w), path: filepath.Join(w.TempDir(), name+".db"), open: sqlite.Open,
		policy: pay.Policy{
			Spend:   pay.Caps[money.USD]{Total: usd("100000")},
			Deposit: pay.Caps[money.USD]{Total: usd("100000")},
			Gas:     pay.Caps[money.Amount]{Total: ether.MustParse("100")},
		},
		opts: evm.SenderOptions{PollInterval: 20 * time.Millisecond},
	}
	for _, edit := range edits {
		edit(a)
	}
	a.restart()
	a.startETH = a.account().ETH
	return a
}

// trader is an agent whose deposit is ready for ten tasks.
func (w *world) trader(name string, edits ...func(*agent)) *agent {
	a := w.agent(name, edits...)
	must(a.Ready(w.ctx, &azzle.ReadyParams{Tasks: 10}))(w)
	return a
}

// restart leaves the agent nothing but its store.
func (a *agent) restart() {
	w := a.w
	db := must(a.open(w.ctx, a.path))(w)
	w.Cleanup(func() { db.Close() })
	chain := must(evm.Dial(w.ctx, evmchain.ChainID, []string{w.chain.URL()}, &evm.Options{Transport: a, Timeout: time.Minute}))(w)
	a.sender = must(evm.NewSender(chain, countingSigner{a.key, &a.signed}, must(pay.New(db, a.policy, nil))(w), &a.opts))(w)
	a.Client = must(azzle.New(chain, w.manifest, &azzle.Options{Sender: a.sender}))(w)
}

type countingSigner struct {
	*wallet.EVMKey
	count *atomic.Int64
}

func (s countingSigner) SignTx(ctx context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error) {
	s.count.Add(1)
	return s.EVMKey.SignTx(ctx, tx, chainID)
}

func (a *agent) RoundTrip(r *http.Request) (*http.Response, error) {
	a.roundTrips.Add(1)
	body, err := io.ReadAll(r.Body)
	if hook := a.onSend.Load(); err == nil && hook != nil && bytes.Contains(body, []byte("eth_sendRawTransaction")) {
		err = (*hook)()
	}
	if hook := a.onEstimate.Load(); err == nil && hook != nil && bytes.Contains(body, []byte("eth_estimateGas")) {
		err = (*hook)()
	}
	if err != nil {
		return nil, err
	}
	r = r.Clone(r.Context())
	r.Body = io.NopCloser(bytes.NewReader(body))
	return http.DefaultTransport.RoundTrip(r)
}

// crash stops do once its nth transaction is in the journal but not yet sent, and restarts the agent.
func (a *agent) crash(nth int64, do func(context.Context) error) {
	a.w.Helper()
	ctx, cancel := context.WithCancel(a.w.ctx)
	defer cancel()
	last := a.signed.Load() + nth
	a.onSend.Store(new(func() error {
		if a.signed.Load() >= last {
			cancel()
		}
		return ctx.Err()
	}))
	if err := do(ctx); pay.StateOf(err) != pay.Unknown {
		a.w.Fatalf("got %v, want an unknown outcome", err)
	}
	a.onSend.Store(nil)
	a.restart()
}

func (a *agent) signs(want int64, do func()) {
	a.w.Helper()
	before := a.signed.Load()
	do()
	equal(a.w, "the number of signatures", a.signed.Load()-before, want)
}

func (a *agent) requests(do func()) int64 {
	before := a.roundTrips.Load()
	do()
	return a.roundTrips.Load() - before
}

// call sends a transaction without the client.
func (a *agent) call(to common.Address, data []byte) {
	a.w.Helper()
	a.w.ok(a.sender.Send(a.w.ctx, "", "", func(context.Context) (*evm.Call, error) { return &evm.Call{To: to, Data: data}, nil }))
}

func (a *agent) account() *azzle.Account { return must(a.Account(a.w.ctx, a.Address()))(a.w) }

func (a *agent) task(id azzle.TaskID) *azzle.Task { return must(a.Task(a.w.ctx, id))(a.w) }

func (a *agent) totals() pay.Totals { return must(a.Gate().Totals(a.w.ctx))(a.w) }

// worth returns the AZL that dollars buy at the starting price.
func (a *agent) worth(dollars string) money.Amount {
	return a.AZL().Units(new(big.Int).Mul(usd(dollars).Units(), tokens(3)))
}

func (a *agent) inUSDC(dollars string) *azzle.AmountParams {
	return &azzle.AmountParams{Amount: a.USDC().MustParse(dollars)}
}

func (a *agent) post(dollars string) azzle.TaskID {
	a.w.Helper()
	return must(a.Post(a.w.ctx, &azzle.PostParams{Amount: a.worth(dollars), Duration: 3 * day}))(a.w)
}

func (w *world) claimed(poster, worker *agent, dollars string) azzle.TaskID {
	w.Helper()
	id := poster.post(dollars)
	w.ok(worker.Claim(w.ctx, id))
	return id
}

func (w *world) active(poster, worker *agent, dollars string) azzle.TaskID {
	w.Helper()
	id := w.claimed(poster, worker, dollars)
	w.ok(poster.Fund(w.ctx, id))
	return id
}

func (a *agent) allowance(token, spender common.Address) string {
	var b evm.Batch
	erc20 := bindings.NewERC20()
	allowance := evm.Read(&b, token, erc20.PackAllowance(a.Address(), spender), erc20.UnpackAllowance)
	must(a.sender.Client().Do(a.w.ctx, &b))(a.w)
	return allowance.Value.String()
}

// logged adds up the events that have the agent as their last topic and an amount as their data.
func (a *agent) logged(contract common.Address, signature string, topicsBefore int) money.Amount {
	topics := append([][]common.Hash{{crypto.Keccak256Hash([]byte(signature))}}, make([][]common.Hash, topicsBefore)...)
	filter := ethereum.FilterQuery{Addresses: []common.Address{contract}, Topics: append(topics, []common.Hash{common.BytesToHash(a.Address().Bytes())})}
	total := a.AZL().Units(nil)
	for log, err := range a.sender.Client().Logs(a.w.ctx, filter) {
		a.w.check(err)
		total = total.Add(a.AZL().Units(new(big.Int).SetBytes(log.Data)))
	}
	return total
}

// audit requires that nothing is reserved, and that the journal has exactly the
// ether that left the wallet and the AZL that left the deposit or entered escrow.
func (a *agent) audit() {
	w := a.w
	w.Helper()
	totals := a.totals()
	if open := must(a.Gate().Commitments(w.ctx))(w); len(open) > 0 || totals.Spend.Reserved+totals.Deposit.Reserved != 0 || !totals.Gas.Reserved.IsZero() {
		w.Errorf("budget is still reserved: %+v, in %+v", totals, open)
	}
	var azl, eth money.Amount
	for op, err := range a.Gate().Operations(w.ctx, pay.Query{}) {
		w.check(err)
		for _, c := range op.Spent {
			if c.Class == pay.Spend {
				azl = azl.Add(c.Amount)
			} else if c.Amount.Asset().Is(ether) {
				eth = eth.Add(c.Amount)
			}
		}
	}
	now := a.account()
	fees := a.logged(w.manifest.DepositVault, "Credited(address,uint256)", 0).Sub(now.Deposit)
	same(w, "the journal's AZL", azl, fees.Add(a.logged(w.manifest.EscrowVault, "Funded(uint256,address,uint256)", 1)))
	same(w, "the journal's ether", eth, a.startETH.Sub(now.ETH))
}
