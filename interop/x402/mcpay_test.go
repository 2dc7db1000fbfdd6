package x402_test

import (
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/x402"
	"github.com/souk/souk/settlement/x402/x402mcp"
)

func TestWePayMCPay(t *testing.T) {
	s := visit(t, onSolana(t), "sellTools")
	session := must(x402mcp.Connect(t.Context(), must(x402.NewBuyer(s.gate, &s.options))(t), s.url, nil))(t)
	defer session.Close()
	call := func(tool, wantText string, wantState pay.State) {
		t.Helper()
		result := must(session.CallTool(x402.WithKey(t.Context(), tool), &mcp.CallToolParams{Name: tool}))(t)
		if text := result.Content[0].(*mcp.TextContent).Text; text != wantText || result.Receipt == nil || result.Receipt.State != wantState {
			t.Fatalf("%s gave %q, with the receipt %+v", tool, text, result.Receipt)
		}
	}
	for range 2 {
		call("goods", "goods:", pay.Paid)
		s.expectPaid(1)
	}

	// A tool's error is not charged, but the server holds the payment until it expires.
	call("broken", "out of stock", pay.Unknown)
	control[any](t, "expireBlockhash", nil)
	check(t, s.gate.Reconcile(t.Context()))
	s.expectPaid(1)
}
