package main

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/gagliardetto/solana-go"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/azzle"
)

const (
	task  = "v2:micro:1"
	input = `{"text":"Hello."}`
)

func (t *trial) command(ctx context.Context, agent string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, t.program, slices.Concat(args, t.flags(agent))...)
	cmd.Env = []string{}
	return cmd
}

func (t *trial) wantPaid(ctx context.Context) {
	market := t.open(ctx, "verifier").Azzle
	want(must(market.Task(ctx, market.TaskID(1))).State, azzle.Completed)
}

func runCommands(ctx context.Context, t *trial) {
	check(t.open(ctx, "rival").JoinXMTP(ctx))
	rival := t.net.Info().Agents["rival"].EVM.Hex()
	for _, c := range []struct{ agent, command, args string }{
		{"poster", "budget", ""},
		{"poster", "doctor", ""},
		{"poster", "azzle account", ""},
		{"poster", "azzle post", "--reward 2 --scope Translate --yes"},
		{"worker", "azzle tasks", ""},
		{"worker", "azzle show", task},
		{"worker", "azzle claim", task + " --yes"},
		{"poster", "azzle fund", task + " --yes"},
		{"worker", "azzle deliver", task + " --work Done --yes"},
		{"poster", "azzle work", task},
		{"poster", "azzle pay", task + " --yes"},
		{"poster", "azzle reputation", ""},
		{"poster", "ledger", ""},
		{"buyer", "pay", t.link.to(t.net.Info().URLs.Shop+"/item") + " --yes"},
		{"buyer", "relayzero games", ""},
		{"buyer", "relayzero scan", solana.WrappedSol.String() + " --yes"},
		{"buyer", "agoragentic search", ""},
		{"buyer", "agoragentic buy", "summarize --input " + input + " --max-price 0.10 --yes"},
		{"buyer", "xmtp send", rival + " Hello"},
		{"buyer", "xmtp read", ""},
	} {
		t.step("souk "+c.command, func() {
			if output, err := t.command(ctx, c.agent, strings.Fields(c.command+" "+c.args)...).CombinedOutput(); err != nil {
				panic(fmt.Sprintf("souk %s: %v\n%s", c.command, err, output))
			}
		})
	}
	t.wantPaid(ctx)
}

func callTools(ctx context.Context, t *trial) {
	connect := func(agent string) *mcp.ClientSession {
		server := &mcp.CommandTransport{Command: t.command(ctx, agent, "mcp", "--allow-spending")}
		return must(mcp.NewClient(&mcp.Implementation{Name: "trips"}, nil).Connect(ctx, server, nil))
	}
	var poster *mcp.ClientSession
	t.step("souk mcp, until it answers", func() { poster = connect("poster") })
	defer poster.Close()
	worker := connect("worker")
	defer worker.Close()
	type arguments = map[string]string
	for _, c := range []struct {
		session *mcp.ClientSession
		tool    string
		arguments
	}{
		{poster, "azzle_account", arguments{}},
		{poster, "azzle_post", arguments{"scope": scope, "reward": "2", "key": "post"}},
		{worker, "azzle_tasks", arguments{}},
		{worker, "azzle_task", arguments{"task": task}},
		{worker, "azzle_claim", arguments{"task": task}},
		{poster, "azzle_fund", arguments{"task": task}},
		{worker, "azzle_deliver", arguments{"task": task, "work": "Done"}},
		{poster, "azzle_pay", arguments{"task": task}},
		{poster, "relayzero_scan", arguments{"mint": solana.WrappedSol.String(), "key": "scan"}},
		{poster, "agoragentic_buy", arguments{"task": "summarize", "input": input, "maxPrice": "0.10", "key": "buy"}},
	} {
		t.step("tool "+c.tool, func() {
			if reply := must(c.session.CallTool(ctx, &mcp.CallToolParams{Name: c.tool, Arguments: c.arguments})); reply.IsError {
				panic(fmt.Sprintf("%s: %s", c.tool, must(reply.Content[0].MarshalJSON())))
			}
		})
	}
	t.wantPaid(ctx)
}
