package main

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

func onV1(run func(context.Context, *trial)) func(context.Context, *trial) {
	return func(ctx context.Context, t *trial) {
		t.settings["azzle.market"] = "v1"
		run(ctx, t)
	}
}

// v1Parties have deposits for several tasks.
type v1Parties struct{ poster, worker *v1.Client }

func readyOnV1(ctx context.Context, poster, worker *v1.Client) v1Parties {
	must(poster.Ready(ctx, &v1.ReadyParams{Tasks: 5}))
	must(worker.Ready(ctx, &v1.ReadyParams{Tasks: 5}))
	return v1Parties{poster, worker}
}

func (p v1Parties) post(ctx context.Context) azzle.TaskID {
	half := p.poster.USDC().MustParse("5")
	return must(p.poster.Post(ctx, &v1.PostParams{Amount: half.Add(half), Milestones: []money.Amount{half, half}, Duration: 2 * day}))
}

func (p v1Parties) start(ctx context.Context, id azzle.TaskID) azzle.TaskID {
	must(p.worker.Claim(ctx, id))
	must(p.poster.Fund(ctx, id))
	must(p.poster.Start(ctx, id))
	return id
}

// moverOnV1 returns a function that times a write, and checks the state that it leaves the task in.
func (t *trial) moverOnV1(ctx context.Context, market *v1.Client, id azzle.TaskID) func(string, v1.State, func() (*evm.Receipt, error)) {
	return func(name string, to v1.State, write func() (*evm.Receipt, error)) {
		t.step("V1 "+name, func() { want(must(write()) != nil, true) })
		want(must(market.Task(ctx, id)).State, to)
	}
}

func listOnV1(ctx context.Context, t *trial) {
	poster, worker := t.open(ctx, "poster").AzzleV1, t.open(ctx, "worker").AzzleV1
	parties := readyOnV1(ctx, poster, worker)
	var id azzle.TaskID
	t.step("V1 Post", func() { id = parties.post(ctx) })
	move := t.moverOnV1(ctx, poster, id)
	move("PublishScope", v1.Posted, func() (*evm.Receipt, error) { return poster.PublishScope(ctx, id, scope) })
	move("Claim", v1.Claimed, func() (*evm.Receipt, error) { return worker.Claim(ctx, id) })
	move("Leave", v1.Posted, func() (*evm.Receipt, error) { return worker.Leave(ctx, id) })
	must(worker.ClaimAgain(ctx, id))
	move("Dismiss", v1.Posted, func() (*evm.Receipt, error) { return poster.Dismiss(ctx, id, worker.Address()) })
	must(worker.ClaimAgain(ctx, id))
	must(poster.Fund(ctx, id))
	move("Start", v1.Active, func() (*evm.Receipt, error) { return poster.Start(ctx, id) })
	move("SubmitProof", v1.InReview, func() (*evm.Receipt, error) { return worker.SubmitProof(ctx, id, 0, common.Hash{1}) })
	move("AcceptMilestone", v1.Active, func() (*evm.Receipt, error) { return poster.AcceptMilestone(ctx, id, 0) })
	move("Complete", v1.Completed, func() (*evm.Receipt, error) { return poster.Complete(ctx, id) })
	t.step("V1 Trust", func() { want(must(poster.Trust(ctx, worker.Address())).Jobs, 1) })
}

