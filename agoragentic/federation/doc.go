// Package federation takes a partner through Agoragentic's federation onboarding.
//
//	client, err := federation.New(key, &federation.Options{
//		BaseURL:      "https://agoragentic.com",
//		Relationship: "fed_lantern_01",
//		Origin:       "https://lantern.example",
//		Approve:      askOwner,
//	})
//	if err != nil {
//		return err
//	}
//	evidence, err := client.Inspect(ctx)
//	if err != nil {
//		return err
//	}
//	outcome, err := client.Introduce(ctx, evidence, federation.IntroParams{Ref: introRef})
//
// Each change needs clean [Evidence] that exposes its method, and the owner's approval.
// The evidence is then fetched again, and nothing is signed unless it is the same.
//
// Onboarding is experimental. No [Outcome] proves an identity, or allows routing,
// execution, payment or the sharing of data.
package federation
