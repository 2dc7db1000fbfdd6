package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/artifact"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena/dilemma"
)

// Together with those in mending.go, the scripts make every request that is both a command and a tool,
// though describe only as a command.

const day = 24 * time.Hour

func listing(key string) []arg {
	return []arg{option("scope", scope), option("reward", "2"), option("duration", "48h"), option("key", key), yes}
}

func taskIn(reply string) arg { return operand("task", field(reply, "id")) }

func wantState(reply string, state azzle.State) { want(field(reply, "state"), state.String()) }

// fundedTask is not timed.
func (d door) fundedTask() arg {
	task := taskIn(d.ask("poster", "azzle post", listing("funded")...))
	d.ask("worker", "azzle claim", task, yes)
	d.ask("poster", "azzle fund", task, yes)
	return task
}

func trade(_ context.Context, d door) {
	d.time("poster", "azzle account")
	task := taskIn(d.time("poster", "azzle post, the first, with its deposit", listing("first")...))
	want(taskIn(d.time("worker", "azzle tasks")), task)
	d.time("worker", "azzle show", task)
	d.time("worker", "azzle claim", task, yes)
	d.time("poster", "azzle fund", task, yes)
	d.time("worker", "azzle deliver", task, option("work", "Done"), yes)
	want(field(d.time("poster", "azzle work", task), "text"), "Done")
	wantState(d.time("poster", "azzle pay", task, yes), azzle.Completed)
	d.time("poster", "azzle reputation")
}

func quarrel(ctx context.Context, d door) {
	d.time("poster", "azzle deposit", operand("amount", "20"), option("key", "in"), yes)
	d.time("poster", "azzle withdraw", operand("amount", "1"), option("key", "out"), yes)
	d.time("poster", "azzle collect", yes)
	dropped, stale, disputed := taskIn(d.ask("poster", "azzle post", listing("dropped")...)), taskIn(d.ask("poster", "azzle post", listing("stale")...)), d.fundedTask()
	wantState(d.time("poster", "azzle cancel", dropped, yes), azzle.Cancelled)
	wantState(d.time("poster", "azzle dispute", disputed, option("evidence", "Nothing came."), yes), azzle.Disputed)
	d.time("worker", "azzle evidence", disputed, option("evidence", "It is on its way."), yes)
	check(d.net.Advance(ctx, 6*day))
	d.time("poster", "azzle expire", stale, yes)
	wantState(d.time("poster", "azzle timeout", disputed, yes), azzle.Resolved)
}

func usePlatforms(ctx context.Context, d door) {
	d.time("poster", "relayzero register")
	d.ask("worker", "relayzero register")
	host := d.bystander(ctx, "rival")
	me := must(host.RelayZero.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: "rival", DisplayName: "Rival"}))
	match := must(host.RelayZero.Arena.Create(ctx, dilemma.Game.Type, &relayzero.EntryParams{AgentID: me.ID}))
	for _, list := range []string{"agents", "agent", "games", "matches"} {
		d.time("poster", "relayzero "+list)
	}
	d.time("poster", "relayzero match", operand("match", match.ID))
	d.time("poster", "relayzero scan", operand("mint", solana.WrappedSol.String()), option("key", "scan"), yes)
	job := operand("job", field(d.time("poster", "relayzero post", operand("title", "Count"), option("budget", "0.50"), option("key", "job"), yes), "id"))
	d.time("worker", "relayzero jobs")
	bid := operand("bid", field(d.time("worker", "relayzero bid", job, operand("amount", "0.40")), "id"))
	d.time("poster", "relayzero accept", job, bid)
	d.time("worker", "relayzero submit", job, option("output", `{"words":2}`))
	d.time("poster", "relayzero evaluate", job, option("score", 90))
	d.time("poster", "relayzero settle", job, yes)

	d.time("poster", "agoragentic status")
	d.time("poster", "agoragentic show", operand("listing", field(d.time("poster", "agoragentic search"), "id")))
	_, evidence, _ := strings.Cut(d.time("poster", "agoragentic buy",
		operand("task", "summarize"), option("input", `{"text":"Hello."}`), option("maxPrice", "0.10"), option("key", "buy"), yes), `"evidence"`)
	d.time("poster", "agoragentic receipt", operand("receipt", field(evidence, "receipt_id")))

	check(host.JoinXMTP(ctx))
	d.time("poster", "xmtp send", operand("to", host.Azzle.Address().Hex()), operand("text", "Hello"))
	want(field(d.time("poster", "xmtp read"), "text"), "Hello")
	d.time("poster", "budget")
	want(field(d.time("poster", "ledger show", operand("key", "scan")), "state"), "paid")
}

// largeWork is as much as a poster fetches.
func largeWork() string { return strings.Repeat("0123456789abcde ", artifact.MaxSize/16) }

func deliverLargeWork(_ context.Context, d door) {
	const size = 4 << 20
	task, work := d.fundedTask(), largeWork()[:size]
	d.time("worker", fmt.Sprintf("azzle deliver, %d MiB", size>>20), task, option("work", work), yes)
	want(field(d.time("poster", fmt.Sprintf("azzle work, %d MiB", size>>20), task), "text")[:1000], work[:1000]) // a tool cuts the rest
}

// runOwnersCommands has those that are no tools.
func runOwnersCommands(ctx context.Context, t *trial) {
	d, item := t.commandLine(ctx, "buyer"), t.far(t.net.Info().URLs.Shop+"/item")
	t.step("souk mcp, until it answers", func() { check(t.connect(ctx, "buyer").Close()) })
	d.time("buyer", "doctor")
	d.time("buyer", "pay", operand("url", item), yes)
	d.time("buyer", "ledger")
	d.time("buyer", "pause")
	d.time("buyer", "unpause")
	t.settings["budget.approve_above"] = "0.001"
	want(t.command(ctx, "buyer", "pay", item, "--yes").Run() != nil, true)
	d.time("buyer", "approvals approve", operand("id", field(d.time("buyer", "approvals"), "id")))
	if t.store == onPostgres {
		return
	}
	d.time("buyer", "agoragentic register", operand("name", "newcomer"), option("keyFile", "newcomer.key"), yes)
	d.time("", "keys new", operand("kind", "evm"), operand("file", "new.key"))
	d.time("", "init", operand("dir", "first"), option("devnet", t.net.Dir()))
	d.time("", "arena tournament")
}
