package main

import (
	"context"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/money"
)

// addScope is for commands alone, since an assistant may touch no task that another posted.
func addScope(ctx context.Context, d door) {
	maker := d.open(ctx, "poster")
	must(maker.Azzle.Ready(ctx, nil))
	id := must(maker.Azzle.Post(ctx, &azzle.PostParams{Amount: must(maker.Azzle.AZLFor(ctx, 2*money.Dollar)), Duration: 2 * day}))
	check(maker.Close())
	want(field(d.time("poster", "azzle describe", taskOf(id), option("scope", scope), yes), "scope"), scope)
}

func fillSeat(ctx context.Context, d door) {
	// The panel's only member takes the task, and a party cannot rule.
	member, newcomer := d.bystander(ctx, "verifier").Azzle, d.bystander(ctx, "rival")
	task := taskIn(d.ask("poster", "azzle post", listing("task")...))
	id := must(azzle.ParseTaskID(task.value.(string)))
	must(member.Ready(ctx, &azzle.ReadyParams{Claim: id}))
	must(member.Claim(ctx, id))
	d.ask("poster", "azzle fund", task, yes)
	d.ask("poster", "azzle dispute", task, option("evidence", "Nothing came."), yes)
	check(newcomer.Markets.JoinPanel(ctx, nil))
	check(newcomer.JoinXMTP(ctx))
	want(field(d.time("poster", "azzle assign", task, yes), "arbitrator"), newcomer.Azzle.Address().Hex())
}
