package evm_test

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store/sqlite"
)

var (
	erc20 = bindings.NewERC20()
	ether = money.Ether(money.Devnet)
	usdc  = money.Asset{Network: money.Devnet, Address: genesis().USDC.Hex(), Symbol: "USDC", Decimals: 6}

	payer   = contracts.Named("poster")
	payee   = common.HexToAddress("0xbeef")
	panicky = common.HexToAddress("0xbad")

	genesis = sync.OnceValue(func() *contracts.Deployment {
		d := must(contracts.Genesis(&contracts.Options{Bare: true, Funds: map[common.Address]contracts.Funds{
			payer.Address: {USDC: big.NewInt(100_000_000)},
		}}))
		// It reverts with Panic(0x12).
		d.Alloc[panicky] = types.Account{Code: common.FromHex("634e487b7160005260126020526024601cfd")}
		return d
	})
)

// world is a chain behind a proxy, and a journal's file.
type world struct {
	*proxy
	t       *testing.T
	chain   *evmchain.Chain
	journal string
	policy  pay.Policy
}

// manual makes transactions wait until the test mines.
const manual = 24 * time.Hour

func newWorld(t *testing.T, blockTime time.Duration) *world {
	t.Parallel()
	chain := must(evmchain.Start(&evmchain.Options{Alloc: genesis().Alloc, BlockTime: blockTime}))
	t.Cleanup(func() { chain.Close() })
	return &world{
		proxy: startProxy(t, chain.URL()), t: t, chain: chain, journal: filepath.Join(t.TempDir(), "agent.db"),
		policy: pay.Policy{
			Spend: pay.Caps[money.USD]{Total: 1000 * money.Dollar},
			Gas:   pay.Caps[money.Amount]{Total: ether.MustParse("1")},
		},
	}
}

// hasty tries each node once.
var hasty = &evm.Options{Timeout: time.Minute, RetryFor: time.Nanosecond}

func (w *world) dial(opts *evm.Options, urls ...string) *evm.Client {
	w.t.Helper()
	if urls == nil {
		urls = []string{w.url}
	}
	client, err := evm.Dial(w.t.Context(), evmchain.ChainID, urls, opts)
	ok(w.t, err)
	return client
}

func (w *world) gate() *pay.Gate {
	gate := must(pay.New(must(sqlite.Open(w.t.Context(), w.journal)), w.policy, nil))
	w.t.Cleanup(func() { gate.Close() })
	return gate
}

// process returns a sender that shares nothing with the others but the journal's file.
func (w *world) process(opts *evm.SenderOptions) *evm.Sender {
	return w.processWith(must(wallet.NewEVMKey(payer.Key)), opts)
}

func (w *world) processWith(signer wallet.EVMSigner, opts *evm.SenderOptions) *evm.Sender {
	o := *cmp.Or(opts, &evm.SenderOptions{})
	o.PollInterval, o.MaxWait = cmp.Or(o.PollInterval, 4*time.Millisecond), cmp.Or(o.MaxWait, time.Minute)
	return must(evm.NewSender(w.dial(hasty), signer, w.gate(), &o))
}

func (w *world) mine() {
	if err := w.chain.Mine(); err != nil {
		panic(err)
	}
}

// afterEachLook runs fn once the chain has answered a poll for a receipt.
func (w *world) afterEachLook(fn func(look int)) {
	look := 0
	w.on("eth_getTransactionReceipt", func(c rpcCall) rpcReply {
		look++
		defer fn(look)
		return w.forward(c)
	})
}

func transfer(dollars int64) *evm.Call {
	amount := big.NewInt(dollars * 1_000_000)
	return &evm.Call{To: genesis().USDC, Data: erc20.PackTransfer(payee, amount), Intent: pay.Intent{
		Payee:   payee.Hex(),
		Charges: []pay.Charge{{Class: pay.Spend, Amount: usdc.Units(amount), Value: money.USDFromUnits(amount)}},
	}}
}

// essential costs only gas.
func essential() *evm.Call {
	return &evm.Call{To: genesis().USDC, Data: erc20.PackApprove(payee, common.Big1), Intent: pay.Intent{Essential: true}}
}

func send(ctx context.Context, s *evm.Sender, key string, call *evm.Call) (*evm.Receipt, error) {
	return s.Send(ctx, key, "terms", func(context.Context) (*evm.Call, error) { return call, nil })
}

func (w *world) mustSend(s *evm.Sender, key string, call *evm.Call) *evm.Receipt {
	w.t.Helper()
	receipt, err := send(w.t.Context(), s, key, call)
	ok(w.t, err)
	return receipt
}

// abandon sends a call and stops waiting at the first look, as a killed process would.
func (w *world) abandon(s *evm.Sender, key string, call *evm.Call) {
	w.t.Helper()
	ctx, cancel := context.WithCancel(w.t.Context())
	defer cancel()
	w.on("eth_getTransactionReceipt", func(rpcCall) rpcReply { cancel(); return refuse(-32000, "unavailable") })
	defer w.on("eth_getTransactionReceipt", nil)
	_, err := send(ctx, s, key, call)
	wantUnknown(w.t, err)
}

