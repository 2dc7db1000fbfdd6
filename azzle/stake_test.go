package azzle_test

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

func TestStakingEarnsCreditsAndRewards(t *testing.T) {
	inBothMarkets(t, func(w *world) {
		poster, a := w.trader("poster"), w.trader("worker")
		staking := func() *azzle.Staking { return must(a.Staking(w.ctx, a.Address()))(w) }
		stake := &azzle.AmountParams{Key: "stake", Amount: staking().StakePerCredit}
		same(w, "the stake for a credit", stake.Amount, a.AZL().MustParse(pick(w, "100000000", "10000000")))
		before := a.totals().Deposit.Total
		a.signs(2, func() {
			w.ok(a.Stake(w.ctx, stake))
			w.ok(a.Stake(w.ctx, stake))
			w.ok(a.ClaimRewards(w.ctx))
		})
		equal(w, "the stake counted", a.totals().Deposit.Total-before, pick(w, usd("33.333334"), usd("3.333334")))

		w.advance(31 * day)
		equal(w, "the credits", staking().Credits, 1)
		appraisal := must(a.Appraise(w.ctx, poster.post("1")))(w)
		equal(w, "the margin without a fee", appraisal.Margin(), usd("1")-appraisal.Gas.Value)
		w.ok(appraisal.Claim(w.ctx))
		equal(w, "the fee", a.totals().Spend.Total, 0)
		equal(w, "the credits left", staking().Credits, 0)

		w.call("owner", a.treasury(), bindings.NewTreasuryRouterV2().PackDistribute(a.worth("0.5").Units()))
		w.advance(day)
		if early := staking().Rewards; early.Cmp(a.worth("0.0285")) < 0 || early.Cmp(a.worth("0.0286")) > 0 {
			w.Errorf("a seventh of the stakers' $0.20 is %s", early)
		}
		w.advance(7 * day)
		w.check(a.Gate().Pause(w.ctx, ""))
		rewards, wallet := staking().Rewards, a.account().AZL
		w.ok(a.ClaimRewards(w.ctx))
		same(w, "the rewards paid", a.account().AZL.Sub(wallet), rewards)
		same(w, "the rewards left", staking().Rewards, a.worth("0"))

		fails(w, errOf(a.Unstake(w.ctx, &azzle.AmountParams{Amount: a.worth("99")})), azzle.ErrInsufficientFunds, stake.Amount.String())
		w.ok(a.Unstake(w.ctx, &azzle.AmountParams{Amount: stake.Amount}))
		same(w, "the stake left", staking().Stake, a.worth("0"))
		a.signs(0, func() { fails(w, errOf(a.Stake(w.ctx, &azzle.AmountParams{Amount: stake.Amount})), pay.ErrPaused) })
	})
}

func TestStakingBeforeItIsActive(t *testing.T) {
	w := newWorld(t, azzle.Micro, func(o *contracts.Options) { o.Bare = true })
	a := w.agent("worker")
	equal(t, "being active", must(a.Staking(w.ctx, a.Address()))(t).Active, false)
	a.signs(0, func() {
		fails(t, errOf(a.Stake(w.ctx, &azzle.AmountParams{Amount: a.worth("1")})), azzle.ErrWrongState, "not switched staking on")
	})
}

func (a *agent) treasury() common.Address {
	var b evm.Batch
	vault := bindings.NewUnionStakingVaultV2()
	treasury := evm.Read(&b, a.w.manifest.StakingVault, vault.PackTreasury(), vault.UnpackTreasury)
	must(a.sender.Client().Do(a.w.ctx, &b))(a.w)
	return treasury.Value
}
