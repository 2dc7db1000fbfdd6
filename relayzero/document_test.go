package relayzero_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

// An apiDocument is RelayZero's own text, which is not ours to copy.
type apiDocument struct {
	*testing.T
	text string
}

func readAPIDocument(t *testing.T) apiDocument {
	const title = "# RelayZero — Complete API Documentation"
	for _, path := range must(filepath.Glob("../../shared/*/relayzero.md")) {
		if text := string(must(os.ReadFile(path))); strings.HasPrefix(text, title) {
			return apiDocument{t, text}
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("no document under ../shared opens with %q", title)
	}
	t.Skip("skipped, because RelayZero's API document is absent")
	return apiDocument{}
}

var (
	elidedList   = regexp.MustCompile(`\[\.\.\.\]`)
	elidedFields = regexp.MustCompile(`,? \.\.\. }`)
	comments     = regexp.MustCompile(`(?m)(^|\s)// .*$`)
	objectStart  = regexp.MustCompile(`(?m)^\{`)
)

// sample returns the nth JSON object after a heading.
func (d apiDocument) sample(heading string, n int) (sample json.RawMessage) {
	_, section, found := strings.Cut(d.text, "# "+heading)
	section = elidedList.ReplaceAllString(elidedFields.ReplaceAllString(comments.ReplaceAllString(section, ""), "}"), "[]")
	starts := objectStart.FindAllStringIndex(section, n+1)
	if !found || len(starts) <= n || json.NewDecoder(strings.NewReader(section[starts[n][0]:])).Decode(&sample) != nil {
		d.Fatalf("no sample %d under %q", n, heading)
	}
	return sample
}

// lost returns the paths at which got lacks what want has.
func lost(path string, want, got any) (paths []string) {
	switch want := want.(type) {
	case map[string]any:
		got, _ := got.(map[string]any)
		for name := range want {
			paths = append(paths, lost(path+"."+name, want[name], got[name])...)
		}
		return paths
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				paths = append(paths, lost(fmt.Sprint(path, ".", i), want[i], got[i])...)
			}
			return paths
		}
	default:
		// Money that came as text is written as a number.
		if got != nil && fmt.Sprint(want) == fmt.Sprint(got) {
			return nil
		}
	}
	return []string{path}
}

// wantTyped checks that value, written out again, has all of the sample. Raw is never written.
func wantTyped(t *testing.T, name string, sample []byte, wrapper string, value any) {
	t.Helper()
	var want, got any
	check(t, errors.Join(json.Unmarshal(sample, &want), json.Unmarshal(must(json.Marshal(value)), &got)))
	if wrapper != "" {
		want = want.(map[string]any)[wrapper]
	}
	if paths := lost("", want, got); paths != nil {
		t.Errorf("%s loses %v", name, paths)
	}
}

// answeringPriced is answering, with a gate.
func answeringPriced(t *testing.T, body *[]byte) *relayzero.Client {
	gate := must(localgate.Open(t.Context(), filepath.Join(t.TempDir(), "agent.db"), money.Dollar))
	t.Cleanup(func() { _ = gate.Close() })
	return must(relayzero.New(solanakey.Generate(), &relayzero.Options{
		BaseURL: "http://localhost", Gate: gate, SolanaRPC: rztest.Serve(t, http.NotFoundHandler()), SolanaNetwork: money.SolanaDevnet,
		Transport: transportFunc(func(*http.Request) *http.Response { return reply(200, string(*body)) }),
	}))
}

