// Souk is the command line of the Souk SDK. Run `souk --help` for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/program"
)

func main() {
	ctx, stop := program.SignalContext(context.Background())
	err := newRootCommand().ExecuteContext(ctx)
	stop()
	if code, ok := errors.AsType[exitError](err); ok {
		os.Exit(int(code))
	}
	os.Exit(program.Report(os.Stderr, "souk", err))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "souk",
		Short:         "Tools for agents that earn and spend money",
		Args:          noArgs,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().Bool("json", false, "print machine-readable output")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return usageError(cmd, secret.Mask(err.Error())) })
	root.AddCommand(
		newArenaCommand(),
		newDemoCommand(),
		newDevnetCommand(),
	)
	return root
}

// exitError ends the program with a code and no message.
type exitError int

func (e exitError) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

func usageError(cmd *cobra.Command, problem string) error {
	return fmt.Errorf("%w: %s; see %s --help", program.ErrUsage, problem, cmd.CommandPath())
}

// noArgs is [cobra.NoArgs] with the exit code of bad usage.
func noArgs(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return usageError(cmd, "unknown command "+secret.Quote(args[0]))
	}
	return nil
}

func wantsJSON(cmd *cobra.Command) bool {
	wanted, _ := cmd.Flags().GetBool("json") // the root command defines it for all
	return wanted
}
