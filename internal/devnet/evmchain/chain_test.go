package evmchain_test

import (
	"errors"
	"maps"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/consensus/beacon"
	"github.com/ethereum/go-ethereum/consensus/ethash"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/rawdb"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"
	"go.uber.org/goleak"

	"github.com/souk/souk/internal/devnet/evmchain"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m,
		// go-ethereum starts these workers once per process.
		goleak.IgnoreTopFunction("github.com/ethereum/go-ethereum/core.(*txSenderCacher).cache"),
		// Its table of peers ends by itself, a second after it is closed.
		goleak.IgnoreTopFunction("github.com/syndtr/goleveldb/leveldb.(*DB).mpoolDrain"))
}

var (
	key, _ = crypto.ToECDSA(crypto.Keccak256([]byte("evmchain test")))
	sender = crypto.PubkeyToAddress(key.PublicKey)

	clock    = common.HexToAddress("0xc10c") // logs once and returns block.timestamp
	reverter = common.HexToAddress("0xdead") // reverts with block.timestamp
	chatter  = common.HexToAddress("0xc4a7") // logs 12,000 times
	counter  = common.HexToAddress("0xc047") // adds one to a slot
	relay    = common.HexToAddress("0x4e1a") // calls counter, and fails with it
	witness  = common.HexToAddress("0x5ee5") // returns the block's number and base fee, the caller and the gas left
	greedy   = common.HexToAddress("0x64ee") // fails with less than a million gas left, and uses none of it
)

// future is far enough ahead of the wall clock that block times depend on the block count alone.
var future = time.Unix(4_000_000_000, 0)

type testChain struct {
	*evmchain.Chain
	t   testing.TB
	eth *ethclient.Client
}

func accounts() types.GenesisAlloc {
	return types.GenesisAlloc{
		sender:   {Balance: big.NewInt(params.Ether)},
		clock:    {Code: common.FromHex("5f5fa0425f5260205ff3")},
		reverter: {Code: common.FromHex("425f5260205ffd")},
		counter:  {Code: common.FromHex("5f546001015f5500")},
		relay:    {Code: common.FromHex("5f5f5f5f5f61c0475af1600e57fe5b00")},
		witness:  {Code: common.FromHex("435f5248602052336040525a60605260805ff3")},
		greedy:   {Code: common.FromHex("620f42405a11600a57fe5b00")},
		chatter:  {Code: common.FromHex("612ee05b5f5fa0600190038060035700")},
	}
}

func start(t testing.TB, opts evmchain.Options) *testChain {
	t.Helper()
	opts.Alloc = accounts()
	chain, err := evmchain.Start(&opts)
	if err != nil {
		t.Fatal(err)
	}
	client, err := ethclient.Dial(chain.URL())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		client.Close()
		if err := chain.Close(); err != nil {
			t.Error(err)
		}
	})
	return &testChain{chain, t, client}
}

func sign(nonce uint64, to common.Address, edits ...func(*types.DynamicFeeTx)) *types.Transaction {
	tx := &types.DynamicFeeTx{
		ChainID: big.NewInt(evmchain.ChainID), Nonce: nonce, To: &to, Gas: 10_000_000,
		GasTipCap: big.NewInt(params.GWei), GasFeeCap: big.NewInt(2 * params.GWei),
	}
	for _, edit := range edits {
		edit(tx)
	}
	return types.MustSignNewTx(key, types.LatestSignerForChainID(tx.ChainID), tx)
}

func (c *testChain) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *testChain) send(tx *types.Transaction) *types.Transaction {
	c.t.Helper()
	c.must(c.eth.SendTransaction(c.t.Context(), tx))
	return tx
}

func (c *testChain) call(result any, method string, params ...any) {
	c.t.Helper()
	c.must(c.eth.Client().CallContext(c.t.Context(), result, method, params...))
}

