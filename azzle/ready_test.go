package azzle_test

import (
	"context"
	"fmt"
	"math/big"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
)

func (w *world) setSpread(bps int64) {
	w.call("owner", w.deployed.SwapExecutor, calldata("setSpreadBps(uint256)", big.NewInt(bps)))
}

func TestReadyCoversExactlyTheTasksAskedFor(t *testing.T) {
	inBothMarkets(t, func(w *world) {
		w.setSpread(499)
		for name, pays := range map[string]string{"poster": "USDC", "poster2": "ETH"} {
			a := w.agent(name)
			post := &azzle.PostParams{Amount: a.worth("1"), Duration: day}
			fails(w, errOf(a.Post(w.ctx, post)), azzle.ErrDepositTooLow,
				"azzle: post: deposit is worth $0.00, need "+pick(w, "$47.50", "$5.625")+"; deposit more first")

			params := &azzle.ReadyParams{Tasks: 2}
			var plan *azzle.Plan
			a.signs(0, func() { plan = must(a.PlanReady(w.ctx, params))(w) })
			equal(w, "the deposit needed", plan.Needed.Value, pick(w, usd("63.75"), usd("7.50")))
			equal(w, "the cost", plan.Cost(), pick(w, usd("67.11"), usd("7.90")))
			equal(w, "the asset", plan.TopUps[0].Amount.Asset().Symbol, pays)

			equal(w, "the plan carried out", must(a.Ready(w.ctx, params))(w).String(), plan.String())
			equal(w, "the deposits counted", a.totals().Deposit.Total, plan.Cost())
			a.audit()
			// The market's state and the price of gas are asked for side by side.
			equal(w, "the requests of a ready wallet", a.requests(func() { plan = must(a.Ready(w.ctx, params))(w) }), 2)
			equal(w, "being ready", plan.Ready(), true)
			a.post("1")
			a.post("1")
			fails(w, errOf(a.Post(w.ctx, post)), azzle.ErrDepositTooLow)
		}
	})
}

func TestReadySplitsUnderTheCapAndTheDepth(t *testing.T) {
	inBothMarkets(t, func(w *world) {
		params := &azzle.ReadyParams{Tasks: 60}
		for _, name := range []string{"poster", "poster2"} {
			a := w.agent(name)
			plan := must(a.Ready(w.ctx, params))(w)
			equal(w, "the first top-up", plan.TopUps[0].Value, pick(w, usd("500"), usd("100")))
			equal(w, "being ready", must(a.PlanReady(w.ctx, params))(w).Ready(), true)
			if spent := a.totals().Deposit.Total; spent > plan.Cost() {
				w.Errorf("deposited %s, and planned only %s", spent, plan.Cost())
			}
			a.audit()
		}
		w.call("owner", w.deployed.SwapExecutor, calldata("setMaxAdmissibleWethInput(uint256)", ether.MustParse("0.01").Units()))
		a := w.agent("worker")
		equal(w, "the first top-up", must(a.Ready(w.ctx, &azzle.ReadyParams{Tasks: pick(w, 1, 20)}))(w).TopUps[0].Value, usd("30"))
		fails(w, errOf(a.Ready(w.ctx, &azzle.ReadyParams{Tasks: 100_000})), azzle.ErrOverCap, "fewer tasks")
	})
}

func TestReadyNeverTopsUpTwice(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	for name, transactions := range map[string]int64{"poster": 2, "poster2": 1} {
		a := w.agent(name)
		for round := range transactions + 1 {
			params := &azzle.ReadyParams{Tasks: int(round + 1)}
			want := a.totals().Deposit.Total + must(a.PlanReady(w.ctx, params))(t).Cost()
			if round > 0 {
				a.crash(round, func(ctx context.Context) error { return errOf(a.Ready(ctx, params)) })
			}
			var group errgroup.Group
			for range 4 {
				group.Go(func() error { return errOf(a.Ready(w.ctx, params)) })
			}
			w.check(group.Wait())
			w.check(a.Gate().Reconcile(w.ctx))
			equal(t, "the deposits counted", a.totals().Deposit.Total, want)
			a.audit()
		}
	}
}

