// Command poster posts price analyses on AZZLE, or the tasks in --file, and pays for good work.
package main

import (
	"context"
	"flag"
	"fmt"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/examples/poster/bot"
	"github.com/souk/souk/program"
)

func main() {
	var opts bot.Options
	flag.UintVar(&opts.Tasks, "tasks", 0, "stop after this many tasks in all, counting earlier runs (0: never)")
	flag.StringVar(&opts.File, "file", "", "post the tasks in this TOML `file`, and stop once they are seen through")
	drain := flag.Bool("drain", false, "take nothing new, and exit once nothing is at stake")
	program.CommandVar(flag.CommandLine, &opts.Check, "check", 10*time.Minute, "ask this `command` whether to pay for work")
	program.Main(program.WithXMTP(func(ctx context.Context, agent *souk.Agent) error {
		poster, err := bot.New(ctx, agent, opts)
		if err != nil {
			return fmt.Errorf("%w: %w", program.ErrUsage, err)
		}
		if *drain {
			poster.Drain()
		}
		return poster.Run(ctx)
	}))
}
