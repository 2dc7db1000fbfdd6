package evm_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
)

func TestSendPaysOnce(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(&evm.SenderOptions{PollInterval: manual}) // a single sleep would outlast the test
	w.roundTrips()
	receipt := w.mustSend(s, "a", transfer(2))
	equal(t, "round trips", w.roundTrips(), 3)
	equal(t, "logs", len(receipt.Logs), 1)
	equal(t, "the log's amount", new(big.Int).SetBytes(receipt.Logs[0].Data).Int64(), 2_000_000)

	restarted := w.process(nil)
	w.roundTrips()
	again, err := restarted.Send(t.Context(), "a", "terms", func(context.Context) (*evm.Call, error) {
		return nil, errors.New("prepared again")
	})
	ok(t, err)
	equal(t, "difference", cmp.Diff(receipt, again), "")
	equal(t, "round trips for a paid key", w.roundTrips(), 0)

	_, err = s.Send(t.Context(), "a", "other terms", nil)
	wantIs(t, err, pay.ErrOtherTerms)
	w.wantBooks(s, 2)
}

// signerFunc signs transactions its own way.
type signerFunc struct {
	wallet.EVMSigner
	sign func(context.Context, *types.Transaction, *big.Int) (*types.Transaction, error)
}

func (s signerFunc) SignTx(ctx context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error) {
	return s.sign(ctx, tx, chainID)
}

func TestRefusalsComeBeforeSigning(t *testing.T) {
	w := newWorld(t, 0)
	w.policy.Spend.PerPayment = 5 * money.Dollar
	signer := signerFunc{must(wallet.NewEVMKey(payer.Key)), func(context.Context, *types.Transaction, *big.Int) (*types.Transaction, error) {
		return nil, errors.New("asked to sign")
	}}
	s := w.processWith(signer, nil)
	sendEther := func(text string) *evm.Call {
		amount := ether.MustParse(text)
		return &evm.Call{To: payee, Value: amount.Units(), Intent: pay.Intent{Charges: []pay.Charge{{Class: pay.Spend, Amount: amount, Value: 1}}}}
	}
	for want, call := range map[string]*evm.Call{
		"over budget":                    transfer(6),
		"reverted with data 0xe450d38c":  transfer(101),
		`reverted: "division or modulo`:  {To: panicky},
		"Multicall3: call failed":        {To: genesis().Multicall3, Data: aggregateOf(panicky)},
		"has 10000 ETH and needs 10000.": sendEther("10000"),
		"not enough ether for the call":  sendEther("10001"),
		"add that to Intent.Charges":     {To: payee, Value: common.Big1},
		"Call.Value must be":             {To: payee, Value: big.NewInt(-1)},
		"Call.Data has":                  {To: payee, Data: make([]byte, 1<<20)},
		"set Call.To":                    nil,
		"call Sender.Register":           {To: payee, Intent: pay.Intent{Rail: "unheard of"}},
		"but the sender is on":           {To: payee, Intent: pay.Intent{Network: money.Base}},
	} {
		_, err := send(t.Context(), s, "", call)
		wantText(t, err, want)
		equal(t, want, pay.StateOf(err), pay.Unpaid)
	}

	_, err := send(t.Context(), w.processWith(signer, &evm.SenderOptions{MaxFeePerGas: common.Big1}), "", transfer(1))
	wantIs(t, err, evm.ErrFeeTooHigh)
	w.policy = pay.Policy{}
	_, err = send(t.Context(), w.processWith(signer, nil), "", essential())
	wantIs(t, err, pay.ErrOverBudget)
	w.wantBooks(s, 0)
}

// aggregateOf encodes Multicall3.aggregate for one call with no data.
func aggregateOf(target common.Address) []byte {
	data := common.FromHex("252dba42")
	for _, word := range []*big.Int{big.NewInt(32), common.Big1, big.NewInt(32), target.Big(), big.NewInt(64), common.Big0} {
		data = append(data, common.BigToHash(word).Bytes()...)
	}
	return data
}

func TestBadSignerLeavesNoGap(t *testing.T) {
	w := newWorld(t, 0)
	key := must(wallet.NewEVMKey(payer.Key))
	for want, sign := range map[string]func(context.Context, *types.Transaction, *big.Int) (*types.Transaction, error){
		"locked": func(context.Context, *types.Transaction, *big.Int) (*types.Transaction, error) {
			return nil, errors.New("locked")
		},
		"another transaction": func(ctx context.Context, tx *types.Transaction, id *big.Int) (*types.Transaction, error) {
			return key.SignTx(ctx, types.NewTx(&types.DynamicFeeTx{
				ChainID: id, To: tx.To(), Data: transfer(50).Data, Gas: tx.Gas(), GasFeeCap: tx.GasFeeCap(), GasTipCap: tx.GasTipCap(),
			}), id)
		},
		"is not that of": must(wallet.NewEVMKey(contracts.Named("stranger").Key)).SignTx,
	} {
		_, err := send(t.Context(), w.processWith(signerFunc{key, sign}, nil), "a", transfer(1))
		wantText(t, err, want)
	}
	equal(t, "broadcasts", w.count("eth_sendRawTransaction"), 0)
	s := w.process(nil)
	w.mustSend(s, "a", transfer(1))
	equal(t, "nonce", w.nonce(), 1)
	w.wantBooks(s, 1)
}