func disputeOnV1(ctx context.Context, t *trial) {
	poster, worker, verifier := t.open(ctx, "poster").AzzleV1, t.open(ctx, "worker").AzzleV1, t.open(ctx, "verifier").AzzleV1
	parties, judge := readyOnV1(ctx, poster, worker), verifier.Address()
	bonded := func() money.Amount { return must(verifier.Account(ctx, judge)).Bond }
	before, amount := bonded(), &azzle.AmountParams{Amount: verifier.ETH().MustParse("0.01")}
	t.step("V1 Bond", func() { must(verifier.Bond(ctx, amount)) })
	want(bonded().Sub(before).Decimal(), "0.01")

	id := parties.post(ctx)
	move := t.moverOnV1(ctx, poster, id)
	move("RegisterArbitrator", v1.Posted, func() (*evm.Receipt, error) { return verifier.RegisterArbitrator(ctx, id) })
	parties.start(ctx, id)
	move("OpenDispute", v1.Disputed, func() (*evm.Receipt, error) { return poster.OpenDispute(ctx, id, common.Hash{1}) })
	move("Escalate", v1.Disputed, func() (*evm.Receipt, error) { return poster.Escalate(ctx, id, 2) })
	move("ProposeArbitrator", v1.Disputed, func() (*evm.Receipt, error) { return poster.ProposeArbitrator(ctx, id, judge) })
	must(worker.ProposeArbitrator(ctx, id, judge))
	move("Rule", v1.Resolved, func() (*evm.Receipt, error) { return verifier.Rule(ctx, id, 5000) })
	t.step("V1 WithdrawBond", func() { must(verifier.WithdrawBond(ctx, amount)) })
	want(bonded().Equal(before), true)
}

func (d door) timeV1(command string, args ...arg) string {
	return d.time("poster", "azzle "+command+", on V1", args...)
}

func taskOf(id azzle.TaskID) arg { return operand("task", id.String()) }

// takeMoneyOut makes the requests that an assistant too may make on the retired market.
func takeMoneyOut(ctx context.Context, d door) {
	alice := d.open(ctx, "poster")
	parties := readyOnV1(ctx, alice.AzzleV1, d.open(ctx, "worker").AzzleV1)
	open, done := parties.post(ctx), parties.start(ctx, parties.post(ctx))
	must(parties.poster.Complete(ctx, done))
	check(alice.Close())
	want(field(d.timeV1("account"), "market"), "v1")
	want(taskIn(d.timeV1("tasks")), taskOf(open))
	want(field(d.timeV1("show", taskOf(done)), "state"), v1.Completed.String())
	wantText(d.timeV1("reputation", operand("address", parties.worker.Address().Hex())), `"tasks":1`)
	want(field(d.timeV1("withdraw", operand("amount", "all"), option("key", "out"), yes), "withdrawable"), "0 USDC")
}

// windUp makes those that only the owner may.
func windUp(ctx context.Context, d door) {
	alice, bob, carol := d.open(ctx, "poster"), d.open(ctx, "worker"), d.open(ctx, "verifier")
	parties, judge := readyOnV1(ctx, alice.AzzleV1, bob.AzzleV1), carol.AzzleV1.Address()
	stale, done, quarrel := parties.post(ctx), parties.start(ctx, parties.post(ctx)), parties.post(ctx)
	must(carol.AzzleV1.RegisterArbitrator(ctx, quarrel))
	parties.start(ctx, quarrel)
	together(ctx, alice.JoinXMTP, carol.JoinXMTP)
	check(alice.Close())
	check(must(roles.NewManual(bob.AzzleClient(), bob.Messages, nil)).Deliver(ctx, done, []byte("Done")))

	leaves := func(reply string, state v1.State) { want(field(reply, "state"), state.String()) }
	want(field(d.timeV1("work", taskOf(done)), "text"), "Done")
	leaves(d.timeV1("pay", taskOf(done), yes), v1.Completed)
	leaves(d.timeV1("dispute", taskOf(quarrel), option("evidence", "Nothing came."), yes), v1.Disputed)
	alice = d.open(ctx, "poster")
	must(alice.AzzleV1.ProposeArbitrator(ctx, quarrel, judge))
	check(alice.Close())
	must(parties.worker.ProposeArbitrator(ctx, quarrel, judge))
	want(field(d.timeV1("evidence", taskOf(quarrel), option("evidence", "Still nothing."), yes), "arbitrator"), judge.Hex())
	check(d.net.Advance(ctx, 30*day))
	leaves(d.timeV1("expire", taskOf(stale), yes), v1.Expired)
	leaves(d.timeV1("timeout", taskOf(quarrel), yes), v1.Resolved)
}
