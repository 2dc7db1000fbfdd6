package main

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	posterbot "github.com/souk/souk/examples/poster/bot"
	verifierbot "github.com/souk/souk/examples/verifier/bot"
	workerbot "github.com/souk/souk/examples/worker/bot"
	"github.com/souk/souk/settlement/money"
)

func payInParts(ctx context.Context, t *trial) {
	poster, worker := t.open(ctx, "poster").Azzle, t.open(ctx, "worker").Azzle
	part := must(poster.AZLFor(ctx, 5*money.Dollar))
	reward := part.Add(part)
	must(poster.Ready(ctx, &azzle.ReadyParams{Escrow: reward}))
	t.step("AZZLE Readiness", func() { want(must(poster.Readiness(ctx, &azzle.ReadyParams{Escrow: reward})).Passed(), true) })
	id := must(poster.Post(ctx, &azzle.PostParams{Amount: reward, Duration: 2 * day}))
	must(worker.Ready(ctx, &azzle.ReadyParams{Claim: id}))
	t.twice("AZZLE Appraise", func() { want(must(worker.Appraise(ctx, id)).Margin() > 9*money.Dollar, true) })
	must(worker.Claim(ctx, id))
	must(poster.Fund(ctx, id))
	t.step("AZZLE Release, of a part", func() { must(poster.Release(ctx, id, part)) })
	want(must(worker.Task(ctx, id)).Released.Equal(part), true)
}

func attestToWork(ctx context.Context, t *trial) {
	alice, bob, carol := t.open(ctx, "poster"), t.open(ctx, "worker"), t.open(ctx, "verifier")
	together(ctx, alice.JoinXMTP, bob.JoinXMTP, carol.JoinXMTP)
	worker, verifier := must(workerbot.New(bob, workerbot.Options{Tasks: 1})), must(verifierbot.New(carol, verifierbot.Options{}))
	poster := must(roles.NewPoster(alice.Azzle, alice.Messages, roles.PosterFuncs{
		Check: posterbot.Check,
		Next: func(ctx context.Context, n int) (*roles.Job, error) {
			job := must(posterbot.NextJob(ctx, alice.Azzle, n))
			job.Quorum = roles.Quorum{Verifiers: []common.Address{carol.Azzle.Address()}, Need: 1}
			return job, nil
		},
	}, &roles.Options{Limit: 1}))
	// A verifier's limit counts only disputes, so it has to be stopped.
	serving, stop := context.WithCancel(ctx)
	stopped := make(chan error)
	t.step("A first task that a verifier attests to", func() {
		go func() { stopped <- verifier.Run(serving) }()
		together(ctx, poster.Run, worker.Run)
	})
	stop()
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		check(err)
	}
	want(must(bob.Azzle.Task(ctx, bob.Azzle.TaskID(1))).State, azzle.Completed)
}
