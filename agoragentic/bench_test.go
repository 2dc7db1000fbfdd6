package agoragentic_test

import (
	"strconv"
	"testing"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Both benchmarks lift the pace and count the server's time, on loopback.

func BenchmarkPurchase(b *testing.B) {
	const ample = 1_000_000 * money.Dollar
	s := newShop(b)
	check(s.Fund(s.account.ID, ample))
	s.with(func(o *agoragentic.Options) {
		o.Gate = must(pay.New(o.Gate.Store(), pay.Policy{Spend: pay.Caps[money.USD]{Total: ample}}, nil))
	})
	order := summary()
	order.Key = ""
	for b.Loop() {
		must(s.Buy(b.Context(), order))
	}
	s.WantCharges(b.N)
	b.ReportMetric(float64(s.TotalRequests())/float64(b.N), "requests/op")
}

func BenchmarkListings(b *testing.B) {
	for _, listings := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(listings), func(b *testing.B) {
			s := newShop(b)
			s.AddListings(listings)
			for b.Loop() {
				if n := must(count(s.Listings.All(b.Context(), &agoragentic.ListingFilter{Category: "filler"}))); n != listings {
					b.Fatalf("got %d listings", n)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*listings), "ns/row")
			b.ReportMetric(float64(s.TotalRequests())/float64(b.N), "requests/op")
		})
	}
}
