package devnet_test

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"

	"github.com/souk/souk/devnet"
	"github.com/souk/souk/internal/devnet/contracts"
)

// node is an outsider's view of the chain.
type node struct {
	*ethclient.Client
	t *testing.T
}

func dial(t *testing.T, url string) node {
	client := must(ethclient.Dial(url))
	t.Cleanup(client.Close)
	return node{client, t}
}

func (n node) height() uint64 { return must(n.BlockNumber(n.t.Context())) }

// emit sends a transaction that logs so many times, and pays a wei.
func (n node) emit(logs uint16) *types.Transaction {
	owner := contracts.Named("owner")
	tx := types.MustSignNewTx(owner.Key, types.LatestSignerForChainID(big.NewInt(31337)), &types.DynamicFeeTx{
		Nonce: must(n.PendingNonceAt(n.t.Context(), owner.Address)), Gas: 10_000_000, GasFeeCap: big.NewInt(params.GWei), Value: common.Big1,
		Data: common.FromHex(fmt.Sprintf("61%04x5b5f5fa0600190038060035700", logs)),
	})
	check(n.t, n.SendTransaction(n.t.Context(), tx))
	return tx
}

// minedIn returns the number of a transaction's block, or zero.
func (n node) minedIn(tx *types.Transaction) uint64 {
	receipt, err := n.TransactionReceipt(n.t.Context(), tx.Hash())
	if errors.Is(err, ethereum.NotFound) {
		return 0
	}
	check(n.t, err)
	return receipt.BlockNumber.Uint64()
}

func (n node) head() *types.Header { return must(n.HeaderByNumber(n.t.Context(), nil)) }

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestDropNextTransaction(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	node := dial(t, n.Info().URLs.EVM)
	n.DropNextTransaction()
	tx := node.emit(1)
	check(t, n.Mine(1))
	want(t, "the dropped transaction's block", node.minedIn(tx), 0)
	check(t, node.SendTransaction(t.Context(), tx))
	want(t, "its block once it is sent again", node.minedIn(tx), 2)
}

func TestFeeSpikes(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	node := dial(t, n.Info().URLs.EVM)
	check(t, n.SpikeFees(800_000_000))
	want(t, "the base fee", node.head().BaseFee.Uint64(), 800_000_000)
	check(t, n.Mine(1))
	want(t, "the next base fee", node.head().BaseFee.Uint64(), 700_000_000)

	n.PriceOutNextTransaction()
	tx := node.emit(1)
	want(t, "the block of the transaction that was priced out", node.minedIn(tx), 0)
	check(t, n.Mine(10))
	want(t, "its block once the fee has fallen", node.minedIn(tx), 14)
}

func TestReorgs(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	node := dial(t, n.Info().URLs.EVM)
	check(t, n.Mine(2))
	tx, old := node.emit(1), node.head()

	check(t, n.Reorg(2))
	want(t, "the height", node.height(), 4)
	want(t, "the transaction's block", node.minedIn(tx), 2)
	want(t, "whether block 3 is the same", must(node.HeaderByNumber(t.Context(), old.Number)).Hash() == old.Hash(), false)

	check(t, n.ReorgAway(3))
	check(t, n.Mine(1))
	want(t, "the block of the transaction that was undone", node.minedIn(tx), 0)
	want(t, "the number of logs", len(must(node.FilterLogs(t.Context(), ethereum.FilterQuery{}))), 0)
	check(t, node.SendTransaction(t.Context(), tx))
	want(t, "its block once it is sent again", node.minedIn(tx), 7)
}

