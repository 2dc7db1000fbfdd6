package demo

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	brokerbot "github.com/souk/souk/examples/broker/bot"
	buyerbot "github.com/souk/souk/examples/buyer/bot"
	posterbot "github.com/souk/souk/examples/poster/bot"
	workerbot "github.com/souk/souk/examples/worker/bot"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
)

const scanRoute = "GET /v1/intel/scan/{address}"

func (s *stage) brokeredTask(ctx context.Context) error {
	var briefing brokerbot.Briefing
	var margin brokerbot.Margin
	poster, posterErr := s.briefingPoster(&briefing)
	broker, brokerErr := brokerbot.New(s.agents["broker"], brokerbot.Options{
		Tasks: 1, Budget: brokerbot.DefaultBudget, Subcontract: true, OnMargin: func(m brokerbot.Margin) { margin = m },
	})
	worker, workerErr := workerbot.New(s.agents["worker"], workerbot.Options{Tasks: 3})
	if err := errors.Join(posterErr, brokerErr, workerErr); err != nil {
		return err
	}
	s.net.OpenAgoragentic()
	var played *deal
	if err := s.deal(ctx, 4, nil, func(d *deal) { played = d }, poster, broker, worker); err != nil {
		return err
	}
	part, err := s.books.market.Task(ctx, s.books.market.TaskID(5))
	if err != nil {
		return err
	}
	scan, summary := -played.gainOnSolana("broker"), -played.gainOnAgoragentic("broker")
	now := s.net.Now()
	s.tell(now, "on the way, broker bought the token's risk from RelayZero for %s, and a summary on Agoragentic for %s", scan, summary)
	s.tell(now, "broker reports a margin of %s: %s less %s to worker, %s of fees and %s of purchases",
		margin.Net(), margin.Earned, margin.Subcontract, margin.Fees, margin.Purchases)
	s.check(played.State == azzle.Completed && part.State == azzle.Completed, "the task and its subcontract are completed")
	s.check(briefing.Summary != "" && !briefing.Excerpt && briefing.Analysis != nil, "the briefing has the summary and the analysis")
	// x402 cannot bring back a paid reply that a fault has lost.
	if s.seeds != nil && briefing.Risk == brokerbot.UnknownRisk {
		s.check(scan <= relayzero.ListPrice(scanRoute), "the scan was lost to a fault, and not bought twice")
	} else {
		s.check(briefing.Risk == "LOW" && scan == relayzero.ListPrice(scanRoute), "it has the token's risk, for the price of one scan")
	}
	s.check(played.gain("broker").Equal(played.Total.Sub(part.Total)) && played.gain("worker").Equal(part.Total), "the broker's wallet gained the reward, less what the worker's did")
	s.check(margin.Earned == played.Value && margin.Subcontract == part.Value && margin.Purchases == scan+summary, "its report agrees with all three platforms")
	return nil
}

// briefingPoster posts the example poster's job as a briefing, and pays for any that it can read.
func (s *stage) briefingPoster(received *brokerbot.Briefing) (*roles.Poster, error) {
	agent := s.agents["poster"]
	return roles.NewPoster(agent.Azzle, agent.Messages, roles.PosterFuncs{
		Next: func(ctx context.Context, n int) (*roles.Job, error) {
			job, err := posterbot.NextJob(ctx, agent.Azzle, n)
			if err != nil {
				return nil, err
			}
			scope, err := json.Marshal(brokerbot.Request{
				TaskType: brokerbot.TaskType, Mint: solana.WrappedSol.String(), Prices: []float64{100, 96.5, 90, 94.25, 101},
				Notes: "SOL fell by a tenth and recovered within the week. Volume was ordinary throughout.",
			})
			job.Scope = string(scope)
			return job, err
		},
		Check: func(_ context.Context, _ *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
			return roles.Verdict{Accept: json.Unmarshal(work.Output, received) == nil}, nil
		},
	}, &roles.Options{Limit: 3, PollInterval: agent.Config.PollInterval, Logger: agent.Logger})
}

func (s *stage) frozenPurchase(ctx context.Context) error {
	var stopped, free agoragentic.Purchase
	var refusal, echoErr error
	s.net.OpenAgoragentic()
	if err := s.net.FreezeAgoragenticAfterNext("POST /api/commerce/quotes"); err != nil {
		return err
	}
	o, err := s.around(ctx, func() error {
		refusal = s.buy(ctx, "count words", money.Cent, &stopped)
		echoErr = s.buy(ctx, "echo", 0, &free)
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	now := s.net.Now()
	s.tell(now, "buyer orders a word count for a cent, and Agoragentic freezes just after quoting it")
	s.tell(now, "%v", errors.Unwrap(refusal))
	s.tell(now, "buyer orders a free echo, and gets %s", free.Output)
	s.check(errors.Is(refusal, agoragentic.ErrFrozen) && stopped.Invocation == agoragentic.InvocationNotRun, "the purchase stopped before it was sent")
	s.check(o.gainOnAgoragentic("buyer") == 0, "no money moved")
	s.check(echoErr == nil && free.Invocation == agoragentic.InvocationSucceeded, "free work went on")
	return nil
}

// buy runs the example buyer, and under chaos runs it again until it gets a clear answer.
func (s *stage) buy(ctx context.Context, task string, maxCost money.USD, result *agoragentic.Purchase) (err error) {
	opts := buyerbot.Options{Purchases: 1, Task: task, Input: `{"text": "hello, souk"}`, MaxCost: maxCost, OnPurchase: func(p *agoragentic.Purchase) { *result = *p }}
	for range 30 {
		if err = buyerbot.Run(ctx, s.agents["buyer"], opts); err == nil || errors.Is(err, agoragentic.ErrFrozen) || s.seeds == nil {
			break
		}
	}
	return err
}
