// Command poster posts price analyses on AZZLE, or the tasks in --file, and pays for good work.
package main

import (
	"context"
	"flag"
	"fmt"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/examples/poster/bot"
	"github.com/souk/souk/program"
	_ "github.com/souk/souk/store/postgres" // lets the config's store be a postgres:// URL
)

func main() {
	var opts bot.Options
	flag.UintVar(&opts.Tasks, "tasks", 0, "stop after this many tasks in all, counting earlier runs (0: never)")
	flag.StringVar(&opts.File, "file", "", "post the tasks in this TOML `file`, and stop once they are seen through")
	drain := flag.Bool("drain", false, "take nothing new, and exit once nothing is at stake")
	// An empty --veto is a script's unset variable, and must not start a poster on the supervisor's wallet.
	var veto *azzle.TaskID
	flag.Func("veto", "as its supervisor, tell the poster of this `task` to pay no more, and exit", func(text string) error {
		id, err := azzle.ParseTaskID(text)
		veto = &id
		return err
	})
	reason := flag.String("reason", "", "the `text` that goes with --veto")
	program.CommandVar(flag.CommandLine, &opts.Check, "check", 10*time.Minute, "ask this `command` whether to pay for work")
	program.Main(program.WithXMTP(func(ctx context.Context, agent *souk.Agent) error {
		switch {
		case veto != nil:
			return bot.Veto(ctx, agent, *veto, *reason)
		case *reason != "":
			return fmt.Errorf("%w: --reason needs --veto", program.ErrUsage)
		}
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
