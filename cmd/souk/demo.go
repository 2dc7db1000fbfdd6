package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/demo"
)

func newDemoCommand() *cobra.Command {
	var verbose, live bool
	var seed uint64
	var market string
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch the example bots trade on a local network",
		Long: "Starts a devnet, and plays a poster, a worker, a verifier, a broker, a buyer and two arena bots.\n" +
			"Every figure is read back from the chains or the server. It fails if any outcome is wrong.",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			opts := demo.Options{Logger: slog.New(slog.DiscardHandler)}
			switch opts.V1 = strings.EqualFold(market, "v1"); {
			case !opts.V1 && !strings.EqualFold(market, "micro"):
				return usageError(cmd, fmt.Sprintf(`--market is %.40q; the demo plays "micro" or "v1"`, market))
			case opts.V1 && live:
				return usageError(cmd, "--ui shows the live markets; leave out --market v1")
			}
			if verbose {
				opts.Logger = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
			}
			if cmd.Flags().Changed("chaos") {
				opts.Chaos = &seed
			}
			if live {
				opts.Live = &demo.Live{
					Serving: func(url string) error { return announcePage(newConsole(cmd), url) },
					Played:  func(report *demo.Report) error { return printDemo(cmd, report, opts) },
				}
			}
			return runDemo(cmd, opts)
		},
	}
	cmd.Flags().BoolVar(&verbose, "verbose", false, "write the bots' logs to standard error")
	cmd.Flags().BoolVar(&live, "ui", false, "serve the page of souk ui, and trade on until interrupted")
	cmd.Flags().StringVar(&market, "market", "micro", "play in this AZZLE `market`: micro, or v1 for the first generation alone")
	cmd.Flags().Uint64Var(&seed, "chaos", 0, "play under random faults, drawn from `SEED`, a whole number")
	return cmd
}

func runDemo(cmd *cobra.Command, opts demo.Options) error {
	opts.Show = func(scene demo.Scene) {
		if !wantsJSON(cmd) {
			scene.Print(cmd.OutOrStdout())
		}
	}
	report, err := demo.Run(cmd.Context(), opts)
	switch {
	case err != nil:
		return fmt.Errorf("demo: %w", err)
	case opts.Live != nil:
		return nil // it has printed its report
	}
	return printDemo(cmd, report, opts)
}

// printDemo fails if an outcome was wrong.
func printDemo(cmd *cobra.Command, report *demo.Report, opts demo.Options) error {
	out := cmd.OutOrStdout()
	if wantsJSON(cmd) {
		return errors.Join(json.NewEncoder(out).Encode(report), report.Err())
	}
	report.PrintBalances(out)
	if opts.Chaos != nil {
		report.PrintFaults(out)
	}
	return report.Err()
}