func TestTheDocumentsRepliesLandInTypedFields(t *testing.T) {
	doc, ctx := readAPIDocument(t), t.Context()
	var body []byte
	rz := answeringPriced(t, &body)
	want := func(heading string, n int, wrapper string, call func() (any, error)) {
		t.Helper()
		body = doc.sample(heading, n)
		got, err := call()
		if err != nil {
			t.Errorf("%s: %v", heading, err)
			return
		}
		wantTyped(t, heading, body, wrapper, got)
	}
	plan := relayzero.SpendPlan{Endpoint: relayzero.Endpoint{Method: "GET", Path: "/"}}
	want("POST /v1/agents —", 1, "", func() (any, error) {
		return rz.Agents.Register(ctx, &relayzero.RegisterParams{Handle: "abc", DisplayName: "a"})
	})
	want("GET /v1/agents/:handle —", 0, "", func() (any, error) { return rz.Agents.Profile(ctx, "abc") })
	want("GET /v1/arena/games", 0, "games", func() (any, error) { return rowsOf(rz.Arena.Games(ctx)) })
	want("POST /v1/arena/matches —", 1, "match", func() (any, error) { return rz.Arena.Match(ctx, "a") })
	want("GET /v1/arena/matches/:id —", 0, "", func() (any, error) {
		match := must(rz.Arena.Match(ctx, "a"))
		return map[string]any{"match": match, "current_scenario": match.Scenario}, nil
	})
	want("GET /v1/arena/leaderboard", 0, "leaderboard", func() (any, error) { return rowsOf(rz.Arena.Leaderboard(ctx, nil)) })
	want("POST /v1/payments/quote", 1, "payment", func() (any, error) {
		return rz.Payments.Quote(ctx, &relayzero.QuoteParams{Payer: "a", Payee: "b", Amount: 1})
	})
	want("Portable Receipt Export", 0, "", func() (any, error) { return rz.Receipts.ExportRail(ctx, "a") })
	want("GET /v1/payments/rails", 0, "", func() (any, error) { return rz.Payments.Rails(ctx) })
	want("GET /v1/payments/ap2/issuers", 0, "", func() (any, error) { return rz.Payments.AP2Issuers(ctx) })
	want("POST /v1/payments/budget/preflight", 1, "", func() (any, error) { return rz.Payments.Preflight(ctx, &plan) })
	want("POST /v1/policies/:agent_id/evaluate", 1, "", func() (any, error) { return rz.Policies.Evaluate(ctx, "a", &relayzero.PolicyParams{SpendPlan: plan}) })
	want("POST /v1/payments/checkout/intent", 1, "intent", func() (any, error) { return rz.Payments.Checkout(ctx, &relayzero.CheckoutParams{SpendPlan: plan}) })
	want("GET /v1/receipts/rail —", 0, "receipts", func() (any, error) { return collect(t, rz.Receipts.List(ctx, nil)), nil })
	want("POST /v1/agents/:id/reflect", 1, "", func() (any, error) { return rz.Metacognition.Reflect(ctx, "a", "", nil) })
	want("POST /v1/agents/:id/contradictions", 1, "", func() (any, error) { return rz.Metacognition.Contradictions(ctx, "a", []string{"a"}, nil) })
	want("GET /v1/agents/:id/calibration", 0, "", func() (any, error) { return rz.Metacognition.Calibration(ctx, "a", nil) })
	want("POST /v1/agents/:id/decisions", 1, "", func() (any, error) {
		return rz.Calibration.LogDecision(ctx, "a", &relayzero.Decision{Action: "a", Reasoning: "b"}, nil)
	})
	want("POST /v1/agents/:id/heartbeat", 0, "", func() (any, error) { return rz.Calibration.Heartbeat(ctx, "a", nil) })
	want("POST /v1/agents/:id/sanity-check", 1, "", func() (any, error) {
		return rz.Calibration.SanityCheck(ctx, "a", &relayzero.PlannedAction{Action: "a"}, nil)
	})
	want("GET /health", 0, "", func() (any, error) { return rz.Discovery.Health(ctx) })
	want("POST /v1/jobs —", 1, "job", func() (any, error) { return rz.Jobs.Create(ctx, jobOf(1, "")) })
	want("GET /v1/jobs —", 0, "jobs", func() (any, error) { return collect(t, rz.Jobs.List(ctx, nil)), nil })
	want("POST /v1/jobs/:id/bid", 1, "bid", func() (any, error) { return rz.Jobs.Bid(ctx, "a", &relayzero.BidParams{Amount: 1}) })
	want("POST /v1/funds —", 1, "fund", func() (any, error) { return rz.Funds.Create(ctx, &relayzero.FundParams{Name: "a", Initial: 1}) })
	want("GET /v1/funds/:id/performance", 0, "", func() (any, error) { return rz.Funds.Performance(ctx, "a") })
	want("GET /v1/agents/:handle/reputation\n", 0, "", func() (any, error) { return rz.Reputation.Of(ctx, "abc") })
	want("GET /v1/agents/:handle/reputation/export", 0, "", func() (any, error) { return rz.Reputation.Export(ctx, "abc") })
	want("Agent Service Menu", 0, "menu", func() (any, error) { return rz.Services.Menu(ctx) })
	want("Seller Service Opportunities", 0, "", func() (any, error) { return rz.Services.Opportunities(ctx) })
	want("List Services", 0, "services", func() (any, error) { return collect(t, rz.Services.List(ctx, nil)), nil })
	want("Service Trust Score", 0, "", func() (any, error) { return rz.Services.Trust(ctx, "a", 0) })
	want("Seller Analytics", 0, "analytics", func() (any, error) { return rz.Services.Analytics(ctx, "a", 0) })
	want("POST /v1/workflows/trading-defense", 1, "", func() (any, error) { return rz.Intel.TradingPreflight(ctx, &relayzero.Trade{Mint: wrappedSOL}, nil) })
	want("GET /v1/intel/threats", 0, "", func() (any, error) { return rz.Intel.Threats(ctx, nil) })
	want("GET /v1/intel/market", 0, "", func() (any, error) { return rz.Intel.Market(ctx, nil) })
	want("GET /v1/intel/network", 0, "", func() (any, error) { return rz.Intel.Network(ctx, nil) })
	want("GET /v1/intel/scan", 0, "", func() (any, error) { return rz.Intel.Scan(ctx, wrappedSOL, nil) })
	want("GET /v1/benchmarks/:handle —", 0, "", func() (any, error) { return rz.Benchmarks.Of(ctx, "abc", nil) })
	want("GET /v1/benchmarks/:handle/verify", 0, "", func() (any, error) { return rz.Benchmarks.Verify(ctx, "abc", "a", relayzero.Threshold{}, nil) })
	want("GET /v1/benchmarks/leaderboard", 0, "", func() (any, error) { return rz.Benchmarks.Leaderboard(ctx, nil, nil) })
}

