package pay_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/pay/localgate"
)

// A rail of one's own takes each payment through the gate like this.
func ExampleGate_Begin() {
	ctx := context.Background()
	dir, _ := os.MkdirTemp("", "souk")
	defer os.RemoveAll(dir)
	gate, err := localgate.Open(ctx, filepath.Join(dir, "agent.db"), money.MustUSD("1"))
	if err != nil {
		log.Panic(err)
	}
	defer gate.Close()

	usdc, _ := money.USDC(money.SolanaDevnet)
	order := func(key string) error {
		p, err := gate.Begin(ctx, key, "one report")
		if err != nil {
			return err
		}
		defer p.Close()
		switch p.Operation().State {
		case pay.Paid:
			return nil
		case pay.Unknown: // the recorded attempt is resent below
		default:
			price := pay.Charge{Class: pay.Spend, Amount: usdc.MustParse("0.75"), Value: 75 * money.Cent}
			if err := p.Reserve(ctx, &pay.Intent{Rail: "mine", Network: usdc.Network, Payee: "seller", Charges: []pay.Charge{price}}); err != nil {
				return err
			}
			if err := p.Record(ctx, pay.Attempt{Payload: []byte("signed bytes")}); err != nil {
				return err
			}
		}
		fmt.Printf("sending %s\n", p.Attempts()[0].Payload)
		return p.Settle(ctx, pay.Outcome{State: pay.Paid})
	}
	fmt.Println(order("monday"))
	fmt.Println(order("monday"))
	fmt.Println(order("tuesday"))
	// Output:
	// sending signed bytes
	// <nil>
	// <nil>
	// pay: over budget: needs $0.75, but spending is capped at $1.00 in 24h, with $0.75 spent and $0.00 reserved (nothing was signed)
}
