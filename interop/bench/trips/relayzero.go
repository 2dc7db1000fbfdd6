package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena/dilemma"
	"github.com/souk/souk/settlement/ap2"
	"github.com/souk/souk/settlement/money"
)

// A call is a step that needs no more than a line.
type call struct {
	name string
	do   func()
}

func (t *trial) calls(platform string, calls []call) {
	for _, c := range calls {
		t.step(platform+" "+c.name, c.do)
	}
}

func (t *trial) register(ctx context.Context, name string) (*relayzero.Client, relayzero.AgentID) {
	rz := t.open(ctx, name).RelayZero
	return rz, must(rz.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: relayzero.Handle(name), DisplayName: name})).ID
}

func callFreeServices(ctx context.Context, t *trial) {
	rz, me := t.register(ctx, "poster")
	_, worker := t.register(ctx, "worker")
	plan := relayzero.SpendPlan{Endpoint: relayzero.Endpoint{Method: http.MethodGet, Path: "/v1/intel/market"}}
	var fund relayzero.FundID
	t.calls("RelayZero", []call{
		{"Ensure, when registered", func() {
			want(must(rz.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: "poster", DisplayName: "poster"})).ID, me)
		}},
		{"Discovery.AgentCard", func() { want(must(rz.Discovery.AgentCard(ctx, "worker")).Name, "worker") }},
		{"Social.Post", func() {
			wantText(must(rz.Social.Post(ctx, &relayzero.PostParams{AgentID: me, Content: "Hello"})), "Hello")
		}},
		{"Social.Feed", func() { want(length(rz.Social.Feed(ctx)), 1) }},
		{"Tasks.Create", func() {
			wantText(must(rz.Tasks.Create(ctx, &relayzero.TaskParams{Creator: me, Title: "Count", MaxSpend: money.Cent})), "Count")
		}},
		{"Funds.Create", func() {
			fund = must(rz.Funds.Create(ctx, &relayzero.FundParams{Name: "Alpha", Initial: 5 * money.Cent})).ID
		}},
		{"Funds.Hire", func() {
			must(rz.Funds.Hire(ctx, fund, &relayzero.HireParams{Worker: worker, Role: "scanner", Budget: money.Cent}))
		}},
		{"Funds.Performance", func() { want(must(rz.Funds.Performance(ctx, fund)).Workers[0].AgentID, worker) }},
		{"Payments.Preflight", func() {
			want(must(rz.Payments.Preflight(ctx, &plan)).UnitPrice, relayzero.ListPrice("GET /v1/intel/market"))
		}},
		{"Payments.AP2Issuers", func() { want(len(must(rz.Payments.AP2Issuers(ctx)).Algorithms), 2) }},
		{"Policies.Create", func() {
			wantText(must(rz.Policies.Create(ctx, fmt.Appendf(nil, `{"agent_id":%q,"risk_threshold":70}`, me))), string(me))
		}},
		{"Policies.Evaluate", func() {
			want(must(rz.Policies.Evaluate(ctx, me, &relayzero.PolicyParams{SpendPlan: plan, RiskScore: 90})).Evaluation.Verdict, relayzero.Block)
		}},
		{"Reputation.Export", func() { want(must(rz.Reputation.Export(ctx, "worker")).Card.Agent.Handle, "worker") }},
		{"Intel.SampleScan", func() { wantText(must(rz.Intel.SampleScan(ctx)).Raw, "risk") }},
	})
}

func callPaidServices(ctx context.Context, t *trial) {
	rz, me := t.register(ctx, "poster")
	rival, opponent := t.register(ctx, "rival")
	// The first purchase of each wallet also reads what later ones remember.
	must(rz.Intel.Market(ctx, nil))
	must(rival.Intel.Market(ctx, nil))
	var service relayzero.ServiceID
	var match relayzero.MatchID
	t.calls("RelayZero", []call{
		{"Services.Register", func() {
			service = must(rz.Services.Register(ctx, me, &relayzero.Listing{Name: "Scanner", URL: "https://scanner.example", Type: relayzero.ServiceREST})).ID
		}},
		{"Services.Reliability, paid", func() { wantText(must(rz.Services.Reliability(ctx, service, nil)), string(service)) }},
		{"Metacognition.Reflect", func() { want(must(rz.Metacognition.Reflect(ctx, me, relayzero.Detailed, nil)).AgentID, me) }},
		{"Calibration.Heartbeat, paid", func() { want(must(rz.Calibration.Heartbeat(ctx, me, nil)).AgentID, me) }},
		{"Chain.Balance, paid", func() { wantText(must(rz.Chain.Balance(ctx, rz.Wallet(), nil)), rz.Wallet()) }},
		{"Benchmarks.Of, paid", func() { want(must(rz.Benchmarks.Of(ctx, "rival", nil)).Handle, "rival") }},
		{"Intel.ScanBatch, paid", func() {
			want(must(rz.Intel.ScanBatch(ctx, []string{solana.WrappedSol.String(), rz.Wallet()}, nil)).Scanned, 2)
		}},
		{"Receipts.List", func() { want(length(rz.Receipts.List(ctx, &relayzero.ReceiptFilter{Wallet: rival.Wallet()})), 1) }},
		{"Arena.Create, paid", func() { match = must(rz.Arena.Create(ctx, dilemma.Game.Type, &relayzero.EntryParams{AgentID: me})).ID }},
		{"Arena.Join, paid", func() {
			want(must(rival.Arena.Join(ctx, match, &relayzero.EntryParams{AgentID: opponent})).Has(opponent), true)
		}},
		{"Arena.Stream, paid, to its first event", func() {
			for event, err := range rz.Arena.Stream(ctx, match, nil) {
				wantText(must(event, err).Data, string(match))
				return
			}
			panic("the stream had no event")
		}},
	})
}

// presentMandate has a service of its own, since RelayZero trusts no issuer yet.
func presentMandate(ctx context.Context, t *trial) {
	const mandate = "header.claims.signature"
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(w, strings.NewReader(r.Header.Get("Authorization"))) // The step checks what arrives.
	}))
	defer service.Close()
	url := t.far(service.URL)
	client := &http.Client{Transport: must(ap2.NewTransport(url, mandate, nil))}
	t.step("A request with an AP2 mandate", func() { want(get(ctx, client, url), "AP2 "+mandate) })
}
