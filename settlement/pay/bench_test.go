package pay_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/souk/souk/settlement/pay"
)

// BenchmarkPayment takes payments through their three commits, 16 at a time.
func BenchmarkPayment(b *testing.B) {
	gate, order := newOwner(b, daily("1000000")).start(), intent(dollars("0.01"))
	b.SetParallelism(max(1, 16/runtime.GOMAXPROCS(0)))
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if err := buy(b.Context(), gate, order); err != nil {
				b.Error(err)
			}
		}
	})
}

// withHistory returns an owner who has paid a cent a second, n times, within one
// budget. The journal's rows are copies of one real payment's.
func withHistory(b *testing.B, n int) *owner {
	o := newOwner(b, daily("1000000"))
	gate := o.start()
	must(b, settle(pay.WithBudget(b.Context(), share("all", "1")), gate, "first", intent(dollars("0.01")), pay.Outcome{State: pay.Paid}))
	must(b, gate.Close())
	each := fmt.Sprintf(`WITH RECURSIVE past (i) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT i + 1 FROM past WHERE i < %d - 1) `, n)
	const key = `'0194f0c2-7d3e-7a41-9b5c-' || (100000000000 + i)`
	for _, copies := range []string{
		`operations SELECT ` + key + `, state, rail, created_at + 1000 * i, version, record, result FROM past, operations WHERE key = 'first'`,
		`operation_budgets SELECT ` + key + `, budget, state, rail, created_at + 1000 * i FROM past, operation_budgets WHERE key = 'first'`,
		`attempts SELECT ` + key + `, number, round, 'lane', i, reference, payload, signed_at FROM past, attempts WHERE operation = 'first'`,
		`meter_readings SELECT name, read_at + 1000 * (i - 1), CAST(10000 * i AS TEXT) FROM past, meters WHERE name = 'spend'`,
	} {
		o.db.Exec(each + `INSERT INTO ` + copies)
	}
	o.db.Exec(fmt.Sprintf(`UPDATE meters SET spent = '%d', read_at = read_at + %d`, 10000*n, 1000*(n-1)))
	o.advance(time.Duration(n) * time.Second)
	return o
}

// BenchmarkGrowth shows what a long journal costs.
func BenchmarkGrowth(b *testing.B) {
	for _, n := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			o, ctx, order := withHistory(b, n), b.Context(), intent(dollars("0.01"))
			b.Run("start-up", func(b *testing.B) {
				for b.Loop() {
					gate := o.start()
					must(b, gate.Reconcile(ctx))
					must(b, gate.Close())
				}
			})
			gate := o.start()
			for _, listing := range []struct {
				name  string
				query pay.Query
				want  int
			}{
				{"newest", pay.Query{}, 100},
				{"newest of a rail", pay.Query{Rail: "test"}, 100},
				{"newest of a budget", pay.Query{Budget: "all"}, 100},
				{"an unused rail", pay.Query{Rail: "other"}, 0},
				{"a rare state in a budget", pay.Query{Budget: "all", State: pay.Unpaid}, 0},
				{"an unused rail in a budget", pay.Query{Budget: "all", Rail: "other"}, 0},
			} {
				listing.query.NewestFirst = true
				b.Run(listing.name, func(b *testing.B) {
					for b.Loop() {
						got := 0
						for _, err := range gate.Operations(ctx, listing.query) {
							must(b, err)
							if got++; got == 100 {
								break
							}
						}
						if got != listing.want {
							b.Fatalf("%d operations, want %d", got, listing.want)
						}
					}
				})
			}
			b.Run("decision", func(b *testing.B) {
				for b.Loop() {
					p, err := gate.Begin(ctx, "", "terms")
					must(b, err)
					must(b, p.Reserve(ctx, order))
					b.StopTimer()
					p.Close()
					b.StartTimer()
				}
			})
		})
	}
}
