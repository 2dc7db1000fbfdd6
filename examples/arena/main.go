// Arena plays RelayZero's games for USDC.
package main

import (
	"context"
	"flag"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/examples/arena/bot"
	"github.com/souk/souk/program"
	_ "github.com/souk/souk/store/postgres" // lets the config's store be a postgres:// URL
)

func main() {
	var opts bot.Options
	flag.IntVar(&opts.Matches, "matches", 0, "stop after `N` matches in all, counting earlier runs")
	flag.StringVar(&opts.Join, "join", "", "play the match with this `id` first, and no other without --matches")
	flag.StringVar(&opts.Game, "game", "prisoners_dilemma", "the `name` of the game, such as resource_auction or negotiation")
	flag.StringVar(&opts.Strategy, "strategy", "", "the `name` of a built-in strategy, in place of the game's default")
	program.CommandVar(flag.CommandLine, &opts.Exec, "exec", 30*time.Second, "a `command` that reads each position as JSON and prints a move")
	flag.IntVar(&opts.AtOnce, "at-once", 1, "play `N` matches at a time")
	flag.TextVar(&opts.StopLoss, "stop-loss", opts.StopLoss, "never risk a loss of more than these `dollars`, counting earlier runs; 0 sets no limit")
	flag.BoolVar(&opts.AllowGuessedMoves, "allow-guessed-moves", false, "stake real money on a game whose moves RelayZero does not document")
	program.Main(func(ctx context.Context, agent *souk.Agent) error { return bot.Run(ctx, agent, &opts) })
}
