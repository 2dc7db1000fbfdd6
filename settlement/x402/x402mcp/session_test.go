package x402mcp_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
	"github.com/souk/souk/settlement/x402/x402mcp"
)

const funds, price = 10_000_000, 1000

// world is a funded buyer, and a server whose one tool is answered by unpaid and paid.
type world struct {
	t            *testing.T
	ledger       *solanaledger.Ledger
	settler      *x402.Facilitator
	key          *solanakey.Key
	offer        x402.Offer
	rpc, url     string
	journal      string
	gate         *pay.Gate
	session      *x402mcp.Session
	unpaid, paid func(mcp.Meta) *mcp.CallToolResult
	// payments has every payment that arrived, as JSON.
	payments []string
}

func newWorld(t *testing.T) *world {
	w := &world{t: t, ledger: solanaledger.New(&solanaledger.Options{Mainnet: true}), key: solanakey.Generate(), journal: filepath.Join(t.TempDir(), "journal.db")}
	service, payee := facilitator.New(w.ledger, nil), solanakey.Generate().PublicKey()
	check(t, errors.Join(w.ledger.Mint(w.key.PublicKey(), funds), w.ledger.Mint(payee, 0)))
	w.rpc, w.settler = serve(t, w.ledger), must(x402.NewFacilitator(serve(t, service), nil))
	w.offer = x402.Offer{
		Scheme: x402.SchemeExact, Network: string(money.Solana), Amount: "1000", Asset: w.ledger.USDC().Address,
		PayTo: payee.String(), MaxTimeoutSeconds: 300, Extra: x402.Extra{FeePayer: service.FeePayer().String()},
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "shop"}, nil)
	server.AddTool(&mcp.Tool{Name: "report", InputSchema: json.RawMessage(`{"type":"object"}`)},
		func(_ context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			payment := r.Params.Meta["x402/payment"]
			if payment == nil {
				return w.unpaid(r.Params.Meta), nil
			}
			w.payments = append(w.payments, string(must(json.Marshal(payment))))
			return w.paid(r.Params.Meta), nil
		})
	mux := http.NewServeMux()
	mux.Handle("/secret/mcp", mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true}))
	w.url = serve(t, mux) + "/secret/mcp"
	w.restart(nil)
	return w
}

// restart keeps nothing of the buyer but its key and its journal.
func (w *world) restart(opts *x402mcp.Options) {
	gate := must(localgate.Open(w.t.Context(), w.journal, 5*money.Dollar))
	buyer := must(x402.NewBuyer(gate, &x402.Options{Solana: w.key, SolanaRPC: w.rpc}))
	session := must(x402mcp.Connect(w.t.Context(), buyer, w.url, opts))
	w.t.Cleanup(func() { _, _ = session.Close(), gate.Close() })
	w.gate, w.session = gate, session
}

func (w *world) call(topic string) (*x402mcp.Result, error) {
	return w.session.CallTool(x402.WithKey(w.t.Context(), "k"), &mcp.CallToolParams{Name: "report", Arguments: map[string]string{"topic": topic}})
}

// speak makes the server ask in one dialect, and returns how it settles. That fails on the other's encoding.
func (w *world) speak(dialect string) (settle func(mcp.Meta) *x402.Settlement) {
	challenge := x402.Challenge{Version: 2, Accepts: []x402.Offer{w.offer}}
	demand := &mcp.CallToolResult{IsError: true}
	switch dialect {
	case "mcpay":
		challenge.Version, w.offer.Network, w.offer.Amount, w.offer.MaxAmountRequired = 1, "solana", "", w.offer.Amount
		challenge.Accepts[0], demand.Meta = w.offer, mcp.Meta{"x402/error": &challenge}
	case "text":
		demand.Content = []mcp.Content{&mcp.TextContent{Text: string(must(json.Marshal(challenge)))}}
	default:
		demand.StructuredContent = challenge
	}
	w.unpaid = func(mcp.Meta) *mcp.CallToolResult { return demand }
	return func(meta mcp.Meta) *x402.Settlement {
		text := must(json.Marshal(meta["x402/payment"]))
		if dialect == "mcpay" {
			text = must(base64.StdEncoding.DecodeString(meta["x402/payment"].(string)))
		}
		request := &x402.FacilitatorRequest{Version: challenge.Version, Offer: &w.offer}
		check(w.t, json.Unmarshal(text, &request.Payment))
		return must(w.settler.Settle(w.t.Context(), request))
	}
}

