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
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch the example bots trade on a local network",
		Long: "Starts a devnet, and plays a poster, a worker, a verifier and two arena bots against each other.\n" +
			"Every figure is read back from the chains or the server. It fails if any outcome is wrong.",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			log := slog.New(slog.DiscardHandler)
			if verbose {
				log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
			}
			return runDemo(cmd, log)
		},
	}
	cmd.Flags().BoolVar(&verbose, "verbose", false, "write the bots' logs to standard error")
	return cmd
}

func runDemo(cmd *cobra.Command, log *slog.Logger) error {
	out, asJSON := cmd.OutOrStdout(), wantsJSON(cmd)
	report, err := demo.Run(cmd.Context(), log, func(scene demo.Scene) {
		if !asJSON {
			scene.Print(out)
		}
	})
	switch {
	case err != nil:
		return fmt.Errorf("demo: %w", err)
	case asJSON:
		if err := json.NewEncoder(out).Encode(report); err != nil {
			return err
		}
	default:
		report.PrintBalances(out)
	}
	return report.Err()
}
