package devnet_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/souk/souk/devnet"
)

func ExampleNetwork_Advance() {
	ctx := context.Background()
	network, err := devnet.Start(ctx, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer network.Close()

	before := network.Now()
	if err := network.Advance(ctx, 72*time.Hour); err != nil {
		fmt.Println(err)
	}
	fmt.Println(network.Now().Sub(before))
	// Output: 72h0m0s
}
