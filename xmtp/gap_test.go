package xmtp_test

import (
	"math"
	"testing"

	"github.com/souk/souk/xmtp/internal/rules"
)

// libxmtp accepts such a commit, so we must, and go on hearing the member that it names.
func TestSequenceIDRaisedIntoAGap(t *testing.T) {
	w := newWorld(t)
	alice, bob, mallory := w.user(), w.user(), w.user()
	for _, sequence := range []uint64{4, 1000, math.MaxUint64} {
		group := alice.group(bob, mallory)
		bobs := bob.view(group)
		w.say(bobs, "before")
		epoch := w.info(alice.view(group)).Epoch
		must(mallory.view(group).CommitUnchecked(t.Context(), func(c *rules.Charter) { c.Membership.Members[string(bob.Inbox())] = sequence }))
		if w.agree(group, alice, bob); w.info(group).Epoch != epoch+1 {
			t.Fatalf("the commit of sequence id %d was refused", sequence)
		}

		// Bob's log now runs past the first of these ids.
		w.user()
		w.device(bob.config.Signer).open()
		check(t, group.UpdateKeys(t.Context()))
		w.say(bob.view(group), "after")
		alice.receives("before", "after")
	}
}

// libxmtp drops such a message, so it is sent again. Those who read the first get it once.
func TestLateMessageFromBehindABlankLeaf(t *testing.T) {
	w := newWorld(t)
	alice, gone, bob := w.user(), w.user(), w.user()
	group := alice.group(gone)
	check(t, group.AddMembers(t.Context(), bob.Inbox()))
	bobs := bob.view(group)
	w.say(bobs, "first")
	late := func(text string, resent uint64) {
		bob.view(group)
		check(t, group.UpdateKeys(t.Context()))
		w.say(bobs, text)
		if bob.view(group); bob.Stats().Resent != resent {
			t.Errorf("after %q: %+v", text, bob.Stats())
		}
	}
	late("full tree", 0)
	check(t, group.RemoveMembers(t.Context(), gone.Inbox()))
	late("blank leaf", 1)
	alice.receives("first", "full tree", "blank leaf")
	wantTexts(t, w.history(bobs), "first", "full tree", "blank leaf")
}
