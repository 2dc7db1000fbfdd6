package evm_test

import (
	"context"
	"errors"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

var (
	erc20 = bindings.NewERC20()
	payer = contracts.Named("poster").Address
	payee = common.HexToAddress("0xbeef")
)

// pay sends dollars to the payee.
func (a *anvil) pay(ctx context.Context, s *evm.Sender, key string, dollars money.USD) (*evm.Receipt, error) {
	usdc, value := money.Asset{Network: money.Devnet, Address: a.USDC.Hex(), Symbol: "USDC", Decimals: 6}, dollars*money.Dollar
	return s.Send(ctx, key, value.String(), func(context.Context) (*evm.Call, error) {
		return &evm.Call{To: a.USDC, Data: erc20.PackTransfer(payee, value.Units()), Intent: pay.Intent{
			Payee: payee.Hex(), Charges: []pay.Charge{{Class: pay.Spend, Amount: usdc.Units(value.Units()), Value: value}},
		}}, nil
	})
}

// abandon stops waiting for a payment once anvil has it, as a killed process would.
func (a *anvil) abandon(s *evm.Sender, key string, dollars money.USD) {
	a.Helper()
	ctx, kill := context.WithCancel(a.Context())
	defer kill()
	before, ended := a.pendingNonce(), make(chan error, 1)
	go func() {
		_, err := a.pay(ctx, s, key, dollars)
		ended <- err
	}()
	for a.pendingNonce() == before && len(ended) == 0 {
		time.Sleep(5 * time.Millisecond)
	}
	kill()
	equal(a, "the outcome", pay.StateOf(<-ended), pay.Unknown)
}

func (a *anvil) pendingNonce() hexutil.Uint64 {
	return ask[hexutil.Uint64](a, "eth_getTransactionCount", payer, "pending")
}

func (a *anvil) stateAfterALook(s *evm.Sender, key string) pay.State {
	a.Helper()
	a.ok(s.Gate().Reconcile(a.Context()))
	return must(s.Gate().Operation(a.Context(), key)).State
}

// wantBooks checks that the payee got this much, and that the journal equals anvil to the wei.
func (a *anvil) wantBooks(s *evm.Sender, dollars money.USD) {
	a.Helper()
	balance := ask[common.Hash](a, "eth_call", map[string]any{"to": a.USDC, "data": hexutil.Bytes(erc20.PackBalanceOf(payee))}, "latest")
	totals, want := must(s.Gate().Totals(a.Context())), dollars*money.Dollar
	equal(a, "the payee's balance", money.USDFromUnits(balance.Big()), want)
	equal(a, "spending", totals.Spend, pay.Usage[money.USD]{InWindow: want, Total: want})
	equal(a, "reserved gas", totals.Gas.Reserved.Sign(), 0)
	// The journal also counts the L1 fee where a receipt has one. Anvil's have none.
	equal(a, "gas", totals.Gas.Total.String(), ether.MustParse("10000").Sub(a.etherOf(s.Address())).String())
}

func TestConfirmationsAndRestart(t *testing.T) {
	a, opts := startAnvil(t), evm.SenderOptions{Confirmations: 3}
	a.abandon(a.sender("poster", a.url, opts), "a", 1)
	s := a.sender("poster", a.url, opts)
	for ask[hexutil.Uint64](a, "eth_blockNumber") == 0 { // anvil mines in the background
		time.Sleep(5 * time.Millisecond)
	}
	for range 2 {
		equal(t, "the state", a.stateAfterALook(s, "a"), pay.Unknown)
		a.do("evm_mine")
	}
	equal(t, "the block", must(a.pay(t.Context(), s, "a", 1)).BlockNumber, 1)
	a.wantBooks(s, 1)
}

func TestDroppedTransactionIsSentAgain(t *testing.T) {
	a := startAnvil(t, "--no-mining")
	a.abandon(a.sender("poster", a.url, evm.SenderOptions{}), "a", 1)
	a.do("anvil_dropAllTransactions")
	a.do("evm_setAutomine", true)
	s := a.sender("poster", a.url, evm.SenderOptions{})
	must(a.pay(t.Context(), s, "b", 2))
	equal(t, "the state", a.stateAfterALook(s, "a"), pay.Paid)
	a.wantBooks(s, 3)
}

// The rival is in the newest block, so the sender must find it in that block's body.
func TestReplacedInTheNewestBlock(t *testing.T) {
	a := startAnvil(t, "--no-mining")
	s := a.sender("poster", a.url, evm.SenderOptions{})
	a.abandon(s, "a", 1)
	a.do("anvil_dropAllTransactions")
	a.do("anvil_impersonateAccount", s.Address())
	a.do("eth_sendTransaction", map[string]common.Address{"from": s.Address(), "to": payee})
	a.do("evm_mine")
	equal(t, "the state", a.stateAfterALook(s, "a"), pay.Unpaid)
}

func TestBump(t *testing.T) {
	a := startAnvil(t, "--no-mining")
	s := a.sender("poster", a.url, evm.SenderOptions{})
	a.abandon(s, "a", 1)
	a.do("anvil_setNextBlockBaseFeePerGas", hexutil.Uint64(2e10))
	a.do("evm_mine")
	equal(t, "the state", a.stateAfterALook(s, "a"), pay.Unknown)
	a.do("evm_mine")
	receipt := must(a.pay(t.Context(), s, "a", 1))
	tx := ask[struct{ Nonce, MaxFeePerGas hexutil.Uint64 }](a, "eth_getTransactionByHash", receipt.Hash)
	equal(t, "the nonce", tx.Nonce, 0)
	equal(t, "the bid is past the spike", tx.MaxFeePerGas > 2e10, true)
	a.wantBooks(s, 1)
}

func TestRevert(t *testing.T) {
	a := startAnvil(t, "--no-mining")
	s := a.sender("poster", a.url, evm.SenderOptions{})
	_, err := a.pay(t.Context(), s, "too much", 6000)
	simulated, found := errors.AsType[*evm.RevertError](err)
	if !found || simulated.Hash != (common.Hash{}) || len(simulated.Data) < 4 {
		t.Fatalf("got %v, want a revert with data and no transaction", err)
	}

	// Each passes its simulation, but the wallet covers only one.
	a.abandon(s, "a", 3000)
	a.abandon(s, "b", 3000)
	a.do("evm_mine")
	_, err = a.pay(t.Context(), s, "b", 3000)
	mined, found := errors.AsType[*evm.RevertError](err)
	if !found || mined.Hash == (common.Hash{}) || len(mined.Data) < 4 || [4]byte(mined.Data) != [4]byte(simulated.Data) {
		t.Fatalf("got %v, want a mined revert like %v", err, simulated)
	}
	equal(t, "the state", a.stateAfterALook(s, "a"), pay.Paid)
	a.wantBooks(s, 3000)
}

func TestReorg(t *testing.T) {
	for name, confirmations := range map[string]uint64{"within the confirmations": 4, "beyond them": 1} {
		t.Run(name, func(t *testing.T) {
			a := startAnvil(t, "--no-mining")
			s := a.sender("poster", a.url, evm.SenderOptions{Confirmations: confirmations})
			a.do("evm_mine")
			a.abandon(s, "a", 1)
			a.do("anvil_mine", 2)
			equal(t, "paid at first", a.stateAfterALook(s, "a") == pay.Paid, confirmations == 1)

			a.do("anvil_reorg", 2, []any{})
			equal(t, "the state", a.stateAfterALook(s, "a"), pay.Unknown)
			a.do("anvil_mine", 4)
			equal(t, "the block", must(a.pay(t.Context(), s, "a", 1)).BlockNumber, 4)
			a.wantBooks(s, 1)
		})
	}
}

func TestFollowThroughAReorg(t *testing.T) {
	for _, scheme := range []string{"http", "ws"} {
		t.Run(scheme, func(t *testing.T) {
			a := startAnvil(t)
			s := a.sender("poster", map[string]string{"http": a.url, "ws": a.socketURL()}[scheme], evm.SenderOptions{})
			old := must(a.pay(t.Context(), s, "a", 1))
			a.do("anvil_mine", 50)
			recent := must(a.pay(t.Context(), s, "b", 2))

			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()
			var seen []uint64
			filter := ethereum.FilterQuery{Addresses: []common.Address{a.USDC}, ToBlock: big.NewInt(53)}
			for u, err := range s.Client().Follow(ctx, s.Gate().Store(), "usdc", filter, &evm.FollowOptions{PollInterval: 50 * time.Millisecond}) {
				a.ok(err)
				switch {
				case u.Rewound:
					equal(t, "the rewind", u.From, recent.BlockNumber)
					seen = seen[:1]
					a.ok(s.Gate().Reconcile(ctx))
				case len(u.Logs) > 0:
					if seen = append(seen, u.Logs[0].BlockNumber); u.To.Hash == recent.BlockHash {
						a.do("anvil_reorg", 1, []any{})
					}
				}
			}
			equal(t, "the transfers' blocks", [2]uint64(seen), [2]uint64{old.BlockNumber, 53})
			equal(t, "the transfers", len(seen), 2)
			equal(t, "the state", a.stateAfterALook(s, "b"), pay.Paid)
			a.wantBooks(s, 3)
		})
	}
}
