package federation_test

import (
	"context"
	"errors"
	"net/http/httptest"
	"testing"

	"github.com/souk/souk/agoragentic/a2a"
	"github.com/souk/souk/agoragentic/federation"
	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/internal/devnet/agserver/agtest"
)

func TestOnboardingOnTheDevnet(t *testing.T) {
	ctx, key, net := t.Context(), federation.GenerateKey(), agtest.Start(t, agserver.Options{})
	card := must(federation.NewCard(key, &federation.CardParams{Name: "Lantern <&>", URL: "https://127.0.0.1/a2a", Consent: true}))
	site := httptest.NewTLSServer(card)
	defer site.Close()
	client := must(federation.New(key, &federation.Options{
		BaseURL: net.URL, Relationship: relationship, Origin: site.URL, Transport: site.Client().Transport,
		Approve: func(context.Context, federation.Change) error { return nil },
	}))
	stands := func(want string) {
		t.Helper()
		if got := net.Relationship(relationship).State; got != want {
			t.Fatalf("the relationship is %s, not %s", got, want)
		}
	}
	evidence := must(client.Inspect(ctx))
	if evidence.Operational() || evidence.Status() != "experimental_onboarding_contract_not_operational_federation" || len(evidence.Traps()) > 0 {
		t.Fatalf("got %s with %v", evidence.Contract(), evidence.Traps())
	}

	intro := must(client.Introduce(ctx, evidence, federation.IntroParams{Ref: net.Invite(relationship, site.URL, card)}))
	stands(agserver.PendingReview)
	refresh := federation.RefreshParams{EvidenceID: intro.EvidenceID, Reason: "new <skills> & é\u2028"}
	if _, err := client.Refresh(ctx, evidence, refresh); !errors.Is(err, a2a.ErrInvalidParams) {
		t.Errorf("refreshing before the pin: got %v", err)
	}

	must(net.Pin(relationship))
	var shown *federation.Outcome
	for _, get := range []func() (*federation.Challenge, error){
		func() (*federation.Challenge, error) {
			return federation.ParseChallenge(must(net.Challenge(relationship)))
		},
		func() (*federation.Challenge, error) { return client.RequestChallenge(ctx, evidence) },
	} {
		challenge := must(get())
		shown = must(client.AnswerChallenge(ctx, evidence, challenge))
		if _, err := client.AnswerChallenge(ctx, evidence, challenge); !errors.Is(err, a2a.ErrInvalidParams) {
			t.Errorf("answering twice: got %v", err)
		}
	}
	stands(agserver.KeyVerified)
	must(client.Refresh(ctx, evidence, refresh))

	net.ExposeFederation(string(federation.Revoke))
	if _, err := client.Refresh(ctx, evidence, refresh); !errors.Is(err, federation.ErrNotExposed) {
		t.Errorf("refreshing once that is withdrawn: got %v", err)
	}
	if _, err := client.Revoke(ctx, evidence, shown.PinID); !errors.Is(err, federation.ErrChanged) {
		t.Errorf("revoking on the old contract: got %v", err)
	}
	stands(agserver.KeyVerified)
	must(client.Revoke(ctx, must(client.Inspect(ctx)), shown.PinID))
	stands(agserver.Revoked)
}
