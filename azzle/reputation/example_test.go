package reputation_test

import (
	"context"
	"fmt"
	"log"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/reputation"
)

func ExampleLedger_Update() {
	var market *azzle.Client
	ctx, address := context.Background(), common.HexToAddress("0x1111111111111111111111111111111111111111")

	var ledger reputation.Ledger
	if err := ledger.Update(ctx, market); err != nil { // or ledger.Apply(event), from a feed
		log.Fatal(err)
	}
	rating := ledger.Worker(address, &reputation.Query{TaskType: "audit"})
	fmt.Println(rating.Score.Value)
}
