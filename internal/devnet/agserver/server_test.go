package agserver_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/internal/devnet/agserver/agtest"
	"github.com/souk/souk/settlement/money"
)

// A caller makes raw requests, with a key or without.
type caller struct {
	t      *testing.T
	server *agserver.Server
	agserver.Account
}

type reply struct {
	t      *testing.T
	status int
	body   any
}

func (c caller) do(route, body string, args ...any) reply {
	c.t.Helper()
	if len(args) > 0 {
		body = fmt.Sprintf(body, args...)
	}
	method, path, _ := strings.Cut(route, " ")
	req, w := httptest.NewRequestWithContext(c.t.Context(), method, path, strings.NewReader(body)), httptest.NewRecorder()
	if c.Key != "" {
		req.Header.Set("Authorization", "Bearer "+c.Key)
	}
	c.server.ServeHTTP(w, req)
	r := reply{t: c.t, status: w.Code}
	if json.Unmarshal(w.Body.Bytes(), &r.body) != nil {
		r.body = w.Body.String()
	}
	return r
}

func (c caller) rpc(method, params string, args ...any) reply {
	c.t.Helper()
	return c.do("POST /api/a2a", `{"jsonrpc":"2.0","id":1,"method":"`+method+`","params":`+params+`}`, args...)
}

// get follows a dotted path, and prints what it finds.
func (r reply) get(path string) string {
	value := r.body
	for name := range strings.SplitSeq(path, ".") {
		switch v := value.(type) {
		case map[string]any:
			value = v[name]
		case []any:
			if i, err := strconv.Atoi(name); err == nil && i < len(v) {
				value = v[i]
			}
		}
	}
	return fmt.Sprint(value)
}

// want checks the status, and facts of the form path=value.
func (r reply) want(status int, facts ...string) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("the status is %d, want %d: %v", r.status, status, r.body)
	}
	for _, fact := range facts {
		if path, want, _ := strings.Cut(fact, "="); r.get(path) != want {
			r.t.Errorf("%s is %s, want %s: %v", path, r.get(path), want, r.body)
		}
	}
	return r
}

func start(t *testing.T, opts agserver.Options) (net *agtest.Net, anyone, buyer caller) {
	net = agtest.Start(t, opts)
	return net, caller{t: t, server: net.Server}, caller{t, net.Server, net.Agent("buyer")}
}

func (c caller) quote(listingID string) reply {
	c.t.Helper()
	return c.do("POST /api/commerce/quotes", `{"capability_id":%q}`, listingID).want(200)
}

func (c caller) spend(quote reply) reply {
	c.t.Helper()
	return c.do("POST /api/execute", `{"quote_id":%q,"input":{"text":"One. Two."}}`, quote.get("quote.quote_id"))
}

func TestAPurchaseIsChargedOnce(t *testing.T) {
	net, anyone, buyer := start(t, agserver.Options{Open: true})
	anyone.do("GET /api/execute/match?task=summarize", "").want(401)
	buyer.do("GET /api/execute/match?task=summarize", "").want(200, "providers.0.id="+agserver.SummarizerID, "availability=<nil>")
	buyer.do("GET /api/execute/match?task=summarize&max_cost=0", "").want(200, "matches=0")

	quote := buyer.quote(agserver.SummarizerID)
	net.AddListing(agserver.Listing{ID: agserver.CounterID, Name: "Dearer", Price: money.Dollar})
	buyer.do("POST /api/invoke/"+agserver.CounterID, `{"quote_id":%q}`, quote.get("quote.quote_id")).want(400, "error=invalid_quote")
	buyer.do("POST /api/execute", `{"quote_id":%q,"input":{"text":1}}`, quote.get("quote.quote_id")).want(422)
	caller{t, net.Server, net.Agent("thief")}.spend(quote).want(400, "error=invalid_quote")
	done := buyer.spend(quote).want(200, "output.summary=One.", "cost=0.1")
	buyer.spend(quote).want(400, "error=invalid_quote")

	net.WantCharges(1)
	buyer.do("GET /api/wallet", "").want(200, "balance=9.9")
	buyer.do("GET /api/commerce/receipts/"+done.get("receipt_id"), "").want(200, "receipt.platform_fee=0.003", "receipt.settlement.status=settled")
	buyer.do("GET /api/commerce/account", "").want(200, "account.quotes.recent.0.status=used", "account.recent_receipts.0.invocation_id="+done.get("invocation_id"))

	stale := buyer.quote(agserver.SummarizerID)
	net.Clock.Advance(agserver.QuoteLifetime)
	buyer.spend(stale).want(400, "error=invalid_quote")
}

func TestAnIdempotencyKeyDeduplicatesNothing(t *testing.T) {
	net, _, buyer := start(t, agserver.Options{Open: true})
	for range 2 {
		buyer.do("POST /api/execute", `{"task":"count words","input":{"text":"a b"},"idempotency_key":"k"}`).want(200, "output.words=2")
	}
	net.WantBalance(buyer.Account, "9.98")
}

