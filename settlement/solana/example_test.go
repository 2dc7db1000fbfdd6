package solana_test

import (
	"context"
	"fmt"
	"net/http/httptest"

	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func ExampleClient_Balance() {
	owner, ledger := solanakey.Generate().PublicKey(), solanaledger.New(nil)
	_ = ledger.Mint(owner, 2_500_000)
	server := httptest.NewServer(ledger)
	defer server.Close()

	node, err := solana.NewClient(server.URL, &solana.Options{Network: money.SolanaDevnet})
	if err != nil {
		panic(err)
	}
	usdc, _ := money.USDC(money.SolanaDevnet)
	fmt.Println(node.Balance(context.Background(), usdc, owner))
	// Output: 2.5 USDC <nil>
}