// receipt returns nil for a transaction that is not mined.
func (c *testChain) receipt(tx *types.Transaction) *types.Receipt {
	c.t.Helper()
	receipt, err := c.eth.TransactionReceipt(c.t.Context(), tx.Hash())
	if !errors.Is(err, ethereum.NotFound) {
		c.must(err)
	}
	return receipt
}

func TestTransactionsAreMinedAtOnce(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{})
	if c.receipt(sign(0, clock)) != nil {
		t.Fatal("a transaction that was never sent has a receipt")
	}
	for nonce := range uint64(20) {
		receipt := c.receipt(c.send(sign(nonce, clock)))
		if receipt == nil || receipt.Status != types.ReceiptStatusSuccessful || receipt.BlockNumber.Uint64() != nonce+1 {
			t.Fatalf("receipt %d = %+v", nonce, receipt)
		}
		logs, err := c.eth.FilterLogs(t.Context(), ethereum.FilterQuery{FromBlock: common.Big0, Addresses: []common.Address{clock}})
		if err != nil || uint64(len(logs)) != nonce+1 {
			t.Fatalf("after transaction %d: %d logs, %v", nonce, len(logs), err)
		}
	}
	if receipt := c.receipt(c.send(sign(20, reverter))); receipt == nil || receipt.Status != types.ReceiptStatusFailed {
		t.Errorf("receipt of a reverting transaction = %+v", receipt)
	}
}

func TestTransact(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{})
	if err := c.Transact(key, reverter, nil, nil); err == nil {
		t.Error("a revert was reported as success")
	}
	c.must(c.Transact(key, clock, common.Big3, nil))
	if balance, err := c.eth.BalanceAt(t.Context(), clock, nil); err != nil || balance.Int64() != 3 {
		t.Errorf("balance = %v, %v", balance, err)
	}
}

func TestFutureNonceWaitsForTheGap(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{})
	second := c.send(sign(1, clock))
	if _, pending, err := c.eth.TransactionByHash(t.Context(), second.Hash()); err != nil || !pending || c.Height() != 0 {
		t.Fatalf("pending = %v, %v at height %d", pending, err, c.Height())
	}
	c.send(sign(0, clock))
	if receipt := c.receipt(second); receipt == nil || receipt.BlockNumber.Uint64() != 2 {
		t.Errorf("receipt once the gap is filled = %+v", receipt)
	}
}

func TestRefusedTransactions(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{})
	mined, waiting := c.send(sign(0, clock)), c.send(sign(5, clock))
	for want, tx := range map[string]*types.Transaction{
		"nonce too low":                       mined,
		"already known":                       waiting,
		"replacement transaction underpriced": sign(5, reverter, func(tx *types.DynamicFeeTx) { tx.GasFeeCap = big.NewInt(9 * params.GWei) }),
		"insufficient funds":                  sign(1, clock, func(tx *types.DynamicFeeTx) { tx.Value = big.NewInt(params.Ether) }),
		"intrinsic gas too low":               sign(1, clock, func(tx *types.DynamicFeeTx) { tx.Gas = 1 }),
		"gas limit too high":                  sign(1, clock, func(tx *types.DynamicFeeTx) { tx.Gas = params.MaxTxGas + 1 }),
		"invalid sender":                      sign(1, clock, func(tx *types.DynamicFeeTx) { tx.ChainID = big.NewInt(8453) }),
	} {
		if err := c.eth.SendTransaction(t.Context(), tx); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBlockTime(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{BlockTime: time.Hour})
	spendMost := func(tx *types.DynamicFeeTx) { tx.Value = big.NewInt(params.Ether * 0.6) }
	replaced := c.send(sign(0, reverter))
	first := c.send(sign(0, clock, func(tx *types.DynamicFeeTx) { tx.GasTipCap, tx.GasFeeCap = big.NewInt(1.1e9), big.NewInt(2.2e9) }))
	second, unaffordable := c.send(sign(1, clock, spendMost)), c.send(sign(2, clock, spendMost))
	if nonce, err := c.eth.PendingNonceAt(t.Context(), sender); err != nil || nonce != 3 || c.Height() != 0 {
		t.Fatalf("pending nonce = %d, %v at height %d", nonce, err, c.Height())
	}
	c.must(c.Mine())
	if c.Height() != 1 || c.receipt(first) == nil || c.receipt(second) == nil {
		t.Error("the waiting transactions are not in one block")
	}
	if c.receipt(replaced) != nil || c.receipt(unaffordable) != nil {
		t.Error("a replaced or unaffordable transaction was mined")
	}
}