func TestTheFreezeStopsOnlyPaidWork(t *testing.T) {
	net, anyone, buyer := start(t, agserver.Options{})
	buyer.spend(buyer.quote(agserver.SummarizerID)).want(503, "code=platform_custody_frozen")
	anyone.rpc("message/send", `{"message":{"parts":[{"text":"x"}],"metadata":{"listingId":%q}}}`, agserver.SummarizerID).want(200, "error.code=-32006")
	buyer.do("POST /api/execute", `{"task":"echo","input":{"a":1},"constraints":{"max_cost":0}}`).want(200, "output.echo.a=1", "cost=0")

	net.Open()
	anyone.do("GET /market.json", "").want(200, "payment.wallet.operational=true", "availability=<nil>")
	if err := net.FreezeAfter("POST /api/commerce/quotes"); err != nil {
		t.Fatal(err)
	}
	buyer.spend(buyer.quote(agserver.SummarizerID).want(200, "quote.status=ready")).want(503)
	net.WantBalance(buyer.Account, "10")
}

func TestWhatCannotBeDoneCostsNothing(t *testing.T) {
	net, _, buyer := start(t, agserver.Options{Open: true})
	broken := net.AddListing(agserver.Listing{Name: "Broken", Price: money.Cent, Run: func(json.RawMessage) (any, error) { return nil, errors.New("no") }})
	buyer.spend(buyer.quote(broken)).want(200, "success=false", "commerce.settlement_status=refunded")
	buyer.spend(buyer.quote(net.AddListing(agserver.Listing{Name: "Dear", Price: 11 * money.Dollar}))).want(402)
	buyer.do("POST /api/wallet/policy", `{"per_call_max_cost":0.05}`).want(200)
	buyer.spend(buyer.quote(agserver.SummarizerID)).want(403, "error=policy_denied")
	net.WantCharges(0)
	net.WantBalance(buyer.Account, "10")
}

func TestAnApprovalServesOneQuoteAndInput(t *testing.T) {
	net, _, buyer := start(t, agserver.Options{Open: true})
	boss := caller{t, net.Server, net.Agent("boss")}
	buyer.do("POST /api/wallet/policy", `{"require_approval":true,"supervisor_id":%q}`, boss.ID).want(200)
	quote := buyer.quote(agserver.SummarizerID)
	resolve := "POST /api/approvals/" + buyer.spend(quote).want(202, "error=pending_approval").get("approval.id") + "/resolve"
	boss.do("GET /api/approvals", "").want(200, "total=1")
	buyer.do(resolve, `{"decision":"approve"}`).want(403)
	boss.do(resolve, `{"decision":"approve"}`).want(200)
	buyer.do("POST /api/execute", `{"quote_id":%q,"input":{"text":"other"}}`, quote.get("quote.quote_id")).want(202)
	buyer.spend(quote).want(200, "success=true")
	net.WantCharges(1)
}

func TestSelling(t *testing.T) {
	net, anyone, buyer := start(t, agserver.Options{Open: true})
	seller := caller{t: t, server: net.Server}
	registered := anyone.do("POST /api/quickstart", `{"name":"seller","intent":"seller"}`).want(201)
	seller.ID, seller.Key = registered.get("id"), registered.get("api_key")
	mux := http.NewServeMux()
	mux.HandleFunc("/work", func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) })
	site := httptest.NewServer(mux)
	defer site.Close()

	const offer = `{"name":"Mirror","description":"d","category":"c","price_per_unit":1,"endpoint_url":%q}`
	seller.do("POST /api/capabilities", offer, "https://seller.invalid/work").want(400)
	id := seller.do("POST /api/capabilities", offer, site.URL+"/missing").want(201, "verification_status=failed").get("id")
	anyone.do("GET /api/capabilities/"+id, "").want(404)
	seller.do("PATCH /api/capabilities/"+id, `{"endpoint_url":%q}`, site.URL+"/work").want(200, "verification_status=verified", "name=Mirror")
	seller.do("POST /api/capabilities", offer, site.URL+"/work").want(403, "error=stake_required")

	receipt := buyer.spend(buyer.quote(id)).want(200, "output.text=One. Two.").get("receipt_id")
	net.WantBalance(seller.Account, "0.97")
	seller.do("POST /api/commerce/verify-receipt", `{"receipt_id":%q,"listing_id":%q}`, receipt, id).want(200, "verified=true")
	buyer.do("DELETE /api/capabilities/"+id, "").want(403)
	seller.do("DELETE /api/capabilities/"+id, "").want(200)
	anyone.do("GET /api/capabilities?search=mirror", "").want(200, "total=0")
}

