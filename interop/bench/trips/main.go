// Command trips times each feature behind 0, 20 and 100 ms of added latency, and counts the round
// trips that it waits for. Run it as interop/run bench trips.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/souk/souk"
	"github.com/souk/souk/devnet"
)

var latencies = []time.Duration{0, 20 * time.Millisecond, 100 * time.Millisecond}

// A group is a run of steps on a devnet of its own.
type group struct {
	name string
	run  func(context.Context, *trial)
}

var groups = []group{
	{"x402", buyByX402}, {"azzle", stepThroughTask}, {"v1", hireOnV1}, {"roles", runRoles}, {"arena", playMatch},
	{"agoragentic", buyOnAgoragentic}, {"xmtp", sendMessages}, {"cli", runCommands}, {"mcp", callTools},
}

func main() {
	program := flag.String("souk", "souk", "the `path` of the souk command")
	traced := flag.Bool("trace", false, "list each step's HTTP requests at the longest latency, and run no other")
	flag.Parse()
	chosen, trace := choose(flag.Args()), io.Discard
	if *traced {
		trace, latencies = os.Stderr, latencies[len(latencies)-1:]
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "Step\tRound trips\tConnections")
	for _, latency := range latencies {
		fmt.Fprintf(table, "\tAt %d ms", latency.Milliseconds())
	}
	for _, g := range chosen {
		fmt.Fprintln(os.Stderr, g.name)
		var results [][]result
		for _, latency := range latencies {
			results = append(results, try(g, *program, &link{latency: latency, trace: trace, began: time.Now()}))
		}
		// The longest latency shows best which requests overlap.
		for i, slowest := range results[len(results)-1] {
			fmt.Fprintf(table, "\n%s\t%d\t%d", slowest.name, slowest.trips, slowest.connections)
			for _, steps := range results {
				fmt.Fprintf(table, "\t%d ms", steps[i].took.Milliseconds())
			}
		}
	}
	fmt.Fprintln(table)
	check(table.Flush())
}

func choose(names []string) (chosen []group) {
	for _, name := range names {
		i := slices.IndexFunc(groups, func(g group) bool { return g.name == name })
		if i < 0 {
			fmt.Fprintf(os.Stderr, "trips: unknown group %q; the groups are", name)
			for _, g := range groups {
				fmt.Fprint(os.Stderr, " ", g.name)
			}
			fmt.Fprintln(os.Stderr)
			os.Exit(2)
		}
		chosen = append(chosen, groups[i])
	}
	if chosen == nil {
		return groups
	}
	return chosen
}

type result struct {
	name string
	took time.Duration
	count
}

// A trial is one group at one latency.
type trial struct {
	net     *devnet.Network
	link    *link
	program string
	// settings lead an agent through the link, and give it the default pause between polls.
	settings map[string]string
	agents   []*souk.Agent
	results  []result
}

func try(g group, program string, link *link) []result {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	defer cancel()
	t := &trial{net: must(devnet.Start(ctx, nil)), link: link, program: program}
	defer t.net.Close()
	defer link.Close()
	t.net.OpenAgoragentic()
	urls := t.net.Info().URLs
	t.settings = map[string]string{
		"poll_interval": "2s", "evm.rpc": link.to(urls.EVM), "azzle.subgraph_url": link.to(urls.Subgraph), "solana.rpc": link.to(urls.Solana),
		"relayzero.url": link.to(urls.RelayZero), "agoragentic.url": link.to(urls.Agoragentic), "xmtp.endpoint": link.to(urls.XMTP),
	}
	g.run(ctx, t)
	for _, agent := range t.agents {
		check(agent.Close())
	}
	return t.results
}

func (t *trial) step(name string, do func()) {
	fmt.Fprintln(t.link.trace, name)
	t.link.restart()
	began := time.Now()
	do()
	t.results = append(t.results, result{name, time.Since(began), t.link.restart()})
	fmt.Fprintln(t.link.trace, "(between steps)")
}

func (t *trial) open(ctx context.Context, name string) *souk.Agent {
	config := t.net.Config(name)
	for setting, value := range t.settings {
		check(config.Set(setting, value))
	}
	agent := must(souk.Open(ctx, config, nil))
	t.agents = append(t.agents, agent)
	return agent
}

// flags do for a command what open does for an agent.
func (t *trial) flags(name string) []string {
	flags := []string{"--config", filepath.Join(t.net.Dir(), name+".toml")}
	for setting, value := range t.settings {
		flags = append(flags, "--set", setting+"="+value)
	}
	return flags
}

func together(ctx context.Context, bots ...func(context.Context) error) {
	all, ctx := errgroup.WithContext(ctx)
	for _, bot := range bots {
		all.Go(func() error { return bot(ctx) })
	}
	check(all.Wait())
}

// A step that fails or has a wrong result panics, which names the place and closes the devnet.

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func want[T comparable](got, want T) {
	if got != want {
		panic(fmt.Sprintf("wrong result: got %v, want %v", got, want))
	}
}
