package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/doctor"
	"github.com/souk/souk/program"
)

func newDoctorCommand() *cobra.Command {
	var opts doctor.Options
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check that an agent can work, before it spends",
		Long: `Checks the config, keys, store, budget, nodes, balances and clock, and that each platform still answers
as Souk expects. It signs nothing and changes nothing, so it can run beside the bot.
It exits with 1 if a check fails, and with 2 if the config or a file that it names is at fault.`,
		Example: "  souk doctor --config mainnet.toml",
	}
	cmd.Flags().DurationVar(&opts.Timeout, "timeout", doctor.DefaultTimeout, "fail a check that has no answer after this `TIME`")
	return withConfig(cmd, func(ctx context.Context, c *call) error {
		if opts.Timeout <= 0 {
			return c.usageError("--timeout: write a time above zero, such as 30s")
		}
		var report *doctor.Report
		err := c.Wait("checking", func(func(int)) error {
			report = doctor.Run(ctx, c.config, &opts)
			return ctx.Err()
		})
		if err == nil {
			err = c.Show(report, checkLines(report))
		}
		switch {
		case err != nil:
			return err
		case report.Misconfigured():
			return exitError(program.ExitUsage)
		case report.Count(doctor.Failed) > 0:
			return exitError(program.ExitFailed)
		}
		return nil
	})
}

func checkLines(report *doctor.Report) (lines []console.Field) {
	marks := map[doctor.Status]string{doctor.Passed: "ok  ", doctor.Warning: "WARN", doctor.Failed: "FAIL"}
	for _, check := range report.Checks {
		lines = append(lines, console.Field{Name: marks[check.Status] + "  " + check.Name, Value: check.Detail})
		if check.Remedy != "" {
			lines = append(lines, console.Field{Value: "remedy: " + check.Remedy})
		}
	}
	return append(lines, console.Field{Name: "total", Value: fmt.Sprintf("%d ok, %d with a warning, %d failed",
		report.Count(doctor.Passed), report.Count(doctor.Warning), report.Count(doctor.Failed))})
}
