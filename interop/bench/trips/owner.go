package main

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/souk/souk/settlement/pay"
)

// overrule has the owner settle a lost payment, and refuse a dear one.
func overrule(ctx context.Context, t *trial) {
	d, item := t.commandLine(ctx, "buyer"), t.far(t.net.Info().URLs.Shop+"/item")
	check(t.net.DropNextRequest("shop paid"))
	want(t.command(ctx, "buyer", "pay", item, "--yes", "--key=lost", "--data=x").Run() != nil, true)
	want(field(d.time("buyer", "ledger resolve", operand("key", "lost"), operand("state", pay.Unpaid), yes), "state"), string(pay.Unpaid))

	t.settings["budget.approve_above"] = "0.001"
	want(t.command(ctx, "buyer", "pay", item, "--yes").Run() != nil, true)
	id := field(d.ask("buyer", "approvals"), "id")
	want(field(d.time("buyer", "approvals show", operand("id", id)), "id"), id)
	want(field(d.time("buyer", "approvals deny", operand("id", id)), "answer"), string(pay.Denied))
}

func setUpFiles(ctx context.Context, t *trial) {
	d, kind := t.commandLine(ctx), operand("kind", "evm")
	address := field(d.ask("", "keys new", kind, operand("file", "made.key")), "address")
	importing := t.command(ctx, "", "keys", "import", "evm", "imported.key")
	importing.Stdin = bytes.NewReader(must(os.ReadFile(filepath.Join(t.net.Dir(), "made.key"))))
	t.step("souk keys import", func() { want(strings.TrimSpace(output(importing)), address) })
	want(field(d.time("", "keys address", kind, operand("file", "imported.key")), "address"), address)
	d.time("", "new", operand("kind", "worker"), operand("dir", "bot"))
	must(os.Stat(filepath.Join(t.net.Dir(), "bot", "main.go")))
}
