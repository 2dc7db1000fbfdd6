package devnet_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/agoragentic/federation"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement/money"
)

func TestAgoragenticIsSteeredByTheControlServer(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	client := net.Agent(t, "newcomer").Agoragentic
	after := func(verb string, status int, want error) {
		t.Helper()
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, net.Info().URLs.Control+"/faults/"+verb, nil)
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		defer resp.Body.Close()
		if resp.StatusCode != status {
			t.Fatalf("%s: status %d", verb, resp.StatusCode)
		}
		_, err = client.Buy(t.Context(), &agoragentic.Order{Task: "count words", Input: map[string]string{"text": "a"}, MaxCost: money.Cent})
		if !errors.Is(err, want) {
			t.Errorf("after %s: got %v, want %v", verb, err, want)
		}
	}
	after("freeze-agoragentic-after-next?route=POST+/api/typo", http.StatusBadRequest, agoragentic.ErrFrozen)
	after("open-agoragentic", http.StatusOK, nil)
	after("freeze-agoragentic-after-next?route=POST+/api/commerce/quotes", http.StatusOK, agoragentic.ErrFrozen)
	if calls, takings := net.AgoragenticSales(); calls != 1 || takings != money.Cent {
		t.Errorf("it charged %v for %d calls", takings, calls)
	}
}

func TestAgoragenticsRateLimitLastsUntilHealed(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	refusesAFlood := func() bool {
		for range 100 {
			req, _ := http.NewRequestWithContext(t.Context(), http.MethodHead, net.Info().URLs.Agoragentic+"/api/health", nil)
			resp, err := http.DefaultClient.Do(req)
			if err != nil {
				t.Fatal(err)
			}
			if _ = resp.Body.Close(); resp.StatusCode == http.StatusTooManyRequests {
				return true
			}
		}
		return false
	}
	if net.LimitAgoragentic(); !refusesAFlood() {
		t.Error("the limit refused nothing")
	}
	if net.Heal(); refusesAFlood() {
		t.Error("the limit outlasted Heal")
	}
}

func TestTheAgentsPayingClientCannotSpendOnAgoragentic(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	net.OpenAgoragentic()
	agent := net.Agent(t, "newcomer")
	key, err := os.ReadFile(agent.Config.Agoragentic.KeyFile)
	if err != nil {
		t.Fatal(err)
	}
	bearer := "Bearer " + strings.TrimSpace(string(key))
	for _, tc := range []struct {
		method, path, authorization string
		want                        error
	}{
		{http.MethodPost, "/api/execute", bearer, agoragentic.ErrUngoverned},
		{http.MethodGet, "/api/wallet", bearer, agoragentic.ErrUngoverned},
		{http.MethodPost, "/api/quickstart", "", agoragentic.ErrUngoverned},
		{http.MethodGet, "/market.json", "", nil},
	} {
		body := strings.NewReader(`{"name":"n","task":"count words","input":{"text":"a"}}`)
		req, _ := http.NewRequestWithContext(t.Context(), tc.method, net.Info().URLs.Agoragentic+tc.path, body)
		req.Header.Set("Authorization", tc.authorization)
		resp, err := agent.HTTP.Do(req)
		if err == nil {
			_ = resp.Body.Close()
		}
		if !errors.Is(err, tc.want) {
			t.Errorf("%s %s: got %v", tc.method, tc.path, err)
		}
	}
	if calls, _ := net.AgoragenticSales(); calls != 0 {
		t.Errorf("it charged for %d calls", calls)
	}
}

func TestAPartnerIsInvitedAndPinned(t *testing.T) {
	t.Parallel()
	net, ctx, key := devnettest.Start(t), t.Context(), federation.GenerateKey()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	card, err := federation.NewCard(key, &federation.CardParams{Name: "Lantern", URL: "https://127.0.0.1/a2a", Consent: true})
	check(err)
	site := httptest.NewTLSServer(card)
	defer site.Close()
	client, err := federation.New(key, &federation.Options{
		BaseURL: net.Info().URLs.Agoragentic, Relationship: "fed_1", Origin: site.URL, Transport: site.Client().Transport,
		Approve: func(context.Context, federation.Change) error { return nil },
	})
	check(err)
	evidence, err := client.Inspect(ctx)
	check(err)
	ref := net.InvitePartner("fed_1", site.URL, card)
	if _, err := net.PinPartner("fed_1"); err == nil {
		t.Error("a key was pinned before the introduction")
	}
	_, err = client.Introduce(ctx, evidence, federation.IntroParams{Ref: ref})
	check(err)
	pin, err := net.PinPartner("fed_1")
	check(err)
	challenge, err := client.RequestChallenge(ctx, evidence)
	check(err)
	shown, err := client.AnswerChallenge(ctx, evidence, challenge)
	check(err)
	if shown.PinID != pin {
		t.Errorf("the pin is %q, and the partner is told %q", pin, shown.PinID)
	}
}