func TestReadyBuysAZLOnceAndCountsItOnce(t *testing.T) {
	// The steps are a swap, a withdrawal, an approval and the bond. Zero is no crash.
	for crashAt := range int64(5) {
		t.Run(fmt.Sprint("crash at ", crashAt), func(t *testing.T) {
			w := newWorld(t, azzle.Micro)
			w.setSpread(499)
			a := w.agent("poster2", func(a *agent) { a.policy.Deposit.Total = usd("37.6") })
			params := &azzle.ReadyParams{Tasks: 1, Escrow: a.worth("10"), Bond: a.worth("20")}
			equal(t, "the cost", must(a.PlanReady(w.ctx, params))(t).Cost(), usd("37.51"))
			a.signs(4, func() {
				if crashAt > 0 {
					a.crash(crashAt, func(ctx context.Context) error { return errOf(a.Ready(ctx, params)) })
					w.check(a.Gate().Reconcile(w.ctx))
				}
				var group errgroup.Group
				for range 3 {
					group.Go(func() error { return errOf(a.Ready(w.ctx, params)) })
				}
				w.check(group.Wait())
			})
			w.check(a.Gate().Reconcile(w.ctx))
			same(t, "the wallet's AZL", a.account().AZL, params.Escrow)
			same(t, "the bond", a.account().Bond, params.Bond)
			equal(t, "the deposits counted", a.totals().Deposit.Total, usd("37.510001"))
			a.post("10")

			// AZL that is bonded later was not bought for that, and counts.
			fails(t, errOf(a.Ready(w.ctx, &azzle.ReadyParams{Bond: a.worth("21")})), pay.ErrOverBudget)
		})
	}
}

func TestAZLBoughtForEscrowDiscountsNoBond(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a := w.agent("poster2")
	must(a.Ready(w.ctx, &azzle.ReadyParams{Escrow: a.worth("10")}))(t)
	before := a.totals().Deposit.Total
	must(a.Ready(w.ctx, &azzle.ReadyParams{Bond: a.worth("6")}))(t)
	equal(t, "the bond's charge", a.totals().Deposit.Total-before, usd("6"))
}

func TestReadyResumesAWithdrawalThatWasNeverSent(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a := w.agent("poster2")
	params := &azzle.ReadyParams{Escrow: a.worth("10")}
	a.crash(2, func(ctx context.Context) error { return errOf(a.Ready(ctx, params)) })
	a.signs(0, func() { must(a.Ready(w.ctx, params))(t) })
	same(t, "the wallet's AZL", a.account().AZL, params.Escrow)
}

func TestReadyReplacesASwapThatExpiredDuringACrash(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a := w.agent("poster")
	a.crash(2, func(ctx context.Context) error { return errOf(a.Ready(ctx, nil)) })
	w.advance(day)
	a.signs(1, func() { must(a.Ready(w.ctx, nil))(t) })
	equal(t, "the deposits counted", a.totals().Deposit.Total, usd("5.93"))
	a.audit()
}

func TestReadyForATaskWithDearerFees(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	id := w.trader("poster").post("20")
	w.setAZLPerDollar(1_500_000)
	worker := w.agent("worker")
	equal(t, "the task's fee", must(worker.TaskQuote(w.ctx, id))(t).Access.Value, usd("1.25"))
	must(worker.Ready(w.ctx, nil))(t)
	fails(t, errOf(worker.Claim(w.ctx, id)), azzle.ErrDepositTooLow, "azzle: claim v2:micro:1: deposit is worth $5.93, need $11.25; deposit more first")
	must(worker.Ready(w.ctx, &azzle.ReadyParams{Claim: id}))(t)
	w.ok(worker.Claim(w.ctx, id))
}

func TestReadySaysWhatTheWalletLacks(t *testing.T) {
	w := newWorld(t, azzle.Standard)
	a := w.agent("poster", func(a *agent) { a.key = wallet.GenerateEVMKey() })
	params := &azzle.ReadyParams{Escrow: a.worth("1")}
	a.signs(0, func() {
		fails(t, errOf(a.Ready(w.ctx, params)), azzle.ErrInsufficientFunds, a.Address().Hex(),
			"51.06 USDC more for the deposit", "ETH more for gas")
	})

	reader := must(azzle.New(a.sender.Client(), w.manifest, nil))(t)
	fails(t, errOf(reader.PlanReady(w.ctx, params)), azzle.ErrInvalid, "Account")
	params.Account = contracts.Named("worker2").Address
	plan := must(reader.PlanReady(w.ctx, params))(t)
	equal(t, "the plan", plan.String(), `the deposit has $0.00 available and needs $47.50
deposit 0.01702 ETH ($51.06)
withdraw 3000000 AZL ($1.00) to the wallet
the cost is $51.06, and gas`)
	fails(t, errOf(a.Ready(w.ctx, params)), azzle.ErrInvalid, "only this wallet")
}

