// Command bench measures Souk beside the libraries that a bot's author would
// use instead. Run it as interop/run bench; docs/performance.md has the method.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"text/tabwriter"

	"github.com/spf13/pflag"
)

// A row is one piece of work. Its peers are in peer/<id>.js.
type row struct {
	id    string
	unit  string // of a cost, so that less is better, unless it ends in /s
	start func(ctx context.Context, id string) (contest, error)
}

var rows = []row{
	{"auth", perCall, startAuth},
	{"digest", perCall, startDigest},
	{"sign", perCall, startSign},
	{"verify", perCall, startVerify},
	{"envelope", perCall, startEnvelope},
	{"pay-solana", perCall, startPaySolana},
	{"pay-evm", perCall, startPayEVM},
	{"paid-calls", perSecond, startPaidCalls},
	{"discover", milliseconds, startDiscover},
	{"claim", milliseconds, startClaim},
	{"xmtp-send", messagesPerSecond, startXMTP((*xmtpContest).send)},
	{"xmtp-start", milliseconds, startXMTP((*xmtpContest).startUp)},
	{"xmtp-memory", megabytes, startXMTP((*xmtpContest).memory)},
	{"devnet", milliseconds, startDevnet},
	{"fleet", tasksPerSecond, startFleet},
}

func main() {
	if store := os.Getenv(workerVariable); store != "" {
		if err := runFleetWorker(store, os.Args[1]); err != nil {
			fmt.Fprintln(os.Stderr, "bench: a worker:", err)
			os.Exit(1)
		}
		return
	}
	selected, asJSON, err := parseArgs(os.Args[1:])
	if errors.Is(err, pflag.ErrHelp) {
		usage(os.Stdout)
		return
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		usage(os.Stderr)
		os.Exit(2)
	}
	if err := run(selected, asJSON); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func usage(w io.Writer) {
	fmt.Fprint(w, "usage: interop/run bench [ID...] [--json]\n\nIDs:")
	for _, r := range rows {
		fmt.Fprint(w, " ", r.id)
	}
	fmt.Fprintln(w)
}

func parseArgs(args []string) (selected []row, asJSON bool, err error) {
	flags := pflag.NewFlagSet("bench", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&asJSON, "json", false, "")
	if err := flags.Parse(args); err != nil {
		return nil, false, err
	}
	for _, id := range flags.Args() {
		i := slices.IndexFunc(rows, func(r row) bool { return r.id == id })
		if i < 0 {
			return nil, false, fmt.Errorf("unknown row %q", id)
		}
		selected = append(selected, rows[i])
	}
	if selected == nil {
		selected = rows
	}
	return selected, asJSON, nil
}

func run(selected []row, asJSON bool) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	var results []result
	for _, r := range selected {
		result, err := measure(ctx, r, os.Stderr)
		if err != nil {
			return fmt.Errorf("%s: %w", r.id, err)
		}
		results = append(results, result)
	}
	if asJSON {
		out := json.NewEncoder(os.Stdout)
		out.SetIndent("", "  ")
		return out.Encode(results)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tSouk\tPeer\tUnit\tRatio\tFastest peer")
	for _, r := range results {
		fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%s\t%.2f×\t%s\n", r.ID, r.Ours, r.Peer, r.Unit, r.Ratio, r.peerName)
	}
	return table.Flush()
}