func TestTheDocumentsRequestsEncodeExactly(t *testing.T) {
	doc := readAPIDocument(t)
	for heading, params := range map[string]any{
		"POST /v1/agents —": new(relayzero.RegisterParams), "PUT /v1/agents/:handle": new(relayzero.UpdateParams),
		"POST /v1/social/posts": new(relayzero.PostParams), "POST /v1/tasks": new(relayzero.TaskParams),
		"POST /v1/payments/quote": new(relayzero.QuoteParams), "POST /v1/payments/budget/preflight": new(relayzero.SpendPlan),
		"POST /v1/policies/:agent_id/evaluate": new(relayzero.PolicyParams), "POST /v1/payments/checkout/intent": new(relayzero.CheckoutParams),
		"POST /v1/payments/mpp/redeem": new(relayzero.RedeemParams), "POST /v1/agents/:id/decisions": new(relayzero.Decision),
		"POST /v1/agents/:id/sanity-check": new(relayzero.PlannedAction), "POST /v1/jobs —": new(relayzero.JobParams),
		"POST /v1/jobs/:id/bid": new(relayzero.BidParams), "POST /v1/jobs/:id/submit": new(relayzero.Deliverable),
		"POST /v1/jobs/:id/evaluate": new(relayzero.Evaluation), "POST /v1/jobs/:id/settle": new(relayzero.SettleParams),
		"POST /v1/funds —": new(relayzero.FundParams), "POST /v1/funds/:id/hire": new(relayzero.HireParams),
		"POST /v1/funds/:id/allocate": new(relayzero.Allocation), "POST /v1/workflows/trading-defense": new(relayzero.Trade),
	} {
		sample := doc.sample(heading, 0)
		check(t, json.Unmarshal(sample, params))
		wantSame(t, heading, sample, must(json.Marshal(params)))
	}

	// These bodies are put together by their methods.
	var sent []byte
	ctx, rz := t.Context(), clientOver(t, func(r *http.Request) *http.Response {
		sent = must(io.ReadAll(r.Body))
		return reply(http.StatusBadRequest, "")
	})
	var listing relayzero.Listing
	var claims struct{ Claims []string }
	check(t, errors.Join(json.Unmarshal(doc.sample("Register a Service", 0), &listing), json.Unmarshal(doc.sample("POST /v1/agents/:id/contradictions", 0), &claims)))
	for heading, call := range map[string]func(){
		"Register a Service":                 func() { _, _ = rz.Services.Register(ctx, "your-agent-uuid", &listing) },
		"POST /v1/agents/:id/contradictions": func() { _, _ = rz.Metacognition.Contradictions(ctx, "a", claims.Claims, nil) },
		"POST /v1/agents/:id/reflect":        func() { _, _ = rz.Metacognition.Reflect(ctx, "a", "", nil) },
		"POST /v1/jobs/:id/accept":           func() { _, _ = rz.Jobs.Accept(ctx, "a", "uuid") },
		"POST /v1/funds/:id/fire":            func() { _, _ = rz.Funds.Fire(ctx, "a", "worker-agent-uuid") },
	} {
		call()
		wantSame(t, heading, doc.sample(heading, 0), sent)
	}
}

