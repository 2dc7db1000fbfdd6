// Command buyer buys work on Agoragentic: by default, the summary of a sample text.
package main

import (
	"context"
	"flag"

	"github.com/souk/souk"
	"github.com/souk/souk/examples/buyer/bot"
	"github.com/souk/souk/program"
	_ "github.com/souk/souk/store/postgres" // lets the config's store be a postgres:// URL
)

func main() {
	opts := bot.Sample()
	flag.UintVar(&opts.Purchases, "purchases", opts.Purchases, "buy this order `N` times in all, counting earlier runs")
	flag.StringVar(&opts.Task, "task", opts.Task, "the `words` by which the router finds a listing")
	flag.StringVar(&opts.Listing, "listing", "", "buy from the listing with this `id`, in place of the router's choice")
	flag.StringVar(&opts.Input, "input", opts.Input, "the task's input, as a `JSON` object")
	flag.TextVar(&opts.MaxCost, "max-cost", opts.MaxCost, "pay at most these `dollars` each time; 0 orders only free work")
	program.Main(func(ctx context.Context, agent *souk.Agent) error { return bot.Run(ctx, agent, opts) })
}
