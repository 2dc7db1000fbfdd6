package brain

import (
	"context"
	"fmt"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/command"
)

// Accept returns a [roles.WorkerFuncs.Accept] that asks cmd, which prints {"accept": true} or {"accept": false}.
// With {"accept": true, "least": "$4"}, a task that pays less is not claimed.
func Accept(cmd *command.Command, client roles.Client) func(context.Context, *azzle.Task) (bool, error) {
	return func(ctx context.Context, task *azzle.Task) (bool, error) {
		a, err := decide(ctx, cmd, about(task, askAccept))
		if !a.accept || a.least.isZero() {
			return a.accept, err
		}
		least, err := a.least.amount(ctx, client)
		return err == nil && task.Total.Cmp(least) >= 0, err
	}
}

// Quote returns a [roles.WorkerFuncs.Quote] that puts the question of [Accept] about a private offer, so one
// program can serve both. It bargains from "asking" down to "least", and without them takes the price offered.
func Quote(cmd *command.Command, client roles.Client) func(context.Context, *roles.Request) (*roles.Quote, error) {
	return func(ctx context.Context, r *roles.Request) (*roles.Quote, error) {
		q, err := aboutRequest(ctx, client, r)
		if err != nil {
			return nil, err
		}
		a, err := decide(ctx, cmd, q)
		if !a.accept {
			return nil, err
		}
		quote := &roles.Quote{Least: r.Offer}
		if !a.least.isZero() {
			if quote.Least, quote.Asking, err = amountRange(ctx, client, a.least, a.asking); err != nil {
				return nil, err
			}
		}
		for _, name := range r.Capabilities {
			if evidence, ok := a.proofs[name]; ok {
				quote.Proofs = append(quote.Proofs, &negotiation.CapabilityProof{CapabilityID: name, Evidence: evidence})
			}
		}
		return quote, nil
	}
}

func aboutRequest(ctx context.Context, client roles.Client, r *roles.Request) (*question, error) {
	prices, err := roles.PricesOf(client)
	if err != nil {
		return nil, err
	}
	value, err := prices.ValueOf(ctx, r.Offer)
	if err != nil {
		return nil, err
	}
	head, err := client.Head(ctx)
	if err != nil {
		return nil, err
	}
	q := about(&azzle.Task{Scope: r.Scope, Poster: r.Poster, Total: r.Offer, Value: value, Deadline: r.Deadline, Block: head}, askAccept)
	q.Offer = offerOf(r)
	return q, nil
}

// Work returns a [roles.WorkerFuncs.Work] whose result is what cmd prints, byte for byte.
// Printing nothing is a failure, since that is how a broken pipeline often ends.
func Work(cmd *command.Command) func(context.Context, *azzle.Task) ([]byte, error) {
	return func(ctx context.Context, task *azzle.Task) ([]byte, error) {
		return Revise(cmd)(ctx, task, roles.Part{}, "")
	}
}

// WorkPart returns a [roles.WorkerFuncs.WorkPart]. It is [Work] with "part" in the question.
func WorkPart(cmd *command.Command) func(context.Context, *azzle.Task, roles.Part) ([]byte, error) {
	return func(ctx context.Context, task *azzle.Task, part roles.Part) ([]byte, error) {
		return Revise(cmd)(ctx, task, part, "")
	}
}

// Revise returns a [roles.WorkerFuncs.Revise]. It is [WorkPart] with the poster's "changes" in the question.
func Revise(cmd *command.Command) func(context.Context, *azzle.Task, roles.Part, string) ([]byte, error) {
	return func(ctx context.Context, task *azzle.Task, part roles.Part, changes string) ([]byte, error) {
		q := about(task, askWork)
		q.Part, q.Changes = partOf(task, part), changes
		output, err := run(ctx, cmd, q)
		if err == nil && len(output) == 0 {
			return nil, fmt.Errorf("%s printed nothing; print the result to standard output", cmd)
		}
		return output, err
	}
}
