package xmtp_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/xmtp"
)

var benchText = strings.Repeat("x", 200)

// From an empty folder to a registered inbox.
func BenchmarkRegister(b *testing.B) {
	w := newWorld(b)
	for b.Loop() {
		check(b, w.device(wallet.GenerateEVMKey()).open().Close())
	}
}

func groupsBetween(w *world, n int) (receiver *user, groups []*xmtp.Conversation) {
	sender, receiver := w.user(), w.user()
	for range n {
		groups = append(groups, sender.group(receiver))
	}
	check(w, receiver.Sync(w.Context()))
	return receiver, groups
}

func liveHeapMB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// From send to streamed receipt, one message at a time, to each conversation in turn.
// The heap is what a restart of the receiver frees.
func BenchmarkRoundTrip(b *testing.B) {
	for _, n := range []int{1, 100, 1000} {
		b.Run(fmt.Sprint("conversations=", n), func(b *testing.B) {
			w := newWorld(b)
			bob, groups := groupsBetween(w, n)
			stream := bob.listen()
			for _, group := range groups {
				w.say(group, benchText)
				<-stream.messages
			}
			for i := 0; b.Loop(); i++ {
				w.say(groups[i%n], benchText)
				<-stream.messages
			}
			streaming := liveHeapMB()
			bob.restart()
			wantError(b, <-stream.ended, xmtp.ErrClosed)
			b.ReportMetric(streaming-liveHeapMB(), "heap-MB")
		})
	}
}

// A restart with messages waiting on the node, in 100 conversations. The heap is its growth by the time of the last.
func BenchmarkCatchUp(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint("messages=", n), func(b *testing.B) {
			w := newWorld(b)
			bob, groups := groupsBetween(w, 100)
			for b.Loop() {
				b.StopTimer()
				check(b, bob.Close())
				for i := range n {
					w.say(groups[i%len(groups)], benchText)
				}
				for _, group := range groups {
					check(b, group.Sync(b.Context()))
				}
				before, handled := liveHeapMB(), 0
				b.StartTimer()
				check(b, bob.open().Receive(b.Context(), func(xmtp.Message) error {
					if handled++; handled == n {
						b.ReportMetric(liveHeapMB()-before, "heap-MB")
					}
					return nil
				}))
				if handled != n {
					b.Fatalf("handled %d messages of %d", handled, n)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/message")
		})
	}
}
