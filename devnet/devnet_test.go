package devnet_test

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"math/big"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/devnet"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m,
		goleak.IgnoreTopFunction("github.com/ethereum/go-ethereum/core.(*txSenderCacher).cache"),
		goleak.IgnoreTopFunction("github.com/syndtr/goleveldb/leveldb.(*DB).mpoolDrain"))
}

var agents = []string{"poster", "worker", "verifier", "arena", "rival", "buyer", "broker"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, opts *devnet.Options) *devnet.Network {
	t.Helper()
	network, err := devnet.Start(t.Context(), opts)
	check(t, err)
	t.Cleanup(func() { check(t, network.Close()) })
	return network
}

func open(t *testing.T, cfg souk.Config) *souk.Agent {
	t.Helper()
	agent, err := souk.Open(t.Context(), cfg, nil)
	check(t, err)
	t.Cleanup(func() { check(t, agent.Close()) })
	return agent
}

func TestFolder(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "a folder's name")
	network := start(t, &devnet.Options{Dir: dir})

	var info struct {
		URLs    map[string]string
		Markets map[string]json.RawMessage
		Agents  map[string]map[string]string
	}
	check(t, json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "devnet.json"))), &info))
	for _, part := range []string{"evm", "solana", "facilitator", "relayzero", "xmtp", "control"} {
		if !strings.HasPrefix(info.URLs[part], "http://127.0.0.1:") {
			t.Errorf("urls.%s = %q", part, info.URLs[part])
		}
	}
	for _, market := range []string{"standard", "micro"} {
		if diff := cmp.Diff(must(azzle.LoadManifest(network.ManifestFile(market))), must(azzle.ParseManifest(info.Markets[market]))); diff != "" {
			t.Errorf("markets.%s: %s", market, diff)
		}
	}
	for _, name := range agents {
		cfg := must(souk.LoadConfig(filepath.Join(dir, name+".toml")))
		if diff := cmp.Diff(network.Config(name), cfg); diff != "" {
			t.Errorf("%s.toml: %s", name, diff)
		}
		if address := open(t, cfg).Azzle.Address(); address != common.HexToAddress(info.Agents[name]["evm"]) || info.Agents[name]["solana"] == "" {
			t.Errorf("agents.%s = %v, but its key is %s", name, info.Agents[name], address)
		}
		for _, key := range []string{cfg.EVM.KeyFile, cfg.Solana.KeyFile} {
			if mode := must(os.Stat(key)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
				t.Errorf("%s has mode %v", key, mode)
			}
		}
	}
}

func TestRestartOnAUsedFolder(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first := start(t, &devnet.Options{Dir: dir})
	old := first.Config("poster")
	check(t, open(t, old).Gate.Pause(t.Context(), "on the old chain"))
	check(t, first.Close())
	mine := []string{filepath.Join(dir, "notes.txt"), filepath.Join(dir, "poster.db"), old.Store + ".backup"}
	for _, path := range mine {
		check(t, os.WriteFile(path, []byte("mine"), 0o600))
	}

	start(t, &devnet.Options{Dir: dir})
	poster := open(t, must(souk.LoadConfig(filepath.Join(dir, "poster.toml"))))
	if reason := must(poster.Gate.Paused(t.Context())); reason != "" {
		t.Errorf("the old store is in use: paused %s", reason)
	}
	for _, path := range mine {
		if text, err := os.ReadFile(path); string(text) != "mine" {
			t.Errorf("%s: %q, %v", path, text, err)
		}
	}
}

func TestOwnersFilesAreNotReplaced(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"worker.toml", "devnet.json"} {
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, name), []byte("{}"), 0o600))
		_, err := devnet.Start(t.Context(), &devnet.Options{Dir: dir})
		if !errors.Is(err, devnet.ErrForeignFile) || len(must(os.ReadDir(dir))) != 1 || string(must(os.ReadFile(filepath.Join(dir, name)))) != "{}" {
			t.Errorf("%s: %v, leaving %v", name, err, must(os.ReadDir(dir)))
		}
	}
}

func TestTemporaryFolderIsRemoved(t *testing.T) {
	t.Parallel()
	network := start(t, nil)
	check(t, network.Close())
	if _, err := os.Stat(network.Dir()); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%s: %v", network.Dir(), err)
	}
}

func TestStartStopsWithItsContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := devnet.Start(ctx, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAddAgent(t *testing.T) {
	t.Parallel()
	network := start(t, nil)
	check(t, network.AddAgent("alice"))
	check(t, network.AddAgent("alice"))
	client := must(ethclient.Dial(network.Info().URLs.EVM))
	defer client.Close()
	ether := func(name string) *big.Int {
		return must(client.BalanceAt(t.Context(), network.Info().Agents[name].EVM, nil))
	}
	if ether("alice").Sign() == 0 || ether("alice").Cmp(ether("poster")) != 0 {
		t.Errorf("alice has %v wei, and poster %v", ether("alice"), ether("poster"))
	}
	for _, name := range []string{"", "../escape", "Alice", `x"y`} {
		if err := network.AddAgent(name); err == nil {
			t.Errorf("added %q", name)
		}
	}
}

func TestBareChainIsLeftAlone(t *testing.T) {
	t.Parallel()
	network := start(t, &devnet.Options{Bare: true, RealTime: true})
	client := must(ethclient.Dial(network.Info().URLs.EVM))
	defer client.Close()
	check(t, network.Advance(t.Context(), time.Hour))
	if block := must(client.BlockByNumber(t.Context(), nil)); block.NumberU64() != 1 || len(block.Transactions()) != 0 {
		t.Errorf("block %d has %d transactions", block.NumberU64(), len(block.Transactions()))
	}
	if wei := must(client.BalanceAt(t.Context(), network.Info().Agents["poster"].EVM, nil)); wei.Sign() != 0 {
		t.Errorf("poster has %v wei", wei)
	}
}

func TestControlServer(t *testing.T) {
	t.Parallel()
	network := start(t, nil)
	before := network.Now()
	for query, want := range map[string]int{"by=25h": 200, "by=25": 400, "by=-1h": 400} {
		req := must(http.NewRequestWithContext(t.Context(), http.MethodPost, network.Info().URLs.Control+"/advance?"+query, nil))
		resp, err := http.DefaultClient.Do(req)
		check(t, err)
		if resp.Body.Close(); resp.StatusCode != want {
			t.Errorf("%s: status %d", query, resp.StatusCode)
		}
	}
	if moved := network.Now().Sub(before); moved != 25*time.Hour {
		t.Errorf("time moved by %v", moved)
	}
}