func goods(settlement *x402.Settlement) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "goods"}}, Meta: mcp.Meta{"x402/payment-response": settlement}}
}

// expect checks how many paid calls arrived, that they held one payment, and how many were charged.
func (w *world) expect(sent, charged int) {
	w.t.Helper()
	if spent := funds - int(w.ledger.Balance(w.key.PublicKey())); len(w.payments) != sent || spent != charged*price {
		w.t.Fatalf("%d paid calls spent %d; want %d and %d", len(w.payments), spent, sent, charged*price)
	}
	for _, payment := range w.payments {
		if payment != w.payments[0] {
			w.t.Fatal("a second payment was signed")
		}
	}
}

func TestEachDialectIsPaidOncePerKey(t *testing.T) {
	for _, dialect := range []string{"structured", "text", "mcpay"} {
		t.Run(dialect, func(t *testing.T) {
			w := newWorld(t)
			settle := w.speak(dialect)
			w.paid = func(meta mcp.Meta) *mcp.CallToolResult { return goods(settle(meta)) }
			for _, replayed := range []bool{false, true} {
				got, err := w.call("rain")
				check(t, err)
				if got.Content[0].(*mcp.TextContent).Text != "goods" || got.Receipt.State != pay.Paid || got.Receipt.Replayed != replayed {
					t.Fatalf("got %+v with %+v", got.CallToolResult, got.Receipt)
				}
				w.restart(nil)
			}
			if _, err := w.call("snow"); !errors.Is(err, pay.ErrOtherTerms) {
				t.Errorf("the key served other arguments: %v", err)
			}
			w.expect(1, 1)
		})
	}
}

