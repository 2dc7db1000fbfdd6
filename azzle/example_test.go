package azzle_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/settlement/money"
)

// One task, step by step. Package roles does this by itself, disputes included.
func Example() {
	ctx := context.Background()
	network := try(devnet.Start(ctx, nil))
	defer network.Close()
	alice, bob := try(souk.Open(ctx, network.Config("poster"), nil)), try(souk.Open(ctx, network.Config("worker"), nil))
	defer alice.Close()
	defer bob.Close()
	poster, worker := alice.Azzle, bob.Azzle

	reward := try(poster.AZLFor(ctx, 20*money.Dollar))
	try(poster.Ready(ctx, &azzle.ReadyParams{Escrow: reward}))
	id := try(poster.Post(ctx, &azzle.PostParams{Key: "daily report", Amount: reward, Duration: 48 * time.Hour}))
	try(poster.PublishScope(ctx, id, "Summarise today's prices."))

	try(worker.Ready(ctx, &azzle.ReadyParams{Claim: id}))
	try(worker.Claim(ctx, id))
	try(poster.Fund(ctx, id))
	try(worker.MarkDelivered(ctx, id))
	try(poster.Complete(ctx, id))

	task := try(worker.Task(ctx, id))
	fmt.Println(task.ID, task.State, task.Released, task.Value)
	// Output: v2:micro:1 completed 60000000 AZL $20.00
}

func ExampleParseTaskID() {
	fmt.Println(azzle.ParseTaskID("v2:micro:42"))
	_, err := azzle.ParseTaskID("42")
	fmt.Println(err)
	// Output:
	// v2:micro:42 <nil>
	// azzle: task id: found "42"; write v2:standard:N or v2:micro:N, where N counts from 1, or v1:N on the retired market
}

func ExampleMarkets() {
	var agent *souk.Agent
	ctx := context.Background()

	for task, err := range agent.Markets.OpenTasks(ctx, &azzle.Filter{MinValue: 5 * money.Dollar, Text: "audit"}) {
		fmt.Println(try(task, err).Scope)
	}
	for event, err := range agent.Markets.Events(ctx, azzle.Cursor{Name: "feed"}, nil) {
		switch e := try(event, err).(type) {
		case azzle.TaskPosted:
			fmt.Println(e.Task, "is worth", e.Value)
		case azzle.Rewound:
			fmt.Println("undo all from block", e.Block.Number)
		}
	}
}

func ExampleClient_Appraise() {
	var market *azzle.Client
	ctx, id := context.Background(), try(azzle.ParseTaskID("v2:micro:42"))

	task := try(market.Appraise(ctx, id))
	if task.Unfundable == nil && task.Margin() > money.Dollar {
		try(task.Claim(ctx))
	}
}

func try[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
