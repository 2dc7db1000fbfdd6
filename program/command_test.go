package program_test

import (
	"context"
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/command"
	"github.com/souk/souk/program"
)

func TestCommandFlags(t *testing.T) {
	self := `"` + os.Args[0] + `" -test.list=^TestCommandFlags$`
	for _, tc := range []struct {
		args []string
		code int
		want string
	}{
		{nil, program.ExitDone, "no command"},
		{[]string{"--check", self}, program.ExitDone, "TestCommandFlags"},
		{[]string{"--check", self, "--check-timeout", "1ns"}, program.ExitFailed, "ran out of time"},
		{[]string{"--check", self, "--check-timeout", "0"}, program.ExitUsage, "--check-timeout"},
		{[]string{"--check", "./no-such-brain"}, program.ExitUsage, `--check: command "./no-such-brain"`},
		{[]string{"--check", ""}, program.ExitUsage, "empty"},
	} {
		var check *command.Command
		var out strings.Builder
		flags := flag.NewFlagSet("", flag.ContinueOnError)
		program.CommandVar(flags, &check, "check", time.Hour, "")
		process := &program.Process{Args: append([]string{"poster", "--config", writeConfig(t)}, tc.args...), Flags: flags, Stderr: &out}
		code := program.Run(t.Context(), process, func(ctx context.Context, _ *souk.Agent) error {
			if check == nil {
				out.WriteString("no command")
				return nil
			}
			printed, err := check.Run(ctx, nil)
			out.Write(printed)
			return err
		})
		if code != tc.code || !strings.Contains(out.String(), tc.want) {
			t.Errorf("%q: exit %d, %q", tc.args, code, &out)
		}
	}
}
