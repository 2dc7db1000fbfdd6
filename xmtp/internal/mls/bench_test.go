package mls_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/souk/souk/xmtp/internal/mls"
)

// BenchmarkMessage is one 200-byte message, encrypted and then decrypted.
func BenchmarkMessage(b *testing.B) {
	for _, size := range []int{2, 250} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			g, text := newGroup(b, size, 2), strings.Repeat("x", 200)
			for b.Loop() {
				g[1].expect(g[0].send(text), nil)
			}
		})
	}
}

// BenchmarkCommit uses a new group of 250, the worst case: a path is encrypted to every member singly.
func BenchmarkCommit(b *testing.B) {
	g := newGroup(b, 250, 2)
	message := g[0].commit(mls.CommitParams{}).Message
	b.Run("make", func(b *testing.B) {
		for b.Loop() {
			_, _, err := g[0].group.Commit(&g[0].ratchets, g[0].signer, mls.CommitParams{})
			wantError(b, err, nil)
		}
	})
	b.Run("process", func(b *testing.B) {
		for b.Loop() {
			_, _, err := g[1].group.Process(&g[1].ratchets, message)
			wantError(b, err, nil)
		}
	})
}
