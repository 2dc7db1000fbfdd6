package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A door is the command line or MCP. They take the same requests, which go by their commands' names.
type door struct {
	*trial
	// ask returns the reply's JSON.
	ask   func(agent, command string, args ...arg) string
	title func(command string) string
}

// An arg is a tool's argument, and a command's flag or operand.
type arg struct {
	name    string
	value   any
	operand bool
}

func operand(name string, value any) arg { return arg{name, value, true} }
func option(name string, value any) arg  { return arg{name, value, false} }

// yes is for commands alone.
var yes = option("yes", true)

// time makes a step of a request, whose name may go on after a comma.
func (d door) time(agent, name string, args ...arg) (reply string) {
	command, _, _ := strings.Cut(name, ",")
	d.step(d.title(command)+name[len(command):], func() { reply = d.ask(agent, command, args...) })
	return reply
}

// field returns the first string of that name in a reply.
func field(reply, name string) string {
	found := regexp.MustCompile(`"` + name + `": ?"([^"]*)"`).FindStringSubmatch(reply)
	if found == nil {
		panic(fmt.Sprintf("no %s in %.2000s", name, reply))
	}
	return found[1]
}

// cast lists the agents that a script may use.
var cast = []string{"poster", "worker"}

func (t *trial) command(ctx context.Context, agent string, args ...string) *exec.Cmd {
	if agent != "" {
		args = slices.Concat(args, t.flags(ctx, agent))
	}
	cmd := exec.CommandContext(ctx, t.program, args...)
	cmd.Dir, cmd.Env = t.net.Dir(), []string{}
	return cmd
}

func output(cmd *exec.Cmd) string {
	var notes bytes.Buffer
	cmd.Stderr = &notes
	text, err := cmd.Output()
	if err != nil {
		panic(fmt.Sprintf("souk %.3s: %v\n%s", cmd.Args[1:3], err, &notes))
	}
	return string(text)
}

var capital = regexp.MustCompile(`[A-Z]`)

// longestArgument is what a user would rather put in a file.
const longestArgument = 4096

func (t *trial) commandLine(ctx context.Context, agents ...string) door {
	for _, agent := range agents {
		check(t.open(ctx, agent).Close()) // which makes its store
	}
	return door{t, func(agent, command string, args ...arg) string {
		words := append(strings.Fields(command), "--json")
		for _, a := range args {
			word := fmt.Sprint(a.value)
			if len(word) > longestArgument {
				check(os.WriteFile(filepath.Join(t.net.Dir(), a.name), []byte(word), 0o600))
				word = "@" + a.name
			}
			if !a.operand {
				word = "--" + strings.ToLower(capital.ReplaceAllString(a.name, "-$0")) + "=" + word
			}
			words = append(words, word)
		}
		return output(t.command(ctx, agent, words...))
	}, func(command string) string { return "souk " + command }}
}

// toolNames has the tools that are not named as their commands are.
var toolNames = map[string]string{
	"ledger show": "payment", "azzle show": "azzle_task", "agoragentic show": "agoragentic_listing",
	"relayzero post": "relayzero_post_job", "relayzero accept": "relayzero_accept_bid", "relayzero submit": "relayzero_submit_work",
	"relayzero evaluate": "relayzero_evaluate_work", "relayzero settle": "relayzero_settle_job",
}

func toolOf(command string) string {
	return cmp.Or(toolNames[command], strings.ReplaceAll(command, " ", "_"))
}

func (t *trial) connect(ctx context.Context, agent string) *mcp.ClientSession {
	server := &mcp.CommandTransport{Command: t.command(ctx, agent, "mcp", "--allow-spending")}
	return must(mcp.NewClient(&mcp.Implementation{Name: "trips"}, nil).Connect(ctx, server, nil))
}

func (t *trial) assistants(ctx context.Context, agents ...string) (_ door, hangUp func()) {
	sessions := map[string]*mcp.ClientSession{}
	for _, agent := range agents {
		sessions[agent] = t.connect(ctx, agent)
	}
	ask := func(agent, command string, args ...arg) string {
		arguments := map[string]any{}
		for _, a := range args {
			if a != yes {
				arguments[a.name] = a.value
			}
		}
		reply := must(sessions[agent].CallTool(ctx, &mcp.CallToolParams{Name: toolOf(command), Arguments: arguments}))
		text := reply.Content[0].(*mcp.TextContent).Text
		if reply.IsError {
			panic(toolOf(command) + ": " + text)
		}
		return text
	}
	return door{t, ask, func(command string) string { return "tool " + toolOf(command) }}, func() {
		for _, session := range sessions {
			_ = session.Close() // Every reply has been checked.
		}
	}
}

func byCommands(script func(context.Context, door)) func(context.Context, *trial) {
	return func(ctx context.Context, t *trial) { script(ctx, t.commandLine(ctx, cast...)) }
}

func byTools(script func(context.Context, door)) func(context.Context, *trial) {
	return func(ctx context.Context, t *trial) {
		d, hangUp := t.assistants(ctx, cast...)
		defer hangUp()
		script(ctx, d)
	}
}
