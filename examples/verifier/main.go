// Command verifier rules on AZZLE disputes over price analyses.
package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/souk/souk"
	"github.com/souk/souk/examples/verifier/bot"
	"github.com/souk/souk/program"
)

func main() {
	cases := flag.Uint("cases", 0, "stop after this many cases in all, counting earlier runs (0: never)")
	program.Main(func(ctx context.Context, agent *souk.Agent) error {
		verifier, err := bot.New(agent, int(*cases))
		if err != nil {
			return fmt.Errorf("%w: %w", program.ErrUsage, err)
		}
		return verifier.Run(ctx)
	})
}
