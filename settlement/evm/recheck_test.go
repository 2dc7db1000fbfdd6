package evm_test

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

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
