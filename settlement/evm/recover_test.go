package evm_test

import (
	"context"
	"fmt"
	"math/big"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func TestStopAtEachRoundTrip(t *testing.T) {
	w := newWorld(t, 0)
	var paid money.USD
	for stopAt := 1; stopAt <= 3; stopAt++ {
		for _, reachesNode := range []bool{false, true} {
			for _, gateLooksFirst := range []bool{false, true} {
				key, doomed := fmt.Sprint(stopAt, reachesNode, gateLooksFirst), w.process(nil)
				ctx, kill := context.WithCancel(t.Context())
				trip := 0
				w.intercept(func(w http.ResponseWriter, _ []byte, serve func(http.ResponseWriter)) {
					if trip++; trip < stopAt {
						serve(w)
						return
					}
					if trip == stopAt && reachesNode {
						serve(httptest.NewRecorder())
					}
					kill()
				})
				_, err := send(ctx, doomed, key, transfer(1))
				kill()
				w.intercept(nil)
				wantIs(t, err, context.Canceled)
				equal(t, key+": the outcome is unknown", pay.StateOf(err) == pay.Unknown, stopAt > 1)

				s := w.process(nil)
				if gateLooksFirst && stopAt > 1 {
					ok(t, s.Gate().Reconcile(t.Context())) // sends it, if need be
					ok(t, s.Gate().Reconcile(t.Context()))
					w.wantState(s, key, pay.Paid)
				}
				w.mustSend(s, key, transfer(1))
				paid++
				w.wantBooks(s, paid)
			}
		}
	}
}

func TestKilledBetweenReservingAndRecording(t *testing.T) {
	w := newWorld(t, 0)
	intent := transfer(1).Intent
	intent.Rail, intent.Network = "any", money.Devnet
	ok(t, must(w.gate().Begin(t.Context(), "a", "terms")).Reserve(t.Context(), &intent))
	s := w.process(nil)
	w.mustSend(s, "a", transfer(1))
	w.wantBooks(s, 1)
}

func TestLostBroadcastsRepeatTheSameBytes(t *testing.T) {
	w := newWorld(t, 0)
	s, sent := w.process(nil), map[common.Hash]int{}
	w.on("eth_sendRawTransaction", func(c rpcCall) rpcReply {
		if sent[c.tx().Hash()]++; sent[c.tx().Hash()] == 3 {
			w.forward(c)
		}
		panic(http.ErrAbortHandler)
	})
	receipt := w.mustSend(s, "a", transfer(1))
	w.on("eth_sendRawTransaction", nil)
	equal(t, "transactions", len(sent), 1)
	equal(t, "broadcasts", sent[receipt.Hash], 3)
	w.wantBooks(s, 1)
}

func TestWaitEnds(t *testing.T) {
	w := newWorld(t, manual)
	s := w.process(&evm.SenderOptions{MaxWait: time.Millisecond})
	_, err := send(t.Context(), s, "a", transfer(1))
	wantUnknown(t, err)
	w.mine()
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantBooks(s, 1)
}

func TestConfirmationsOutlastAReorg(t *testing.T) {
	w := newWorld(t, 0)
	s, before := w.process(&evm.SenderOptions{Confirmations: 3}), w.ask("evm_snapshot")
	w.afterEachLook(func(look int) {
		if look == 2 { // two blocks deep
			w.ask("evm_revert", before)
		}
		w.mine()
	})
	receipt := w.mustSend(s, "a", transfer(1))
	mined := decode[struct{ BlockHash common.Hash }](w.ask("eth_getTransactionReceipt", receipt.Hash))
	equal(t, "block", receipt.BlockHash, mined.BlockHash)
	equal(t, "broadcasts", w.count("eth_sendRawTransaction"), 2)
	equal(t, "deep enough", w.chain.Height() >= receipt.BlockNumber+2, true)
	w.wantBooks(s, 1)
}

func TestOnlyASealedReceiptCounts(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.abandon(s, "a", transfer(1))
	for _, hash := range []any{nil, common.Hash{}, common.Hash{1}} {
		w.on("eth_getTransactionReceipt", func(c rpcCall) rpcReply { return w.forward(c).with("blockHash", hash) })
		ok(t, s.Gate().Reconcile(t.Context()))
		w.wantState(s, "a", pay.Unknown)
	}
	w.on("eth_getTransactionReceipt", nil)
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantBooks(s, 1)
}

func TestMissingReceiptProvesNothing(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.abandon(s, "a", transfer(1))
	w.on("eth_getTransactionReceipt", func(rpcCall) rpcReply { return answer(nil) })
	for range 10 {
		ok(t, s.Gate().Reconcile(t.Context()))
		w.mine()
	}
	w.lagAt(0)
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantState(s, "a", pay.Unknown)
	w.wantPaused(s, false)
}

func TestReplacedByAnotherProgram(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(&evm.SenderOptions{Confirmations: 9})
	w.abandonUnsent(s, "a", transfer(1))
	w.mine()
	w.sendBehindTheGate(&types.DynamicFeeTx{})
	for range 8 {
		ok(t, s.Gate().Reconcile(t.Context()))
		w.wantState(s, "a", pay.Unknown)
		w.mine()
	}

	s = w.process(nil)
	_, err := send(t.Context(), s, "a", nil)
	wantIs(t, err, evm.ErrReplaced)
	equal(t, "state", pay.StateOf(err), pay.Unpaid)
	w.wantPaused(s, true)
	ok(t, s.Gate().Unpause(t.Context()))
	w.mustSend(s, "a", transfer(1))
	equal(t, "received", w.received(), money.Dollar)
}

// anvil does this while it mines, and a node that preconfirms might.
func TestAHeadThatShowsTheNextBlocksNonceProvesNothing(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.abandonUnsent(s, "a", transfer(1))
	ok(t, w.chain.Transact(contracts.Named("worker").Key, payee, common.Big1, nil))
	w.on("eth_getTransactionCount", func(c rpcCall) rpcReply {
		if block := string(c.Params[1]); block == `"0x0"` || strings.Contains(block, w.chain.Head().ParentHash.Hex()) {
			return w.forward(c)
		}
		return answer("0x1")
	})
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantState(s, "a", pay.Unknown)
	w.wantPaused(s, false)
	w.on("eth_getTransactionCount", nil)
	w.mustSend(s, "a", transfer(1))
	w.wantBooks(s, 1)
}

func TestAReplicaThatIsStillMiningProvesNothing(t *testing.T) {
	for _, confirmations := range []uint64{1, 2} {
		t.Run(fmt.Sprint(confirmations), func(t *testing.T) {
			w := newWorld(t, 0)
			s := w.process(&evm.SenderOptions{Confirmations: confirmations})
			ok(t, w.chain.Transact(contracts.Named("worker").Key, payee, common.Big1, nil))
			w.abandon(s, "a", transfer(1))
			finish := w.stillMining()
			w.on("eth_getBlockByNumber", nil) // another replica, which has finished, gives the head
			ok(t, s.Gate().Reconcile(t.Context()))
			w.wantState(s, "a", pay.Unknown)
			w.wantPaused(s, false)
			finish()
			w.mine()
			ok(t, s.Gate().Reconcile(t.Context()))
			w.wantBooks(s, 1)
		})
	}
}

func TestReplacedInTheNewestBlock(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.abandonUnsent(s, "a", transfer(1))
	w.sendBehindTheGate(&types.DynamicFeeTx{})
	_, err := send(t.Context(), s, "a", nil)
	wantIs(t, err, evm.ErrReplaced)
	ok(t, s.Gate().Unpause(t.Context()))
	w.mustSend(s, "a", transfer(1))
}

// An EIP-7702 authorization uses a nonce in someone else's transaction.
func TestReplacedByAnAuthorization(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.abandonUnsent(s, "a", transfer(1))
	signed := types.MustSignNewTx(contracts.Named("worker").Key, types.LatestSignerForChainID(big.NewInt(evmchain.ChainID)), &types.SetCodeTx{
		Gas: 100_000, GasFeeCap: uint256.NewInt(1e9),
		AuthList: []types.SetCodeAuthorization{must(types.SignSetCode(payer.Key, types.SetCodeAuthorization{Address: payee}))},
	})
	w.ask("eth_sendRawTransaction", hexutil.Bytes(must(signed.MarshalBinary())))
	w.mine()
	_, err := send(t.Context(), s, "a", nil)
	wantIs(t, err, evm.ErrReplaced)
}

func TestUnexplainedNoncePausesOnce(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.sendBehindTheGate(&types.DynamicFeeTx{Nonce: 0})
	w.mustSend(s, "history is no surprise", transfer(1))

	w.sendBehindTheGate(&types.DynamicFeeTx{Nonce: 2})
	_, err := send(t.Context(), s, "b", transfer(1))
	wantIs(t, err, pay.ErrPaused)
	wantText(t, err, "nonce 2")
	ok(t, s.Gate().Unpause(t.Context()))
	w.mustSend(w.process(nil), "b", transfer(1))

	w.sendBehindTheGate(&types.DynamicFeeTx{Nonce: 4})
	w.mustSend(s, "c", essential())
	w.wantPaused(s, true)
}

func TestFeesAreBumpedWhenTheBaseFeeRises(t *testing.T) {
	w := newWorld(t, 0)
	s, stop := w.process(nil), w.underbid()
	w.abandon(s, "a", transfer(1))
	stop()
	w.mustSend(s, "a", nil)
	equal(t, "nonce", w.nonce(), 1)
	w.wantBooks(s, 1)
}

func TestBumpsStopAtTheCeilingAndEveryHashIsWatched(t *testing.T) {
	w := newWorld(t, 0)
	ceiling := big.NewInt(1e9)
	s := w.process(&evm.SenderOptions{MaxFeePerGas: ceiling, BumpAfter: 2})
	var sent []rpcCall
	w.on("eth_sendRawTransaction", func(c rpcCall) rpcReply {
		if len(sent) == 0 || sent[len(sent)-1].tx().Hash() != c.tx().Hash() {
			sent = append(sent, c)
		}
		return swallow(c)
	})
	w.intercept(func(rw http.ResponseWriter, body []byte, serve func(http.ResponseWriter)) {
		if body[0] == '[' && len(decode[[]rpcCall](body)) > 10 {
			t.Error("a batch is past Base's limit")
		}
		serve(rw)
	})
	w.abandon(s, "a", transfer(1))
	var err error
	for err == nil && w.chain.Height() < 100 {
		w.mine()
		err = s.Gate().Reconcile(t.Context())
	}
	wantIs(t, err, evm.ErrFeeTooHigh)
	w.on("eth_sendRawTransaction", nil)

	equal(t, "transactions", uint64(len(sent)), w.chain.Height()/2)
	last := sent[len(sent)-1].tx()
	equal(t, "nonce", last.Nonce(), 0)
	equal(t, "within the ceiling", last.GasFeeCapIntCmp(ceiling) <= 0, true)
	equal(t, "all reserved", must(s.Gate().Totals(t.Context())).Gas.Reserved.Units().Cmp(last.Cost()) > 0, true)

	w.forward(sent[1])
	equal(t, "hash", w.mustSend(s, "a", nil).Hash, sent[1].tx().Hash())
	w.wantBooks(s, 1)
}

func TestAnotherProcessBumpsWhileOneWaits(t *testing.T) {
	w := newWorld(t, 0)
	s, stop := w.process(nil), w.underbid()
	w.abandon(s, "a", transfer(1))
	stop()
	rescuer := *w
	rescuer.url = w.chain.URL()
	gate, rescued := rescuer.process(nil).Gate(), false
	w.intercept(func(rw http.ResponseWriter, _ []byte, serve func(http.ResponseWriter)) {
		if !rescued { // the waiter has read the journal by now
			rescued = gate.Reconcile(t.Context()) == nil
		}
		serve(rw)
	})
	w.mustSend(s, "a", nil)
	w.wantPaused(s, false)
	w.wantBooks(s, 1)
}