func TestLowFeeCapWaitsForTheBaseFee(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{})
	tx := c.send(sign(0, clock, func(tx *types.DynamicFeeTx) { tx.GasTipCap, tx.GasFeeCap = common.Big1, big.NewInt(2_500_000) }))
	if c.receipt(tx) != nil {
		t.Fatal("mined below the base fee")
	}
	c.call(nil, "anvil_mine", "0xa")
	if c.receipt(tx) == nil {
		t.Error("not mined after the base fee fell")
	}
}

func TestEmptyBlocks(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{EmptyBlocks: time.Millisecond})
	for c.Height() < 3 {
		time.Sleep(time.Millisecond)
	}
	if c.receipt(c.send(sign(0, clock))) == nil {
		t.Error("a transaction waited for the next empty block")
	}
}

func TestCallsSeeTheRightBlockTime(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{GenesisTime: future})
	next := future.Unix() + 500
	c.call(nil, "evm_setNextBlockTimestamp", next)

	latest, err := c.eth.CallContract(t.Context(), ethereum.CallMsg{To: &clock}, nil)
	if got := new(big.Int).SetBytes(latest).Int64(); err != nil || got != future.Unix() {
		t.Errorf("eth_call on latest saw %d, %v", got, err)
	}
	pending, err := c.eth.PendingCallContract(t.Context(), ethereum.CallMsg{To: &clock})
	if got := new(big.Int).SetBytes(pending).Int64(); err != nil || got != next {
		t.Errorf("eth_call on pending saw %d, %v", got, err)
	}
	_, err = c.eth.EstimateGas(t.Context(), ethereum.CallMsg{To: &reverter})
	data, reverted := ethclient.RevertErrorData(err)
	if got := new(big.Int).SetBytes(data).Int64(); !reverted || got != next {
		t.Errorf("eth_estimateGas saw %d, %v", got, err)
	}
	c.send(sign(0, clock))
	if got := c.Now().Unix(); got != next {
		t.Errorf("mined at %d, want %d", got, next)
	}
}

func TestMovingTime(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{GenesisTime: future})
	for _, step := range []struct {
		method string
		params []any
		mine   bool
		want   int64 // seconds after genesis
	}{
		{"evm_mine", nil, false, 1},
		{"evm_mine", []any{4_000_000_010}, false, 10},
		{"evm_mine", []any{map[string]any{"timestamp": 4_000_000_020, "blocks": 3}}, false, 22},
		{"evm_setNextBlockTimestamp", []any{"0xee6b2820"}, true, 32},
		{"evm_setNextBlockTimestamp", []any{"4000000040"}, true, 40},
		{"evm_increaseTime", []any{59}, true, 100},
		{"hardhat_mine", []any{"0x3", "0xa"}, false, 121},
	} {
		c.call(nil, step.method, step.params...)
		if step.mine {
			c.must(c.Mine())
		}
		if got := c.Now().Unix() - future.Unix(); got != step.want {
			t.Fatalf("%s%v: at second %d, want %d", step.method, step.params, got, step.want)
		}
	}
	for _, bad := range []time.Time{c.Now(), {}, time.Unix(future.UnixMilli(), 0)} {
		if err := c.MineAt(bad); err == nil {
			t.Errorf("mined at %v", bad)
		}
	}
	height := c.Height()
	c.must(c.Reach(c.Now()))
	c.must(c.Reach(c.Now().Add(time.Millisecond)))
	if c.Height() != height+1 {
		t.Errorf("Reach mined %d blocks, want 1", c.Height()-height)
	}
}

