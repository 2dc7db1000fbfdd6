package program_test

import (
	"context"
	"errors"
	"flag"
	"fmt"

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

func ExampleExitCode() {
	fmt.Println(program.ExitCode(nil))
	fmt.Println(program.ExitCode(errors.New("the node is down")))
	fmt.Println(program.ExitCode(fmt.Errorf("%w: --file needs --check", program.ErrUsage)))
	// Output:
	// 0
	// 1
	// 2
}