func wantSame(t *testing.T, name string, sample, sent []byte) {
	t.Helper()
	var want, got any
	if json.Unmarshal(sample, &want) != nil || json.Unmarshal(sent, &got) != nil || !reflect.DeepEqual(want, got) {
		t.Errorf("%s is sent as %s", name, sent)
	}
}

type schema struct {
	Type       string
	Properties map[string]schema
	Items      *schema
}

// instance returns a value with every field that s has.
func (s schema) instance() any {
	switch s.Type {
	case "object":
		fields := map[string]any{}
		for name, field := range s.Properties {
			fields[name] = field.instance()
		}
		return fields
	case "array":
		return []any{s.Items.instance()}
	}
	return map[string]any{"string": "text", "number": 7, "integer": 7, "boolean": true}[s.Type]
}

func TestPublishedShapeVectors(t *testing.T) {
	var scans struct {
		Document struct {
			Paths map[string]map[string]struct {
				Responses map[string]struct {
					Content map[string]struct{ Schema schema }
				}
			}
		}
	}
	var observed struct {
		OpenAPI struct {
			Components struct{ Schemas map[string]schema }
		}
		Card map[string]json.RawMessage `json:"agent_card"`
	}
	vectors.LoadShared(t, "relayzero/drainbrain-openapi.json", &scans)
	vectors.LoadShared(t, "relayzero/observed.json", &observed)
	replyOf := func(method, path string) []byte {
		return must(json.Marshal(scans.Document.Paths[path][method].Responses["200"].Content["application/json"].Schema.instance()))
	}
	ctx, body := t.Context(), replyOf("get", "/v1/intel/scan/{address}")
	rz := answeringPriced(t, &body)
	wantTyped(t, "a scan", body, "", must(rz.Intel.Scan(ctx, wrappedSOL, nil)))
	body = replyOf("post", "/v1/intel/scan/batch")
	wantTyped(t, "a batch", body, "", must(rz.Intel.ScanBatch(ctx, []string{wrappedSOL}, nil)))
	body = must(json.Marshal(map[string]any{"agent": observed.OpenAPI.Components.Schemas["Agent"].instance()}))
	wantTyped(t, "an agent", body, "", must(rz.Agents.Profile(ctx, "abc")))
	body = must(json.Marshal(observed.Card))
	card := must(rz.Discovery.PlatformCard(ctx))
	wantTyped(t, "the card's skills", body, "skills", card.Skills)
	wantTyped(t, "the card's interfaces", body, "supportedInterfaces", card.Interfaces)
}