func TestSnapshots(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{GenesisTime: future})
	var id string
	var reverted bool
	for range 3 { // the second round mines the very blocks that the first one left behind
		c.call(&id, "evm_snapshot")
		tx := c.send(sign(0, clock))
		if receipt := c.receipt(tx); receipt == nil || len(receipt.Logs) != 1 {
			t.Fatalf("receipt = %+v", receipt)
		}
		c.call(nil, "anvil_mine", 150)
		c.call(&reverted, "evm_revert", id)
		nonce, err := c.eth.PendingNonceAt(t.Context(), sender)
		if !reverted || err != nil || nonce != 0 || c.Height() != 0 || !c.Now().Equal(future) || c.receipt(tx) != nil {
			t.Fatalf("reverted = %v: nonce %d (%v), height %d, time %v", reverted, nonce, err, c.Height(), c.Now())
		}
	}
	if c.call(&reverted, "evm_revert", id); reverted {
		t.Error("a snapshot was used twice")
	}
}

func TestFinalizedIsLatest(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{})
	c.must(c.Mine())
	header, err := c.eth.HeaderByNumber(t.Context(), big.NewInt(rpc.FinalizedBlockNumber.Int64()))
	if err != nil || header.Number.Uint64() != 1 {
		t.Errorf("finalized = %v, %v", header, err)
	}
}

func TestClosedChainRefusesToMine(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{})
	c.must(c.Close())
	if err := c.Mine(); err == nil {
		t.Error("mined after Close")
	}
}

func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		chain, err := evmchain.Start(nil)
		if err != nil {
			b.Fatal(err)
		}
		if err := chain.Close(); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkMine(b *testing.B) {
	c := start(b, evmchain.Options{})
	for b.Loop() {
		c.must(c.Mine())
	}
}

func TestGoEthereumImportsTheBlocks(t *testing.T) {
	c := start(t, evmchain.Options{Plain: true, GenesisTime: future, BlockTime: time.Hour})
	c.send(sign(0, clock))
	c.send(sign(1, reverter))
	c.must(c.Mine())
	// Each of these is affordable alone, so the block has to leave out the second.
	most := func(tx *types.DynamicFeeTx) { tx.Value = big.NewInt(params.Ether / 2) }
	c.send(sign(2, clock, most))
	dropped := c.send(sign(3, clock, most))
	c.must(c.Mine())
	c.must(c.Reorg(2, true))
	if c.receipt(dropped) != nil || c.receipt(sign(2, clock, most)) == nil {
		t.Error("the chain should have the first payment and not the second")
	}

	forks := *params.AllDevChainProtocolChanges
	forks.ChainID, forks.BogotaTime = big.NewInt(evmchain.ChainID), nil
	alloc := core.SystemContractAllocs()
	maps.Copy(alloc, accounts())
	genesis := &core.Genesis{Config: &forks, Alloc: alloc, Timestamp: uint64(future.Unix()), GasLimit: 150_000_000, BaseFee: big.NewInt(5_000_000)}
	validator, err := core.NewBlockChain(rawdb.NewMemoryDatabase(), genesis, beacon.New(ethash.NewFaker()), &core.BlockChainConfig{StateScheme: rawdb.HashScheme, TxLookupLimit: -1})
	c.must(err)
	defer validator.Stop()
	for number := range c.Height() + 1 {
		block, err := c.eth.BlockByNumber(t.Context(), new(big.Int).SetUint64(number))
		c.must(err)
		if number > 0 {
			_, err = validator.InsertChain(types.Blocks{block})
		}
		if err != nil || validator.CurrentBlock().Hash() != block.Hash() {
			t.Fatalf("block %d: %v", number, err)
		}
	}
}
