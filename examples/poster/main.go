// Command poster posts price analyses on AZZLE, and pays for those that are right.
package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/souk/souk"
	"github.com/souk/souk/examples/poster/bot"
	"github.com/souk/souk/program"
)

func main() {
	tasks := flag.Uint("tasks", 0, "stop after this many tasks in all, counting earlier runs (0: never)")
	program.Main(func(ctx context.Context, agent *souk.Agent) error {
		poster, err := bot.New(agent, int(*tasks))
		if err != nil {
			return fmt.Errorf("%w: %w", program.ErrUsage, err)
		}
		return poster.Run(ctx)
	})
}