func TestGasIsQuotedReservedAndCounted(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	gas := must(s.Client().Simulate(t.Context(), payer.Address, transfer(1)))
	// The base fee is 5,000,000 wei, the tip 1,000,000, and the oracle asks 10,000,000 for each of 726 bytes.
	equal(t, "quote", must(s.Client().GasCost(t.Context(), 1000)).Units().Int64(), 1000*11_000_000+726*10_000_000)

	w.abandonUnsent(s, "a", transfer(1))
	equal(t, "reserved", must(s.Gate().Totals(t.Context())).Gas.Reserved.Units().Uint64(), gas*11_000_000+281*10_000_000)

	w.on("eth_getTransactionReceipt", func(c rpcCall) rpcReply { return w.forward(c).with("l1Fee", "0x7") })
	receipt := w.mustSend(s, "a", nil)
	want := ether.MustParse("10000").Sub(w.etherOf(payer.Address)).Add(ether.Units(big.NewInt(7))).String()
	equal(t, "the receipt's cost", receipt.GasCost.String(), want)
	equal(t, "the journal's cost", must(s.Gate().Totals(t.Context())).Gas.Total.String(), want)
}

func TestGasLimitSurvivesAChangeOfState(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.mustSend(s, "", essential())
	// Estimated while the allowance is set, and mined once it is zero and dearer to set.
	w.abandonUnsent(s, "clear", &evm.Call{To: genesis().USDC, Data: erc20.PackApprove(payee, common.Big0)})
	w.mustSend(s, "", essential())
}

func TestMinedRevertCostsGasAndMayBeTriedAgain(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.abandonUnsent(s, "first", transfer(60))
	_, err := send(t.Context(), s, "second", transfer(60))
	revert := wantRevert(t, err)
	equal(t, "error", hexutil.Encode(revert.Data[:4]), "0xe450d38c") // ERC20InsufficientBalance
	equal(t, "status", decode[struct{ Status string }](w.ask("eth_getTransactionReceipt", revert.Hash)).Status, "0x0")
	w.wantState(s, "second", pay.Unpaid)

	w.mustSend(s, "second", transfer(40))
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantBooks(s, 100)
}

func TestHandlerReadsTheReceipt(t *testing.T) {
	w := newWorld(t, 0)
	call := transfer(2)
	call.Intent.Rail, call.Intent.Charges, call.Intent.Later = "shop", transfer(9).Intent.Charges, transfer(5).Intent.Charges
	first := w.process(nil)
	first.Register("shop", evm.Handler{})
	w.abandon(first, "a", call)

	s, over := w.process(nil), false
	s.Register("shop", evm.Handler{
		Outcome: func(_ pay.Operation, r *evm.Receipt) ([]pay.Charge, string, error) {
			return []pay.Charge{{Class: pay.Spend, Amount: usdc.Units(new(big.Int).SetBytes(r.Logs[0].Data))}}, "order 1", nil
		},
		CheckCommitments: func(ctx context.Context, open []pay.Commitment) error {
			if !over {
				return nil
			}
			return s.Gate().EndCommitment(ctx, open[0].Name, nil, "")
		},
	})
	ok(t, s.Gate().Reconcile(t.Context()))
	equal(t, "held for later", must(s.Gate().Totals(t.Context())).Spend.Reserved, 5*money.Dollar)
	over = true
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantBooks(s, 2)
}

func TestUnreadableReceiptIsStillPaid(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	s.Register("shop", evm.Handler{Outcome: func(pay.Operation, *evm.Receipt) ([]pay.Charge, string, error) {
		return nil, "", errors.New("no order in the logs")
	}})
	call := transfer(2)
	call.Intent.Rail = "shop"
	for range 2 {
		_, err := send(t.Context(), s, "a", call)
		wantText(t, err, "no order in the logs")
		equal(t, "state", pay.StateOf(err), pay.Paid)
	}
	w.wantBooks(s, 2)
}

func TestConcurrentSenders(t *testing.T) {
	for name, blockTime := range map[string]time.Duration{"instant": 0, "block time": 20 * time.Millisecond} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, blockTime)
			w.url = w.chain.URL()
			opts := &evm.SenderOptions{PollInterval: 50 * time.Millisecond}
			senders := []*evm.Sender{w.process(opts), w.process(opts)}
			var group errgroup.Group
			for i := range 32 {
				group.Go(func() error {
					// Each key is sent twice in its process.
					_, err := send(t.Context(), senders[i%2], fmt.Sprint(i%16), transfer(1))
					return err
				})
			}
			ok(t, group.Wait())
			equal(t, "nonce", w.nonce(), 16)
			w.wantPaused(senders[0], false)
			w.wantBooks(senders[0], 16)
		})
	}
}

func TestTwoProcessesWithOneKey(t *testing.T) {
	w := newWorld(t, 0)
	senders := []*evm.Sender{w.process(nil), w.process(nil)}
	for key := range 8 {
		var group errgroup.Group
		for _, s := range senders {
			group.Go(func() error {
				for {
					if _, err := send(t.Context(), s, fmt.Sprint(key), transfer(1)); !errors.Is(err, pay.ErrConflict) {
						return err
					}
				}
			})
		}
		ok(t, group.Wait())
	}
	w.wantBooks(senders[0], 8)
}

func TestNewSenderRefusesBadOptions(t *testing.T) {
	client, key := script(nil).dial(t, *hasty), must(wallet.NewEVMKey(payer.Key))
	_, err := evm.NewSender(client, key, nil, nil)
	wantText(t, err, "needs a client, a signer and a gate")
	_, err = evm.NewSender(client, key, new(pay.Gate), &evm.SenderOptions{MaxEssentialFeePerGas: common.Big1})
	wantText(t, err, "MaxEssentialFeePerGas")
	_, err = evm.NewSender(client, key, new(pay.Gate), &evm.SenderOptions{MaxWait: -1})
	wantText(t, err, "MaxWait")
}
