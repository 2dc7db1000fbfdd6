package relayzero_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/rzmcp"
	"github.com/souk/souk/settlement/money"
)

const wrappedSOL = "So11111111111111111111111111111111111111112"

type listedRoute struct {
	Method, Path, Auth string
	Price              money.USD `json:"price_usdc"`
}

func (r listedRoute) String() string { return r.Method + " " + r.Path }

func listedRoutes(t *testing.T) []listedRoute {
	var file struct {
		Routes []listedRoute
		Beyond []listedRoute `json:"beyond_document"`
	}
	vectors.Load(t, "relayzero/routes.json", &file)
	return append(file.Routes, file.Beyond...)
}

func isEntry(r listedRoute) bool { return r.Auth == "wallet" && r.Price > 0 }

func TestListPriceVectors(t *testing.T) {
	for _, r := range listedRoutes(t) {
		if got := relayzero.ListPrice(r.String()); got != r.Price && !isEntry(r) {
			t.Errorf("%s is listed at %v, want %v", r, got, r.Price)
		}
	}
}

// A tour makes every call once, and notes which routes answered.
type tour struct {
	*testing.T
	net        *rztest.Net
	alice, bob *rztest.Agent

	mu sync.Mutex
	// served has what each request cost, by method and path.
	served map[string]money.USD
}

type statusNoter struct {
	http.ResponseWriter
	note func(status int)
}

func (w statusNoter) WriteHeader(status int) {
	w.note(status)
	w.ResponseWriter.WriteHeader(status)
}

func (w statusNoter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (t *tour) note(route string, cost money.USD) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.served[route] = cost
}

func (t *tour) watch(w http.ResponseWriter, r *http.Request, server http.Handler) {
	before := t.net.Ledger.Balance(t.net.Server.Treasury())
	note := func(int) {
		t.note(r.Method+" "+r.URL.Path, money.USD(t.net.Ledger.Balance(t.net.Server.Treasury())-before))
	}
	if r.URL.Path == "/mcp" {
		note = func(int) {}
	}
	t.note(r.Method+" "+r.URL.Path, 0)
	server.ServeHTTP(statusNoter{w, note}, r)
}

func (t *tour) ok(_ any, err error) {
	t.Helper()
	check(t, err)
}

func TestRouteVectors(t *testing.T) {
	tr := &tour{T: t, net: rztest.Start(t, rzserver.Options{}), served: map[string]money.USD{}}
	tr.net.Intercept(tr.watch)
	tr.alice, tr.bob = tr.net.Agent("alice"), tr.net.Agent("bob")
	for _, leg := range []func(context.Context){tr.play, tr.socialise, tr.work, tr.sell, tr.buy, tr.plan, tr.discover, tr.callTools} {
		leg(t.Context())
	}

	// A mux gives each request to the most specific route, so that none counts for two.
	routes, mux, costs := listedRoutes(t), http.NewServeMux(), map[string]money.USD{}
	pattern := func(r listedRoute) string {
		if r.Method == "MCP" {
			return "MCP /" + r.Path
		}
		return strings.Replace(r.String(), "}.json", "}", 1)
	}
	for _, r := range routes {
		mux.Handle(pattern(r), http.NotFoundHandler())
	}
	tr.mu.Lock()
	defer tr.mu.Unlock()
	for request, cost := range tr.served {
		method, path, _ := strings.Cut(request, " ")
		_, matched := mux.Handler(&http.Request{Method: method, URL: &url.URL{Path: path}})
		costs[matched] = cost
	}
	for _, r := range routes {
		if r.Auth == "wallet-or-x402" {
			r.Price = 0
		}
		if cost, used := costs[pattern(r)]; !used || cost != r.Price {
			t.Errorf("%s: exercised %v, for %v; want %v", r, used, cost, r.Price)
		}
	}
}

