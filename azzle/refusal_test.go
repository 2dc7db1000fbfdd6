package azzle_test

import (
	"errors"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// refuses requires a refusal for which nothing was signed.
func (p *parties) refuses(kind error, text string) func(*evm.Receipt, error) {
	signed := func() int64 {
		return p.poster.signed.Load() + p.worker.signed.Load() + p.verifier.signed.Load() + p.stranger.signed.Load()
	}
	before := signed()
	return func(_ *evm.Receipt, err error) {
		p.Helper()
		fails(p, err, kind, p.id.String()+": ", text)
		equal(p, "the number of signatures", signed(), before)
	}
}

func TestEachRefusalSaysWhy(t *testing.T) {
	inBothMarkets(t, func(w *world) {
		p := w.parties()
		ctx, poster, worker, verifier, stranger := w.ctx, p.poster, p.worker, p.verifier, p.stranger
		p.id = poster.TaskID(1)
		p.refuses(azzle.ErrNoTask, "no such task")(worker.Claim(ctx, p.id))
		p.refuses(azzle.ErrNoTask, "no such task")(poster.Fund(ctx, p.id))
		p.refuses(azzle.ErrNoTask, "no such task")(stranger.Expire(ctx, p.id))

		id := poster.post("20")
		p.refuses(azzle.ErrNotAllowed, "its own task")(poster.Claim(ctx, id))
		p.refuses(azzle.ErrDepositTooLow, "deposit is worth $0.00")(stranger.Claim(ctx, id))
		p.refuses(azzle.ErrWrongState, "is posted, not claimed")(poster.Fund(ctx, id))
		p.refuses(azzle.ErrNotAllowed, "poster is "+poster.Address().Hex())(worker.Cancel(ctx, id))
		p.refuses(azzle.ErrNotAllowed, "poster is")(worker.PublishScope(ctx, id, "mine"))
		p.refuses(azzle.ErrTooEarly, "wait 72h0m0s")(stranger.Expire(ctx, id))
		w.ok(poster.PublishScope(ctx, id, "one"))
		p.refuses(azzle.ErrWrongState, "has a scope already")(poster.PublishScope(ctx, id, "two"))

		p.claim()
		p.refuses(azzle.ErrWrongState, "is claimed, not active")(worker.MarkDelivered(ctx, id))
		p.refuses(azzle.ErrWrongState, "is claimed, not active")(poster.Complete(ctx, id))
		p.refuses(azzle.ErrWrongState, "is claimed, not active")(poster.Release(ctx, id, poster.worth("1")))
		p.refuses(azzle.ErrNotAllowed, "poster is")(worker.Fund(ctx, id))

		p.fund()
		p.refuses(azzle.ErrWrongState, "is active, not posted or claimed")(poster.Cancel(ctx, id))
		p.refuses(azzle.ErrNotAllowed, "worker is")(poster.MarkDelivered(ctx, id))
		p.refuses(azzle.ErrNotAllowed, "poster or worker")(stranger.OpenDispute(ctx, id, evidence))
		p.refuses(azzle.ErrWrongState, "not disputed")(worker.SubmitEvidence(ctx, id, evidence))
		w.advance(3*day - time.Hour)
		p.deliver()
		p.pass(poster.task(id).DeliveredAt.Add(azzle.PosterDisputeGrace))
		p.refuses(azzle.ErrTooLate, "pay the worker")(poster.OpenDispute(ctx, id, evidence))
		p.refuses(azzle.ErrTooEarly, "wait 12h0m0s")(poster.Expire(ctx, id))

		p.workerDisputes()
		dispute := poster.task(id).Dispute
		p.refuses(azzle.ErrWrongState, "has the seat already")(worker.AssignArbitrator(ctx, id))
		p.refuses(azzle.ErrNotAllowed, "arbitrator is "+verifier.Address().Hex())(worker.Rule(ctx, id, azzle.WorkerWins, 10000))
		p.refuses(azzle.ErrTooEarly, "evidence phase")(verifier.Rule(ctx, id, azzle.WorkerWins, 10000))
		p.refuses(azzle.ErrTooEarly, "evidence phase")(stranger.BeginRuling(ctx, id))
		p.pass(dispute.EvidenceDeadline)
		p.refuses(azzle.ErrTooLate, "evidence deadline")(poster.SubmitEvidence(ctx, id, evidence))
		w.ok(stranger.BeginRuling(ctx, id))
		equal(w, "the dispute once its ruling has begun", *poster.task(id).Dispute, *dispute)
		w.check(w.chain.MineAt(dispute.RulingDeadline.Add(-time.Second)))
		p.refuses(azzle.ErrTooEarly, "wait 2s")(poster.Timeout(ctx, id))
		p.pass(dispute.RulingDeadline)
		p.refuses(azzle.ErrTooLate, "only a timeout")(verifier.Rule(ctx, id, azzle.WorkerWins, 10000))
		w.ok(poster.Timeout(ctx, id))
		p.refuses(azzle.ErrWrongState, "is resolved")(poster.Complete(ctx, id))

		p.id = w.claimed(poster, worker, "20")
		w.advance(azzle.FundingWindow + time.Second)
		p.refuses(azzle.ErrTooLate, "funding deadline")(poster.Fund(ctx, p.id))
		p.id = poster.post("20")
		w.advance(4 * day)
		_, err := worker.Claim(ctx, p.id)
		fails(w, err, azzle.ErrTooLate, "find another task")
		fails(w, err, azzle.ErrWrongState)
		detail, _ := errors.AsType[*azzle.Error](err)
		equal(w, "the contract's text", detail.Revert, "TRv2: claim")
		equal(w, "the task", detail.Task, p.id)
	})
}

func TestCaps(t *testing.T) {
	inBothMarkets(t, func(w *world) {
		p, largest := w.parties(), pick(w, usd("2000"), usd("50"))
		w.setAZLPerDollar(2_999_999)
		reward := must(p.poster.AZLFor(w.ctx, largest))(w)
		p.poster.signs(0, func() {
			tooMuch := reward.Add(p.poster.AZL().Units(common.Big1))
			fails(w, errOf(p.poster.Post(w.ctx, &azzle.PostParams{Amount: tooMuch, Duration: day})), azzle.ErrOverCap, "above "+largest.String())
		})
		p.id = must(p.poster.Post(w.ctx, &azzle.PostParams{Amount: reward, Duration: azzle.MaxTaskDuration}))(w)
		equal(w, "the declared value", p.poster.task(p.id).Value, largest)
		p.claim()
		w.setAZLPerDollar(pick[int64](w, 2_500_000, 250_000))
		p.refuses(azzle.ErrOverCap, "this poster has in escrow, and the cap is "+pick(w, "$2000.00", "$500.00"))(p.poster.Fund(w.ctx, p.id))
		w.setAZLPerDollar(3_000_000)
		p.fund()
	})
}

func TestFundingWithoutTheAZL(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	p.poster = p.trader("poster2")
	p.id = p.claimed(p.poster, p.worker, "1")
	p.refuses(azzle.ErrInsufficientFunds, "has 0 AZL and needs 3000000 AZL")(p.poster.Fund(p.ctx, p.id))
}

func TestEmptySeatAndBond(t *testing.T) {
	inBothMarkets(t, func(w *world) {
		// On the bare chain the owner can seat a member who has no bond.
		w.call("owner", w.manifest.PaymentGateway, bindings.NewAzlPaymentGateway().PackSetIntakePaused(false))
		p, judge := w.parties(), w.agent("verifier2")
		seat := func(a *agent) {
			w.call("owner", w.manifest.ArbitrationModule, bindings.NewArbitrationModuleV2().PackAddPanelMember(a.Address()))
		}
		p.id = w.active(p.poster, p.worker, "20")
		p.refuses(azzle.ErrNoArbitrator, "never had an arbitrator")(p.worker.OpenDispute(w.ctx, p.id, evidence))
		seat(judge)
		p.workerDisputes()
		equal(w, "the arbitrator", p.worker.task(p.id).Dispute.Arbitrator, common.Address{})
		p.refuses(azzle.ErrNoArbitrator, "try again")(p.worker.AssignArbitrator(w.ctx, p.id))

		fails(w, errOf(judge.ScheduleBondWithdrawal(w.ctx)), azzle.ErrWrongState, "has no bond")
		bond := &azzle.AmountParams{Amount: judge.account().MinimumBond}
		w.ok(judge.Bond(w.ctx, bond))
		if a := judge.account(); !a.Eligible || !a.OnPanel || !a.Bond.Equal(bond.Amount) {
			w.Errorf("after bonding, the account is %+v", a)
		}
		equal(w, "the bond counted", judge.totals().Deposit.Total, pick(w, usd("0.003334"), usd("0.000334")))
		w.ok(p.worker.AssignArbitrator(w.ctx, p.id))
		fails(w, errOf(judge.ScheduleBondWithdrawal(w.ctx)), azzle.ErrWrongState, "open cases (1)")
		p.verifier = judge
		rule(azzle.Split, 1000)(p)

		fails(w, errOf(judge.WithdrawBond(w.ctx, bond)), azzle.ErrWrongState, "no withdrawal is scheduled")
		fails(w, errOf(judge.ScheduleBondWithdrawal(w.ctx)), azzle.ErrWrongState, "no other eligible member")
		seat(p.poster)
		w.ok(p.poster.Bond(w.ctx, bond))
		judge.signs(1, func() {
			w.ok(judge.ScheduleBondWithdrawal(w.ctx))
			w.ok(judge.ScheduleBondWithdrawal(w.ctx))
		})
		fails(w, errOf(judge.WithdrawBond(w.ctx, bond)), azzle.ErrTooEarly, "wait 168h0m0s")
		before := judge.account()
		w.check(w.chain.MineAt(before.BondWithdrawableAt))
		w.ok(judge.WithdrawBond(w.ctx, bond))
		same(w, "the wallet's gain", judge.account().AZL.Sub(before.AZL), bond.Amount)
		judge.audit()
	}, func(o *contracts.Options) { o.Panel, o.Bare = nil, true })
}

func TestBadInputSignsNothing(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a, ctx := w.trader("poster"), w.ctx
	id, one := a.post("1"), a.worth("1")
	baseUSDC, _ := money.USDC(money.Base)
	post := func(p azzle.PostParams) error { return errOf(a.Post(ctx, &p)) }
	a.signs(0, func() {
		for _, c := range []struct {
			err  error
			text string
		}{
			{errOf(a.Post(ctx, nil)), "Amount is 0"},
			{post(azzle.PostParams{Amount: a.USDC().MustParse("1"), Duration: day}), "this market's AZL"},
			{post(azzle.PostParams{Amount: one.Sub(a.worth("2")), Duration: day}), "Amount is -3000000 AZL"},
			{post(azzle.PostParams{Amount: a.AZL().Units(new(big.Int).Lsh(common.Big1, 300)), Duration: day}), "check its decimals"},
			{post(azzle.PostParams{Amount: one}), "either Deadline or Duration"},
			{post(azzle.PostParams{Amount: one, Duration: day, Deadline: w.chain.Now().Add(day)}), "either Deadline or Duration"},
			{post(azzle.PostParams{Amount: one, Duration: -day}), "within the next 30 days"},
			{post(azzle.PostParams{Amount: one, Duration: 3600}), "within the next 30 days"},
			{post(azzle.PostParams{Amount: one, Deadline: w.chain.Now().Add(31 * day)}), "within the next 30 days"},
			{errOf(a.Claim(ctx, azzle.TaskID{Market: azzle.Standard, Number: 1})), "for the micro market"},
			{errOf(a.Task(ctx, azzle.TaskID{Market: azzle.Standard, Number: 1})), "for the micro market"},
			{errOf(a.Fund(ctx, azzle.TaskID{})), "no number"},
			{a.CloseOut(ctx, a.TaskID(0)), "no number"},
			{errOf(a.PublishScope(ctx, id, "")), "has 0 bytes"},
			{errOf(a.PublishScope(ctx, id, strings.Repeat("é", 4097))), "has 8194 bytes"},
			{errOf(a.Release(ctx, id, money.Amount{})), "the total is 0"},
			{errOf(a.OpenDispute(ctx, id, common.Hash{})), "hash is zero"},
			{errOf(a.SubmitEvidence(ctx, id, common.Hash{})), "hash is zero"},
			{errOf(a.Rule(ctx, id, 0, 0)), "outcome is none"},
			{errOf(a.Rule(ctx, id, 9, 0)), "outcome is unknown (9)"},
			{errOf(a.Rule(ctx, id, azzle.PosterWins, 1)), "give 0"},
			{errOf(a.Rule(ctx, id, azzle.WorkerWins, 9999)), "give 10000"},
			{errOf(a.Rule(ctx, id, azzle.Split, 9001)), "1000 to 9000"},
			{errOf(a.Rule(ctx, id, azzle.Mutual, 2500)), "0 or 5000"},
			{errOf(a.Deposit(ctx, nil)), "USDC or ETH"},
			{errOf(a.Deposit(ctx, &azzle.AmountParams{Amount: one})), "USDC or ETH"},
			{errOf(a.Deposit(ctx, &azzle.AmountParams{Amount: baseUSDC.MustParse("1")})), "this market's USDC"},
			{errOf(a.Withdraw(ctx, a.inUSDC("1"))), "this market's AZL"},
			{errOf(a.Bond(ctx, nil)), "Amount is 0"},
			{errOf(a.WithdrawBond(ctx, nil)), "Amount is 0"},
			{errOf(a.Ready(ctx, &azzle.ReadyParams{Tasks: -1})), "Tasks is -1"},
			{errOf(a.Ready(ctx, &azzle.ReadyParams{Escrow: ether.MustParse("1")})), "Escrow is 1 ETH"},
			{errOf(a.AZLFor(ctx, -1)), "negative"},
			{errOf(a.ValueOf(ctx, ether.MustParse("1"))), "this market's AZL"},
			{errOf(azzle.New(nil, w.manifest, nil)), "evm.Dial"},
			{errOf(azzle.New(a.sender.Client(), nil, nil)), "BaseManifest"},
			{errOf(azzle.New(w.agent("worker").sender.Client(), w.manifest, &azzle.Options{Sender: a.sender})), "sender.Client()"},
		} {
			fails(t, c.err, azzle.ErrInvalid, c.text)
		}
	})

	reader := must(azzle.New(a.sender.Client(), w.manifest, nil))(t)
	for _, err := range []error{
		errOf(reader.Post(ctx, &azzle.PostParams{Amount: one, Duration: day})), errOf(reader.Claim(ctx, id)), errOf(reader.Fund(ctx, id)),
		errOf(reader.Release(ctx, id, one)), errOf(reader.SubmitEvidence(ctx, id, evidence)), errOf(reader.Ready(ctx, nil)),
		errOf(reader.Deposit(ctx, a.inUSDC("1"))), reader.CollectPayouts(ctx), reader.CloseOut(ctx, id),
	} {
		fails(t, err, azzle.ErrReadOnly, "Options.Sender")
	}
}

func TestWrongManifestSignsNothing(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a, other := w.agent("poster"), must(azzle.ParseManifest(w.deployed.Manifests["standard"]))(t)
	nowhere := common.HexToAddress("0xdead")
	for text, edit := range map[string]func(*azzle.Manifest){
		"taskRegistry: chain 31337 has no such contract": func(m *azzle.Manifest) { m.TaskRegistry = nowhere },
		"escrowVault: is " + other.EscrowVault.Hex():     func(m *azzle.Manifest) { m.EscrowVault = other.EscrowVault },
		"paymentGateway: is":                             func(m *azzle.Manifest) { m.PaymentGateway = nowhere },
		"pricingPolicy: is":                              func(m *azzle.Manifest) { m.PricingPolicy = other.PricingPolicy },
		"external.usdc: is":                              func(m *azzle.Manifest) { m.USDC = nowhere },
	} {
		m := a.Manifest()
		edit(m)
		c := must(azzle.New(a.sender.Client(), m, &azzle.Options{Sender: a.sender}))(t)
		a.signs(0, func() {
			fails(t, errOf(c.Deposit(w.ctx, &azzle.AmountParams{Amount: c.USDC().MustParse("1")})), azzle.ErrManifest, text)
			fails(t, errOf(c.Ready(w.ctx, nil)), azzle.ErrManifest, text)
		})
	}
	fails(t, errOf(azzle.New(a.sender.Client(), must(azzle.BaseManifest(azzle.Micro))(t), nil)), azzle.ErrManifest, "8453", "31337")
	fails(t, errOf(azzle.New(a.sender.Client(), &azzle.Manifest{Market: azzle.Micro, ChainID: 31337}, nil)), azzle.ErrManifest, "taskRegistry")
}
