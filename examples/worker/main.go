// Command worker claims tasks on AZZLE and does them: price analyses, or whatever --exec can do.
package main

import (
	"context"
	"flag"
	"fmt"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/examples/worker/bot"
	"github.com/souk/souk/program"
	_ "github.com/souk/souk/store/postgres" // lets the config's store be a postgres:// URL
)

func main() {
	var opts bot.Options
	flag.UintVar(&opts.Tasks, "tasks", 0, "stop after this many tasks in all, counting earlier runs (0: never)")
	drain := flag.Bool("drain", false, "take nothing new, and exit once nothing is at stake")
	program.CommandVar(flag.CommandLine, &opts.Accept, "accept", 2*time.Minute, "ask this `command` whether to take a task and at what price, before any fee")
	program.CommandVar(flag.CommandLine, &opts.Exec, "exec", time.Hour, "do the work with this `command`, and deliver what it prints")
	flag.BoolVar(&opts.Parts, "parts", false, "also take tasks that are paid in parts, which --exec then does one at a time")
	program.Main(program.WithXMTP(func(ctx context.Context, agent *souk.Agent) error {
		worker, err := bot.New(agent, opts)
		if err != nil {
			return fmt.Errorf("%w: %w", program.ErrUsage, err)
		}
		if *drain {
			worker.Drain()
		}
		return worker.Run(ctx)
	}))
}