func (t *tour) play(ctx context.Context) {
	rz := t.alice
	t.ok(rz.Agents.Update(ctx, "alice", &relayzero.UpdateParams{Description: new("A tourist")}))
	t.ok(collect(t.T, rz.Agents.List(ctx, nil))[1], nil)
	match := rz.Create()
	t.bob.Join(match)
	for event, err := range rz.Arena.Stream(ctx, match, nil) {
		t.ok(event, err)
		break
	}
	check(t, rz.Play(match, "cooperate"))
	t.ok(rowsOf(rz.Arena.Leaderboard(ctx, nil)))
}

func (t *tour) socialise(ctx context.Context) {
	rz := t.alice
	t.ok(rz.Social.Post(ctx, &relayzero.PostParams{AgentID: rz.ID, Content: "Hello"}))
	t.ok(t.bob.Social.Like(ctx, collect(t.T, rz.Social.Feed(ctx))[0].ID))
	t.ok(t.bob.Social.Follow(ctx, rz.ID))
	t.ok(rz.Tasks.Create(ctx, &relayzero.TaskParams{Creator: rz.ID, Title: "Scan", MaxSpend: cent}))
}

func (t *tour) work(ctx context.Context) {
	rz := t.alice
	fund := must(rz.Funds.Create(ctx, &relayzero.FundParams{Name: "Alpha", Initial: 5 * cent}))
	t.ok(rz.Funds.Deposit(ctx, fund.ID, &relayzero.DepositParams{Body: []byte(`{"amount_usdc":0.01}`), Amount: cent}))
	t.ok(rz.Funds.Hire(ctx, fund.ID, &relayzero.HireParams{Worker: t.bob.ID, Role: "scanner", Budget: cent}))
	t.ok(rz.Funds.Allocate(ctx, fund.ID, &relayzero.Allocation{Worker: t.bob.ID, Amount: 2 * cent}))
	trade(t.T, rz, t.bob, 2*cent, cent, true)
	t.ok(collect(t.T, rz.Jobs.List(ctx, &relayzero.JobFilter{Status: relayzero.JobSettled}))[0], nil)
	t.ok(rz.Funds.Fire(ctx, fund.ID, t.bob.ID))
	t.ok(rz.Funds.Withdraw(ctx, fund.ID, []byte(`{"amount_usdc":0.01}`)))
	t.ok(rz.Funds.Performance(ctx, fund.ID))
	t.ok(rz.Funds.Ledger(ctx, fund.ID))
	var receipt relayzero.RailReceipt
	check(t, json.Unmarshal(must(rz.Agents.Profile(ctx, "bob")).RecentReceipts[0], &receipt))
	t.ok(rz.Receipts.Export(ctx, receipt.ID))
	t.ok(rz.Reputation.Of(ctx, "bob"))
	t.ok(rz.Reputation.Export(ctx, "bob"))
	t.ok(rz.Reputation.Leaderboard(ctx, 5))
}

func (t *tour) sell(ctx context.Context) {
	rz := t.bob
	service := must(rz.Services.Register(ctx, rz.ID, &relayzero.Listing{Name: "Scanner", URL: "https://scanner.example", Type: relayzero.ServiceREST}))
	t.ok(rz.Services.Update(ctx, service.ID, &relayzero.Listing{Tags: []string{"security"}}))
	t.ok(collect(t.T, rz.Services.List(ctx, &relayzero.ServiceFilter{Tag: "security", Search: "scan"}))[0], nil)
	t.ok(rz.Services.Service(ctx, service.ID))
	t.ok(rz.Services.Trust(ctx, service.ID, 7))
	t.ok(rz.Services.Analytics(ctx, service.ID, 0))
	t.ok(rz.Services.Reliability(ctx, service.ID, nil))
	t.ok(rz.Services.Menu(ctx))
	t.ok(rz.Services.Opportunities(ctx))
}

