// Paid enters a RelayZero match, within a budget of one dollar a day.
// Running it again shows the same match and pays nothing.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func main() {
	url, rpc := flag.String("url", "", "RelayZero's URL"), flag.String("rpc", "", "a Solana node's URL")
	keyFile, handle := flag.String("key", "id.json", "Solana key file"), flag.String("handle", "my_agent", "the agent's handle")
	flag.Parse()
	ctx := context.Background()

	key := must(solanakey.Load(*keyFile))
	gate := must(localgate.Open(ctx, "agent.db", money.MustUSD("1.00")))
	defer gate.Close()
	rz := must(relayzero.New(key, &relayzero.Options{BaseURL: *url, Gate: gate, SolanaRPC: *rpc}))
	me := must(rz.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: relayzero.Handle(*handle), DisplayName: *handle}))
	match := must(rz.Arena.Create(ctx, relayzero.PrisonersDilemma, &relayzero.EntryParams{AgentID: me.ID, Key: "first match"}))
	fmt.Printf("entered match %q for %v\n", match.ID, match.EntryFee)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
