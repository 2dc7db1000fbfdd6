package roles_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/settlement/money"
)

// A poster and a worker see one task through. Deposits, funding, delivery and payment are the roles' work.
func Example() {
	ctx := context.Background()
	network := must(devnet.Start(ctx, nil))
	defer network.Close()
	quiet := slog.New(slog.DiscardHandler)
	open := func(name string) *souk.Agent {
		messages := network.Bus().Endpoint(network.Info().Agents[name].EVM) // in place of XMTP
		return must(souk.Open(ctx, network.Config(name), &souk.Options{Messages: messages, Logger: quiet}))
	}
	alice, bob := open("poster"), open("worker")
	defer alice.Close()
	defer bob.Close()

	poster := must(roles.NewPoster(alice.Azzle, alice.Messages, roles.PosterFuncs{
		Next: func(ctx context.Context, _ int) (*roles.Job, error) {
			reward, err := alice.Azzle.AZLFor(ctx, 5*money.Dollar)
			return &roles.Job{Scope: "shout: hello", Reward: reward, Duration: 48 * time.Hour}, err
		},
		Check: func(_ context.Context, _ *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
			return roles.Verdict{Accept: string(work.Output) == "SHOUT: HELLO"}, nil
		},
	}, &roles.Options{Limit: 1, PollInterval: 10 * time.Millisecond, Logger: quiet}))

	worker := must(roles.NewWorker(bob.Azzle, bob.Messages, roles.WorkerFuncs{
		Accept: func(_ context.Context, task *azzle.Task) (bool, error) {
			return strings.HasPrefix(task.Scope, "shout: "), nil
		},
		Work: func(_ context.Context, task *azzle.Task) ([]byte, error) {
			return []byte(strings.ToUpper(task.Scope)), nil
		},
	}, &roles.Options{Limit: 1, PollInterval: 10 * time.Millisecond, Logger: quiet}))

	posted := make(chan error)
	go func() { posted <- poster.Run(ctx) }()
	err := errors.Join(worker.Run(ctx), <-posted)

	task := must(bob.Azzle.Task(ctx, bob.Azzle.TaskID(1)))
	fmt.Println(task.State, task.Released, err)
	// Output: completed 15000000 AZL <nil>
}

func ExampleHire() {
	var (
		address                    common.Address
		first, most, asking, least money.Amount
		poster                     roles.PosterFuncs
		worker                     roles.WorkerFuncs
	)

	poster.Next = func(context.Context, int) (*roles.Job, error) {
		return &roles.Job{
			Scope: "Translate the manual", Duration: 3 * 24 * time.Hour,
			Reward: most, // never sent
			Hire:   &roles.Hire{Worker: address, Opening: first},
		}, nil
	}
	worker.Quote = func(context.Context, *roles.Request) (*roles.Quote, error) {
		return &roles.Quote{Asking: asking, Least: least}, nil
	}
}
