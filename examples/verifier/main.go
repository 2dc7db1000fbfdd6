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
	_ "github.com/souk/souk/store/postgres" // lets the config's store be a postgres:// URL
)

func main() {
	var opts bot.Options
	flag.UintVar(&opts.Cases, "cases", 0, "stop after this many cases in all, counting earlier runs (0: never)")
	drain := flag.Bool("drain", false, "take nothing new, and exit once nothing is at stake")
	flag.BoolVar(&opts.Join, "join", false, "bond in both markets, take a seat on their panels, and keep the bonds topped up")
	flag.BoolVar(&opts.Retire, "retire", false, "rule on open cases, leave the panels and withdraw the bonds, which takes a week")
	flag.StringVar(&opts.OtherManifest, "other-manifest", "", "the other market's manifest `file`, which --join and --retire need off Base")
	flag.StringVar(&opts.Bond, "bond", "", "in the v1 market, the `ether` that --join stakes (default 0.01)")
	program.CommandVar(flag.CommandLine, &opts.Check, "check", 10*time.Minute, "ask this `command` how to rule")
	flag.BoolVar(&opts.Attest, "attest", false, "also have --check attest to work, unpaid, for any poster who asks")
	program.Main(program.WithXMTP(func(ctx context.Context, agent *souk.Agent) error {
		verifier, err := bot.New(agent, opts)
		if err != nil {
			return fmt.Errorf("%w: %w", program.ErrUsage, err)
		}
		if *drain {
			verifier.Drain()
		}
		return verifier.Run(ctx)
	}))
}
