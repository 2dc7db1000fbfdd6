package a2a_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"os"

	"github.com/souk/souk/agoragentic/a2a"
	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/settlement/x402"
)

func Example() {
	peer := httptest.NewServer(agserver.New(nil)) // The devnet's Agoragentic.
	client, err := a2a.New(peer.URL+"/api/a2a", &a2a.Options{Dialect: a2a.Agoragentic})
	if err != nil {
		log.Fatal(err)
	}
	defer peer.Close()
	ctx := context.Background()

	if result, err := client.Send(ctx, a2a.NewMessage(a2a.Text("summarize"))); err == nil {
		fmt.Println("answered by the", result.Message.Role)
	}
	if _, err := client.Task(ctx, "no-such-task"); errors.Is(err, a2a.ErrTaskNotFound) {
		fmt.Println("no such task")
	}
	// Output:
	// answered by the agent
	// no such task
}

func ExampleClient_Wait() {
	ctx, token := context.Background(), os.Getenv("AGENT_TOKEN")

	client := must(a2a.New("https://agent.example/a2a", &a2a.Options{Token: token}))
	result := must(client.Send(ctx, a2a.NewMessage(a2a.Text("Translate this page."))))
	if task := result.Task; task != nil && task.Status.State.Active() {
		result.Task = must(client.Wait(ctx, task.ID))
	}
}

func ExampleClient_Send_paying() {
	var buyer *x402.Buyer // Agent.Buyer, or x402.NewBuyer
	ctx, message := context.Background(), a2a.NewMessage(a2a.Text("Write the report."))

	client := must(a2a.New("https://agent.example/a2a", &a2a.Options{Buyer: buyer}))
	result := must(client.Send(x402.WithKey(ctx, "report-7"), message))
	fmt.Println(result.Receipt) // what it cost
}
