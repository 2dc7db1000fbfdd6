package program_test

import (
	"context"
	"flag"

	"github.com/souk/souk"
	"github.com/souk/souk/program"
)

// A whole program, which reports what its agent has spent.
func ExampleMain() {
	gas := flag.Bool("gas", false, "report gas too")
	program.Main(func(ctx context.Context, agent *souk.Agent) error {
		totals, err := agent.Gate.Totals(ctx)
		if err != nil {
			return err
		}
		agent.Logger.Info("spent", "total", totals.Spend.Total)
		if *gas {
			agent.Logger.Info("gas", "total", totals.Gas.Total)
		}
		return nil
	})
}
