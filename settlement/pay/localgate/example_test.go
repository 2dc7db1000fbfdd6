package localgate_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay/localgate"
)

func ExampleOpen() {
	ctx := context.Background()
	dir, _ := os.MkdirTemp("", "souk")
	defer os.RemoveAll(dir)

	gate, err := localgate.Open(ctx, filepath.Join(dir, "agent.db"), money.MustUSD("1.00"))
	if err != nil {
		log.Panic(err)
	}
	defer gate.Close()
	totals, err := gate.Totals(ctx)
	fmt.Println("spent", totals.Spend.Total, err)
	// Output: spent $0.00 <nil>
}
