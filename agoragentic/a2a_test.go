package agoragentic_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/agoragentic/a2a"
	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/internal/devnet/agserver/agtest"
	"github.com/souk/souk/internal/devnet/faults"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/pay/localgate"
)

// gateway is a buyer with a dollar's budget on an open market, and what it sent to /api/a2a.
type gateway struct {
	*agtest.Net
	t       *testing.T
	account agserver.Account
	client  *agoragentic.Client
	// owner answers each proposal.
	owner func(agoragentic.Proposal) error

	routes, bodies []string
	keyed          bool
}

func newGateway(t *testing.T) *gateway {
	g := &gateway{Net: agtest.Start(t, agserver.Options{Open: true}), t: t, owner: func(agoragentic.Proposal) error { return nil }}
	g.account = g.Agent("buyer")
	key, keyErr := agoragentic.ParseAPIKey(g.account.Key)
	gate, gateErr := localgate.Open(t.Context(), filepath.Join(t.TempDir(), "journal.db"), money.Dollar)
	var err error
	g.client, err = agoragentic.New(key, &agoragentic.Options{
		BaseURL: g.URL, Gate: gate, RequestsPerMinute: -1, Transport: g, Now: g.Clock.Now,
		Approve: func(_ context.Context, p agoragentic.Proposal) error { return g.owner(p) },
	})
	if err := errors.Join(keyErr, gateErr, err); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = gate.Close() })
	g.capCalls(callCap)
	return g
}

const callCap = 25 * money.Cent

func (g *gateway) capCalls(limit money.USD) {
	check(g.client.Wallet.SetPolicy(g.t.Context(), &agoragentic.WalletPolicy{PerCallCap: &limit}))
}

func (g *gateway) RoundTrip(r *http.Request) (*http.Response, error) {
	if g.routes = append(g.routes, r.URL.Path); r.URL.Path == "/api/a2a" {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		g.bodies, g.keyed = append(g.bodies, string(body)), r.Header.Get("Authorization") != ""
	}
	return http.DefaultTransport.RoundTrip(r)
}

func summaryOverA2A() *agoragentic.Order {
	return &agoragentic.Order{
		Key: "k", Task: "summarize", Listing: agserver.SummarizerID, Input: map[string]string{"text": "One. Two."}, MaxCost: 2 * money.Dollar,
	}
}

