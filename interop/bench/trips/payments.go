package main

import (
	"context"
	"encoding/base64"
	"errors"
	"net/http"
	"net/http/httptest"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/mpp"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/x402"
	"github.com/souk/souk/settlement/x402/x402mcp"
)

func reserveCent(ctx context.Context, gate *pay.Gate, key string) *pay.Payment {
	usdc, _ := money.USDC(money.SolanaDevnet)
	cent := pay.Charge{Class: pay.Spend, Amount: usdc.Units(money.Cent.Units()), Value: money.Cent}
	p := must(gate.Begin(ctx, key, "terms"))
	check(p.Reserve(ctx, &pay.Intent{Rail: "x402", Network: usdc.Network, Payee: "shop", Purpose: "GET /item", Charges: []pay.Charge{cent}}))
	return p
}

func settle(ctx context.Context, p *pay.Payment) {
	defer p.Close()
	check(errors.Join(p.Record(ctx, pay.Attempt{Payload: make([]byte, 400)}), p.Settle(ctx, pay.Outcome{State: pay.Paid})))
}

func payCent(ctx context.Context, gate *pay.Gate, key string) {
	settle(ctx, reserveCent(ctx, gate, key))
}

func useGate(ctx context.Context, t *trial) {
	config := t.config(ctx, "buyer")
	gate := must(souk.OpenGate(ctx, config, nil)) // an agent's checks would share its connections
	defer gate.Close()
	t.twice("A payment's three writes", func() { payCent(ctx, gate, "") })
	var p *pay.Payment
	t.step("A gate decision", func() { p = reserveCent(ctx, gate, "") })
	settle(ctx, p)
	t.twice("Gate.Totals", func() { want(must(gate.Totals(ctx)).Spend.Total, 3*money.Cent) })
	t.step("souk.Open", func() { t.openWith(ctx, config) })
}

func buyByX402(ctx context.Context, t *trial) {
	buyer, info := t.open(ctx, "buyer"), t.net.Info()
	price := x402.Price{Amount: buyer.Azzle.USDC().MustParse("0.01"), PayTo: info.Agents["worker"].EVM.Hex()}
	seller := x402.NewSeller(must(x402.NewFacilitator(info.URLs.Facilitator, nil)), nil)
	onBase, byCard := httptest.NewServer(seller.Charge(price, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))), httptest.NewServer(http.HandlerFunc(chargeCard))
	defer onBase.Close()
	defer byCard.Close()
	buy := func(client *http.Client, url string) func() {
		url = t.far(url)
		return func() { get(ctx, client, url) }
	}
	t.twice("x402 purchase on Solana", buy(buyer.HTTP, info.URLs.Shop+"/item"))
	t.twice("x402 purchase on Base", buy(buyer.HTTP, onBase.URL))
	card := must(mpp.NewTransport(buyer.Gate, &mpp.Options{TestMode: true, Token: func(context.Context, mpp.Charge) (string, error) { return "spt_1", nil }}))
	t.twice("MPP purchase", buy(&http.Client{Transport: card}, byCard.URL))
	want(must(buyer.Gate.Totals(ctx)).Spend.Total, 4*devnet.ShopPrice+2*60*money.Cent)

	session := must(x402mcp.Connect(ctx, buyer.Buyer, t.settings["relayzero.url"]+"/mcp", nil))
	defer session.Close()
	t.twice("A paid MCP tool", func() {
		want(must(session.CallTool(ctx, &mcp.CallToolParams{Name: "list_agents"})).Receipt.State, pay.Paid)
	})
}

// chargeCard asks 60 cents, and takes any token.
func chargeCard(w http.ResponseWriter, r *http.Request) {
	encode := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	if r.Header.Get("Authorization") != "" {
		w.Header().Set("Payment-Receipt", encode(`{"status":"success","method":"stripe","reference":"pi_1"}`))
		return
	}
	terms := encode(`{"amount":"60","currency":"usd","methodDetails":{"networkId":"profile_1","paymentMethodTypes":["card"]}}`)
	w.Header().Set("WWW-Authenticate", `Payment id="c1", realm="shop", method="stripe", intent="charge", request="`+terms+`"`)
	w.WriteHeader(http.StatusPaymentRequired)
}