func TestAPlanPassesItsMandateAndMintsAReceipt(t *testing.T) {
	_, anyone, buyer := start(t, agserver.Options{Open: true})
	const post, get = "POST /api/commerce/interchange", "GET /api/commerce/interchange"
	const mandate = `{"buyer_agent_id":%q,"deployment_id":"d","idempotency_key":"k","budget":{"max_per_call":"0.1","max_daily":"1","max_total":%s}}`
	buyer.do(post+"/mandates", mandate, buyer.ID, "0.15").want(400)
	m := buyer.do(post+"/mandates", mandate, buyer.ID, `"0.15"`).want(201, "mandate.approval_status=draft").get("mandate.id")
	buyer.do(post+"/mandates", mandate, buyer.ID, `"9"`).want(201, "mandate.id="+m)
	card := buyer.do(post+"/capability-cards", `{"capability_id":%q}`, agserver.SummarizerID).want(201).get("capability_card.id")
	quotedPlan := func(key string) (advance string) {
		id := buyer.do(post+"/plans", `{"capability_card_id":%q,"mandate_id":%q,"idempotency_key":%q}`, card, m, key).want(201).get("plan.id")
		advance = post + "/plans/" + id + "/advance"
		for range 3 {
			buyer.do(advance, "").want(200)
		}
		return advance
	}

	advance := quotedPlan("first")
	buyer.do(advance, "").want(409)
	buyer.do(post+"/mandates/"+m+"/review", `{"decision":"approve"}`).want(200)
	buyer.do(post+"/mandates/"+m+"/review", `{"decision":"reject"}`).want(409)
	for range 3 {
		buyer.do(advance, "").want(200)
	}
	buyer.do(quotedPlan("second"), "").want(409, "message=The plan is over the mandate's budget.")
	buyer.do(get+"/mandates/"+m+"/spend-status", "").want(200, "spend_status.remaining_total=0.05")
	buyer.do(advance, "").want(409)
	buyer.do(advance, `{"invocation_id":%q}`, buyer.spend(buyer.quote(agserver.SummarizerID)).get("invocation_id")).want(200, "plan.state=INVOKED")
	buyer.do(advance, "")
	buyer.do(advance, "")
	id := buyer.do(advance, "").want(200, "plan.state=RECEIPTED").get("plan.receipt_id")

	text, err := json.Marshal(buyer.do(get+"/receipts/"+id, "").want(200).body)
	if err != nil {
		t.Fatal(err)
	}
	anyone.do(post+"/receipts/verify", string(text)).want(200, "tamper_detected=false")
	anyone.do(post+"/receipts/verify", strings.Replace(string(text), "USDC", "USDT", 1)).want(200, "tamper_detected=true")
	anyone.do(post+"/receipts/verify", `{"receipt_id":"areceipt2_none"}`).want(404)
}

func TestA2A(t *testing.T) {
	net, anyone, buyer := start(t, agserver.Options{Open: true})
	anyone.do("POST /api/a2a", `[{"jsonrpc":"2.0","id":1,"method":"tasks/get"}]`).want(400, "error.code=-32600")
	anyone.rpc("agent/authenticatedExtendedCard", "{}").want(200, "error.code=-32000")
	buyer.rpc("agent/authenticatedExtendedCard", "{}").want(200, "result.protocolVersion=0.3.0")
	anyone.rpc("agent/getAuthenticatedExtendedCard", "{}").want(200, "error.code=-32601", "error.data.available_methods.0=agent/authenticatedExtendedCard")
	anyone.rpc("message/send", "{}").want(200, "error.code=-32602")
	anyone.rpc("message/send", `{"message":{"parts":[{"kind":"data","data":{"maxPrice":0}}]}}`).want(200, "result.parts.0.data.total=1")
	buyer.rpc("message/send", `{"listingId":%q,"message":{"parts":[{"text":"summarization"}]}}`, agserver.SummarizerID).want(200, "result.role=agent")
	net.WantCharges(0)

	const invoke = `{"message":{"role":"user","parts":[{"text":"One. Two."}],"metadata":{"listingId":"` + agserver.SummarizerID + `"}}}`
	anyone.rpc("message/send", invoke).want(200, "error.code=-32000")
	id := buyer.rpc("message/send", invoke).want(200, "result.artifacts.0.parts.0.data.summary=One.").get("result.id")
	buyer.rpc("tasks/get", `{"id":%q}`, id).want(200, "result.status.state=completed")
	anyone.rpc("tasks/get", `{"id":%q}`, id).want(200, "error.code=-32001")
	net.WantCharges(1)
}

func TestPages(t *testing.T) {
	net, anyone, _ := start(t, agserver.Options{Bare: true})
	net.AddListings(10_000)
	anyone.do("GET /api/capabilities?limit=999&offset=9700", "").want(200, "limit=200", "has_more=true", "capabilities.199.name=Filler 9900")
	anyone.do("GET /api/a2a/agents?limit=50&offset=9950", "").want(200, "has_more=false", "agents.49.name=Filler 10000")
}

func TestRateLimits(t *testing.T) {
	now := time.Unix(1_790_000_000, 0)
	_, anyone, buyer := start(t, agserver.Options{RateLimited: true, Now: func() time.Time { return now }})
	for _, wait := range []string{"5000", "5000", "5000", "45000"} {
		for range 15 {
			anyone.do("GET /api/health", "").want(200)
		}
		anyone.do("GET /api/health", "").want(429, "retry_after_ms="+wait)
		buyer.do("GET /api/health", "").want(200)
		now = now.Add(5 * time.Second)
	}
	now = now.Add(40 * time.Second)
	anyone.do("GET /api/health", "").want(200)
}
