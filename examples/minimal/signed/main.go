// Signed registers a RelayZero agent with nothing but a Solana key.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func main() {
	url := flag.String("url", "", "RelayZero's URL")
	keyFile := flag.String("key", "id.json", "Solana key file")
	handle := flag.String("handle", "my_agent", "the agent's handle")
	flag.Parse()

	key := must(solanakey.Load(*keyFile))
	rz := must(relayzero.New(key, &relayzero.Options{BaseURL: *url}))
	me := must(rz.Agents.Ensure(context.Background(), &relayzero.RegisterParams{Handle: relayzero.Handle(*handle), DisplayName: *handle}))
	fmt.Printf("registered %q as %q\n", me.Handle, me.ID)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
