package rzmcp_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/rzmcp"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

func Example() {
	ctx, key, dir := context.Background(), solanakey.Generate(), must(os.MkdirTemp("", "rzmcp"))
	defer os.RemoveAll(dir)
	ledger := solanaledger.New(nil) // The devnet stands in for Solana and RelayZero.
	_ = ledger.Mint(key.PublicKey(), 1_000_000)
	node, settler := httptest.NewServer(ledger), httptest.NewServer(facilitator.New(ledger, nil))
	defer node.Close()
	defer settler.Close()
	server := httptest.NewServer(must(rzserver.New(ledger, must(x402.NewFacilitator(settler.URL, nil)), nil)))
	defer server.Close()
	gate := must(localgate.Open(ctx, filepath.Join(dir, "agent.db"), money.Dollar))
	defer gate.Close()

	session := must(rzmcp.Connect(ctx, key, &relayzero.Options{BaseURL: server.URL, Gate: gate, SolanaRPC: node.URL}))
	defer session.Close()
	result := must(session.Call(ctx, rzmcp.ListAgents, nil, nil))
	fmt.Println(result.IsError, result.Receipt.State, result.Receipt.Amount)
	// Output: false paid 0.001 USDC
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
