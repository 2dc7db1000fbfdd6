package federation_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/souk/souk/agoragentic/federation"
	"github.com/souk/souk/internal/devnet/agserver"
)

func Example() {
	// The partner serves a card that declares its key.
	key, mux := federation.GenerateKey(), http.NewServeMux()
	site := httptest.NewTLSServer(mux)
	defer site.Close()
	mux.Handle(federation.CardPath, must(federation.NewCard(key, &federation.CardParams{Name: "Lantern", URL: site.URL + "/a2a", Consent: true})))

	// The devnet's Agoragentic invites it.
	devnet := agserver.New(nil)
	platform := httptest.NewServer(devnet)
	defer platform.Close()
	ref := devnet.Invite("fed_lantern_01", site.URL, mux)

	ctx := context.Background()
	client := must(federation.New(key, &federation.Options{
		BaseURL: platform.URL, Relationship: "fed_lantern_01", Origin: site.URL, Transport: site.Client().Transport,
		Approve: func(_ context.Context, change federation.Change) error {
			fmt.Println("the owner approves", change.Method)
			return nil
		},
	}))
	evidence := must(client.Inspect(ctx))
	fmt.Println("operational:", evidence.Operational())
	fmt.Println(must(client.Introduce(ctx, evidence, federation.IntroParams{Ref: ref})))
	// Output:
	// operational: false
	// the owner approves federation/intro-response
	// federation/intro-response: pending owner review; this proves no identity and authorizes nothing
}
