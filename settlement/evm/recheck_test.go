package evm_test

import (
	"fmt"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func TestDeepReorgIsMendedWithoutAnotherSend(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.mustSend(s, "a", transfer(1))
	before := w.ask("evm_snapshot")
	w.mustSend(s, "b", transfer(2))
	w.mustSend(s, "c", transfer(4))
	ok(t, s.Gate().Reconcile(t.Context()))
	w.ask("evm_revert", before)
	w.ask("anvil_mine", 2)

	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantState(s, "a", pay.Paid)
	w.wantState(s, "b", pay.Unknown)
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantBooks(s, 7)
	receipt := w.mustSend(s, "c", nil)
	equal(t, "block", receipt.BlockHash, decode[struct{ BlockHash common.Hash }](w.ask("eth_getTransactionReceipt", receipt.Hash)).BlockHash)
}

func TestNextSendMendsADeepReorg(t *testing.T) {
	w := newWorld(t, 0)
	s, before := w.process(nil), w.ask("evm_snapshot")
	w.mustSend(s, "a", transfer(1))
	w.ask("evm_revert", before)
	w.mine()
	w.mustSend(s, "b", transfer(2))
	w.wantState(s, "a", pay.Unknown)
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantBooks(s, 3)
}

func TestPaymentLostToADeepReorgBecomesUnpaid(t *testing.T) {
	w := newWorld(t, 0)
	before := w.ask("evm_snapshot")
	w.mustSend(w.process(nil), "a", transfer(1))
	w.ask("evm_revert", before)
	w.sendBehindTheGate(&types.DynamicFeeTx{Value: big.NewInt(1)})

	s := w.process(nil)
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantState(s, "a", pay.Unpaid)
	totals := must(s.Gate().Totals(t.Context()))
	equal(t, "spending", totals.Spend, pay.Usage[money.USD]{})
	equal(t, "gas", totals.Gas.Total.Sign(), 0)
}

func TestRecheckIgnoresLagAndEndsOnceAllIsFinal(t *testing.T) {
	w := newWorld(t, 0)
	w.mustSend(w.process(nil), "a", transfer(1))
	s, catchUp := w.process(&evm.SenderOptions{}), w.lagAt(0)
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantState(s, "a", pay.Paid)
	catchUp()

	ok(t, s.Gate().Reconcile(t.Context()))
	w.on("eth_getBlockByNumber", func(c rpcCall) rpcReply {
		if string(c.Params[0]) == `"latest"` {
			return w.forward(c).with("number", "0x385")
		}
		return w.forward(c)
	})
	ok(t, s.Gate().Reconcile(t.Context()))
	w.roundTrips()
	ok(t, s.Gate().Reconcile(t.Context()))
	equal(t, "round trips", w.roundTrips(), 0)
}

func TestRecheckReadsEachBlockOnceAndInBatches(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	for i := range 18 {
		w.mustSend(s, fmt.Sprint(i), transfer(1))
	}
	for _, most := range []int{3, 1} {
		w.roundTrips()
		ok(t, s.Gate().Reconcile(t.Context()))
		if n := w.roundTrips(); n > most {
			t.Fatalf("%d round trips, want at most %d", n, most)
		}
	}
}

// revertUntilAReorg makes the transfer under key "b" revert, since a spender takes the tokens
// first and then gives them back. After the reorg it never did, and each try is mined again.
func (w *world) revertUntilAReorg(s *evm.Sender) (reorg func()) {
	spender, usdc, taken := contracts.Named("stranger"), genesis().USDC, big.NewInt(90_000_000)
	w.mustSend(s, "a", &evm.Call{To: usdc, Data: erc20.PackApprove(spender.Address, taken)})
	before := w.ask("evm_snapshot")
	var tries []*types.Transaction
	w.on("eth_sendRawTransaction", func(c rpcCall) rpcReply {
		if tries = append(tries, c.tx()); len(tries) == 1 {
			must(0, w.chain.Transact(spender.Key, usdc, nil, erc20.PackTransferFrom(payer.Address, spender.Address, taken)))
		}
		return w.forward(c)
	})
	_, err := send(w.t.Context(), s, "b", transfer(30))
	_ = wantRevert(w.t, err)
	ok(w.t, w.chain.Transact(spender.Key, usdc, nil, erc20.PackTransfer(payer.Address, taken)))
	return func() {
		ok(w.t, s.Gate().Reconcile(w.t.Context()))
		w.ask("evm_revert", before)
		w.ask("anvil_mine", 5)
		for _, tx := range tries {
			w.ask("eth_sendRawTransaction", hexutil.Bytes(must(tx.MarshalBinary())))
		}
	}
}

func (w *world) wantSpent(s *evm.Sender, dollars money.USD) {
	w.t.Helper()
	dollars *= money.Dollar
	equal(w.t, "the payee's balance", w.received(), dollars)
	equal(w.t, "spending", must(s.Gate().Totals(w.t.Context())).Spend, pay.Usage[money.USD]{InWindow: dollars, Total: dollars})
}

func TestRevertThatAReorgTurnsIntoAPaymentIsCounted(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.revertUntilAReorg(s)()
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantState(s, "b", pay.Paid)
	w.wantSpent(s, 30)
	w.wantPaused(s, false)
}

func TestRevertThatAReorgTurnsIntoAPaymentIsNotTriedAgain(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.revertUntilAReorg(s)()

	_, err := send(t.Context(), w.process(&evm.SenderOptions{Confirmations: 2, MaxWait: 1}), "b", transfer(30))
	wantUnknown(t, err)
	w.mustSend(s, "b", transfer(30))
	w.wantSpent(s, 30)
}

// wantPaidOnce repeats a key whose try has succeeded, before and after the node shows that.
func (w *world) wantPaidOnce(s *evm.Sender, key string, dollars money.USD, catchUp func()) {
	w.t.Helper()
	_, err := send(w.t.Context(), s, key, transfer(int64(dollars)))
	wantUnknown(w.t, err)
	equal(w.t, "the payee's balance", w.received(), dollars*money.Dollar)
	catchUp()
	w.mustSend(s, key, transfer(int64(dollars)))
	w.wantSpent(s, dollars)
}

func TestRevertThatIsBeingMinedAgainIsNotTriedAgain(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(&evm.SenderOptions{MaxWait: 5 * time.Second})
	w.revertUntilAReorg(s)()
	w.wantPaidOnce(s, "b", 30, w.stillMining())
}

func TestGivenUpTransactionWhoseReceiptLagsIsNotTriedAgain(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(&evm.SenderOptions{MaxWait: 5 * time.Second})
	w.abandon(s, "a", transfer(1))
	ok(t, s.Gate().Resolve(t.Context(), "a", pay.Unpaid, "looks stuck"))
	for range 10 {
		w.mine()
	}
	w.on("eth_getTransactionReceipt", func(rpcCall) rpcReply { return answer(nil) })
	w.wantPaidOnce(s, "a", 1, func() { w.on("eth_getTransactionReceipt", nil) })
}

func TestGivenUpTransactionThatIsMinedInTheFirstBlockIsNotTriedAgain(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(&evm.SenderOptions{MaxWait: 5 * time.Second})
	w.abandon(s, "a", transfer(1))
	ok(t, s.Gate().Resolve(t.Context(), "a", pay.Unpaid, "looks stuck"))
	w.wantPaidOnce(s, "a", 1, w.stillMining())
}

func TestReceiptOfAnUndoneRevertProvesNothing(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(&evm.SenderOptions{MaxWait: 5 * time.Second})
	reorg := w.revertUntilAReorg(s)
	stale := w.ask("eth_getTransactionReceipt", must(s.Gate().Operation(t.Context(), "b")).Reference)
	reorg()
	w.on("eth_getTransactionReceipt", func(rpcCall) rpcReply { return answer(stale) })
	for _, s := range []*evm.Sender{s, w.process(&evm.SenderOptions{MaxWait: 5 * time.Second})} {
		_, err := send(t.Context(), s, "b", transfer(30))
		wantUnknown(t, err)
		equal(t, "the payee's balance", w.received(), 30*money.Dollar)
	}
	w.on("eth_getTransactionReceipt", nil)
	w.mustSend(s, "b", transfer(30))
	w.wantSpent(s, 30)
}

func TestBumpedRevertIsTriedAgainAtOnceOnAPruningNode(t *testing.T) {
	for _, age := range []int{0, 1, 31, 32, 130} {
		t.Run(fmt.Sprint(age), func(t *testing.T) {
			w := newWorld(t, 0)
			s, spender, taken := w.process(nil), contracts.Named("stranger"), big.NewInt(90_000_000)
			w.mustSend(s, "a", &evm.Call{To: genesis().USDC, Data: erc20.PackApprove(spender.Address, taken)})
			stop := w.underbid()
			w.abandonUnsent(s, "b", transfer(30))
			stop()
			ok(t, w.chain.Transact(spender.Key, genesis().USDC, nil, erc20.PackTransferFrom(payer.Address, spender.Address, taken)))
			_, err := send(t.Context(), s, "b", nil)
			_ = wantRevert(t, err)
			for range age {
				w.mine()
			}
			w.on("eth_getTransactionCount", func(c rpcCall) rpcReply {
				var block hexutil.Uint64
				if block.UnmarshalJSON(c.Params[1]) == nil && uint64(block)+128 <= w.chain.Height() {
					return refuse(-32000, "missing trie node")
				}
				return w.forward(c)
			})
			w.mustSend(s, "b", transfer(1))
			w.wantSpent(s, 1)
		})
	}
}

func TestTransactionGivenUpWhileItIsMinedIsCounted(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.mine()
	w.abandon(s, "a", transfer(1))
	ok(t, s.Gate().Resolve(t.Context(), "a", pay.Unpaid, "looks stuck"))
	finish := w.stillMining()
	ok(t, s.Gate().Reconcile(t.Context()))
	w.on("eth_getBlockByNumber", nil) // the block is there before its receipts
	ok(t, s.Gate().Reconcile(t.Context()))
	finish()
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantSpent(s, 1)
}

func TestBothTriesLandingAfterAReorgAreCountedAndPauseTheGate(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	reorg := w.revertUntilAReorg(s)
	w.mustSend(s, "b", transfer(30))
	reorg()
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantSpent(s, 60)
	w.wantPaused(s, true)

	ok(t, s.Gate().Unpause(t.Context()))
	ok(t, w.process(nil).Gate().Reconcile(t.Context()))
	w.wantSpent(s, 60)
	w.wantPaused(s, false)
}
