package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/souk/souk"
	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/cmd/souk/internal/desk"
	"github.com/souk/souk/program"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/pay"
)

// A call is one run of a command that has a config.
type call struct {
	*console.Console
	cmd    *cobra.Command
	args   []string
	config souk.Config
	log    *slog.Logger
	// desk is set while the command has an agent.
	desk *desk.Desk
}

func (c *call) usageError(problem string) error { return usageError(c.cmd, problem) }

// withConfig gives cmd the flags that name a config, and has it run with that config.
func withConfig(cmd *cobra.Command, run func(context.Context, *call) error) *cobra.Command {
	path := cmd.Flags().String("config", "", "the agent's TOML `FILE` (or set SOUK_CONFIG)")
	overrides := cmd.Flags().StringArray("set", nil, "change a setting of that file, as `KEY=VALUE`; may be repeated")
	_ = cmd.MarkFlagFilename("config", "toml") // the flag exists
	if cmd.Args == nil {
		cmd.Args = takes()
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		c := &call{Console: newConsole(cmd), cmd: cmd, args: args}
		if name := emptyFlag(cmd); name != "" {
			return c.usageError("--" + name + " is empty; give it a value, or leave it out")
		}
		c.log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
		if c.config, err = program.LoadConfig(cmd.Context(), cmd.CommandPath(), *path, *overrides, os.Environ(), c.log); err != nil {
			return err
		}
		return blameInput(run(cmd.Context(), c))
	}
	return cmd
}

// blameInput gives the exit code of bad usage to an argument that a client refused.
func blameInput(err error) error {
	_, forRelayZero := errors.AsType[*relayzero.InputError](err)
	_, forAgoragentic := errors.AsType[*agoragentic.InputError](err)
	_, offSchema := errors.AsType[*agoragentic.SchemaError](err)
	if program.ExitCode(err) == program.ExitFailed && (forRelayZero || forAgoragentic || offSchema || errors.Is(err, azzle.ErrInvalid)) {
		return fmt.Errorf("%w: %w", program.ErrUsage, err)
	}
	return err
}

// withGate is for the owner's commands, which need no key and no network.
func withGate(cmd *cobra.Command, run func(context.Context, *call, *pay.Gate) error) *cobra.Command {
	return withConfig(cmd, func(ctx context.Context, c *call) error {
		gate, err := souk.OpenGate(ctx, c.config, nil)
		if err != nil {
			return err
		}
		return errors.Join(run(ctx, c, gate), gate.Close())
	})
}

var errReadOnly = errors.New("this command only reads")

func refuseSpending(context.Context, pay.Intent) error { return errReadOnly }

// withAgent is for commands that cost nothing. Its agent cannot spend.
func withAgent(cmd *cobra.Command, run func(context.Context, *call, *souk.Agent) error) *cobra.Command {
	return withConfig(cmd, func(ctx context.Context, c *call) error {
		return c.runAgent(ctx, refuseSpending, run)
	})
}

func (c *call) runAgent(ctx context.Context, consent pay.Consent, run func(context.Context, *call, *souk.Agent) error) error {
	agent, err := souk.Open(ctx, c.config, &souk.Options{
		Logger: c.log, Consent: desk.Consent(consent), LazyNode: c.cmd.Parent().Name() != "azzle",
	})
	if err != nil {
		return err
	}
	c.desk = desk.New(agent, consent)
	return errors.Join(run(ctx, c, agent), agent.Close())
}
