package ui_test

import (
	"errors"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/cmd/souk/internal/ui"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T, config souk.Config) string {
	t.Helper()
	server, err := ui.Start(t.Context(), 0, ui.Agent{Name: "alice", Config: config})
	must(t, err)
	t.Cleanup(func() { must(t, server.Close()) })
	return server.URL
}

func offline(t *testing.T) souk.Config {
	return souk.Config{Network: souk.Devnet, Store: filepath.Join(t.TempDir(), "alice.db"), Budget: souk.Budget{Spend: souk.Caps{PerWindow: "1000", Total: "1300"}}}
}

func request(t *testing.T, method, url, host string) (status int, header http.Header, body string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	must(t, err)
	req.Host = host
	resp, err := http.DefaultClient.Do(req)
	must(t, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	must(t, err)
	return resp.StatusCode, resp.Header, string(text)
}

// panels returns the text of each section, once none is waiting for its source.
func panels(t *testing.T, url string) map[string]string {
	t.Helper()
	for ; ; time.Sleep(20 * time.Millisecond) {
		status, _, body := request(t, http.MethodGet, url, "")
		if status != http.StatusOK {
			t.Fatalf("status %d: %s", status, body)
		}
		if strings.Contains(body, "Reading") {
			continue
		}
		texts, tags := map[string]string{}, regexp.MustCompile(`<[^>]*>`)
		for _, section := range regexp.MustCompile(`(?s)<section id="(\w+)".*?</section>`).FindAllStringSubmatch(body, -1) {
			texts[section[1]] = html.UnescapeString(strings.Join(strings.Fields(tags.ReplaceAllString(section[0], " ")), " "))
		}
		return texts
	}
}

func want(t *testing.T, page map[string]string, panel string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(page[panel], text) {
			t.Errorf("%s lacks %q: %s", panel, text, page[panel])
		}
	}
}

func TestGuards(t *testing.T) {
	url := serve(t, offline(t))
	bare, token, _ := strings.Cut(url, "?token=")
	for _, c := range []struct {
		method, url, host string
		status            int
	}{
		{http.MethodGet, url, "", http.StatusOK},
		{http.MethodGet, url, "LocalHost:9", http.StatusOK},
		{http.MethodGet, bare, "", http.StatusUnauthorized},
		{http.MethodGet, url[:len(url)-1], "", http.StatusUnauthorized},
		{http.MethodGet, url, "rebound.test", http.StatusForbidden},
		{http.MethodGet, url, "127.0.0.1.rebound.test:80", http.StatusForbidden},
		{http.MethodGet, bare + "assets/live.js", "rebound.test", http.StatusForbidden},
		{http.MethodGet, bare + "page.html", "", http.StatusNotFound},
		{http.MethodPost, url, "", http.StatusMethodNotAllowed},
	} {
		status, header, body := request(t, c.method, c.url, c.host)
		if status != c.status || strings.Contains(body, "alice") != (status == http.StatusOK) || strings.Contains(body, token) {
			t.Errorf("%+v: status %d: %s", c, status, body)
		}
		if !strings.HasPrefix(header.Get("Content-Security-Policy"), "default-src 'none'") || header.Get("Referrer-Policy") != "no-referrer" {
			t.Errorf("%+v: the headers are %v", c, header)
		}
	}
}

func TestTheJournalAndWhatNeedsTheOwner(t *testing.T) {
	const markup = `<img src=x onerror="alert(1)">`
	ctx, config := t.Context(), offline(t)
	gate, err := souk.OpenGate(ctx, config, &souk.Options{Now: func() time.Time { return time.Now().Add(-30 * time.Minute) }})
	must(t, err)
	defer gate.Close()
	usdc, _ := money.USDC(money.SolanaDevnet)
	sign := func(key string, price money.USD, ask bool) error {
		p, err := gate.Begin(ctx, key, "terms")
		must(t, err)
		defer p.Close()
		if err := p.Reserve(ctx, &pay.Intent{
			Rail: "x402", Network: usdc.Network, Payee: markup, Purpose: key + markup, AskOwner: ask,
			Charges: []pay.Charge{{Class: pay.Spend, Amount: usdc.Units(price.Units()), Value: price}},
		}); err != nil {
			return err
		}
		return p.Record(ctx, pay.Attempt{Payload: []byte(key)})
	}
	must(t, sign("paid", money.MustUSD("900.005"), false))
	must(t, gate.Resolve(ctx, "paid", pay.Paid, ""))
	must(t, sign("lost", money.MustUSD("0.001"), false))
	if sign("dear", 20*money.Dollar, true) == nil {
		t.Fatal("no approval was asked for")
	}
	must(t, gate.Pause(ctx, markup))

	page := panels(t, serve(t, config))
	want(t, page, "attention", "No new spending: "+markup, "$20.00 for dear"+markup, "To "+markup, "lost"+markup, "up to $0.001")
	want(t, page, "budget", "90% used $900.01 of $1,000.00 in any 24h, and $0.001 reserved", "of $1,300.00 in total", "for: deposits, gas")
	want(t, page, "profit", "Other x402 $0.00 $900.01 −$900.01")
	want(t, page, "payments", "paid"+markup+" paid $900.01")
	want(t, page, "balances", "No wallet")
	want(t, page, "tasks", "Not configured")
}

