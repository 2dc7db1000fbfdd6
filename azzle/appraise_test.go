package azzle_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
)

func TestAppraise(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	poster, worker := w.trader("poster"), w.trader("worker")
	w.ok(poster.Complete(w.ctx, w.active(poster, worker, "1")))
	id := poster.post("20")
	w.ok(poster.PublishScope(w.ctx, id, "count the stars"))
	w.setAZLPerDollar(6_000_000)

	for _, client := range []*azzle.Client{worker.Client, must(azzle.New(worker.sender.Client(), w.manifest, nil))(t)} {
		a := must(client.Appraise(w.ctx, id))(t)
		w.check(a.Unfundable)
		equal(t, "the appraisal", fmt.Sprintln(a.Scope, a.Reward.Value, a.Fees.Access.Value, a.PosterReputation), "count the stars $10.00 $0.3125 {1 0 0}\n")
		equal(t, "the margin", a.Margin(), usd("9.6875")-a.Gas.Value)
		equal(t, "the gas at $3,000", a.Gas.Value.Units().Int64(), (a.Gas.Amount.Units().Int64()*3+1e9-1)/1e9)
	}
	fails(t, errOf(worker.Appraise(w.ctx, worker.TaskID(9))), azzle.ErrNoTask)

	a, before := must(worker.Appraise(w.ctx, id))(t), worker.account().ETH
	w.ok(a.Claim(w.ctx))
	w.ok(poster.Fund(w.ctx, id))
	w.ok(worker.MarkDelivered(w.ctx, id))
	if paid := before.Sub(worker.account().ETH); paid.Cmp(a.Gas.Amount) > 0 {
		t.Errorf("gas cost %s, and was appraised at %s", paid, a.Gas.Amount)
	}
}

func TestAnAppraisalSpeedsOnlyAPromptClaim(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	poster, worker := w.trader("poster"), w.trader("worker")
	simulations := 0
	worker.onEstimate.Store(new(func() error { simulations++; return nil }))

	id := poster.post("1")
	must(worker.Changed(w.ctx, 0, w.chain.Height()))(t)
	began := time.Now()
	var a *azzle.Appraisal
	equal(t, "the requests, side by side", worker.requests(func() { a = must(worker.Appraise(w.ctx, id))(t) }), 2)
	w.ok(a.Claim(w.ctx))
	if time.Since(began) < time.Second { // else the machine was too slow to tell
		equal(t, "the simulations", simulations, 1)
	}

	// A transaction of the wallet's own makes it stale.
	a = must(worker.Appraise(w.ctx, poster.post("1")))(t)
	w.ok(worker.Withdraw(w.ctx, &azzle.AmountParams{Amount: worker.account().Withdrawable}))
	worker.signs(0, func() { fails(t, errOf(a.Claim(w.ctx)), azzle.ErrDepositTooLow) })
}

func TestFundabilityAgreesWithTheContract(t *testing.T) {
	w := newWorld(t, azzle.Standard)
	poster, poor, worker := w.trader("poster"), w.trader("poster2"), w.trader("worker")
	agree := func(payer *agent, id azzle.TaskID, want error, text string) {
		t.Helper()
		equal(t, "being listed", w.list(worker.OpenTasks(w.ctx, nil)) != "", !errors.Is(want, azzle.ErrOverCap) && !errors.Is(want, azzle.ErrInsufficientFunds))
		w.ok(worker.Claim(w.ctx, id))
		for _, err := range []error{must(worker.Appraise(w.ctx, id))(t).Unfundable, errOf(payer.Fund(w.ctx, id))} {
			if want == nil {
				w.check(err)
			} else {
				fails(t, err, want, text)
			}
		}
	}
	agree(poster, poster.post("1500"), nil, "")
	agree(poster, poster.post("500.000001"), azzle.ErrOverCap, "this poster")
	agree(poor, poor.post("1"), azzle.ErrInsufficientFunds, "3000000 AZL")

	id := poster.post("400")
	w.setAZLPerDollar(2_000_000)
	agree(poster, id, azzle.ErrOverCap, "adds $600.00")
	w.setAZLPerDollar(3_000_000)

	id = poster.post("1")
	w.setOracleValid(false)
	agree(poster, id, azzle.ErrOracleInvalid, "")
	w.setOracleValid(true)
	agree(poster, poster.post("500"), nil, "")
}

func TestPosterRecord(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	p.ok(p.poster.Complete(p.ctx, p.active(p.poster, p.worker, "1")))
	p.ok(p.poster.Cancel(p.ctx, p.poster.post("1")))
	p.ok(p.poster.Cancel(p.ctx, p.claimed(p.poster, p.worker, "1")))
	undelivered, unpaid := p.active(p.poster, p.worker, "1"), p.active(p.poster, p.worker, "1")
	p.ok(p.worker.MarkDelivered(p.ctx, unpaid))
	p.id = p.active(p.poster, p.worker, "1")
	p.workerDisputes()
	rule(azzle.WorkerWins, 10000)(p)
	p.ok(p.worker.Expire(p.ctx, undelivered))
	p.ok(p.worker.Expire(p.ctx, unpaid))
	p.poster.post("1")
	p.worker.post("1")
	equal(t, "the record", *must(p.stranger.PosterRecord(p.ctx, p.poster.Address()))(t),
		azzle.PosterRecord{Paid: 1, Unfunded: 1, Unpaid: 1, Disputes: 1, LostDisputes: 1, Open: 1})
}
