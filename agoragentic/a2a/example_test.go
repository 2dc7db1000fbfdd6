package a2a_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/souk/souk/agoragentic/a2a"
	"github.com/souk/souk/internal/devnet/agserver"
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
