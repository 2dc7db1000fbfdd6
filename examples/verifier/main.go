// Command verifier rules on AZZLE disputes: over price analyses, or whatever --check can judge.
package main

import (
	"context"
	"flag"
	"fmt"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/examples/verifier/bot"
	"github.com/souk/souk/program"
)

func main() {
	var opts bot.Options
	flag.UintVar(&opts.Cases, "cases", 0, "stop after this many cases in all, counting earlier runs (0: never)")
	program.CommandVar(flag.CommandLine, &opts.Check, "check", 10*time.Minute, "ask this `command` how to rule")
	program.Main(program.WithXMTP(func(ctx context.Context, agent *souk.Agent) error {
		verifier, err := bot.New(agent, opts)
		if err != nil {
			return fmt.Errorf("%w: %w", program.ErrUsage, err)
		}
		return verifier.Run(ctx)
	}))
}
