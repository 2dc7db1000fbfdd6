package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	arenabot "github.com/souk/souk/examples/arena/bot"
	brokerbot "github.com/souk/souk/examples/broker/bot"
	buyerbot "github.com/souk/souk/examples/buyer/bot"
	posterbot "github.com/souk/souk/examples/poster/bot"
	verifierbot "github.com/souk/souk/examples/verifier/bot"
	workerbot "github.com/souk/souk/examples/worker/bot"
	"github.com/souk/souk/program"
)

const (
	// patron is the one bot that is no example. It brings about what the examples alone would not.
	patron = "patron"

	purchasePause = 3 * time.Second
	patronPause   = 20 * time.Second
	// A dispute holds one of the worker's four seats for days.
	disputeEvery = 9
)

// A part is a bot that this program plays when it is started under that name. It winds down once ending ends.
type part struct {
	name string
	// work is the log message by which the bot reports a piece of work.
	work string
	play func(ending context.Context) program.Bot
}

// customers is how many of the parts bring work, and can stop at once.
const customers = 5

// parts are in the order of stopping: none is needed by one that comes later.
var parts = []part{
	{"buyer", "bought", buyer},
	{"arena", "match over", player("tit-for-tat")},
	{"rival", "match over", player("always-defect")},
	{patron, "task ended", role(newPatron)},
	{"poster", "task ended", role(func(ctx context.Context, agent *souk.Agent) (drainer, error) {
		return posterbot.New(ctx, agent, posterbot.Options{})
	})},
	{"broker", "task ended", role(func(_ context.Context, agent *souk.Agent) (drainer, error) {
		return brokerbot.New(agent, brokerbot.Options{Budget: brokerbot.DefaultBudget, Subcontract: true})
	})},
	{"worker", "task ended", role(func(_ context.Context, agent *souk.Agent) (drainer, error) {
		return workerbot.New(agent, workerbot.Options{})
	})},
	{"verifier", "task ended", role(func(_ context.Context, agent *souk.Agent) (drainer, error) {
		return verifierbot.New(agent, verifierbot.Options{})
	})},
}

func partNamed(name string) *part {
	for _, p := range parts {
		if p.name == name {
			return &p
		}
	}
	return nil
}

// main plays the part until standard input ends.
func (p *part) main(ctx context.Context, agent *souk.Agent) error {
	ending, end := context.WithCancel(ctx)
	defer end()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // A failure is an end too.
		end()
	}()
	go logVitals(ending, agent.Logger, p.name+".heap")
	return p.play(ending)(ctx, agent)
}

type drainer interface {
	Run(context.Context) error
	Drain()
}

func role(open func(context.Context, *souk.Agent) (drainer, error)) func(context.Context) program.Bot {
	return func(ending context.Context) program.Bot {
		return program.WithXMTP(func(ctx context.Context, agent *souk.Agent) error {
			bot, err := open(ctx, agent)
			if err != nil {
				return err
			}
			context.AfterFunc(ending, bot.Drain)
			return bot.Run(ctx)
		})
	}
}

func player(strategy string) func(context.Context) program.Bot {
	return func(ending context.Context) program.Bot {
		return func(_ context.Context, agent *souk.Agent) error {
			if err := arenabot.Run(ending, agent, &arenabot.Options{Strategy: strategy}); ending.Err() == nil {
				return err
			}
			return nil
		}
	}
}

// buyer runs the example again and again, each time with a new order unless the last failed.
func buyer(ending context.Context) program.Bot {
	return func(ctx context.Context, agent *souk.Agent) error {
		for n := 0; ; {
			order := buyerbot.Sample()
			order.Input = fmt.Sprintf(`{"text": "This is text %d. It goes on."}`, n)
			if err := buyerbot.Run(ctx, agent, order); err != nil {
				agent.Logger.WarnContext(ctx, "a purchase will be resumed", "error", err)
			} else if n++; ending.Err() != nil {
				return nil //nolint:nilerr // it was told to stop
			}
			time.Sleep(purchasePause)
		}
	}
}

// newPatron posts briefings for the broker, and now and then a price analysis that it disputes.
func newPatron(_ context.Context, agent *souk.Agent) (drainer, error) {
	var posted time.Time
	return roles.NewPoster(agent.Azzle, agent.Messages, roles.PosterFuncs{
		Next: func(ctx context.Context, n int) (*roles.Job, error) {
			if time.Since(posted) < patronPause {
				return nil, nil
			}
			posted = time.Now()
			job, err := posterbot.NextJob(ctx, agent.Azzle, n)
			if err != nil || n%disputeEvery == 0 {
				return job, err
			}
			scope, err := json.Marshal(brokerbot.Request{
				TaskType: brokerbot.TaskType, Mint: solana.WrappedSol.String(), Prices: []float64{100, 96.5, 90, 101 + float64(n)},
				Notes: "SOL fell by a tenth and recovered. Volume was ordinary.",
			})
			job.Scope = string(scope)
			return job, err
		},
		Check: func(_ context.Context, task *azzle.Task, _ *roles.Delivery) (roles.Verdict, error) {
			return roles.Verdict{Accept: strings.Contains(task.Scope, brokerbot.TaskType), Reason: "it pays only for briefings"}, nil
		},
	}, &roles.Options{MaxOpen: 8, PollInterval: agent.Config.PollInterval, Logger: agent.Logger, Fetcher: agent.Fetcher})
}
