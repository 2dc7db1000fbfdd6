package devnettest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/devnet/devnettest"
)

func ExampleStart() {
	var t *testing.T                            // the test's own
	var newBot func(*souk.Agent) devnettest.Bot // yours

	net := devnettest.Start(t)
	alice := net.Agent(t, "alice", func(c *souk.Config) { c.Budget.Spend.Total = "5" })
	net.Run(t, newBot(alice))
	net.Advance(25 * time.Hour)

	net.DropNextResponse("paid POST /v1/arena/matches")
	net.Lag("evm", 2)
}

func ExampleNetwork_Poster() {
	var t *testing.T // the test's own
	net := devnettest.Start(t)

	net.Arbitrator(t, azzle.WorkerWins, 10_000)
	poster := net.Poster(t, "mallory", devnettest.NeverPays)
	id := poster.Post(devnettest.Job{Scope: "Write a haiku about escrow."})
	net.Advance(8 * 24 * time.Hour) // your worker must have disputed in time
	if task := poster.Task(id); task.Outcome != azzle.WorkerWins {
		t.Errorf("the task is %s", task.State)
	}
}

func ExampleNewReceipt() {
	task := &azzle.Task{ID: must(azzle.ParseTaskID("v2:micro:7")), Worker: common.Address{1}}
	task.Block.Time = time.Now()

	receipt := must(devnettest.NewReceipt(task, []byte("the work")))
	fmt.Println(receipt.TaskID, string(must(receipt.Output())))
	// Output: v2:micro:7 the work
}
