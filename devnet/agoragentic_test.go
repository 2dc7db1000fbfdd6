package devnet_test

import (
	"errors"
	"net/http"
	"testing"

	"github.com/souk/souk/agoragentic"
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
