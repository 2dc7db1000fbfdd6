package program

import (
	"flag"
	"fmt"
	"log/slog"
	"time"

	"github.com/souk/souk/command"
)

// CommandVar declares the flags --NAME, a command of the owner's, and --NAME-timeout, its time limit.
// If the first is given, *target is set before the bot runs, and closed after it. A command that
// does not exist ends the program with [ExitUsage].
func CommandVar(flags *flag.FlagSet, target **command.Command, name string, timeout time.Duration, usage string) {
	f := &commandFlag{name: name, target: target}
	flags.Var(f, name, usage)
	flags.DurationVar(&f.timeout, name+"-timeout", timeout, "kill the command of --"+name+" after this `time`")
}

type commandFlag struct {
	name    string
	target  **command.Command
	timeout time.Duration
	// line is nil unless given: an empty one is a script's unset variable, not a wish for the default.
	line *string
}

func (*commandFlag) String() string { return "" }

func (f *commandFlag) Set(line string) error {
	f.line = &line
	return nil
}

func (c *commandLine) givenCommands() (given []*commandFlag) {
	c.flags.VisitAll(func(own *flag.Flag) {
		if f, ok := own.Value.(*commandFlag); ok && f.line != nil {
			given = append(given, f)
		}
	})
	return given
}

func (f *commandFlag) open(env []string, log *slog.Logger) (cmd *command.Command, err error) {
	if f.timeout <= 0 {
		return nil, fmt.Errorf("%w: --%s-timeout: write a time above zero, such as 90s", ErrUsage, f.name)
	}
	if cmd, err = command.New(*f.line, &command.Options{Env: env, Timeout: f.timeout, Logger: log}); err != nil {
		return nil, fmt.Errorf("%w: --%s: %w", ErrUsage, f.name, err)
	}
	*f.target = cmd
	return cmd, nil
}
