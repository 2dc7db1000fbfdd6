package evm_test

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

func TestCrashedNoncesAreSentByTheNextCaller(t *testing.T) {
	w := newWorld(t, 0)
	w.abandonUnsent(w.process(nil), "a", transfer(1))
	w.abandonUnsent(w.process(nil), "b", transfer(2))
	s := w.process(nil)
	w.mustSend(s, "c", transfer(4))
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantBooks(s, 7)
}

func TestEssentialStepLiftsAStuckOnePastPauseAndCeiling(t *testing.T) {
	w := newWorld(t, 0)
	s, stop := w.process(&evm.SenderOptions{MaxFeePerGas: big.NewInt(1e6)}), w.underbid()
	w.abandon(s, "a", transfer(1))
	stop()
	ok(t, s.Gate().Pause(t.Context(), "holiday"))
	wantIs(t, s.Gate().Reconcile(t.Context()), evm.ErrFeeTooHigh)
	wantText(t, w.process(nil).Gate().Reconcile(t.Context()), "holiday")
	equal(t, "nonce", w.nonce(), 0)

	w.mustSend(s, "b", essential())
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantBooks(s, 1)
}

func TestNonceGivenUpByTheOwnerIsFilled(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.abandonUnsent(s, "a", transfer(1))
	ok(t, s.Gate().Resolve(t.Context(), "a", pay.Unpaid, "never sent"))
	w.mustSend(s, "a", transfer(2))
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantPaused(s, false)
	w.wantBooks(s, 2)
}

func TestUnsendableTransactionIsCancelled(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	w.on("eth_sendRawTransaction", func(c rpcCall) rpcReply {
		if c.tx().Nonce() == 0 && len(c.tx().Data()) > 0 {
			return refuse(-32000, "insufficient funds for gas * price + value")
		}
		return w.forward(c)
	})
	_, err := send(t.Context(), s, "a", transfer(1))
	wantUnknown(t, err)
	wantIs(t, err, evm.ErrInsufficientFunds)

	w.mustSend(s, "b", essential())
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantState(s, "a", pay.Unpaid)
	w.wantPaused(s, false)
	w.wantBooks(s, 0)
}

func TestEssentialStepOutbidsAStrangersStuckTransaction(t *testing.T) {
	w := newWorld(t, 0)
	w.sendBehindTheGate(&types.DynamicFeeTx{GasFeeCap: big.NewInt(1_500_000), Value: big.NewInt(1)})
	s := w.process(&evm.SenderOptions{BumpAfter: 1})
	w.afterEachLook(func(int) { w.mine() })
	w.mustSend(s, "a", essential())
	w.on("eth_getTransactionReceipt", nil)
	ok(t, s.Gate().Reconcile(t.Context()))
	equal(t, "the stranger's transfer", w.etherOf(payee).Sign(), 0)
	w.wantBooks(s, 0)
}

func TestStepUnderACommitmentLiftsAStuckOneToo(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(&evm.SenderOptions{MaxFeePerGas: big.NewInt(1e7), MaxEssentialFeePerGas: big.NewInt(1e9)})
	s.Register("tasks", evm.Handler{Outcome: func(pay.Operation, *evm.Receipt) ([]pay.Charge, string, error) { return nil, "task", nil }})
	post := transfer(1)
	post.Intent.Rail, post.Intent.Later = "tasks", transfer(4).Intent.Charges
	w.mustSend(s, "post", post)

	stop := w.underbid()
	w.abandon(s, "stuck", transfer(2))
	stop()
	ok(t, s.Gate().Pause(t.Context(), "holiday"))
	fund := transfer(4)
	fund.Intent.Under = "task"
	w.mustSend(s, "fund", fund)
	ok(t, s.Gate().Reconcile(t.Context()))
	w.wantBooks(s, 7)
}
