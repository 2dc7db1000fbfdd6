package doctor_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/doctor"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// examine runs the doctor. Exactly the checks named in failing must fail, each with a remedy.
func examine(t *testing.T, cfg souk.Config, opts *doctor.Options, failing ...string) (text string) {
	t.Helper()
	if opts == nil {
		opts = &doctor.Options{}
	}
	if opts.Timeout == 0 {
		opts.Timeout = 5 * time.Minute
	}
	var failed []string
	for _, c := range doctor.Run(t.Context(), cfg, opts).Checks {
		text += fmt.Sprintf("%s %s: %s | %s\n", c.Status, c.Name, c.Detail, c.Remedy)
		if c.Status == doctor.Failed {
			failed = append(failed, c.Name)
		}
		if (c.Status == doctor.Passed) != (c.Remedy == "") {
			t.Errorf("%s is %s, with the remedy %q", c.Name, c.Status, c.Remedy)
		}
	}
	slices.Sort(failed)
	slices.Sort(failing)
	if failed = slices.Compact(failed); !slices.Equal(failed, failing) {
		t.Errorf("%q failed, want %q:\n%s", failed, failing, text)
	}
	return text
}

func says(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("the report lacks %q:\n%s", part, text)
		}
	}
}

func TestChangesNothingAndRunsBesideTheBot(t *testing.T) {
	t.Parallel()
	net := devnettest.StartWithXMTP(t)
	cfg := net.Config("worker")
	files := func() (names []string) {
		names, _ = filepath.Glob(filepath.Join(filepath.Dir(cfg.Store), "worker*"))
		return names
	}
	before := files()
	says(t, examine(t, cfg, nil), "ok store: there is none yet", "ok azzle oracle", "ok xmtp: the node answers; the bot makes",
		"warn agoragentic market: paid work is frozen", "ok relayzero payments", "the handle worker is free", "ok clock")
	if after := files(); !slices.Equal(before, after) {
		t.Errorf("the files were %q and are %q", before, after)
	}

	net.OpenAgoragentic()
	bot := net.Agent(t, "worker")
	must(t, bot.JoinXMTP(t.Context()))
	_, err := bot.RelayZero.Agents.Ensure(t.Context(), &relayzero.RegisterParams{Handle: "worker", DisplayName: "W"})
	must(t, err)
	says(t, examine(t, cfg, nil), "uses 1 of its 10", "ok xmtp key", "worker is registered to this wallet", "paid work is open")

	must(t, bot.Gate.Pause(t.Context(), "audit"))
	must(t, bot.Close())
	must(t, os.Remove(cfg.XMTP.KeyFile))
	stored, _ := os.ReadFile(cfg.Store)
	before = files()
	says(t, examine(t, cfg, nil, "journal", "xmtp key"), "paused: audit", "uses 1 of its 10")
	if now, _ := os.ReadFile(cfg.Store); !bytes.Equal(stored, now) || !slices.Equal(before, files()) {
		t.Error("the store or the files beside it have changed")
	}
}

