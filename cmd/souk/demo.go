package main

import (
	"encoding/json"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/demo"
)

func newDemoCommand() *cobra.Command {
	var verbose bool
	var seed uint64
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch the example bots trade on a local network",
		Long: "Starts a devnet, and plays a poster, a worker, a verifier, a broker, a buyer and two arena bots.\n" +
			"Every figure is read back from the chains or the server. It fails if any outcome is wrong.",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			opts := demo.Options{Logger: slog.New(slog.DiscardHandler)}
			if verbose {
				opts.Logger = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
			}
			if cmd.Flags().Changed("chaos") {
				opts.Chaos = &seed
			}
			return runDemo(cmd, opts)
		},
	}
	cmd.Flags().BoolVar(&verbose, "verbose", false, "write the bots' logs to standard error")
	cmd.Flags().Uint64Var(&seed, "chaos", 0, "play under random faults, drawn from `SEED`, a whole number")
	return cmd
}

func runDemo(cmd *cobra.Command, opts demo.Options) error {
	out, asJSON := cmd.OutOrStdout(), wantsJSON(cmd)
	opts.Show = func(scene demo.Scene) {
		if !asJSON {
			scene.Print(out)
		}
	}
	report, err := demo.Run(cmd.Context(), opts)
	switch {
	case err != nil:
		return fmt.Errorf("demo: %w", err)
	case asJSON:
		if err := json.NewEncoder(out).Encode(report); err != nil {
			return err
		}
	default:
		report.PrintBalances(out)
		if opts.Chaos != nil {
			report.PrintFaults(out)
		}
	}
	return report.Err()
}