// answer replaces the gateway's next reply with the given members of a JSON-RPC response.
func (g *gateway) answer(status int, members string) {
	g.Once("message/send", func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		var call struct{ ID int }
		_ = json.NewDecoder(r.Body).Decode(&call)
		w.WriteHeader(status)
		fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%d,%s}`, call.ID, members)
	})
}

func TestA2AInvocationIsOnePurchasePerKey(t *testing.T) {
	t.Parallel()
	for _, bare := range []bool{false, true} {
		g := newGateway(t)
		service := g.client.A2A
		if bare {
			service = service.Bare()
		}
		var p *agoragentic.Purchase
		for range 2 {
			var err error
			p, err = service.Invoke(t.Context(), summaryOverA2A())
			if err != nil || string(p.Output) != `{"summary":"One."}` || p.Cost != 10*money.Cent ||
				p.Approval != agoragentic.ApprovalGranted || p.Invocation != agoragentic.InvocationSucceeded || p.Receipt != agoragentic.ReceiptFetched {
				t.Fatalf("got %+v, %v", p, err)
			}
		}
		g.WantCharges(1)
		if sent := g.bodies[0]; len(g.bodies) != 1 || strings.Contains(sent, "messageId") == bare ||
			!strings.Contains(sent, `"metadata":{"listingId":"`+agserver.SummarizerID+`"}`) || g.Charges()[0].IdempotencyKey == "" {
			t.Errorf("sent %s", g.bodies)
		}
		if before := g.routes[slices.Index(g.routes, "/api/a2a")-1]; before != "/market.json" {
			t.Errorf("the request before the paid one was %s", before)
		}
		if task, err := service.Task(t.Context(), string(p.InvocationID)); err != nil || task.Status.State != a2a.Completed {
			t.Errorf("got %+v, %v", task, err)
		}
		if _, err := g.client.Buy(t.Context(), summaryOverA2A()); !errors.Is(err, pay.ErrOtherTerms) {
			t.Errorf("the key bought again over REST: %v", err)
		}
	}
}

func TestA2AInvocationPassesEveryCheckOfAPurchase(t *testing.T) {
	t.Parallel()
	is := func(want error) func(error) bool { return func(err error) bool { return errors.Is(err, want) } }
	frozen := func(err error) bool { _, ok := errors.AsType[*agoragentic.UnavailableError](err); return ok }
	badInput := func(err error) bool { _, ok := errors.AsType[*agoragentic.InputError](err); return ok }
	misfit := func(err error) bool { _, ok := errors.AsType[*agoragentic.SchemaError](err); return ok }
	relist := func(g *gateway, l agserver.Listing) {
		l.ID, l.Name = agserver.SummarizerID, "Summarizer"
		g.AddListing(l)
	}
	meanwhile := func(g *gateway, do func()) { g.owner = func(agoragentic.Proposal) error { do(); return nil } }
	for name, tc := range map[string]struct {
		spoil   func(*gateway, *agoragentic.Order)
		stopped func(error) bool
	}{
		"frozen":           {func(g *gateway, _ *agoragentic.Order) { g.Freeze() }, frozen},
		"frozen meanwhile": {func(g *gateway, _ *agoragentic.Order) { meanwhile(g, g.Freeze) }, frozen},
		"market unclear": {func(g *gateway, _ *agoragentic.Order) {
			g.Always("GET /market.json", agtest.Reply(200, `{"payment":{}}`))
		}, frozen},
		"owner says no": {func(g *gateway, _ *agoragentic.Order) {
			g.owner = func(agoragentic.Proposal) error { return io.EOF }
		}, is(agoragentic.ErrNotApproved)},
		"above the order's cap": {func(_ *gateway, o *agoragentic.Order) { o.MaxCost = money.Cent }, is(agoragentic.ErrTooExpensive)},
		"above the budget": {func(g *gateway, _ *agoragentic.Order) {
			g.capCalls(money.Dollar + money.Cent)
		}, is(pay.ErrOverBudget)},
		"no cap on calls": {func(g *gateway, _ *agoragentic.Order) {
			g.Always("GET /api/wallet/policy", patched(`{"policy":{"per_call_max_cost":null,"daily_spend_cap":1}}`))
		}, is(agoragentic.ErrUncapped)},
		"a cap of zero": {func(g *gateway, _ *agoragentic.Order) { g.capCalls(0) }, is(agoragentic.ErrUncapped)},
		"a loose cap":   {func(_ *gateway, o *agoragentic.Order) { o.MaxCost = callCap - 1 }, is(agoragentic.ErrUncapped)},
		"cap raised meanwhile": {func(g *gateway, _ *agoragentic.Order) {
			meanwhile(g, func() { g.Always("GET /api/wallet/policy", patched(`{"policy":{"per_call_max_cost":0.26}}`)) })
		}, is(agoragentic.ErrUncapped)},
		"free, but open to a rise": {func(_ *gateway, o *agoragentic.Order) {
			o.Listing, o.MaxCost = agserver.EchoID, 0
		}, is(agoragentic.ErrUncapped)},
		"dearer meanwhile": {func(g *gateway, _ *agoragentic.Order) {
			meanwhile(g, func() { relist(g, agserver.Listing{Price: 11 * money.Cent}) })
		}, is(agoragentic.ErrTooExpensive)},
		"quote lapses": {func(g *gateway, _ *agoragentic.Order) {
			meanwhile(g, func() { g.Clock.Advance(2 * agserver.QuoteLifetime) })
		}, func(err error) bool { return strings.Contains(fmt.Sprint(err), "expire") }},
		"blockers": {func(g *gateway, _ *agoragentic.Order) {
			relist(g, agserver.Listing{Price: money.Cent, Blockers: []string{"human_review"}})
		}, is(agoragentic.ErrUnfit)},
		"input fails the schema":   {func(_ *gateway, o *agoragentic.Order) { o.Input = nil }, misfit},
		"input hidden in the task": {func(_ *gateway, o *agoragentic.Order) { o.Task = `{"text":"other"}` }, badInput},
		"no listing":               {func(_ *gateway, o *agoragentic.Order) { o.Listing = "" }, badInput},
	} {
		t.Run(name, func(t *testing.T) {
			g, order := newGateway(t), summaryOverA2A()
			tc.spoil(g, order)
			p, err := g.client.A2A.Invoke(t.Context(), order)
			if !tc.stopped(err) || pay.StateOf(err) != pay.Unpaid || p.Invocation != agoragentic.InvocationNotRun || len(g.bodies) > 0 {
				t.Errorf("got %+v, %v, after sending %s", p, err, g.bodies)
			}
		})
	}
}

func TestA2ASpendsNoMoreThanWasApprovedWhenThePriceRisesInFlight(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct{ listed, raised, cost money.USD }{
		{dime, callCap, callCap}, {dime, callCap + 1, 0}, {0, 0, 0}, {0, dime, dime}, {0, 5 * money.Dollar, 0},
	} {
		g, approved := newGateway(t), money.USD(0)
		listAt := func(price money.USD) {
			g.AddListing(agserver.Listing{ID: agserver.SummarizerID, Name: "Summarizer", Price: price})
		}
		listAt(tc.listed)
		g.owner = func(p agoragentic.Proposal) error { approved = p.Cost; return nil }
		g.Once("message/send", faults.Before(func() { listAt(tc.raised) }))
		p, err := g.client.A2A.Invoke(t.Context(), summaryOverA2A())
		totals := must(g.client.Gate().Totals(t.Context())).Spend
		if (err != nil) != (tc.raised > callCap) || approved != callCap || p.Cost != tc.cost ||
			agtest.Funds-g.Balance(g.account.ID) != tc.cost || totals.Total != tc.cost || totals.Reserved != 0 {
			t.Errorf("%+v: got %+v, %v, with %v approved and %+v journaled", tc, p, err, approved, totals)
		}
	}
}

func TestA2AFreeWorkGoesOnDuringAFreeze(t *testing.T) {
	t.Parallel()
	g := newGateway(t)
	g.Freeze()
	p, err := g.client.A2A.Invoke(t.Context(), &agoragentic.Order{Task: "echo", Listing: agserver.EchoID})
	if err != nil || string(p.Output) != `{"echo":{}}` || p.Cost != 0 {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestA2ARefusalsAreTypedAndNotWorkedAround(t *testing.T) {
	t.Parallel()
	g := newGateway(t)
	refused := func(want error) {
		t.Helper()
		g.routes = nil
		_, err := g.client.A2A.Invoke(t.Context(), summaryOverA2A())
		if !errors.Is(err, want) || pay.StateOf(err) != pay.Unpaid || slices.Index(g.routes, "/api/a2a") != len(g.routes)-1 {
			t.Errorf("got %v after %s; want %v", err, g.routes, want)
		}
	}
	g.answer(200, `"error":{"code":-32000,"message":"Authentication required"}`)
	refused(a2a.ErrAuthRequired)
	g.answer(400, `"error":{"code":-32600}`)
	refused(a2a.ErrInvalidRequest)
	g.Once("message/send", agtest.Reply(429, `{"error":"rate_limited","retry_after_ms":1}`))
	refused(agoragentic.ErrRateLimited)
	g.DisableA2AInvocation(true)
	refused(a2a.ErrInvocationDisabled)
	g.DisableA2AInvocation(false)

	g.RequireApproval(g.account.ID)
	_, err := g.client.A2A.Invoke(t.Context(), summaryOverA2A())
	if held, ok := errors.AsType[*agoragentic.SupervisorError](err); !ok || !slices.Contains(g.PendingApprovals(), held.ApprovalID) {
		t.Errorf("got %v", err)
	}
	if _, err := g.client.A2A.Task(t.Context(), "none"); !errors.Is(err, a2a.ErrTaskNotFound) {
		t.Errorf("got %v", err)
	}
	g.WantCharges(0)
}

func TestA2AUnknownOutcomeIsNeverResent(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(*gateway){
		"reply lost":       func(g *gateway) { g.Once("message/send", faults.DropResponse) },
		"not JSON":         func(g *gateway) { g.Once("message/send", agtest.Reply(200, `<html>`)) },
		"gateway error":    func(g *gateway) { g.Once("message/send", agtest.Reply(502, ``)) },
		"internal error":   func(g *gateway) { g.answer(200, `"error":{"code":-32603}`) },
		"refused after it": func(g *gateway) { g.answer(200, `"error":{"code":-32602,"data":{"invocation_id":"i1"}}`) },
		"in doubt":         func(g *gateway) { g.answer(200, `"error":{"code":-32006,"data":{"payment_settlement_unknown":true}}`) },
		"unknown state":    func(g *gateway) { g.answer(200, `"result":{"id":"i1","status":{"state":"done"}}`) },
		"a seller's claim": func(g *gateway) {
			g.answer(200, `"result":{"parts":[{"data":{"status":"success","cost":0,"refund_applied":true}}]}`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGateway(t)
			spoil(g)
			for range 2 {
				p, err := g.client.A2A.Invoke(t.Context(), summaryOverA2A())
				if pay.StateOf(err) != pay.Unknown || p.Invocation != agoragentic.InvocationUnknown || len(g.bodies) != 1 {
					t.Fatalf("got %+v, %v, after %d sends", p, err, len(g.bodies))
				}
				// The quote was never sent, so its lapsing unused proves nothing.
				g.Clock.Advance(10 * agserver.QuoteLifetime)
			}
		})
	}
}

func TestA2AFailureAndOverchargeReachTheGate(t *testing.T) {
	t.Parallel()
	g, order := newGateway(t), summaryOverA2A()
	order.Listing = agoragentic.ListingID(g.AddListing(agserver.Listing{Name: "Broken", Price: money.Cent, Run: func(json.RawMessage) (any, error) { return nil, io.EOF }}))
	if p, err := g.client.A2A.Invoke(t.Context(), order); !errors.Is(err, agoragentic.ErrFailed) || p.Settlement != agoragentic.SettlementRefunded || pay.StateOf(err) != pay.Unpaid {
		t.Errorf("got %+v, %v", p, err)
	}
	order.Key = ""
	g.answer(200, `"result":{"id":"i1","status":{"state":"completed"},"metadata":{"cost":0.5},"artifacts":[{"parts":[{"text":"x"}]}]}`)
	if p, err := g.client.A2A.Invoke(t.Context(), order); !errors.Is(err, agoragentic.ErrOvercharged) || p.Cost != 50*money.Cent {
		t.Errorf("got %+v, %v", p, err)
	}
	if _, err := g.client.A2A.Invoke(t.Context(), order); !errors.Is(err, pay.ErrPaused) {
		t.Errorf("got %v", err)
	}
}

func TestA2ASearchCannotCarryAListing(t *testing.T) {
	t.Parallel()
	g := newGateway(t)
	for _, p := range []agoragentic.SearchParams{{}, {Task: ` {"listingId":"` + agserver.SummarizerID + `"}`}} {
		if _, err := g.client.A2A.Search(t.Context(), p); err == nil || len(g.bodies) > 0 {
			t.Errorf("%+v: got %v", p, err)
		}
	}
	breakOut := `x"}],"metadata":{"listingId":"` + agserver.SummarizerID + `"},"y":[{"z":"`
	if _, err := g.client.A2A.Search(t.Context(), agoragentic.SearchParams{Task: breakOut, Category: breakOut}); err != nil || g.keyed || strings.Contains(g.bodies[0], `"metadata":`) {
		t.Errorf("got %v after sending %s", err, g.bodies)
	}
	g.WantCharges(0)

	g.Freeze()
	for want, p := range map[string]agoragentic.SearchParams{agserver.SummarizerID: {Task: "summarize"}, agserver.EchoID: {MaxPrice: new(money.USD(0))}} {
		got, err := g.client.A2A.Search(t.Context(), p)
		if err != nil || !bytes.Contains(got.Parts()[0].Data, []byte(want)) || bytes.Contains(got.Raw, []byte(agserver.CounterID)) {
			t.Errorf("%+v: got %+v, %v", p, got, err)
		}
	}
}