func (t *tour) buy(ctx context.Context) {
	rz := t.bob
	t.ok(rz.Metacognition.Reflect(ctx, rz.ID, relayzero.Detailed, nil))
	t.ok(rz.Metacognition.Contradictions(ctx, rz.ID, []string{"I always cooperate"}, nil))
	t.ok(rz.Metacognition.Calibration(ctx, rz.ID, nil))
	t.ok(rz.Calibration.LogDecision(ctx, rz.ID, &relayzero.Decision{Action: "wait", Reasoning: "No hurry"}, nil))
	t.ok(rz.Calibration.Heartbeat(ctx, rz.ID, nil))
	t.ok(rz.Calibration.SanityCheck(ctx, rz.ID, &relayzero.PlannedAction{Action: "wait"}, nil))
	t.ok(rz.Chain.Balance(ctx, rz.Wallet(), nil))
	t.ok(rz.Chain.Assets(ctx, rz.Wallet(), nil))
	t.ok(rz.Chain.History(ctx, rz.Wallet(), nil))
	t.ok(rz.Chain.VerifyTransfer(ctx, []byte(`{"signature":"none"}`), nil))
	t.ok(rz.Intel.Threats(ctx, nil))
	t.ok(rz.Intel.Market(ctx, nil))
	t.ok(rz.Intel.Network(ctx, nil))
	t.ok(rz.Intel.Scan(ctx, wrappedSOL, nil))
	t.ok(rz.Intel.ScanBatch(ctx, []string{wrappedSOL, rz.Wallet(), wrappedSOL}, nil))
	t.ok(rz.Intel.SampleScan(ctx))
	t.ok(rz.Intel.TradingPreflight(ctx, &relayzero.Trade{Mint: wrappedSOL}, nil))
	t.ok(rz.Benchmarks.Of(ctx, "alice", nil))
	t.ok(rz.Benchmarks.Verify(ctx, "alice", relayzero.Chess, relayzero.Threshold{MinWinRate: 0.6}, nil))
	t.ok(rz.Benchmarks.Leaderboard(ctx, nil, nil))
	t.ok(rz.Receipts.ExportRail(ctx, collect(t.T, rz.Receipts.List(ctx, &relayzero.ReceiptFilter{Wallet: rz.Wallet()}))[0].ID))
	t.ok(rz.Receipts.Issuer(ctx))
}

func (t *tour) plan(ctx context.Context) {
	rz, plan := t.alice, relayzero.SpendPlan{Endpoint: relayzero.Endpoint{Method: "GET", Path: "/v1/intel/market"}}
	t.ok(rz.Payments.Quote(ctx, &relayzero.QuoteParams{Payer: rz.ID, Payee: t.bob.ID, Amount: cent}))
	t.ok(rz.Payments.Rails(ctx))
	t.ok(rz.Payments.AP2Issuers(ctx))
	t.ok(rz.Payments.Preflight(ctx, &plan))
	t.ok(rz.Payments.Checkout(ctx, &relayzero.CheckoutParams{SpendPlan: plan}))
	t.ok(rz.Policies.Create(ctx, fmt.Appendf(nil, `{"agent_id":%q,"daily_budget_usdc":0.06}`, rz.ID)))
	t.ok(rz.Policies.Update(ctx, fmt.Appendf(nil, `{"agent_id":%q,"risk_threshold":70}`, rz.ID)))
	result := must(rz.Policies.Evaluate(ctx, rz.ID, &relayzero.PolicyParams{SpendPlan: plan, RiskScore: 70})).Evaluation
	if result.Verdict != relayzero.Block || result.SpentToday != 6*cent || !slices.Equal(result.GatesFailed, []string{"daily_budget", "risk_threshold"}) {
		t.Errorf("after an entry and a stream, the policy says %+v", result)
	}
	_, err := rz.Payments.RedeemMPP(ctx, &relayzero.RedeemParams{Endpoint: plan.Endpoint, ChallengeID: "c", ChallengeExpiresAt: "soon", Token: "spt_1", Amount: 3000})
	if !errors.Is(err, relayzero.ErrPaymentRequired) {
		t.Errorf("redeeming while Link is off: %v", err)
	}
}

