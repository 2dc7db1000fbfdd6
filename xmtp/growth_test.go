package xmtp_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/souk/souk/xmtp"
)

var growthText = strings.Repeat("m", 200)

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// Each operation is one message from send to streamed receipt, in the next of all the conversations.
// The heap is what the streaming client holds.
func BenchmarkConversations(b *testing.B) {
	for _, n := range []int{100, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			w := newWorld(b)
			alice, bob := w.user(), w.user()
			heard := bob.listen()
			groups := make([]*xmtp.Conversation, n)
			for i := range groups {
				groups[i] = alice.group(bob)
				w.say(groups[i], growthText)
				heard.hears(growthText)
			}
			for i := 0; b.Loop(); i++ {
				w.say(groups[i%n], growthText)
				heard.hears(growthText)
			}
			streaming := liveHeap()
			check(b, bob.Close())
			<-heard.ended
			bob.open()
			b.ReportMetric(streaming-liveHeap(), "heap-MB")
		})
	}
}

// Each operation is a restart with n messages waiting. The heap is what has been added by the last one's handler.
func BenchmarkBacklog(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			w := newWorld(b)
			alice, bob := w.user(), w.user()
			dm := alice.dm(bob)
			var heap float64
			for b.Loop() {
				b.StopTimer()
				check(b, bob.Close())
				for range n {
					w.say(dm, growthText)
				}
				check(b, alice.Sync(b.Context()))
				before, handled := liveHeap(), 0
				b.StartTimer()
				check(b, bob.open().Receive(b.Context(), func(xmtp.Message) error {
					if handled++; handled == n {
						heap = liveHeap() - before
					}
					return nil
				}))
				if handled != n {
					b.Fatalf("handled %d messages of %d", handled, n)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/message")
			b.ReportMetric(heap, "heap-MB")
		})
	}
}