func TestAToolErrorCanBeCharged(t *testing.T) {
	w := newWorld(t)
	settle := w.speak("mcpay")
	w.paid = func(meta mcp.Meta) *mcp.CallToolResult {
		result := goods(settle(meta))
		result.IsError = true
		return result
	}
	if got, err := w.call(""); err != nil || !got.IsError || got.Receipt.State != pay.Paid {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestAnUnresolvedSettlementIsResumedEvenAfterARestart(t *testing.T) {
	for retryAfter, restarts := range map[float64]bool{0.001: false, 3600: true} {
		w := newWorld(t)
		settle := w.speak("mcpay")
		var settlement *x402.Settlement
		w.paid = func(meta mcp.Meta) *mcp.CallToolResult {
			if meta["x402/resume"] == "code" {
				return goods(settlement)
			}
			settlement = settle(meta)
			return &mcp.CallToolResult{IsError: true, Meta: mcp.Meta{"x402/error": map[string]any{
				"x402Version": 1, "error": "SETTLEMENT_UNRESOLVED", "resumeCode": "code", "retryAfterSeconds": retryAfter,
			}}}
		}
		if restarts {
			if _, err := w.call(""); pay.StateOf(err) != pay.Paid {
				t.Fatalf("got %v", err)
			}
			w.restart(nil)
		}
		if got, err := w.call(""); err != nil || got.IsError || got.Receipt.State != pay.Paid {
			t.Fatalf("got %+v, %v", got, err)
		}
		w.expect(2, 1)
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestALostResultIsNotBoughtAgain(t *testing.T) {
	w := newWorld(t)
	settle := w.speak("structured")
	w.paid = func(meta mcp.Meta) *mcp.CallToolResult { return goods(settle(meta)) }
	w.restart(&x402mcp.Options{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
		resp, err := http.DefaultTransport.RoundTrip(r)
		if err != nil {
			return nil, err
		}
		defer resp.Body.Close()
		body := string(must(io.ReadAll(resp.Body)))
		if strings.Contains(body, "goods") {
			return nil, errors.New("connection reset")
		}
		copied := *resp
		copied.Body = io.NopCloser(strings.NewReader(body))
		return &copied, nil
	})})
	for range 2 {
		if _, err := w.call(""); !errors.Is(err, x402.ErrReplyLost) || pay.StateOf(err) != pay.Paid || strings.Contains(err.Error(), "secret") {
			t.Fatalf("got %v", err)
		}
	}
	w.expect(1, 1)
}

// Each recorded result is given as the answer to an unpaid call, or to a paid one if its request had a payment.
func TestRecordedMCPayVectors(t *testing.T) {
	var file struct {
		Exchanges []struct {
			Name    string
			Headers map[string]string `json:"request_headers"`
			Request struct {
				Method string
				Params mcp.CallToolParams
			}
			Body    string
			Charged uint64 `json:"charged_atomic,string"`
		}
	}
	vectors.Load(t, "x402/recorded_mcpay.json", &file)
	for _, e := range file.Exchanges {
		var reply struct{ Result *mcp.CallToolResult }
		if _, data, _ := strings.Cut(e.Body, "data: "); e.Request.Method != "tools/call" || json.Unmarshal([]byte(data), &reply) != nil || reply.Result == nil {
			continue // Not a tool's result, so the MCP library reads it alone.
		}
		t.Run(e.Name, func(t *testing.T) {
			w := newWorld(t)
			recorded := func(mcp.Meta) *mcp.CallToolResult { return reply.Result }
			demand := reply.Result.Meta["x402/error"]
			if e.Request.Params.Meta["x402/payment"] != nil || e.Headers["x-payment"]+e.Headers["X-PAYMENT"] != "" {
				w.speak("mcpay")
				w.paid = recorded
				got, err := w.call("")
				want := map[bool]pay.State{true: pay.Paid, false: pay.Unknown}[e.Charged > 0]
				if op := must(w.gate.Operation(t.Context(), "k")); op.State != want || errors.Is(err, x402.ErrRejected) != (demand != nil) || (demand == nil && err != nil) {
					t.Fatalf("got %+v, %v; the journal says %s", got, err, op.State)
				}
				w.expect(1, 0)
				return
			}
			w.unpaid, w.paid = recorded, func(mcp.Meta) *mcp.CallToolResult { return goods(&x402.Settlement{Success: true}) }
			if demand == nil {
				if got, err := w.call(""); err != nil || got.Receipt != nil {
					t.Fatalf("got %+v, %v", got, err)
				}
				return
			}
			offer := must(x402.DecodeChallenge(must(json.Marshal(demand)))).Accepts[0]
			check(t, w.ledger.Mint(must(solana.ParseAddress(offer.PayTo)), 0))
			switch got, err := w.call(""); {
			case strings.Contains(offer.Units(), "."):
				if !errors.Is(err, x402.ErrNoOffer) || len(w.payments) > 0 {
					t.Fatalf("got %v for an inexact price", err)
				}
			case err != nil || fmt.Sprint(got.Receipt.Amount.Units()) != offer.Units() || !strings.HasPrefix(w.payments[0], `"`):
				t.Fatalf("got %+v, %v after sending %v", got, err, w.payments)
			}
		})
	}
}

func TestPlainHTTPIsRefusedOffLoopback(t *testing.T) {
	_, err := x402mcp.Connect(t.Context(), nil, "http://shop.invalid/mcp", &x402mcp.Options{Transport: roundTripper(func(*http.Request) (*http.Response, error) {
		t.Error("a request was sent")
		return nil, io.EOF
	})})
	if err == nil {
		t.Error("no error")
	}
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAKeyCanBeRepeatedWithTheSameEmptyParams(t *testing.T) {
	w := newWorld(t)
	settle := w.speak("structured")
	w.paid = func(meta mcp.Meta) *mcp.CallToolResult { return goods(settle(meta)) }
	params := &mcp.CallToolParams{Name: "report"}
	for range 2 {
		_, err := w.session.CallTool(x402.WithKey(t.Context(), "k"), params)
		check(t, err)
	}
	w.expect(1, 1)
}
