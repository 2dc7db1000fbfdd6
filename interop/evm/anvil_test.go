// Package evm_test runs Souk's EVM code against anvil, a node that shares no code with the devnet's.
package evm_test

import (
	"bufio"
	"encoding/json"
	"io"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store/sqlite"
)

const chainID = 31337

var ether = money.Ether(money.Devnet)

// anvil is a node whose genesis holds the devnet's contracts. It has the keys of [contracts.Accounts].
type anvil struct {
	*testing.T
	*contracts.Deployment
	url    string
	client *rpc.Client
	dir    string
}

func startAnvil(t *testing.T, flags ...string) *anvil {
	t.Parallel()
	binary := filepath.Join("node_modules", "@foundry-rs", "anvil-"+runtime.GOOS+"-"+runtime.GOARCH, "bin", "anvil")
	if err := os.Chmod(binary, 0o755); err != nil { // the package leaves this to an install script
		t.Fatalf("anvil is missing; run interop/run evm: %v", err)
	}
	funds := contracts.Funds{USDC: money.MustUSD("5000").Units()}
	a := &anvil{T: t, dir: t.TempDir(), Deployment: must(contracts.Genesis(&contracts.Options{
		Funds: map[common.Address]contracts.Funds{contracts.Named("poster").Address: funds, contracts.Named("worker").Address: funds},
		Panel: []common.Address{contracts.Named("verifier").Address},
	}))}
	genesis := filepath.Join(a.dir, "genesis.json")
	a.ok(os.WriteFile(genesis, must(json.Marshal(map[string]any{
		"config": map[string]any{"chainId": chainID}, "alloc": a.Alloc,
		"timestamp": hexutil.Uint64(time.Now().Unix()), "gasLimit": hexutil.Uint64(150_000_000), "difficulty": "0x0",
	})), 0o600))

	cmd := exec.CommandContext(t.Context(), binary, append([]string{
		"--host", "127.0.0.1", "--port", "0", "--init", genesis, "--base-fee", "5000000", "--cache-path", a.dir,
	}, flags...)...)
	cmd.Stderr = os.Stderr
	output := must(cmd.StdoutPipe())
	a.ok(cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the end of the test's context has killed it
	for lines := bufio.NewScanner(output); a.url == ""; {
		if !lines.Scan() {
			t.Fatal("anvil ended before it listened")
		}
		if address, found := strings.CutPrefix(lines.Text(), "Listening on "); found {
			a.url = "http://" + address
		}
	}
	go func() { _, _ = io.Copy(io.Discard, output) }()
	a.client = must(rpc.DialContext(t.Context(), a.url))
	t.Cleanup(a.client.Close)
	return a
}

func (a *anvil) socketURL() string { return strings.Replace(a.url, "http", "ws", 1) }

// ask calls the node without Souk.
func ask[T any](a *anvil, method string, params ...any) (result T) {
	a.Helper()
	a.ok(a.client.CallContext(a.Context(), &result, method, params...))
	return result
}

func (a *anvil) do(method string, params ...any) { ask[json.RawMessage](a, method, params...) }

func (a *anvil) etherOf(account common.Address) money.Amount {
	return ether.Units(ask[*hexutil.Big](a, "eth_getBalance", account, "latest").ToInt())
}

// sender starts a named account's process, on the journal that its earlier ones left.
func (a *anvil) sender(name, url string, opts evm.SenderOptions) *evm.Sender {
	return a.senderWith(must(wallet.NewEVMKey(contracts.Named(name).Key)), url, opts)
}

func (a *anvil) senderWith(signer wallet.EVMSigner, url string, opts evm.SenderOptions) *evm.Sender {
	ample := pay.Caps[money.USD]{Total: 10_000 * money.Dollar}
	gate := must(pay.New(must(sqlite.Open(a.Context(), filepath.Join(a.dir, signer.Address().Hex()+".db"))),
		pay.Policy{Spend: ample, Deposit: ample, Gas: pay.Caps[money.Amount]{Total: ether.MustParse("10")}}, nil))
	a.Cleanup(func() { gate.Close() })
	opts.PollInterval, opts.MaxWait, opts.MaxFeePerGas = 20*time.Millisecond, 2*time.Minute, big.NewInt(1e11)
	return must(evm.NewSender(must(evm.Dial(a.Context(), chainID, []string{url}, nil)), signer, gate, &opts))
}

func (a *anvil) ok(err error) {
	a.Helper()
	if err != nil {
		a.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
