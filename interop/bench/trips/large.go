package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/artifact"
	"github.com/souk/souk/azzle/reputation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/interop/bench/schema"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
	"github.com/souk/souk/xmtp"
)

const (
	payments, ofPayments = 100_000, ", 100,000 payments"
	tasks, ofTasks       = 500, ", 500 tasks"
	messages, ofMessages = 5000, ", 5,000 messages"
)

// fillJournal makes one real payment, and copies its rows to each second before it.
func fillJournal(ctx context.Context, agent *souk.Agent) {
	payCent(ctx, agent.Gate, "first")
	const each = `WITH RECURSIVE past (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM past WHERE i < $1 - 1) INSERT INTO `
	check(agent.Store.Update(ctx, func(tx *store.Tx) error {
		return errors.Join(
			tx.Exec(each+`operations SELECT 'copy-' || i, state, rail, created_at - 1000 * i, version, record, result
				FROM past, operations WHERE key = 'first'`, payments),
			tx.Exec(each+`attempts SELECT 'copy-' || i, number, round, lane, sequence, reference, payload, signed_at
				FROM past, attempts WHERE operation = 'first'`, payments),
			tx.Exec(each+`meter_readings SELECT name, read_at - 1000 * i, CAST(10000 * ($1 - i) AS TEXT) FROM meters CROSS JOIN past`, payments),
			tx.Exec(`UPDATE meters SET spent = $1`, fmt.Sprint(10000*payments)),
			tx.Exec(`ANALYZE`), // as a server would have long since
		)
	}))
}

func readLongJournal(ctx context.Context, t *trial) {
	buyer := t.open(ctx, "buyer")
	fillJournal(ctx, buyer)
	t.step("Gate.Operations, all"+ofPayments, func() { want(length(buyer.Gate.Operations(ctx, pay.Query{})), payments) })
	t.step("souk ledger --csv"+ofPayments, func() { want(strings.Count(output(t.command(ctx, "buyer", "ledger", "--csv")), "\n"), 1+payments) })
	t.timePage(ctx, "buyer", ofPayments, "$1,000.00")
	commands := t.commandLine(ctx)
	commands.time("buyer", "ledger"+ofPayments)
	commands.time("buyer", "budget"+ofPayments)
	tools, hangUp := t.assistants(ctx, "buyer")
	defer hangUp()
	tools.time("buyer", "budget"+ofPayments)
	payCent(ctx, buyer.Gate, "")
	t.step("A payment's three writes"+ofPayments, func() { payCent(ctx, buyer.Gate, "") })
}

func copyLargeStore(ctx context.Context, t *trial) {
	buyer := t.bystander(ctx, "buyer")
	fillJournal(ctx, buyer)
	check(buyer.Close())
	file := must(os.ReadFile(buyer.Config.Store))
	var url string
	t.stepAfter("souk store copy"+ofPayments, func() {
		check(os.WriteFile(buyer.Config.Store, file, 0o600)) // as it was before a copy retired it
		url = t.link.to(must(schema.New(ctx)))
	}, func() {
		want(strings.HasPrefix(output(t.command(ctx, "", "store", "copy", url, "--config", "buyer.toml")), "Copied and checked 400"), true)
	})
}

func listManyTasks(ctx context.Context, t *trial) {
	poster := t.bystander(ctx, "poster").Azzle
	reward := must(poster.AZLFor(ctx, money.Dollar))
	for range tasks {
		must(poster.Ready(ctx, nil))
		must(poster.PublishScope(ctx, must(poster.Post(ctx, &azzle.PostParams{Amount: reward, Duration: 2 * day})), scope))
	}
	market := t.open(ctx, "worker").Azzle
	t.step("AZZLE OpenTasks"+ofTasks, func() { want(length(market.OpenTasks(ctx, nil)), tasks) })
	t.step("AZZLE PosterRecord"+ofTasks, func() { must(market.PosterRecord(ctx, poster.Address())) })
	t.step("AZZLE reputation"+ofTasks, func() { check(new(reputation.Ledger).Update(ctx, market)) })
	tools, hangUp := t.assistants(ctx, "poster")
	defer hangUp()
	for _, d := range []door{t.commandLine(ctx), tools} {
		d.time("poster", "azzle tasks"+ofTasks)
		d.time("poster", "azzle tasks, its own"+ofTasks, option("mine", true))
		d.time("poster", "azzle reputation"+ofTasks)
	}
	t.timePage(ctx, "poster", ofTasks, "v2:micro:")
}

func readLongConversation(ctx context.Context, t *trial) {
	commands := t.commandLine(ctx, "poster")
	task, worker := taskIn(commands.ask("poster", "azzle post", listing("task")...)), t.bystander(ctx, "worker")
	id := must(azzle.ParseTaskID(task.value.(string)))
	must(worker.Azzle.Ready(ctx, &azzle.ReadyParams{Claim: id}))
	must(worker.Azzle.Claim(ctx, id))
	commands.ask("poster", "azzle fund", task, yes)

	poster := t.open(ctx, "poster")
	client, text := must(poster.XMTP(ctx)), strings.Repeat("x", 1000)
	dm := must(must(worker.XMTP(ctx)).DM(ctx, poster.Azzle.Address()))
	say := func(n int) {
		for range n {
			must(dm.Send(ctx, xmtp.Text(text)))
		}
	}
	receive := func() (n int) {
		check(client.Receive(ctx, func(xmtp.Message) error { n++; return nil }))
		return n
	}
	const waiting = 1000
	say(messages - waiting*len(t.latencies))
	receive()
	t.stepAfter("XMTP Receive, 1,000 waiting", func() { say(waiting) }, func() { want(receive(), waiting) })
	history := must(client.Conversation(ctx, dm.ID()))
	t.step("XMTP History"+ofMessages, func() { want(length(history.History(ctx)), messages) })
	must(worker.Azzle.MarkDelivered(ctx, id))
	check(must(roles.NewManual(worker.Azzle, worker.Messages, nil)).Deliver(ctx, id, []byte("Done")))
	check(poster.Close())

	commands.time("poster", "xmtp read"+ofMessages)
	want(field(commands.time("poster", "azzle work"+ofMessages, task), "text"), "Done")
	tools, hangUp := t.assistants(ctx, "poster")
	defer hangUp()
	tools.ask("poster", "xmtp read")
	tools.time("poster", "xmtp read"+ofMessages)
}

func hostArtifact(ctx context.Context, t *trial) {
	worker, work := t.open(ctx, "worker"), []byte(largeWork())
	var hosted settlement.Artifact
	t.step("artifact.Output, 16 MiB", func() { hosted = must(artifact.Output(ctx, worker.Artifacts, work, "text/plain")) })
	t.step("Fetcher.Fetch, 16 MiB", func() { want(len(must(worker.Fetcher.Fetch(ctx, hosted))), len(work)) })
}
