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
	messages, ofMessages = 5000, ", up to 5,000 messages"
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

func readLongJournal(ctx context.Context, t *trial) func() {
	filler := t.open(ctx, "buyer")
	fillJournal(ctx, filler)
	check(filler.Close())
	commands, count := t.commandLine(ctx), payments
	return func() {
		t.step("souk ledger --csv"+ofPayments, func() { want(strings.Count(output(t.command(ctx, "buyer", "ledger", "--csv")), "\n"), 1+count) })
		t.timePage(ctx, "buyer", ofPayments, "$1,000.0")
		commands.time("buyer", "ledger"+ofPayments)
		commands.time("buyer", "budget"+ofPayments)
		tools, hangUp := t.assistants(ctx, "buyer")
		tools.time("buyer", "budget"+ofPayments)
		hangUp()
		gate := must(souk.OpenGate(ctx, t.config(ctx, "buyer"), nil))
		defer gate.Close()
		t.step("Gate.Operations, all"+ofPayments, func() { want(length(gate.Operations(ctx, pay.Query{})), count) })
		payCent(ctx, gate, "")
		t.step("A payment's three writes"+ofPayments, func() { payCent(ctx, gate, "") })
		count += 2
	}
}

func copyLargeStore(ctx context.Context, t *trial) func() {
	buyer := t.bystander(ctx, "buyer")
	fillJournal(ctx, buyer)
	check(buyer.Close())
	file := must(os.ReadFile(buyer.Config.Store))
	return func() {
		check(os.WriteFile(buyer.Config.Store, file, 0o600)) // as it was before a copy retired it
		cmd := t.command(ctx, "", "store", "copy", t.link.to(must(schema.New(ctx))), "--config", "buyer.toml")
		t.step("souk store copy"+ofPayments, func() { want(strings.HasPrefix(output(cmd), "Copied and checked 50000"), true) })
	}
}

func listManyTasks(ctx context.Context, t *trial) func() {
	maker := t.bystander(ctx, "poster")
	poster := maker.Azzle
	reward := must(poster.AZLFor(ctx, money.Dollar))
	for i := range tasks {
		if i%50 == 0 {
			must(poster.Deposit(ctx, &azzle.AmountParams{Amount: poster.USDC().MustParse("100")}))
		}
		must(poster.PublishScope(ctx, must(poster.Post(ctx, &azzle.PostParams{Amount: reward, Duration: 2 * day})), scope))
	}
	check(maker.Close())
	return func() {
		market := t.open(ctx, "worker").Azzle
		t.step("AZZLE OpenTasks"+ofTasks, func() { want(length(market.OpenTasks(ctx, nil)), tasks) })
		t.step("AZZLE PosterRecord"+ofTasks, func() { must(market.PosterRecord(ctx, poster.Address())) })
		t.step("AZZLE reputation"+ofTasks, func() { check(new(reputation.Ledger).Update(ctx, market)) })
		tools, hangUp := t.assistants(ctx, "poster")
		for _, d := range []door{tools, t.commandLine(ctx)} {
			d.time("poster", "azzle tasks"+ofTasks)
			d.time("poster", "azzle tasks, its own"+ofTasks, option("mine", true))
			d.time("poster", "azzle reputation"+ofTasks)
		}
		hangUp()
		t.timePage(ctx, "poster", ofTasks, "v2:micro:")
	}
}

func readLongConversation(ctx context.Context, t *trial) func() {
	commands := t.commandLine(ctx, "poster")
	task, worker := taskIn(commands.ask("poster", "azzle post", listing("task")...)), t.bystander(ctx, "worker")
	id := must(azzle.ParseTaskID(task.value.(string)))
	must(worker.Azzle.Ready(ctx, &azzle.ReadyParams{Claim: id}))
	must(worker.Azzle.Claim(ctx, id))
	commands.ask("poster", "azzle fund", task, yes)
	must(worker.Azzle.MarkDelivered(ctx, id))
	papers := must(roles.NewManual(worker.Azzle, worker.Messages, nil))

	dm, text := must(must(worker.XMTP(ctx)).DM(ctx, t.net.Info().Agents["poster"].EVM)), xmtp.Text(strings.Repeat("x", 1000))
	say := func(n int) {
		for range n {
			must(dm.Send(ctx, text))
		}
	}
	// The history is of the stated length at the last latency.
	const waiting = 500
	say(messages - waiting*len(t.latencies))
	return func() {
		poster := t.open(ctx, "poster")
		client := must(poster.XMTP(ctx))
		receive := func() (n int) {
			check(client.Receive(ctx, func(xmtp.Message) error { n++; return nil }))
			return n
		}
		receive()
		say(waiting)
		t.step("XMTP Receive, 500 waiting", func() { want(receive(), waiting) })
		history := must(client.Conversation(ctx, dm.ID()))
		t.step("XMTP History"+ofMessages, func() { want(length(history.History(ctx)) >= messages-waiting*(len(t.latencies)-1), true) })
		check(poster.Close())

		commands.time("poster", "xmtp read"+ofMessages)
		work := fmt.Sprint("Done at ", t.latencies[0])
		check(papers.Deliver(ctx, id, []byte(work)))
		want(field(commands.time("poster", "azzle work"+ofMessages, task), "text"), work)
		tools, hangUp := t.assistants(ctx, "poster")
		defer hangUp()
		tools.ask("poster", "xmtp read")
		tools.time("poster", "xmtp read"+ofMessages)
	}
}

func hostArtifact(ctx context.Context, t *trial) {
	worker, work := t.open(ctx, "worker"), []byte(largeWork())
	var hosted settlement.Artifact
	t.step("artifact.Output, 16 MiB", func() { hosted = must(artifact.Output(ctx, worker.Artifacts, work, "text/plain")) })
	t.step("Fetcher.Fetch, 16 MiB", func() { want(len(must(worker.Fetcher.Fetch(ctx, hosted))), len(work)) })
}
