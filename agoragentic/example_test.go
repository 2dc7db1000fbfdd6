package agoragentic_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay/localgate"
)

func Example() {
	ctx, dir, platform := context.Background(), must(os.MkdirTemp("", "example")), agserver.New(nil)
	defer os.RemoveAll(dir)
	server := httptest.NewServer(platform)
	defer server.Close()
	key := must(agoragentic.ParseAPIKey(platform.AddAgent("buyer", money.Dollar).Key))

	gate := must(localgate.Open(ctx, filepath.Join(dir, "agent.db"), money.Dollar))
	defer gate.Close()
	ag := must(agoragentic.New(key, &agoragentic.Options{BaseURL: server.URL, Gate: gate, Approve: agoragentic.ApproveUpTo(25 * money.Cent)}))
	order := &agoragentic.Order{
		Key: "report-7/summary", Task: "summarize", Input: map[string]string{"text": "Short. And long."}, MaxCost: 10 * money.Cent,
	}

	_, err := ag.Buy(ctx, order)
	fmt.Println("frozen:", errors.Is(err, agoragentic.ErrFrozen))

	platform.Open()
	p := must(ag.Buy(ctx, order))
	fmt.Println(string(p.Output), p.Cost, p.Approval, p.Invocation, p.Receipt, p.Settlement)
	// Output:
	// frozen: true
	// {"summary":"Short."} $0.10 granted succeeded fetched settled
}

func ExampleAgentsService_Register() {
	ctx, dir := context.Background(), must(os.MkdirTemp("", "example"))
	defer os.RemoveAll(dir)
	server := httptest.NewServer(agserver.New(nil))
	defer server.Close()

	askOwner := func(_ context.Context, p agoragentic.Proposal) error {
		fmt.Println(p.Summary + "? yes")
		return nil
	}
	sink := must(agoragentic.CreateFileSink(filepath.Join(dir, "agoragentic.json")))
	defer sink.Close()
	ag := must(agoragentic.New(agoragentic.APIKey{}, &agoragentic.Options{BaseURL: server.URL, Approve: askOwner}))
	agent := must(ag.Agents.Register(ctx, &agoragentic.RegisterParams{Name: "my-assistant"}, sink))
	fmt.Println(agent.Name, must(agoragentic.LoadAPIKey(filepath.Join(dir, "agoragentic.json"))))
	// Output:
	// register the agent "my-assistant" as buyer? yes
	// my-assistant [redacted]
}

func ExampleA2AService_Invoke() {
	var ag *agoragentic.Client
	var id agoragentic.ListingID
	ctx, input := context.Background(), map[string]string{"text": "Short. And long."}

	// The owner does this once.
	if err := ag.Wallet.SetPolicy(ctx, &agoragentic.WalletPolicy{PerCallCap: new(25 * money.Cent)}); err != nil {
		panic(err)
	}
	purchase := must(ag.A2A.Invoke(ctx, &agoragentic.Order{
		Key: "summary-7", Task: "summarize", Listing: id, Input: input, MaxCost: 25 * money.Cent,
	}))
	fmt.Println(string(purchase.Output))
}

func ExampleSellerService_Publish() {
	var ag *agoragentic.Client
	ctx, mux, schema := context.Background(), http.NewServeMux(), []byte(`{"type": "object", "required": ["text"]}`)
	type words struct {
		Text string `json:"text"`
	}

	shout := func(_ context.Context, in words) (words, error) { return words{strings.ToUpper(in.Text)}, nil }
	mux.Handle("/shout", must(agoragentic.NewHandler(shout, &agoragentic.HandlerOptions{InputSchema: schema})))
	id := must(ag.Seller.Publish(ctx, &agoragentic.ListingParams{
		Name: "Shout", Description: "Upper-cases text.", Category: "text", Price: new(10 * money.Cent),
		Endpoint: "https://seller.example/shout", InputSchema: schema,
	}))
	fmt.Println("listed as", id)
}