func TestLag(t *testing.T) {
	t.Parallel()
	n, ctx := start(t, nil), t.Context()
	replica, healthy := dial(t, n.Info().URLs.EVM), dial(t, n.Info().URLs.EVMBackup)
	owner := contracts.Named("owner").Address
	check(t, n.Mine(1))
	balance, nonce := must(healthy.BalanceAt(ctx, owner, nil)), must(healthy.NonceAt(ctx, owner, nil))
	check(t, n.Lag("evm", 1))
	tx := replica.emit(1)

	want(t, "the transaction's block", healthy.minedIn(tx), 2)
	want(t, "its block on the replica", replica.minedIn(tx), 0)
	want(t, "the replica's height", replica.height(), 1)
	want(t, "its head", replica.head().Number.Uint64(), 1)
	want(t, "the balance there", must(replica.BalanceAt(ctx, owner, nil)).String(), balance.String())
	want(t, "the pending nonce there", must(replica.PendingNonceAt(ctx, owner)), nonce)
	want(t, "its number of logs", len(must(replica.FilterLogs(ctx, ethereum.FilterQuery{ToBlock: common.Big2}))), 0)
	blockNumber := ethereum.CallMsg{Data: common.FromHex("435f5260205ff3")}
	want(t, "the block that a call sees", common.BytesToHash(must(replica.CallContract(ctx, blockNumber, nil))).Big().Uint64(), 1)
	_, err := replica.CallContractAtHash(ctx, blockNumber, healthy.head().Hash())
	wantAnswer(t, fmt.Sprint(err), "header not found")
	_, err = replica.HeaderByNumber(ctx, common.Big2)
	want(t, "the error for a new block", err, ethereum.NotFound)

	n.Heal()
	want(t, "the transaction's block once healed", replica.minedIn(tx), 2)
}

func TestProviderLimits(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	url := n.Info().URLs.EVM
	logs := func(blocks int) string {
		return post(t.Context(), url, rpcCall("eth_getLogs", fmt.Sprintf(`{"fromBlock":"0x0","toBlock":"%#x"}`, blocks-1)))
	}
	for provider, c := range map[string]struct {
		blocks  int
		refusal []string
	}{
		"base":            {2000, []string{"413", "-32614", "limited to a 2,000 range"}},
		"alchemy":         {10, []string{"400", "-32600", "up to a 10 block range"}},
		"quicknode-trial": {5, []string{"413", "-32614", "limited to a 5 range"}},
		"quicknode":       {10000, []string{"413", "-32614", "limited to a 10,000 range"}},
		"infura":          {10000, []string{"200", "-32602", "range 10001 exceeds limit of 10000"}},
		"coinbase":        {1000, []string{"200", "at most 1000 blocks"}},
	} {
		check(t, n.LimitLike("evm", provider))
		wantAnswer(t, logs(c.blocks+1), c.refusal...)
		if got := logs(c.blocks); strings.Contains(got, "limit") || strings.Contains(got, "up to") {
			t.Errorf("%s refused %d blocks: %s", provider, c.blocks, got)
		}
	}
	dial(t, url).emit(10_001)
	check(t, n.LimitLike("evm", "infura"))
	wantAnswer(t, logs(2), "-32005", "query returned more than 10000 results")
	wantFired(t, n, map[string]int{devnet.ProviderLimit: 7})
}

func TestLimitRate(t *testing.T) {
	t.Parallel()
	n := start(t, nil)
	ask := func(format string) string {
		return post(t.Context(), n.Info().URLs.EVM, fmt.Sprintf(format, rpcCall("eth_chainId", "")))
	}
	for style, refusal := range map[string][]string{
		"http":     {"429 {", "Too Many Requests"},
		"base":     {"429 {", "-32016", "over rate limit"},
		"base-200": {"200 {", "-32016", "over rate limit"},
		"alchemy":  {"429 {", "compute units per second"},
	} {
		check(t, n.LimitRate("evm", 0, style))
		wantAnswer(t, ask("%s"), refusal...)
	}
	check(t, n.LimitRate("evm", 1, "base"))
	wantAnswer(t, ask("%s"), "0x7a69")
	eventually(t, func() bool { return strings.HasPrefix(ask("[%s]"), "429 [{") })
}
