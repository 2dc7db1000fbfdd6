package main

import (
	"context"

	"github.com/souk/souk/azzle"
)

func bond(ctx context.Context, t *trial) {
	market := t.open(ctx, "rival").Azzle
	account := func() *azzle.Account { return must(market.Account(ctx, market.Address())) }
	amount := &azzle.AmountParams{Amount: account().MinimumBond}
	t.step("AZZLE Bond", func() { must(market.Bond(ctx, amount)) })
	want(account().Eligible, true)
	t.step("AZZLE ScheduleBondWithdrawal", func() { must(market.ScheduleBondWithdrawal(ctx)) })
	check(t.net.Advance(ctx, 8*day))
	t.step("AZZLE WithdrawBond", func() { must(market.WithdrawBond(ctx, amount)) })
	want(account().Bond.Sign(), 0)
}

func sitOnPanel(ctx context.Context, t *trial) {
	agent := t.open(ctx, "rival")
	markets, me := agent.Markets, agent.Azzle.Address()
	t.step("AZZLE PlanPanel", func() { want(len(must(markets.PlanPanel(ctx, nil))), 2) })
	t.step("AZZLE JoinPanel, with two bonds", func() { check(markets.JoinPanel(ctx, nil)) })
	t.step("AZZLE JoinPanel, when seated", func() { check(markets.JoinPanel(ctx, nil)) })
	t.step("AZZLE Seat", func() { want(must(agent.Azzle.Seat(ctx, me)).Seated, true) })
	t.step("AZZLE LeavePanel", func() { check(agent.Azzle.LeavePanel(ctx)) })
	want(must(agent.Azzle.Seat(ctx, me)).Seated, false)
	t.step("AZZLE Retire, to start the wait", func() { want(must(markets.Retire(ctx)).IsZero(), false) })
	check(t.net.Advance(ctx, 8*day))
	t.step("AZZLE Retire, after the wait", func() { want(must(markets.Retire(ctx)).IsZero(), true) })
	want(must(agent.Azzle.Account(ctx, me)).Bond.Sign(), 0)
}
