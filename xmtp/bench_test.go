package xmtp_test

import (
	"context"
	"fmt"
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

// From send to streamed receipt, one message at a time, to each conversation in turn.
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
		})
	}
}

// The cost of each message that waits on the node at a restart. Choose how many with -benchtime 10000x.
func BenchmarkCatchUp(b *testing.B) {
	w := newWorld(b)
	bob, groups := groupsBetween(w, 100)
	for i := range b.N {
		w.say(groups[i%len(groups)], benchText)
	}
	b.ResetTimer()
	bob.restart()
	ctx, cancel := context.WithCancel(b.Context())
	left := b.N
	wantError(b, bob.Stream(ctx, func(xmtp.Message) error {
		if left--; left == 0 {
			cancel()
		}
		return nil
	}), context.Canceled)
}
