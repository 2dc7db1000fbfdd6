package azzle_test

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

func TestEachStepSurvivesACrashAndRepeatsForFree(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	poster, worker := p.poster, p.worker
	post := &azzle.PostParams{Key: "report", Amount: poster.worth("20"), Duration: day}
	poster.signs(1, func() {
		poster.crash(1, func(ctx context.Context) error { return errOf(poster.Post(ctx, post)) })
		p.id = must(poster.Post(p.ctx, post))(t)
		equal(t, "the repeated post", must(poster.Post(p.ctx, post))(t), p.id)
		post.Amount = poster.worth("21")
		fails(t, errOf(poster.Post(p.ctx, post)), pay.ErrOtherTerms)
	})
	deposit := poster.inUSDC("3")
	deposit.Key = "pocket money"
	for _, step := range []struct {
		by           *agent
		transactions int64
		do           func(context.Context) (*evm.Receipt, error)
	}{
		{poster, 2, func(ctx context.Context) (*evm.Receipt, error) { return poster.Deposit(ctx, deposit) }},
		{poster, 1, func(ctx context.Context) (*evm.Receipt, error) { return poster.PublishScope(ctx, p.id, "scope") }},
		{worker, 1, func(ctx context.Context) (*evm.Receipt, error) { return worker.Claim(ctx, p.id) }},
		{poster, 2, func(ctx context.Context) (*evm.Receipt, error) { return poster.Fund(ctx, p.id) }},
		{poster, 1, func(ctx context.Context) (*evm.Receipt, error) { return poster.Release(ctx, p.id, poster.worth("5")) }},
		{worker, 1, func(ctx context.Context) (*evm.Receipt, error) { return worker.MarkDelivered(ctx, p.id) }},
		{worker, 1, func(ctx context.Context) (*evm.Receipt, error) { return worker.OpenDispute(ctx, p.id, evidence) }},
		{poster, 1, func(ctx context.Context) (*evm.Receipt, error) { return poster.SubmitEvidence(ctx, p.id, evidence) }},
	} {
		step.by.signs(step.transactions, func() {
			step.by.crash(step.transactions, func(ctx context.Context) error { return errOf(step.do(ctx)) })
			first := must(step.do(p.ctx))(t)
			equal(t, "the repeated step's transaction", must(step.do(p.ctx))(t).Hash, first.Hash)
		})
	}
	rule(azzle.PosterWins, 0)(p)
	for _, a := range []*agent{poster, worker} {
		p.check(a.CloseOut(p.ctx, p.id))
		a.audit()
	}
}

func TestReleaseWaitsForTheOneInFlight(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	poster, id := p.poster, p.active(p.poster, p.worker, "20")
	poster.crash(1, func(ctx context.Context) error { return errOf(poster.Release(ctx, id, poster.worth("5"))) })
	p.ok(poster.Release(p.ctx, id, poster.worth("8")))
	same(t, "what is released", poster.task(id).Released, poster.worth("8"))

	var group errgroup.Group
	for dollars := 6; dollars <= 12; dollars++ {
		group.Go(func() error { return errOf(poster.Release(p.ctx, id, poster.worth(fmt.Sprint(dollars)))) })
	}
	p.check(group.Wait())
	same(t, "what is released", poster.task(id).Released, poster.worth("12"))
	fails(t, errOf(poster.Release(p.ctx, id, poster.worth("21"))), azzle.ErrInvalid, "the reward is 60000000 AZL")
}

func TestProcessesOnOneStoreReleaseNoMoreThanEitherAsked(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	poster, id := p.poster, p.active(p.poster, p.worker, "20")
	other := p.agent("poster", func(a *agent) { a.path = poster.path })
	// The other process pays after this one has sized its release.
	poster.onEstimate.Store(new(sync.OnceValue(func() error { return errOf(other.Release(p.ctx, id, poster.worth("5"))) })))
	p.ok(poster.Release(p.ctx, id, poster.worth("8")))
	same(t, "what is released", poster.task(id).Released, poster.worth("8"))

	var group errgroup.Group
	for dollars := 9; dollars <= 16; dollars++ {
		by := []*agent{poster, other}[dollars%2]
		group.Go(func() error { return errOf(by.Release(p.ctx, id, poster.worth(fmt.Sprint(dollars)))) })
	}
	p.check(group.Wait())
	same(t, "what is released", poster.task(id).Released, poster.worth("16"))

	// What was sized no longer fits in the escrow.
	poster.onEstimate.Store(new(sync.OnceValue(func() error { return errOf(other.Release(p.ctx, id, poster.worth("18"))) })))
	p.ok(poster.Release(p.ctx, id, poster.worth("19")))
	same(t, "what is released", poster.task(id).Released, poster.worth("19"))
}

func TestEvidenceCanGoBackToAnEarlierHash(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	p.id = p.active(p.poster, p.worker, "20")
	p.workerDisputes()
	first, second := common.HexToHash("0xa"), common.HexToHash("0xb")
	p.ok(p.worker.SubmitEvidence(p.ctx, p.id, first))
	p.worker.crash(1, func(ctx context.Context) error { return errOf(p.worker.SubmitEvidence(ctx, p.id, second)) })
	p.worker.signs(1, func() {
		for range 2 {
			p.ok(p.worker.SubmitEvidence(p.ctx, p.id, first))
		}
	})
	equal(t, "the worker's evidence", p.worker.task(p.id).Dispute.WorkerEvidence, first)
}

