package x402mcp_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
	"github.com/souk/souk/settlement/x402/x402mcp"
)

func ExampleConnect() {
	var buyer *x402.Buyer // Agent.Buyer, or x402.NewBuyer
	ctx := context.Background()

	session := must(x402mcp.Connect(ctx, buyer, "https://api.example.com/mcp", nil))
	defer session.Close()
	result := must(session.CallTool(x402.WithKey(ctx, "report/monday"), &mcp.CallToolParams{Name: "report"}))
	fmt.Println(result.Content, result.Receipt)
}

// The devnet's RelayZero charges for its tools in mcpay's dialect.
func Example() {
	ctx, key, dir := context.Background(), solanakey.Generate(), must(os.MkdirTemp("", "x402mcp"))
	defer os.RemoveAll(dir)
	ledger := solanaledger.New(nil)
	_ = ledger.Mint(key.PublicKey(), 1_000_000)
	node, settler := httptest.NewServer(ledger), httptest.NewServer(facilitator.New(ledger, nil))
	defer node.Close()
	defer settler.Close()
	server := httptest.NewServer(must(rzserver.New(ledger, must(x402.NewFacilitator(settler.URL, nil)), nil)))
	defer server.Close()
	gate := must(localgate.Open(ctx, filepath.Join(dir, "agent.db"), money.Dollar))
	defer gate.Close()

	buyer := must(x402.NewBuyer(gate, &x402.Options{Solana: key, SolanaRPC: node.URL}))
	session := must(x402mcp.Connect(ctx, buyer, server.URL+"/mcp", nil))
	defer session.Close()
	result := must(session.CallTool(ctx, &mcp.CallToolParams{Name: "list_agents"}))
	fmt.Println(result.Receipt.State, result.Receipt.Amount)
	// Output: paid 0.001 USDC
}
