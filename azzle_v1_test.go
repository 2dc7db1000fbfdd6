package souk_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/souk/souk"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/devnet/devnettest"
)

func TestV1OnBaseNeedsItsRiskNamed(t *testing.T) {
	t.Parallel()
	local := devnettest.Start(t).Config("poster").EVM
	// The devnet's node, saying that it is Base.
	target, _ := url.Parse(local.RPC[0])
	node := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Header.Del("Accept-Encoding")
		},
		ModifyResponse: func(r *http.Response) error {
			defer r.Body.Close()
			body, err := io.ReadAll(r.Body)
			r.Body = io.NopCloser(strings.NewReader(strings.ReplaceAll(string(body), `"0x7a69"`, `"0x2105"`)))
			return err
		},
	})
	defer node.Close()
	for risk, want := range map[string]error{"": v1.ErrFlawedEscrow, souk.RiskV1EscrowFlaw: nil} {
		agent, err := souk.Open(t.Context(), souk.Config{
			Network: souk.Mainnet, Store: filepath.Join(t.TempDir(), "agent.db"), EVM: souk.EVMConfig{KeyFile: local.KeyFile, RPC: []string{node.URL}},
			Azzle: souk.AzzleConfig{Market: "v1", AcceptRisk: risk, SubgraphURL: node.URL + "/api-key"},
		}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if err := agent.AzzleV1.MayPayIn(); !errors.Is(err, want) {
			t.Errorf("with accept_risk %q: got %v, want %v", risk, err, want)
		}
		if shown := fmt.Sprint(agent.Config); strings.Contains(shown, "api-key") {
			t.Errorf("the config shows the subgraph's key: %s", shown)
		}
		agent.Close()
	}
	if err := new(souk.Config).Set("azzle.accept_risk", "true"); err == nil || !strings.Contains(err.Error(), souk.RiskV1EscrowFlaw) {
		t.Errorf("an opt-in that names no risk gave %v", err)
	}
}

func TestAMistypedArbitratorIsRefused(t *testing.T) {
	err := new(souk.Config).Set("azzle.arbitrators", "0x9d6c1C2565091752d733E44C7807F9bc909f8AE7, 0x9d6c")
	if err == nil || !strings.Contains(err.Error(), "azzle.arbitrators") || !strings.Contains(err.Error(), "item 2") {
		t.Errorf("got %v", err)
	}
}
