package souk_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"

	"github.com/souk/souk"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func TestPrintingShowsNoAPIKey(t *testing.T) {
	const host, key = "127.0.0.1:1", "hunter2"
	for _, url := range []string{"http://" + host + "/v2/" + key, "http://" + host + "?key=" + key, "http://me:" + key + "@" + host} {
		cfg := souk.Config{
			Network: souk.Devnet, Store: filepath.Join(t.TempDir(), "agent.db"),
			EVM:    souk.EVMConfig{RPC: []string{url}, SignerURL: url},
			Solana: souk.SolanaConfig{RPC: url},
		}
		agent := open(t, cfg, &souk.Options{EVMSigner: wallet.GenerateEVMKey(), SolanaSigner: solanakey.Generate()})
		cfg.RelayZero.URL, cfg.XMTP.Endpoint = url, url
		cfg.EVM.RPC = append(cfg.EVM.RPC, key, "http://"+key+":1/2@"+host)

		for _, value := range []any{cfg, &cfg, cfg.EVM, []souk.Config{cfg}, agent, *agent} {
			var out strings.Builder
			for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d"} {
				fmt.Fprintf(&out, verb, value)
			}
			slog.New(slog.NewTextHandler(&out, nil)).Info("", "value", value)
			slog.New(slog.NewJSONHandler(&out, nil)).Info("", "value", value)
			if err := json.NewEncoder(&out).Encode(value); err != nil {
				t.Fatal(err)
			}
			if strings.Contains(out.String(), key) || !strings.Contains(out.String(), host) {
				t.Errorf("%T is shown as %s", value, &out)
			}
		}
		if cfg.EVM.RPC[0] != url {
			t.Errorf("printing changed the URL to %q", cfg.EVM.RPC[0])
		}
	}
}

func TestPayeeListsTakeMPPSellers(t *testing.T) {
	for text, valid := range map[string]bool{"stripe:profile_123": true, "stripe:": false, "Stripe:profile_123": false, "profile_123": false} {
		for _, list := range []string{"budget.allow_payees", "budget.deny_payees"} {
			if err := new(souk.Config).Set(list, text); (err == nil) != valid {
				t.Errorf("%s = %q: %v", list, text, err)
			}
		}
	}
}
