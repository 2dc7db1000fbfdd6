// Command trips times each feature behind 0, 20 and 100 ms of added latency, and counts the round
// trips that it waits for. On SQLite the platforms are that far away, and on PostgreSQL the database
// alone is. Run it as interop/run bench trips.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	onSQLite, onPostgres = "sqlite", "postgres"
	// trialsAtOnce is for those that mostly wait.
	trialsAtOnce = 12
)

var latencies = []time.Duration{0, 20 * time.Millisecond, 100 * time.Millisecond}

// A group is a run of steps on a devnet of its own. Several may share a name.
type group struct {
	name string
	// run gets a new devnet for each latency. A group whose input takes long to make has
	// prepare instead, which returns steps that can be repeated.
	run     func(context.Context, *trial)
	prepare func(context.Context, *trial) (steps func())
	// only names the store, where the other would show nothing new.
	only string
	// polls is for bots that spend their time between polls, even without latency.
	polls bool
	// tooSlow is a latency of the database at which the group would take many minutes. It runs only if it is named.
	tooSlow time.Duration
}

var groups = []group{
	{name: "roles", run: runRoles, polls: true, tooSlow: 100 * time.Millisecond},
	{name: "roles", run: bargain, polls: true, only: onSQLite},
	{name: "attest", run: attestToWork, polls: true, only: onSQLite},
	{name: "arena", run: playMatch, polls: true},
	{name: "cli", run: byCommands(trade)},
	{name: "cli", run: byCommands(quarrel)},
	{name: "cli", run: byCommands(usePlatforms)},
	{name: "cli", run: byCommands(addScope)},
	{name: "cli", run: byCommands(fillSeat), only: onSQLite},
	{name: "cli", run: runOwnersCommands},
	{name: "cli", run: overrule},
	{name: "cli", run: setUpFiles, only: onSQLite},
	{name: "mcp", run: byTools(trade)},
	{name: "mcp", run: byTools(quarrel)},
	{name: "mcp", run: byTools(usePlatforms)},
	{name: "mcp", run: byTools(fillSeat), only: onSQLite},
	{name: "devnet", run: steerDevnet, only: onSQLite},
	{name: "journal", prepare: readLongJournal},
	{name: "tasks", prepare: listManyTasks, only: onSQLite},
	{name: "history", prepare: readLongConversation},
	{name: "copy", prepare: copyLargeStore, only: onPostgres},
	{name: "page", run: watchPage},
	{name: "gate", run: useGate},
	{name: "x402", run: buyByX402},
	{name: "azzle", run: stepThroughTask},
	{name: "azzle", run: payInParts},
	{name: "stake", run: stake},
	{name: "panel", run: bond, only: onSQLite},
	{name: "panel", run: sitOnPanel, only: onSQLite},
	{name: "v1", run: onV1(hireOnV1)},
	{name: "v1", run: onV1(listOnV1), only: onSQLite},
	{name: "v1", run: onV1(disputeOnV1), only: onSQLite},
	{name: "v1", run: onV1(byCommands(windUp)), only: onSQLite},
	{name: "v1", run: onV1(byCommands(takeMoneyOut)), only: onSQLite},
	{name: "v1", run: onV1(byTools(takeMoneyOut)), only: onSQLite},
	{name: "relayzero", run: useRelayZero},
	{name: "relayzero", run: callFreeServices, only: onSQLite},
	{name: "relayzero", run: callPaidServices, only: onSQLite},
	{name: "relayzero", run: presentMandate, only: onSQLite},
	{name: "agoragentic", run: buyOnAgoragentic},
	{name: "agoragentic", run: sellOnAgoragentic},
	{name: "agoragentic", run: followPlan, only: onSQLite},
	{name: "agoragentic", run: superviseWallet, only: onSQLite},
	{name: "xmtp", run: sendMessages},
	{name: "artifact", run: hostArtifact, only: onSQLite},
	{name: "artifact", run: byCommands(deliverLargeWork), only: onSQLite},
	{name: "artifact", run: byTools(deliverLargeWork), only: onSQLite},
}