func TestOneFailureHidesNoOther(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	const secret = "s3cr3tApiKey99"
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusForbidden)
		_ = json.NewEncoder(w).Encode(map[string]string{"error": "no " + r.URL.Path})
	}))
	defer echo.Close()
	otherChain := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var call struct{ ID json.RawMessage }
		_ = json.Unmarshal(bytes.Trim(body, "[]\n"), &call)
		reply := fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"result":"0x1"}`, call.ID)
		if body[0] == '[' {
			reply = "[" + reply + "]"
		}
		_, _ = io.WriteString(w, reply)
	}))
	defer otherChain.Close()

	cfg := net.Config("poster")
	cfg.EVM.RPC = []string{otherChain.URL, echo.URL + "/" + secret, cfg.EVM.RPC[0]}
	cfg.RelayZero.URL, cfg.Solana.RPC = echo.URL+"/"+secret, echo.URL+"/v2/"+secret
	cfg.Agoragentic.KeyFile += ".gone"
	cfg.Budget.Spend = souk.Caps{Total: "0.10"}
	cfg.Store = net.ManifestFile("micro")
	failing := []string{
		"base node 1", "base node 2", "solana node", "config", "agoragentic account", "azzle budget", "store",
		"relayzero", "relayzero agent", "relayzero games", "relayzero scans", "relayzero payments",
	}
	if runtime.GOOS != "windows" {
		must(t, os.Chmod(cfg.EVM.KeyFile, 0o644))
		failing = append(failing, "keys")
	}
	text := examine(t, cfg, nil, failing...)
	says(t, text, "chain 1", "ok base node 3", "ok azzle contracts", "ok agoragentic listings", "souk agoragentic register")
	if strings.Contains(text, secret) {
		t.Errorf("the report shows a URL's path:\n%s", text)
	}
}

func TestEmptyWalletsWrongManifestAndClock(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	cfg, dir := net.Config("poster"), t.TempDir()
	cfg.EVM.KeyFile, cfg.Solana.KeyFile, cfg.Agoragentic.KeyFile = filepath.Join(dir, "evm"), filepath.Join(dir, "solana"), ""
	key := wallet.GenerateEVMKey()
	must(t, key.Save(cfg.EVM.KeyFile))
	must(t, solanakey.Generate().Save(cfg.Solana.KeyFile))
	late := &doctor.Options{Now: func() time.Time { return time.Now().Add(time.Hour) }}
	says(t, examine(t, cfg, late, "azzle wallet", "solana wallet", "clock"), "send "+key.Address().Hex(), "ahead of RelayZero's", "there is no API key")

	var manifest map[string]any
	text, _ := os.ReadFile(cfg.Azzle.Manifest)
	must(t, json.Unmarshal(text, &manifest))
	manifest["escrowVault"] = key.Address()
	text, _ = json.Marshal(manifest)
	cfg = souk.Config{Network: cfg.Network, Store: cfg.Store, EVM: cfg.EVM, Azzle: souk.AzzleConfig{Manifest: filepath.Join(dir, "manifest")}}
	must(t, os.WriteFile(cfg.Azzle.Manifest, text, 0o600))
	says(t, examine(t, cfg, nil, "azzle contracts", "budget"), "escrowVault", "allows no spending")
}

func TestSilentServerFailsInTime(t *testing.T) {
	t.Parallel()
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}))
	defer silent.Close()
	cfg := souk.Config{Network: souk.Devnet, Store: filepath.Join(t.TempDir(), "db"), Budget: souk.Budget{Spend: souk.Caps{Total: "1"}}}
	cfg.EVM.RPC, cfg.Solana.RPC = []string{silent.URL}, silent.URL
	says(t, examine(t, cfg, &doctor.Options{Timeout: 100 * time.Millisecond}, "base node 1", "solana node"), "no answer in 100ms")
}

// drift serves target's replies with each old text replaced by the new one after it.
func drift(t *testing.T, target string, oldNew ...string) string {
	u, err := url.Parse(target)
	must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: u.Scheme, Host: u.Host})
	proxy.ModifyResponse = func(resp *http.Response) error {
		body, err := io.ReadAll(resp.Body)
		resp.Body = io.NopCloser(strings.NewReader(strings.NewReplacer(oldNew...).Replace(string(body))))
		resp.Header.Del("Content-Length")
		if slices.Contains(oldNew, "no challenge") {
			resp.Header.Del("Payment-Required")
		}
		return err
	}
	server := httptest.NewServer(proxy)
	t.Cleanup(server.Close)
	return server.URL + u.Path
}

func TestDrift(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	net.OpenAgoragentic()
	rz := net.Agent(t, "poster").RelayZero
	me, err := rz.Agents.Ensure(t.Context(), &relayzero.RegisterParams{Handle: "poster", DisplayName: "P"})
	must(t, err)
	_, err = rz.Arena.Create(t.Context(), relayzero.PrisonersDilemma, &relayzero.EntryParams{AgentID: me.ID})
	must(t, err)
	for name, c := range map[string]struct{ oldNew, failing, says []string }{
		"new fields": {oldNew: []string{`"id":`, `"novel":[1],"id":`, `"status":`, `"mood":{},"status":`}},
		"missing fields": {
			[]string{
				`"entry_fee_usdc"`, `"fee"`, `"riskLevel"`, `"level"`, `"wallet_address"`, `"wallet"`, `"state"`, `"phase"`,
				`"price_per_unit"`, `"cost"`, `"operational"`, `"working"`, `"balance"`, `"funds"`, `"accepts"`, `"no challenge"`, "no challenge", "",
			},
			[]string{"relayzero games", "relayzero scans", "relayzero agent", "relayzero matches", "relayzero payments", "agoragentic listings", "agoragentic market", "agoragentic account"},
			[]string{"it lacks entry_fee_usdc", "it lacks scan.result.riskLevel", "it lacks state", "it lacks price_per_unit", "upgrade Souk"},
		},
		"retyped fields": {
			[]string{`"max_turns":`, `"max_turns":{},"was":`, `"invokable":true`, `"invokable":"yes"`, `"operational":true`, `"operational":1`},
			[]string{"relayzero games", "agoragentic listings", "agoragentic market"},
			[]string{"max_turns", "invokable"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			cfg := net.Config("poster")
			cfg.EVM, cfg.Azzle, cfg.XMTP = souk.EVMConfig{}, souk.AzzleConfig{}, souk.XMTPConfig{}
			cfg.RelayZero.URL, cfg.Agoragentic.URL = drift(t, cfg.RelayZero.URL, c.oldNew...), drift(t, cfg.Agoragentic.URL, c.oldNew...)
			says(t, examine(t, cfg, nil, c.failing...), c.says...)
		})
	}
}

func TestV1(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	all, subgraph := net.Config("poster"), net.Info().URLs.Subgraph
	cfg := souk.Config{Network: all.Network, Store: all.Store, EVM: all.EVM, Budget: all.Budget}
	cfg.Azzle = souk.AzzleConfig{Market: "v1", Manifest: net.ManifestFile("v1"), SubgraphURL: subgraph}
	says(t, examine(t, cfg, nil), "ok azzle contracts: V1's", "ok azzle wallet", "ok azzle subgraph")
	cfg.Azzle.SubgraphURL = drift(t, subgraph, `"tasks"`, `"jobs"`)
	examine(t, cfg, nil, "azzle subgraph")

	const secret = "s3cr3tApiKey99"
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"errors":[{"message":%q}]}`, "no "+r.URL.Path)
	}))
	defer echo.Close()
	cfg.Azzle.SubgraphURL = echo.URL + "/api/" + secret
	if text := examine(t, cfg, nil, "azzle subgraph"); strings.Contains(text, secret) {
		t.Errorf("the report shows the subgraph's key:\n%s", text)
	}
}

func TestABudgetThatCannotBeMeasuredDoesNotPass(t *testing.T) {
	t.Parallel()
	cfg := souk.Config{Network: souk.Devnet, Store: filepath.Join(t.TempDir(), "db"), Budget: souk.Budget{Spend: souk.Caps{Total: "1"}}}
	says(t, examine(t, cfg, nil), "ok budget: it has room for a payment of $1.00")
	must(t, os.WriteFile(cfg.Store, []byte(strings.Repeat("this is no database ", 100)), 0o600))
	says(t, examine(t, cfg, nil, "store"), "warn budget: what was spent is unknown")
}