// abandonUnsent leaves a call in the journal that no node has seen.
func (w *world) abandonUnsent(s *evm.Sender, key string, call *evm.Call) {
	w.t.Helper()
	w.on("eth_sendRawTransaction", swallow)
	defer w.on("eth_sendRawTransaction", nil)
	w.abandon(s, key, call)
}

// underbid makes the base fee look too low to get a transaction mined, until the returned function is called.
func (w *world) underbid() (stop func()) {
	w.on("eth_getBlockByNumber", func(c rpcCall) rpcReply { return w.forward(c).with("baseFeePerGas", "0x1") })
	w.on("eth_maxPriorityFeePerGas", func(rpcCall) rpcReply { return answer("0x1") })
	return func() {
		w.on("eth_getBlockByNumber", nil)
		w.on("eth_maxPriorityFeePerGas", nil)
	}
}

// stillMining answers as anvil did while it mined the newest block, until the returned function
// is called: the block before is the head but has the new nonces, and there are no receipts.
func (w *world) stillMining() (finish func()) {
	head, hash := hexutil.Uint64(w.chain.Height()-1), w.chain.Head().ParentHash.Hex()
	w.on("eth_getBlockByNumber", func(c rpcCall) rpcReply {
		if string(c.Params[0]) == `"latest"` {
			c.Params[0] = encode(head)
		}
		return w.forward(c)
	})
	w.on("eth_getTransactionCount", func(c rpcCall) rpcReply {
		if block := string(c.Params[1]); block == string(encode(head)) || strings.Contains(block, hash) {
			c.Params[1] = encode("latest")
		}
		return w.forward(c)
	})
	w.on("eth_getTransactionReceipt", func(rpcCall) rpcReply { return answer(nil) })
	return func() {
		for _, method := range []string{"eth_getBlockByNumber", "eth_getTransactionCount", "eth_getTransactionReceipt"} {
			w.on(method, nil)
		}
	}
}

// sendBehindTheGate is another program with the same key.
func (w *world) sendBehindTheGate(tx *types.DynamicFeeTx) {
	tx.ChainID, tx.To, tx.Gas = big.NewInt(evmchain.ChainID), cmp.Or(tx.To, &payee), 100_000
	tx.GasFeeCap = cmp.Or(tx.GasFeeCap, big.NewInt(1e9))
	tx.GasTipCap = tx.GasFeeCap
	signed := types.MustSignNewTx(payer.Key, types.LatestSignerForChainID(tx.ChainID), tx)
	w.ask("eth_sendRawTransaction", hexutil.Bytes(must(signed.MarshalBinary())))
}

func (w *world) nonce() uint64 {
	return uint64(decode[hexutil.Uint64](w.ask("eth_getTransactionCount", payer.Address, "latest")))
}

func (w *world) etherOf(account common.Address) money.Amount {
	return ether.Units(decode[*hexutil.Big](w.ask("eth_getBalance", account, "latest")).ToInt())
}

func (w *world) received() money.USD {
	call := map[string]any{"to": genesis().USDC, "data": hexutil.Bytes(erc20.PackBalanceOf(payee))}
	return money.USDFromUnits(decode[common.Hash](w.ask("eth_call", call, "latest")).Big())
}

// wantBooks checks that the payee got this much, and that the journal equals the chain to the wei.
func (w *world) wantBooks(s *evm.Sender, dollars money.USD) {
	w.t.Helper()
	totals := must(s.Gate().Totals(w.t.Context()))
	equal(w.t, "the payee's balance", w.received(), dollars*money.Dollar)
	equal(w.t, "spending", totals.Spend, pay.Usage[money.USD]{InWindow: dollars * money.Dollar, Total: dollars * money.Dollar})
	equal(w.t, "gas", totals.Gas.Total.String(), ether.MustParse("10000").Sub(w.etherOf(payer.Address)).String())
	equal(w.t, "reserved gas", totals.Gas.Reserved.Sign(), 0)
}

func (w *world) wantState(s *evm.Sender, key string, want pay.State) {
	w.t.Helper()
	equal(w.t, "the state of "+key, must(s.Gate().Operation(w.t.Context(), key)).State, want)
}

func (w *world) wantPaused(s *evm.Sender, want bool) {
	w.t.Helper()
	if reason := must(s.Gate().Paused(w.t.Context())); (reason != "") != want {
		w.t.Fatalf("the reason for a pause is %q, want paused %t", reason, want)
	}
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func wantIs(t testing.TB, err, target error) {
	t.Helper()
	if !errors.Is(err, target) {
		t.Fatalf("got error %v, want %v", err, target)
	}
}

func wantText(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got error %v, want one with %q", err, text)
	}
}

func wantUnknown(t testing.TB, err error) {
	t.Helper()
	if pay.StateOf(err) != pay.Unknown || errors.Is(err, pay.ErrRefused) {
		t.Fatalf("got error %v, want an unknown outcome", err)
	}
}

func wantRevert(t testing.TB, err error) *evm.RevertError {
	t.Helper()
	revert, found := errors.AsType[*evm.RevertError](err)
	if !found || pay.StateOf(err) != pay.Unpaid {
		t.Fatalf("got error %v, want a revert", err)
	}
	return revert
}
