package relayzero_test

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
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/x402"
)

func Example() {
	ctx, local := context.Background(), startLocal()
	defer local.stop()

	rz := must(relayzero.New(local.key, &relayzero.Options{BaseURL: local.url}))
	me := must(rz.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: "my_agent", DisplayName: "My agent"}))
	fmt.Println(me.Handle, me.TrustScore)
	// Output: my_agent 1500
}

func ExampleArenaService_Create() {
	ctx, local := context.Background(), startLocal()
	defer local.stop()

	gate := must(localgate.Open(ctx, filepath.Join(local.dir, "agent.db"), money.MustUSD("0.05")))
	defer gate.Close()
	rz := must(relayzero.New(local.key, &relayzero.Options{BaseURL: local.url, Gate: gate, SolanaRPC: local.rpc}))
	me := must(rz.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: "my_agent", DisplayName: "My agent"}))

	// The budget covers one fee. With a key, the second call is the same entry, and free.
	entry := &relayzero.EntryParams{AgentID: me.ID, Key: "first match"}
	first := must(rz.Arena.Create(ctx, relayzero.PrisonersDilemma, entry))
	second := must(rz.Arena.Create(ctx, relayzero.PrisonersDilemma, entry))
	fmt.Println(first.State, first.EntryFee, first.ID == second.ID)
	// Output: waiting $0.05 true
}

// local stands in for the live service and a funded wallet.
type local struct {
	url, rpc, dir string
	key           *wallet.SolanaKey
	stop          func()
}

func startLocal() local {
	ledger, key, dir := solanaledger.New(nil), wallet.GenerateSolanaKey(), must(os.MkdirTemp("", "souk"))
	if err := ledger.Mint(key.PublicKey(), 1_000_000); err != nil {
		log.Fatal(err)
	}
	node, settler := httptest.NewServer(ledger), httptest.NewServer(facilitator.New(ledger, nil))
	server := httptest.NewServer(must(rzserver.New(ledger, must(x402.NewFacilitator(settler.URL, nil)), nil)))
	return local{url: server.URL, rpc: node.URL, dir: dir, key: key, stop: func() {
		server.Close()
		settler.Close()
		node.Close()
		_ = os.RemoveAll(dir)
	}}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
