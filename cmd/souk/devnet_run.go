package main

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/souk/souk/devnet"
	"github.com/souk/souk/program"
)

// stopGrace is how long an interrupted command has to finish before it is killed.
const stopGrace = 10 * time.Second

func newDevnetRunCommand(opts *devnet.Options) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run -- COMMAND [ARG...]",
		Short: "Run a command against a fresh devnet",
		Long: `Start a devnet, run the command with SOUK_DEVNET set to its folder, and exit with the
command's exit code. Without --dir the folder is a temporary one.`,
		Example: "  souk devnet run -- sh -c 'cat $SOUK_DEVNET/devnet.json'",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError(cmd, "the command to run is missing")
			}
			if _, err := exec.LookPath(args[0]); err != nil {
				return usageError(cmd, err.Error())
			}
			return withDevnet(cmd, opts, func(network *devnet.Network) error { return runChild(cmd, args, network.Dir()) })
		},
	}
	cmd.Flags().SetInterspersed(false) // flags after the command's name are its own
	return cmd
}

func runChild(cmd *cobra.Command, args []string, dir string) error {
	child := exec.CommandContext(cmd.Context(), args[0], args[1:]...)
	child.Stdin, child.Stdout, child.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	child.Env = append(os.Environ(), program.DevnetVariable+"="+dir)
	child.Cancel = func() error { return child.Process.Signal(syscall.SIGTERM) }
	child.WaitDelay = stopGrace
	err := child.Run()
	failure, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case child.ProcessState != nil && child.ProcessState.Success():
		return nil
	case !exited:
		return err
	}
	if status, ok := failure.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return exitError(128 + int(status.Signal())) // as a shell reports it
	}
	return exitError(failure.ExitCode())
}