func TestFleetSendsNothingUnderALostLease(t *testing.T) {
	db := storetest.Server(t)
	w := newWorld(t, azzle.Micro)
	poster, worker := w.trader("poster", func(a *agent) { a.path, a.open = db.Source, store.OpenURL }), w.trader("worker")
	id := w.active(poster, worker, "20")
	w.ok(worker.MarkDelivered(w.ctx, id))
	w.ok(worker.OpenDispute(w.ctx, id, common.HexToHash("0xa")))
	poster.onEstimate.Store(new(func() error { db.ExpireLeases(); return nil }))
	poster.signs(0, func() {
		fails(t, errOf(poster.SubmitEvidence(w.ctx, id, common.HexToHash("0xb"))), store.ErrLeaseLost)
		fails(t, errOf(poster.Deposit(w.ctx, poster.inUSDC("1"))), store.ErrLeaseLost)
	})
}

func TestConcurrentFundingKeepsApprovalsExact(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	rewards := []string{"1", "2", "2", "3", "5"}
	var ids []azzle.TaskID
	for _, reward := range rewards {
		ids = append(ids, p.claimed(p.poster, p.worker, reward))
	}
	p.poster.signs(2*int64(len(ids)), func() {
		var group errgroup.Group
		for _, id := range append(ids, ids...) {
			group.Go(func() error { return errOf(p.poster.Fund(p.ctx, id)) })
		}
		p.check(group.Wait())
	})
	for _, id := range ids {
		p.ok(p.poster.Complete(p.ctx, id))
	}
	equal(t, "the allowance", p.poster.allowance(p.manifest.AZL, p.manifest.EscrowVault), "0")
	p.poster.audit()
}

func TestApprovalsLeftBehind(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	poster := p.poster
	approve := func(dollars string) {
		poster.call(p.manifest.AZL, bindings.NewERC20().PackApprove(p.manifest.EscrowVault, poster.worth(dollars).Units()))
	}
	fundSigns := func(signatures int64, id azzle.TaskID) {
		t.Helper()
		poster.signs(signatures, func() { p.ok(poster.Fund(p.ctx, id)) })
		equal(t, "the allowance", poster.allowance(p.manifest.AZL, p.manifest.EscrowVault), "0")
	}
	approve("20")
	fundSigns(1, p.claimed(poster, p.worker, "20"))
	approve("1000")
	fundSigns(2, p.claimed(poster, p.worker, "20"))

	// An approval in flight overwrites the exact one that the next funding finds, which then reverts once.
	small, large := p.claimed(poster, p.worker, "1"), p.claimed(poster, p.worker, "20")
	approve("20")
	poster.crash(1, func(ctx context.Context) error { return errOf(poster.Fund(ctx, small)) })
	fundSigns(3, large)
	fundSigns(2, small)
}

func TestAResumedPaymentWhoseAllowanceWasUsedUpIsApprovedAgain(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a := w.agent("poster")
	deposit := func(key string) func(context.Context) error {
		params := a.inUSDC("3")
		params.Key = key
		return func(ctx context.Context) error { return errOf(a.Deposit(ctx, params)) }
	}
	// Neither is mined before the crash, so both count on the first one's approval.
	a.crash(2, deposit("first"))
	a.crash(1, deposit("second"))
	a.signs(2, func() { w.check(deposit("second")(w.ctx)) })
	a.signs(0, func() { w.check(deposit("first")(w.ctx)) })
	equal(t, "the deposits counted", a.totals().Deposit.Total, usd("6"))
	a.audit()
}

func TestAResumedPaymentSurvivesACrashInItsSecondTry(t *testing.T) {
	for name, c := range map[string]struct{ signed, left int64 }{"at the approval": {1, 2}, "at the payment": {2, 0}} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, azzle.Micro)
			a := w.agent("poster")
			deposit := func(key string) func(context.Context) error {
				params := a.inUSDC("3")
				params.Key = key
				return func(ctx context.Context) error { return errOf(a.Deposit(ctx, params)) }
			}
			before := a.account().USDC
			a.crash(2, deposit("first"))
			a.crash(1, deposit("second"))
			a.crash(c.signed, deposit("second"))
			a.signs(c.left, func() {
				for _, key := range []string{"second", "first", "second"} {
					w.check(deposit(key)(w.ctx))
				}
			})
			w.check(a.Gate().Reconcile(w.ctx))
			same(t, "what left the wallet", before.Sub(a.account().USDC), a.USDC().MustParse("6"))
			equal(t, "the allowance", a.allowance(w.manifest.USDC, w.manifest.PaymentGateway), "0")
			equal(t, "the deposits counted", a.totals().Deposit.Total, usd("6"))
			a.audit()
		})
	}
}

func TestBudgetHeldForAnApprovalIsReleasedAfterACrash(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a := w.agent("poster")
	a.crash(1, func(ctx context.Context) error { return errOf(a.Deposit(ctx, a.inUSDC("10"))) })
	equal(t, "what is reserved", a.totals().Deposit.Reserved, usd("10"))
	for range 2 { // one sends it, and the next finds it mined
		w.check(a.Gate().Reconcile(w.ctx))
	}
	equal(t, "the deposits counted", a.totals().Deposit.Total, 0)
	a.audit()
}

func TestLostRaceForAClaim(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	rival, id := p.trader("worker2"), p.poster.post("20")
	p.worker.onSend.Store(new(func() error { return errOf(rival.Claim(p.ctx, id)) }))
	err := errOf(p.worker.Claim(p.ctx, id))
	fails(t, err, azzle.ErrWrongState, "azzle: claim v2:micro:1: the task is claimed, not posted")
	equal(t, "the state of the payment", pay.StateOf(err), pay.Unpaid)
	p.worker.audit()
}
