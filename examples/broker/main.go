// Command broker sells token briefings on AZZLE, made of parts that it buys on all three platforms.
package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/souk/souk"
	"github.com/souk/souk/examples/broker/bot"
	"github.com/souk/souk/program"
	_ "github.com/souk/souk/store/postgres" // lets the config's store be a postgres:// URL
)

func main() {
	var opts bot.Options
	flag.UintVar(&opts.Tasks, "tasks", 0, "stop after this many tasks in all, counting earlier runs (0: never)")
	flag.TextVar(&opts.Budget, "budget", bot.DefaultBudget, "spend at most these `dollars` on purchases for one task")
	flag.BoolVar(&opts.Subcontract, "subcontract", false, "post each price analysis as a task of its own")
	drain := flag.Bool("drain", false, "take nothing new, and exit once nothing is at stake")
	program.Main(program.WithXMTP(func(ctx context.Context, agent *souk.Agent) error {
		broker, err := bot.New(agent, opts)
		if err != nil {
			return fmt.Errorf("%w: %w", program.ErrUsage, err)
		}
		if *drain {
			broker.Drain()
		}
		return broker.Run(ctx)
	}))
}
