package proof_test

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/agoragentic/a2a"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/x402"
)

func sendGoods(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, goods) }

func (w *world) sellOverHTTP(t till) {
	w.Seller = w.serve(x402.NewSeller(t.facilitator, nil).Charge(t.price, http.HandlerFunc(sendGoods)))
}

func (w *world) offerAt(t till) x402.Offer {
	kind := must(t.facilitator.Supported(w.Context()))(w).Kinds[0]
	return x402.Offer{
		Scheme: kind.Scheme, Network: kind.Network, Extra: kind.Extra, MaxTimeoutSeconds: 300,
		Amount: t.price.Amount.Units().String(), Asset: t.price.Amount.Asset().Address, PayTo: t.price.PayTo,
	}
}

// settle takes a payment that came as decoded JSON.
func (t till) settle(ctx context.Context, offer x402.Offer, payment any) (*x402.Settlement, error) {
	request := &x402.FacilitatorRequest{Version: 2, Offer: &offer}
	text, err := json.Marshal(payment)
	if err := errors.Join(err, json.Unmarshal(text, &request.Payment)); err != nil {
		return nil, err
	}
	return t.facilitator.Settle(ctx, request)
}

func (w *world) sellOverMCP(t till) {
	offer := w.offerAt(t)
	server := mcp.NewServer(&mcp.Implementation{Name: "shop"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: goods}, func(ctx context.Context, req *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
		challenge := x402.Challenge{Version: 2, Accepts: []x402.Offer{offer}}
		if sent := req.Params.Meta["x402/payment"]; sent != nil {
			settlement, err := t.settle(ctx, offer, sent)
			if err != nil {
				return nil, nil, err
			}
			if settlement.Success {
				return &mcp.CallToolResult{Meta: mcp.Meta{"x402/payment-response": settlement}, Content: []mcp.Content{&mcp.TextContent{Text: goods}}}, nil, nil
			}
			challenge.Error = settlement.Reason
		}
		return &mcp.CallToolResult{IsError: true}, challenge, nil
	})
	w.Seller = w.serve(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true}))
}

// sellOverA2A opens a task for each message that names none, and settles every payment that it is sent.
func (w *world) sellOverA2A(t till) {
	offer, tasks := w.offerAt(t), map[string]*a2a.Task{}
	status := func(state a2a.State, payment, key string, value any) a2a.Status {
		return a2a.Status{State: state, Message: &a2a.Message{Metadata: a2a.Metadata{"x402.payment.status": payment, "x402.payment." + key: value}}}
	}
	var mu sync.Mutex
	w.Seller = w.serve(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		var call struct {
			ID     json.RawMessage
			Params struct {
				ID      string
				Message a2a.Message
			}
		}
		if json.NewDecoder(r.Body).Decode(&call) != nil {
			return // the buyer was killed
		}
		mu.Lock()
		defer mu.Unlock()
		message := call.Params.Message
		task := tasks[cmp.Or(call.Params.ID, message.TaskID)]
		if task == nil {
			challenge := x402.Challenge{Version: 2, Accepts: []x402.Offer{offer}}
			task = &a2a.Task{ID: strconv.Itoa(len(tasks)), Status: status(a2a.InputRequired, "payment-required", "required", challenge)}
			tasks[task.ID] = task
		} else if payment := message.Metadata["x402.payment.payload"]; payment != nil {
			settlement, err := t.settle(context.WithoutCancel(r.Context()), offer, payment)
			if err == nil && settlement.Success {
				task.Status = status(a2a.Completed, "payment-completed", "receipts", []any{settlement})
				task.Artifacts = []a2a.Artifact{{Parts: []a2a.Part{a2a.Text(goods)}}}
			} else if task.Status.State != a2a.Completed {
				task.Status = status(a2a.Failed, "payment-failed", "receipts", []any{settlement})
			}
		}
		httpx.WriteJSON(rw, http.StatusOK, map[string]any{"id": call.ID, "result": task})
	}))
}

func tokenFor(key string) string { return "spt_" + hex.EncodeToString([]byte(key)) }

// A cardShop sells over MPP, and is its own card processor. It charges every token that it is given.
type cardShop struct {
	mu sync.Mutex
	// era is the id of the challenges that can still be answered.
	era     int
	charged []string
}

func (s *cardShop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var credential struct {
		Challenge struct{ ID string }
		Payload   struct{ SPT string }
	}
	base64url := base64.RawURLEncoding
	text, _ := base64url.DecodeString(strings.TrimPrefix(r.Header.Get("Authorization"), "Payment "))
	if json.Unmarshal(text, &credential) != nil || credential.Challenge.ID != strconv.Itoa(s.era) {
		terms := fmt.Appendf(nil, `{"amount":"%d","currency":"usd","methodDetails":{"networkId":"shop"}}`, price/money.Cent)
		w.Header().Set("WWW-Authenticate", fmt.Sprintf(`Payment id="%d", realm="shop", method="stripe", intent="charge", request=%q`, s.era, base64url.EncodeToString(terms)))
		w.WriteHeader(http.StatusPaymentRequired)
		return
	}
	s.charged = append(s.charged, credential.Payload.SPT)
	w.Header().Set("Payment-Receipt", base64url.EncodeToString([]byte(`{"status":"success","method":"stripe","reference":"pi_1"}`)))
	sendGoods(w, r)
}

func (w *world) sellForCards() {
	shop := new(cardShop)
	w.Seller = w.serve(shop)
	w.done = func() int {
		shop.mu.Lock()
		defer shop.mu.Unlock()
		return len(shop.charged)
	}
	w.holdings = func() []money.Amount {
		cents := money.Asset{Network: money.FiatTest, Address: "usd", Symbol: "USD", Decimals: 2}
		return []money.Amount{cents.Units(big.NewInt(int64(-money.USD(w.done()) * price / money.Cent)))}
	}
	// There is no chain to ask, so the owner reads the card's statement.
	w.lapse = func() {
		shop.mu.Lock()
		defer shop.mu.Unlock()
		shop.era++
		w.withGate(func(gate *pay.Gate) {
			for op, err := range gate.Operations(w.Context(), pay.Query{Open: true}) {
				w.check(err)
				switch {
				case op.State != pay.Unknown:
				case slices.Contains(shop.charged, tokenFor(op.Key)):
					w.check(gate.Resolve(w.Context(), op.Key, pay.Paid, "on the statement"))
				default:
					w.check(gate.Resolve(w.Context(), op.Key, pay.Unpaid, "not on the statement"))
				}
			}
		})
	}
}