func TestAnOutageBlanksOnlyItsOwnPanels(t *testing.T) {
	net := devnettest.Start(t)
	agent := net.Agent(t, "alice")
	agent.Logger.ErrorContext(t.Context(), "a task is in danger", "scope", "<b>\u202e")
	must(t, agent.Close())
	gone := httptest.NewServer(http.NotFoundHandler())
	defer gone.Close()
	agent.Config.EVM.RPC = []string{gone.URL + "/v2/hunter2"}
	page := panels(t, serve(t, agent.Config))
	want(t, page, "balances", "Base Unavailable", "Solana wallet 1,000 USDC", "Agoragentic account")
	want(t, page, "tasks", "Unavailable")
	if strings.Contains(fmt.Sprint(page), "hunter2") {
		t.Errorf("the page shows the node's API key: %v", page)
	}
	want(t, page, "profit", "AZZLE – $0.00 –", "RelayZero $0.00 $0.00 $0.00", "Agoragentic $0.00 $0.00 $0.00", "Total – $0.00 –")
	want(t, page, "attention", "a task is in danger", `scope: <b>\u202e`)
}

func TestOddRepliesStayReadableAndShowNoKey(t *testing.T) {
	odd := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/wallet" {
			fmt.Fprint(w, `{"balance":-100.5}`)
			return
		}
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprintf(w, `{"error":"no %s"}`, r.URL.Path)
	}))
	defer odd.Close()
	config, keyed := devnettest.Start(t).Config("poster"), odd.URL+"/v2/s3cr3tApiKey99"
	config.EVM.RPC, config.Solana.RPC, config.RelayZero.URL, config.Agoragentic.URL = []string{keyed}, keyed, keyed, odd.URL
	page := panels(t, serve(t, config))
	want(t, page, "balances", "Agoragentic account −100.5 USDC")
	if strings.Contains(fmt.Sprint(page), "s3cr3t") {
		t.Errorf("the page shows a URL's key: %v", page)
	}
}

func TestThePageMakesNoStoreAndFindsOneThatComesLater(t *testing.T) {
	ctx, config := t.Context(), offline(t)
	url := serve(t, config)
	want(t, panels(t, url), "budget", "$0.00 of $1,000.00")
	if files, _ := filepath.Glob(config.Store + "*"); len(files) > 0 {
		t.Errorf("the page made %v", files)
	}
	must(t, os.WriteFile(config.Store, []byte(strings.Repeat("this is no database ", 100)), 0o600))
	want(t, panels(t, url), "attention", "Unavailable")
	must(t, os.Remove(config.Store))
	gate, err := souk.OpenGate(ctx, config, nil)
	must(t, err)
	defer gate.Close()
	must(t, gate.Pause(ctx, "for now"))
	want(t, panels(t, url), "attention", "No new spending: for now")
}

func TestThePageLeavesAStoreAsItIs(t *testing.T) {
	for change, refusal := range map[string]error{
		`DELETE FROM goose_db_version WHERE version_id = (SELECT MAX(version_id) FROM goose_db_version)`: store.ErrOlderSchema,
		`UPDATE settings SET value = 'mainnet' WHERE name = 'network'`:                                   store.ErrOtherNetwork,
	} {
		ctx, config := t.Context(), offline(t)
		gate, err := souk.OpenGate(ctx, config, nil)
		must(t, err)
		must(t, gate.Store().Update(ctx, func(tx *store.Tx) error { return tx.Exec(change) }))
		must(t, gate.Close())
		if _, err := ui.Start(ctx, 0, ui.Agent{Name: "alice", Config: config}); !errors.Is(err, refusal) {
			t.Errorf("got %v, want %v", err, refusal)
		}
	}
}
