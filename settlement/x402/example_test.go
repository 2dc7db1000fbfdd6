package x402_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

// A seller charges two cents for a report. A buyer asks for it twice under one key, and pays once.
func Example() {
	key, payee := solanakey.Generate(), solanakey.Generate().PublicKey()
	ledger := solanaledger.New(nil)
	_, _ = ledger.Mint(key.PublicKey(), 1_000_000), ledger.Mint(payee, 0)
	node, service := httptest.NewServer(ledger), httptest.NewServer(facilitator.New(ledger, nil))
	defer node.Close()
	defer service.Close()
	dir := must(os.MkdirTemp("", "x402"))
	defer os.RemoveAll(dir)

	// The seller.
	seller := x402.NewSeller(must(x402.NewFacilitator(service.URL, nil)), nil)
	usdc, _ := money.USDC(money.SolanaDevnet)
	report := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "all is well") })
	api := httptest.NewServer(seller.Charge(x402.Price{Amount: usdc.MustParse("0.02"), PayTo: payee.String()}, report))
	defer api.Close()

	// The buyer.
	ctx := context.Background()
	gate := must(localgate.Open(ctx, filepath.Join(dir, "agent.db"), money.Dollar))
	defer gate.Close()
	client := &http.Client{Transport: must(x402.NewTransport(gate, &x402.Options{Solana: key, SolanaRPC: node.URL}))}
	for range 2 {
		resp, err := client.Do(must(http.NewRequestWithContext(x402.WithKey(ctx, "report/monday"), http.MethodGet, api.URL, nil)))
		if err != nil {
			panic(err)
		}
		receipt, _ := x402.ReceiptOf(resp)
		fmt.Printf("%s: %s %s, replayed %v\n", must(io.ReadAll(resp.Body)), receipt.State, receipt.Amount, receipt.Replayed)
		resp.Body.Close()
	}
	fmt.Println("the seller has", ledger.Balance(payee), "base units")
	// Output:
	// all is well: paid 0.02 USDC, replayed false
	// all is well: paid 0.02 USDC, replayed true
	// the seller has 20000 base units
}

func ExampleNewTransport() {
	var (
		gate               *pay.Gate
		solanaKey          solanakey.Signer
		evmKey             wallet.EVMSigner
		solanaURL, baseURL string
	)
	ctx, url := context.Background(), "https://api.example.com/report"

	client := &http.Client{Transport: must(x402.NewTransport(gate, &x402.Options{
		Solana: solanaKey, SolanaRPC: solanaURL, SolanaNetwork: money.Solana, // either wallet is enough
		EVM: evmKey, EVMRPC: []string{baseURL}, EVMNetwork: money.Base,
	}))}
	ctx = x402.WithMaxPrice(x402.WithKey(ctx, "report/monday"), money.MustUSD("0.05"))
	resp, err := client.Do(must(http.NewRequestWithContext(ctx, http.MethodGet, url, nil)))
	if err != nil {
		fmt.Println("the money is", pay.StateOf(err))
		return
	}
	defer resp.Body.Close()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
