//go:build unix

package postgres

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

const (
	benchFor    = 4 * time.Second
	benchAtOnce = 16
)

// BenchmarkGate counts the purchases that a fleet's gate allows. Each is reserved, recorded
// and settled, in three synced commits, and each process makes 16 at a time.
func BenchmarkGate(b *testing.B) {
	for _, size := range []int{1, 4, 16} {
		b.Run(fmt.Sprintf("processes=%d", size), func(b *testing.B) {
			db := storetest.Server(b)
			var fleet []*process
			for range size {
				fleet = append(fleet, start(b, "buyer", db.Source))
			}
			storetest.Eventually(b, "all are ready", func() bool { return len(said("ready", fleet...)) == size })
			began := time.Now()
			for _, p := range fleet {
				must(fmt.Fprintln(p.input))
			}
			time.Sleep(benchFor)
			storetest.Eventually(b, "all are done", func() bool { return len(said("bought", fleet...)) == size })
			took, bought := time.Since(began), 0
			for _, count := range said("bought", fleet...) {
				bought += must(strconv.Atoi(count))
			}
			if spent := must(must(pay.New(db.Open(), ample, nil)).Totals(b.Context())).Spend.Total; spent != money.USD(bought)*money.Dollar {
				b.Fatalf("%d purchases of a dollar came to %v", bought, spent)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(bought)/took.Seconds(), "decisions/s")
		})
	}
}

func runBuyer(url string) {
	ctx := context.Background()
	gate := must(pay.New(must(store.OpenURL(ctx, url)), ample, nil))
	usdc, _ := money.USDC(money.SolanaDevnet)
	intent := &pay.Intent{Rail: "bench", Network: money.SolanaDevnet, Payee: "seller", Purpose: "a purchase",
		Charges: []pay.Charge{{Class: pay.Spend, Amount: usdc.MustParse("1"), Value: money.Dollar}}}
	report("ready", "")
	must(os.Stdin.Read(make([]byte, 1)))
	var bought atomic.Int64
	var buying sync.WaitGroup
	for range benchAtOnce {
		buying.Go(func() {
			for began := time.Now(); time.Since(began) < benchFor; bought.Add(1) {
				p := must(gate.Begin(ctx, "", "terms"))
				must(0, p.Reserve(ctx, intent))
				must(0, p.Record(ctx, pay.Attempt{Payload: []byte("signed")}))
				must(0, p.Settle(ctx, pay.Outcome{State: pay.Paid}))
				p.Close()
			}
		})
	}
	buying.Wait()
	report("bought", bought.Load())
}