func main() {
	program := flag.String("souk", "souk", "the `path` of the souk command")
	only := flag.String("store", "", "run only on this `store`: sqlite or postgres")
	steps := flag.String("steps", "", "time only the steps that match this `regexp`; the others run without latency")
	traced := flag.Bool("trace", false, "list each step's requests at the longest latency, and run no other")
	flag.Parse()
	pattern, err := regexp.Compile(*steps)
	if err != nil {
		usage("--steps: %v", err)
	}
	stores := []string{onSQLite, onPostgres}
	if slices.Contains(stores, *only) {
		stores = []string{*only}
	} else if *only != "" {
		usage("unknown store %q; the stores are %v", *only, stores)
	}
	common, atOnce := setup{program: *program, steps: pattern, trace: io.Discard}, trialsAtOnce
	if *traced {
		common.trace, latencies, atOnce = os.Stderr, latencies[len(latencies)-1:], 1
	}
	trials := plan(common, choose(flag.Args()), stores, flag.NArg() > 0)
	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Minute)
	defer cancel()
	// Whatever keeps the processor busy has the machine to itself.
	for _, t := range trials {
		if t.latencies[0] == 0 && !t.polls {
			t.next(ctx)
		}
	}
	var waiting errgroup.Group
	waiting.SetLimit(atOnce)
	for _, t := range slices.SortedStableFunc(slices.Values(trials), longestFirst) {
		waiting.Go(func() error {
			for len(t.latencies) > 0 {
				t.next(ctx)
			}
			return nil
		})
	}
	check(waiting.Wait())
	for _, store := range stores {
		report(store, trials)
	}
}

// longestFirst goes by the wait for the database, which dwarfs the others.
func longestFirst(a, b *trial) int {
	wait := func(t *trial) time.Duration {
		if t.store != onPostgres || len(t.latencies) == 0 {
			return 0
		}
		return slices.Max(t.latencies)
	}
	return cmp.Compare(wait(b), wait(a))
}

func usage(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "trips: "+format+"\n", args...)
	os.Exit(2)
}

func choose(wanted []string) []group {
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			usage("unknown group %q; flags come first, and the groups are %v", name, slices.Compact(names))
		}
	}
	return slices.DeleteFunc(slices.Clone(groups), func(g group) bool { return len(wanted) > 0 && !slices.Contains(wanted, g.name) })
}

func plan(common setup, chosen []group, stores []string, named bool) (trials []*trial) {
	for _, g := range chosen {
		for _, common.store = range stores {
			if g.only != "" && g.only != common.store {
				continue
			}
			each := 1
			if g.prepare != nil {
				each = len(latencies)
			}
			for some := range slices.Chunk(latencies, each) {
				if g.tooSlow > 0 && some[0] >= g.tooSlow && common.store == onPostgres && !named {
					continue
				}
				trials = append(trials, &trial{setup: common, group: g, latencies: some})
			}
		}
	}
	return trials
}

func report(store string, trials []*trial) {
	var names []string
	rows := map[string][]result{}
	for _, t := range trials {
		for _, r := range t.results {
			if t.store != store {
				continue
			}
			if rows[r.name] = append(rows[r.name], r); len(rows[r.name]) == 1 {
				names = append(names, r.name)
			}
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	heading := map[string]string{onSQLite: "On SQLite, with the platforms far away", onPostgres: "On PostgreSQL, with the database far away"}
	fmt.Fprint(table, heading[store], "\tRound trips\tConnections")
	for _, latency := range latencies {
		fmt.Fprintf(table, "\tAt %d ms", latency.Milliseconds())
	}
	for _, name := range names {
		// The longest latency shows best which requests overlap.
		slowest := rows[name][len(rows[name])-1]
		fmt.Fprintf(table, "\n%s\t%d\t%d", name, slowest.trips, slowest.connections)
		for _, r := range rows[name] {
			fmt.Fprintf(table, "\t%d ms", r.took.Milliseconds())
		}
		fmt.Fprint(table, strings.Repeat("\t-", len(latencies)-len(rows[name])))
	}
	fmt.Fprint(table, "\n\n")
	check(table.Flush())
}

// A step that fails or has a wrong result panics, which names the place.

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

func wantText[T ~string | ~[]byte](got T, part string) {
	if !strings.Contains(string(got), part) {
		panic(fmt.Sprintf("wrong result: no %s in %.2000s", part, got))
	}
}