func TestAReadyWalletNeedsNoGateway(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a := w.trader("poster")
	w.call("owner", w.manifest.PaymentGateway, bindings.NewAzlPaymentGateway().PackSetIntakePaused(true))
	equal(t, "being ready", must(a.Ready(w.ctx, nil))(t).Ready(), true)
}

func TestADepositFollowsWhatChangesDuringItsApproval(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a := w.agent("poster")
	duringApproval := func(change func()) {
		a.onSend.Store(new(func() error {
			a.onSend.Store(nil)
			change()
			return nil
		}))
	}
	// The first call's least output could no longer be met.
	duringApproval(func() { w.setAZLPerDollar(1_500_000) })
	a.signs(2, func() { w.ok(a.Deposit(w.ctx, a.inUSDC("2"))) })

	duringApproval(func() { w.setSpread(501) })
	a.signs(1, func() { fails(t, errOf(a.Deposit(w.ctx, a.inUSDC("3"))), azzle.ErrSlippage) })
}

func TestDepositRefusals(t *testing.T) {
	inBothMarkets(t, func(w *world) {
		a, poor := w.agent("poster"), w.agent("poster2")
		a.signs(0, func() {
			fails(w, errOf(a.Deposit(w.ctx, a.inUSDC(pick(w, "500.01", "100.01")))), azzle.ErrOverCap, pick(w, "$500.00", "$100.00"))
		})
		poor.signs(0, func() {
			fails(w, errOf(poor.Deposit(w.ctx, poor.inUSDC("2"))), azzle.ErrInsufficientFunds, "has 0 USDC and needs 2 USDC")
			fails(w, errOf(poor.Deposit(w.ctx, &azzle.AmountParams{Amount: ether.MustParse("1")})), azzle.ErrOverCap, "$3000.00")
			fails(w, errOf(poor.Deposit(w.ctx, &azzle.AmountParams{Amount: ether.Units(big.NewInt(9))})), azzle.ErrInvalid, "worth nothing")
			w.setSpread(501)
			fails(w, errOf(poor.Deposit(w.ctx, &azzle.AmountParams{Amount: ether.MustParse("0.01")})), azzle.ErrSlippage)
		})
		fails(w, errOf(a.Deposit(w.ctx, a.inUSDC("2"))), azzle.ErrSlippage)
		w.call("owner", w.manifest.PaymentGateway, bindings.NewAzlPaymentGateway().PackSetIntakePaused(true))
		a.signs(0, func() { fails(w, errOf(a.Ready(w.ctx, nil)), azzle.ErrIntakePaused) })
		a.audit()
	})
}

func TestWithdraw(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a := w.agent("poster")
	w.ok(a.Deposit(w.ctx, a.inUSDC("10")))
	a.post("1")
	before := a.account()
	same(t, "the deposit", before.Deposit, a.worth("9.375"))
	same(t, "the reserve", before.Reserved, a.worth("1.25"))
	same(t, "what is withdrawable", before.Withdrawable, a.worth("4.375"))

	w.check(a.Gate().Pause(w.ctx, ""))
	fails(t, errOf(a.Withdraw(w.ctx, &azzle.AmountParams{Amount: a.worth("5")})), azzle.ErrDepositTooLow, "13125000 AZL of the deposit's 28125000 AZL")
	w.ok(a.Withdraw(w.ctx, &azzle.AmountParams{Amount: before.Withdrawable}))
	same(t, "the wallet's gain", a.account().AZL.Sub(before.AZL), before.Withdrawable)
}

func TestCollectPayouts(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	block := func(on bool) {
		p.call("owner", p.manifest.AZL, calldata("setBlocked(address,bool)", p.worker.Address().Big(), flag(on)))
	}
	p.id = p.active(p.poster, p.worker, "20")
	block(true)
	p.workerDisputes()
	rule(azzle.WorkerWins, 10000)(p)
	block(false)
	before := p.worker.account()
	same(t, "the reward and the compensation owed", before.PendingPayouts, p.worker.worth("20.3125"))

	p.check(p.worker.Gate().Pause(p.ctx, ""))
	p.worker.signs(2, func() { p.check(p.worker.CollectPayouts(p.ctx)) })
	same(t, "the wallet's gain", p.worker.account().AZL.Sub(before.AZL), before.PendingPayouts)
	equal(t, "the requests when nothing is owed", p.worker.requests(func() { p.check(p.worker.CollectPayouts(p.ctx)) }), 1)
}
