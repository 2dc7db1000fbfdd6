// Arena plays Prisoner's Dilemma on RelayZero for USDC.
package main

import (
	"context"
	"flag"
	"strings"

	"github.com/souk/souk"
	"github.com/souk/souk/examples/arena/bot"
	"github.com/souk/souk/program"
)

func main() {
	var opts bot.Options
	flag.IntVar(&opts.Matches, "matches", 0, "stop after `N` matches in all, counting earlier runs")
	flag.StringVar(&opts.Join, "join", "", "play the match with this `id` first, and no other without --matches")
	flag.StringVar(&opts.Strategy, "strategy", bot.DefaultStrategy, "the `name` of a strategy: "+strings.Join(bot.Strategies(), ", "))
	program.Main(func(ctx context.Context, agent *souk.Agent) error { return bot.Run(ctx, agent, &opts) })
}
