package azzle_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func TestTaskUnderWayOutlivesItsBudget(t *testing.T) {
	for name, stop := range map[string]func(*agent){
		"pause":       func(a *agent) { a.w.check(a.Gate().Pause(a.w.ctx, "holiday")) },
		"spent caps":  func(a *agent) { a.policy.Spend.Total, a.policy.Gas.Total = 1, ether.Units(common.Big1) },
		"approval":    func(a *agent) { a.policy.ApproveAbove = 1 },
		"other payee": func(a *agent) { a.policy.AllowPayees = []string{a.Address().Hex()} },
	} {
		t.Run(name, func(t *testing.T) {
			p := newWorld(t, azzle.Micro).parties()
			paid, disputed, open := p.claimed(p.poster, p.worker, "20"), p.claimed(p.poster, p.worker, "30"), p.poster.post("1")
			for _, a := range []*agent{p.poster, p.worker, p.verifier} {
				stop(a)
				a.restart()
			}
			p.poster.signs(0, func() {
				fails(t, errOf(p.poster.Post(p.ctx, &azzle.PostParams{Amount: p.poster.worth("1"), Duration: day})), pay.ErrRefused, "azzle: post")
			})
			p.worker.signs(0, func() { fails(t, errOf(p.worker.Claim(p.ctx, open)), pay.ErrRefused) })

			p.id = paid
			p.ok(p.poster.PublishScope(p.ctx, p.id, "anything"))
			p.fund()
			p.deliver()
			p.complete()
			p.id = disputed
			p.fund()
			p.workerDisputes()
			p.ok(p.poster.SubmitEvidence(p.ctx, p.id, evidence))
			rule(azzle.WorkerWins, 10000)(p)
			p.ok(p.poster.Cancel(p.ctx, open))
			for _, a := range []*agent{p.poster, p.worker} {
				p.check(a.Gate().Reconcile(p.ctx))
				a.audit()
			}
		})
	}
}

func TestBudgetMustCoverTheWorstCase(t *testing.T) {
	p := newWorld(t, azzle.Standard).parties()
	limit := func(a *agent, total money.USD) {
		a.policy.Spend.Total = total
		a.restart()
	}
	post := &azzle.PostParams{Amount: p.poster.worth("20"), Duration: day}
	limit(p.poster, usd("32.50")-1)
	p.poster.signs(0, func() { fails(t, errOf(p.poster.Post(p.ctx, post)), pay.ErrOverBudget, "$32.50") })
	limit(p.poster, usd("32.50"))
	p.id = must(p.poster.Post(p.ctx, post))(t)

	limit(p.worker, usd("12.50")-1)
	p.worker.signs(0, func() { fails(t, errOf(p.worker.Claim(p.ctx, p.id)), pay.ErrOverBudget, "$12.50") })
	limit(p.worker, usd("12.50"))
	p.claim()
}

func TestReservedGasCoversTheDearestEnding(t *testing.T) {
	p := newWorld(t, azzle.Standard).parties()
	p.id = p.claimed(p.poster, p.worker, "20")
	before := map[*agent]pay.Totals{p.poster: p.poster.totals(), p.worker: p.worker.totals()}
	p.ok(p.poster.PublishScope(p.ctx, p.id, strings.Repeat("x", azzle.MaxScopeBytes)))
	p.fund()
	p.deliver()
	p.workerDisputes()
	p.ok(p.poster.SubmitEvidence(p.ctx, p.id, evidence))
	p.pass(p.poster.task(p.id).Dispute.RulingDeadline)
	p.ok(p.poster.Timeout(p.ctx, p.id))
	for a, b := range before {
		if used := a.totals().Gas.Total.Sub(b.Gas.Total); used.Cmp(b.Gas.Reserved) > 0 {
			t.Errorf("used %s, and reserved only %s", used, b.Gas.Reserved)
		}
	}
}

func TestNoTokenApprovalForARefusedPayment(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a := w.agent("poster", func(a *agent) { a.policy.Deposit.Total = usd("10") })
	a.signs(0, func() {
		fails(t, errOf(a.Deposit(w.ctx, a.inUSDC("10.01"))), pay.ErrOverBudget)
		fails(t, errOf(a.Bond(w.ctx, &azzle.AmountParams{Amount: a.worth("11")})), pay.ErrOverBudget)
	})
	a.signs(2, func() { w.ok(a.Deposit(w.ctx, a.inUSDC("10"))) })
	equal(t, "the deposits counted", a.totals().Deposit.Total, usd("10"))
	a.audit()
}

func TestOwnerApprovesADepositOnce(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a := w.agent("poster", func(a *agent) { a.policy.ApproveAbove = usd("1") })
	a.signs(0, func() {
		request, ok := errors.AsType[*pay.ApprovalError](errOf(a.Ready(w.ctx, nil)))
		if !ok {
			t.Fatal("the owner was not asked")
		}
		w.check(a.Gate().Approve(w.ctx, request.Approval.ID))
	})
	a.signs(2, func() { must(a.Ready(w.ctx, nil))(t) })
	a.audit()
}

func TestInvalidOracle(t *testing.T) {
	p := newWorld(t, azzle.Standard).parties()
	p.id = p.poster.post("20")
	p.setOracleValid(false)
	p.claim()
	equal(t, "the fee at the task's recorded price", p.worker.totals().Spend.Total, usd("6.25"))
	p.poster.signs(0, func() {
		for _, err := range []error{
			errOf(p.poster.Fund(p.ctx, p.id)),
			errOf(p.poster.Post(p.ctx, &azzle.PostParams{Amount: p.poster.worth("1"), Duration: day})),
			errOf(p.poster.Deposit(p.ctx, p.poster.inUSDC("1"))),
			errOf(p.poster.Ready(p.ctx, nil)),
			errOf(p.poster.Quote(p.ctx)),
			errOf(p.poster.AZLFor(p.ctx, money.Dollar)),
		} {
			fails(t, err, azzle.ErrOracleInvalid, "try again later")
		}
	})
	p.setOracleValid(true)
	p.fund()
}
