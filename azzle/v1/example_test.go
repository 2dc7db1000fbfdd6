package v1_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/settlement/money"
)

// A task on the search market, found through the subgraph, and the first of its two milestones.
func Example() {
	ctx := context.Background()
	network := try(devnet.Start(ctx, nil))
	defer network.Close()
	open := func(name string) *souk.Agent {
		cfg := network.Config(name)
		cfg.Azzle = souk.AzzleConfig{Market: "v1", Manifest: network.ManifestFile("v1"), SubgraphURL: network.Info().URLs.Subgraph}
		return try(souk.Open(ctx, cfg, nil))
	}
	alice, bob := open("poster"), open("worker")
	defer alice.Close()
	defer bob.Close()
	poster, worker, usdc := alice.AzzleV1, bob.AzzleV1, alice.AzzleV1.USDC().MustParse

	try(poster.Ready(ctx, nil))
	id := try(poster.Post(ctx, &v1.PostParams{Amount: usdc("30"), Milestones: []money.Amount{usdc("10"), usdc("20")}, Duration: 48 * time.Hour}))

	try(worker.Ready(ctx, nil))
	for task, err := range worker.OpenTasks(ctx, nil) {
		try(worker.Claim(ctx, try(task, err).ID))
	}
	try(poster.Fund(ctx, id))
	try(poster.Start(ctx, id))
	try(worker.SubmitProof(ctx, id, 0, crypto.Keccak256Hash([]byte("the first receipt"))))
	try(poster.AcceptMilestone(ctx, id, 0))

	task := try(worker.Task(ctx, id))
	fmt.Println(task.ID, task.State, task.Locked)
	// Output: v1:1 active 20 USDC
}

func try[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