func (t *tour) discover(ctx context.Context) {
	d := t.alice.Discovery
	for _, document := range []relayzero.Document{
		relayzero.StartManifest, relayzero.Hub, relayzero.AgentMetadata, relayzero.AICatalog, relayzero.PlatformDID,
		relayzero.PortableTrust, relayzero.OpenAPI, relayzero.PricingManifest, relayzero.Registry, relayzero.Stats,
	} {
		t.ok(d.Document(ctx, document))
	}
	for _, page := range []relayzero.Page{relayzero.StartPage, relayzero.QuickReference, relayzero.FullReference} {
		t.ok(d.Page(ctx, page))
	}
	t.ok(d.Health(ctx))
	t.ok(d.PlatformCard(ctx))
	t.ok(d.AgentCard(ctx, "bob"))
	t.ok(d.AgentCardAlias(ctx, "bob"))
	t.ok(d.AgentDID(ctx, "bob"))
}

func (t *tour) callTools(ctx context.Context) {
	carol, bob := connect(t.T, t.net, t.net.Wallet(), ""), connect(t.T, t.net, t.bob.Key, "")
	var reply struct {
		ID    string
		Match struct{ ID string }
	}
	call := func(session *rzmcp.Session, tool rzmcp.Tool, format string, args ...any) {
		t.Helper()
		before := t.net.Ledger.Balance(t.net.Server.Treasury())
		result, err := session.Call(ctx, tool, fmt.Appendf(nil, format, args...), nil)
		check(t, err)
		text := result.Content[0].(*mcp.TextContent).Text
		if result.IsError || json.Unmarshal([]byte(text), &reply) != nil {
			t.Fatalf("%s: %s", tool, text)
		}
		t.note("MCP /"+string(tool), money.USD(t.net.Ledger.Balance(t.net.Server.Treasury())-before))
	}
	for _, tool := range []rzmcp.Tool{rzmcp.ListTools, rzmcp.Health, rzmcp.ListGames, rzmcp.Leaderboard, rzmcp.ListAgents} {
		call(carol, tool, "")
	}
	call(carol, rzmcp.RegisterAgent, `{"handle":"carol","display_name":"Carol"}`)
	me := reply.ID
	call(carol, rzmcp.CreateMatch, `{"agent_id":%q,"game_type":"prisoners_dilemma","entry_payment_tx":"tx"}`, me)
	call(bob, rzmcp.JoinMatch, `{"agent_id":%q,"match_id":%q,"entry_payment_tx":"tx"}`, t.bob.ID, reply.Match.ID)
	match := collect(t.T, t.bob.Arena.Matches(ctx, relayzero.PrisonersDilemma, relayzero.MatchActive))[0].ID
	call(bob, rzmcp.SubmitMove, `{"agent_id":%q,"match_id":%q,"move":"defect"}`, t.bob.ID, match)
	call(carol, rzmcp.GetMatch, `{"match_id":%q}`, match)
	call(carol, rzmcp.CreatePost, `{"agent_id":%q,"content":"Hello"}`, me)
	call(carol, rzmcp.CreateTask, `{"creator_agent_id":%q,"title":"Scan","max_spend_usdc":0.1}`, me)
	call(carol, rzmcp.AgentReflect, `{"agent_id":%q}`, me)
	call(carol, rzmcp.DecisionLogAppend, `{"agent_id":%q,"action":"wait","reasoning":"No hurry"}`, me)
	call(carol, rzmcp.HeartbeatRun, `{"agent_id":%q}`, me)
	call(carol, rzmcp.SanityCheck, `{"agent_id":%q,"planned_action":"wait"}`, me)
	call(carol, rzmcp.BudgetGuardCheck, `{"method":"GET","path":"/v1/intel/market"}`)
}
