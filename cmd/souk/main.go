package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/console"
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
	addSection(root, "Getting started", newDemoCommand(), newInitCommand(), newKeysCommand(), newNewCommand(), newDoctorCommand())
	addSection(root, "The platforms", newAzzleCommand(), newRelayZeroCommand(), newAgoragenticCommand(), newXMTPCommand(), newPayCommand(), newMCPCommand())
	addSection(root, "For the owner", newApprovalsCommand(), newBudgetCommand(), newLedgerCommand(), newPauseCommand(), newUnpauseCommand(), newStoreCommand(), newUICommand())
	addSection(root, "Testing", newArenaCommand(), newDevnetCommand())
	return root
}

// addSection lists commands under a title in the help.
func addSection(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
	}
	root.AddCommand(commands...)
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

// takes requires one argument for each name.
func takes(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return usageError(cmd, names[len(args)]+" is missing")
		case len(args) > len(names):
			return usageError(cmd, "unexpected argument "+secret.Quote(args[len(names)]))
		}
		return nil
	}
}

// newGroup returns a command that only holds others.
func newGroup(name, short string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{Use: name, Short: short, Args: noArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	group.AddCommand(commands...)
	return group
}

func newConsole(cmd *cobra.Command) *console.Console {
	return console.New(cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr(), wantsJSON(cmd))
}

func wantsJSON(cmd *cobra.Command) bool {
	wanted, _ := cmd.Flags().GetBool("json") // the root command defines it for all
	return wanted
}
