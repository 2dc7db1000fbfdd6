package azzle_test

import (
	"context"
	"testing"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/settlement/pay"
)

func (a *agent) markets() *azzle.Markets {
	other := must(azzle.ParseManifest(a.w.deployed.Manifests[pick(a.w, "micro", "standard")]))(a.w)
	return must(a.Markets(other))(a.w)
}

func (a *agent) seat() *azzle.Seat { return must(a.Seat(a.w.ctx, a.Address()))(a.w) }

func TestJoiningAndRetiringLosesNothing(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a := w.agent("stranger") // who has only ether
	a.signs(9, func() {
		a.crash(9, func(ctx context.Context) error { return a.markets().JoinPanel(ctx, nil) })
		w.check(a.markets().JoinPanel(w.ctx, nil))
		w.check(a.markets().JoinPanel(w.ctx, nil))
	})
	m := a.markets()
	for market, bond := range map[*azzle.Client]string{m.Standard: "11000", m.Micro: "1100"} {
		account := must(market.Account(w.ctx, a.Address()))(t)
		same(t, "the bond", account.Bond, a.AZL().MustParse(bond))
		equal(t, "being able to serve", account.OnPanel && account.Eligible, true)
	}
	equal(t, "the pledge and a cent's swap in each market", a.totals().Deposit.Total, usd("6.020002"))
	a.signs(0, func() { fails(t, errOf(a.ScheduleBondWithdrawal(w.ctx)), azzle.ErrWrongState, "LeavePanel first") })

	w.check(a.Gate().Pause(w.ctx, ""))
	before, gasBefore := a.account().ETH, a.totals().Gas.Total
	again := must(m.Retire(w.ctx))(t)
	equal(t, "the time to come back", again, w.chain.Now().Add(7*day))
	a.signs(0, func() { equal(t, "the time to come back", must(m.Retire(w.ctx))(t), again) })
	w.advance(7 * day)
	equal(t, "being done", must(m.Retire(w.ctx))(t).IsZero(), true)
	same(t, "the ether returned", a.account().ETH.Add(a.totals().Gas.Total.Sub(gasBefore)).Sub(before), ether.MustParse("0.002"))
	same(t, "the AZL returned", a.account().AZL, a.AZL().MustParse("12100"))
}

func TestAJoinInFlightProtectsItsPledge(t *testing.T) {
	w := newWorld(t, azzle.Standard)
	a := w.agent("verifier2")
	a.crash(5, func(ctx context.Context) error { return a.markets().JoinPanel(ctx, nil) })
	fails(t, errOf(a.markets().Micro.ScheduleBondWithdrawal(w.ctx)), azzle.ErrWrongState, "LeavePanel first")
}

func TestASeatOutlastsOneSlashAndCanBeMended(t *testing.T) {
	w := newWorld(t, azzle.Micro, func(o *contracts.Options) { o.Panel = nil })
	poster, worker, a := w.trader("poster"), w.trader("worker"), w.agent("verifier2")
	w.check(a.markets().JoinPanel(w.ctx, nil))
	fails(t, a.LeavePanel(w.ctx), azzle.ErrWrongState, "no other eligible member")
	for _, kickable := range []bool{false, true} {
		id := w.active(poster, worker, "1")
		w.ok(worker.OpenDispute(w.ctx, id, evidence))
		fails(t, a.LeavePanel(w.ctx), azzle.ErrWrongState, "open cases")
		w.advance(6 * day)
		w.ok(worker.Timeout(w.ctx, id))
		equal(t, "being kickable", a.seat().Kickable, kickable)
	}
	w.check(a.markets().JoinPanel(w.ctx, nil))
	equal(t, "being kickable once mended", a.seat().Kickable, false)
}

func TestSchedulingWhileSeatedForfeitsThePledge(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a, kicker := w.agent("verifier2"), w.agent("stranger")
	w.check(a.markets().JoinPanel(w.ctx, nil))
	a.call(w.manifest.VerifierBondVault, bindings.NewVerifierBondVaultV2().PackScheduleWithdrawal())
	kicker.call(w.manifest.PanelOwner, bindings.NewBotledPanelOwner().PackKick(a.Address()))
	same(t, "the kicker's gain", kicker.account().ETH.Add(kicker.totals().Gas.Total).Sub(kicker.startETH), ether.MustParse("0.002"))
	equal(t, "having a seat", a.seat().Seated || a.account().OnPanel, false)

	w.check(a.markets().JoinPanel(w.ctx, nil))
	equal(t, "serving again", a.seat().Seated && a.account().Eligible, true)
}

func TestJoinRefusals(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	stingy := w.agent("verifier2", func(a *agent) { a.policy.Deposit.Total = usd("5") })
	fails(t, stingy.markets().JoinPanel(w.ctx, nil), pay.ErrOverBudget)
	fails(t, stingy.markets().JoinPanel(w.ctx, &azzle.PanelParams{Cases: -1}), azzle.ErrInvalid, "Cases")
	fails(t, errOf(stingy.Markets(nil)), azzle.ErrInvalid, "standard")
	fails(t, errOf(stingy.Markets(w.manifest)), azzle.ErrInvalid, "standard")

	t.Run("without a contract for seats", func(t *testing.T) {
		a := newWorld(t, azzle.Micro, func(o *contracts.Options) { o.Bare = true }).agent("verifier2")
		a.signs(0, func() {
			fails(t, a.markets().JoinPanel(t.Context(), nil), azzle.ErrNotAllowed, "ask the market's owner")
		})
	})
}
