package relayzero_test

import (
	"fmt"
	"net/http"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

// BenchmarkList reports the time for each row, and the live heap at the last one.
func BenchmarkList(b *testing.B) {
	for _, rows := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(rows), func(b *testing.B) {
			rz := clientOver(b, func(r *http.Request) *http.Response {
				var page []string
				for i := must(strconv.Atoi(r.FormValue("offset"))); i < rows && len(page) < 100; i++ {
					page = append(page, fmt.Sprintf(`{"id":"%036d","title":"Scan","budget_usdc":0.5,"status":"open"}`, i))
				}
				return reply(200, `{"jobs":[`+strings.Join(page, ",")+`]}`)
			})
			var memory runtime.MemStats
			for b.Loop() {
				seen := 0
				for _, err := range rz.Jobs.List(b.Context(), nil) {
					check(b, err)
					if seen++; seen == rows {
						runtime.GC()
						runtime.ReadMemStats(&memory)
					}
				}
				if seen != rows {
					b.Fatalf("saw %d rows", seen)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
			b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB")
		})
	}
}
