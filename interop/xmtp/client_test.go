package xmtp_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/souk/souk/xmtp"
)

func TestDM(t *testing.T) {
	eitherWay(t, func(w world, one, other kind) {
		alice, bob := w.join(one), w.join(other)
		dm := dmOf(alice, bob)
		alice.startDM(bob.inbox())
		w.do(alice, dm, act{say, "hello"})
		w.hears(bob, dm, "hello")
		w.do(bob, dm, act{say, "سلام"})

		// More than a page arrives while bob is away.
		installations := []string{alice.installation(), bob.installation()}
		bob.stop()
		alice.restart()
		want := []string{"hello", "سلام"}
		for i := range 105 {
			want = append(want, fmt.Sprint(i))
			w.do(alice, dm, act{say, fmt.Sprint(i)})
		}
		bob.restart()
		w.hears(bob, dm, want...)
		equal(w.T, "installations", []string{alice.installation(), bob.installation()}, installations)
		w.unforked(dm, alice, bob)
	})
}

func TestTwoDMsAreStitched(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join(soukKind), w.join(sdkKind)
	dm := dmOf(alice, bob)
	alice.startDM(bob.inbox())
	bob.startDM(alice.inbox()) // It has not synced, so it starts another.
	w.do(alice, dm, act{say, "in the first"})
	w.do(bob, dm, act{say, "in the second"})
	w.hears(alice, dm, "in the first", "in the second")
	w.hears(bob, dm, "in the first", "in the second")
	messages := bob.(*sdkParty).Conversation(dm).Messages()
	equal(t, "one group holds both", messages[0].Conversation == messages[1].Conversation, false)
	w.unforked(dm, alice, bob)
}

func TestStreams(t *testing.T) {
	w := newWorld(t)
	bot, user := w.join(soukKind).(*soukParty), w.join(sdkKind).(*sdkParty)
	ctx, stop := context.WithTimeout(t.Context(), patience)
	ended := make(chan error)
	defer func() {
		stop()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("the stream ended with %v", err)
		}
	}()
	go func() {
		ended <- bot.Stream(ctx, func(m xmtp.Message) error {
			_, err := m.Conversation.Send(ctx, xmtp.Text(fmt.Sprintf("%v %q %x from %v", m.Content.Type, m.Content.Fallback, m.Content.Data, m.Sender)))
			return err
		})
	}()
	dm := user.DM(bot.inbox())
	user.Stream()
	for i := range byte(3) {
		dm.SendContent("example.org", "bid", "a bid", []byte{i})
		reply := user.Next()
		for reply.Sender != bot.inbox() {
			reply = user.Next()
		}
		equal(t, "reply", reply.Text, fmt.Sprintf(`example.org/bid:1.0 "a bid" %02x from {%s %s [%s]}`, i, user.InboxID, user.InstallationID, user.Address))
	}
}

func TestGroup(t *testing.T) {
	eitherWay(t, func(w world, one, other kind) {
		owner, admin, guest := w.join(one), w.join(other), w.join(other)
		group := owner.startGroup(admin.inbox())
		w.do(owner, group, act{say, "before"}, act{promote, admin.inbox()}, act{rename, "market"}, act{rekey, ""})
		admin.sync()
		w.do(admin, group, act{add, guest.inbox()}, act{rename, "bazaar"}, act{say, "welcome"})
		w.hears(guest, group, "welcome")
		v := w.agree(group, owner, admin, guest)
		equal(w.T, "name", v.Name, "bazaar")
		equal(w.T, "members", v.Members, map[string]xmtp.Role{
			owner.inbox(): xmtp.RoleSuperAdmin, admin.inbox(): xmtp.RoleAdmin, guest.inbox(): xmtp.RoleMember,
		})

		w.do(owner, group, act{remove, guest.inbox()}, act{say, "secret"})
		w.hears(guest, group, "welcome")
		equal(w.T, "removed member's view", guest.view(group), view{})
		w.do(owner, group, act{add, guest.inbox()}, act{demote, admin.inbox()}, act{say, "back"})
		w.hears(guest, group, "welcome", "back")
		w.hears(admin, group, "before", "welcome", "secret", "back")
		w.unforked(group, owner, admin, guest)

		w.do(guest, group, act{leave, ""})
		w.eventually("the owner removes one who leaves", func() bool {
			owner.sync()
			return len(owner.view(group).Members) == 2
		})
		equal(w.T, "members", len(w.agree(group, owner, admin).Members), 2)
	})
}

func TestRemovedAndAddedAgainWhileAway(t *testing.T) {
	eitherWay(t, func(w world, one, other kind) {
		owner, absent := w.join(one), w.join(other)
		group := owner.startGroup(absent.inbox())
		absent.sync()
		w.do(owner, group, act{say, "before"}, act{remove, absent.inbox()}, act{say, "between"}, act{add, absent.inbox()}, act{say, "after"})
		// The SDK takes the new welcome without reading up to its removal.
		w.hears(absent, group, map[kind][]string{soukKind: {"before", "after"}, sdkKind: {"after"}}[other]...)
		w.unforked(group, owner, absent)
	})
}

func TestRacingCommits(t *testing.T) {
	eitherWay(t, func(w world, one, other kind) {
		loser, winner, late, early := w.join(one), w.join(other), w.join(other), w.join(soukKind)
		group := loser.startGroup(winner.inbox())
		w.unforked(group, loser, winner)
		before := loser.view(group).Epoch
		w.overtake(loser, group, act{add, late.inbox()}, func() { w.do(winner, group, act{add, early.inbox()}) })
		winner.sync()
		w.overtake(loser, group, act{rename, "second"}, func() { w.do(winner, group, act{rename, "first"}) })
		v := w.agree(group, loser, winner, late, early)
		equal(w.T, "name", v.Name, "second")
		equal(w.T, "commits that won", v.Epoch-before, 4)
		w.unforked(group, loser, winner, late, early)
	})
}

// A message up to three epochs late is read. A later one is not, so its sender sends it again.
func TestMessagesFromPastEpochs(t *testing.T) {
	eitherWay(t, func(w world, one, other kind) {
		sender, reader := w.join(one), w.join(other)
		group := sender.startGroup(reader.inbox())
		w.unforked(group, sender, reader)
		want := textsOf(reader.history(group))
		for late := 1; late <= 5; late++ {
			text := fmt.Sprint(late, " late")
			want = append(want, text)
			w.overtake(sender, group, act{say, text}, func() { w.do(reader, group, slices.Repeat([]act{{rekey, ""}}, late)...) })
			w.hears(sender, group, want...)
			w.hears(reader, group, want...)
		}
		if p, ok := sender.(*soukParty); ok {
			equal(w.T, "messages sent again", p.Stats().Resent, 2)
		}
	})
}

// The SDK drops a late message whose sender stands behind a blank leaf, so Souk sends it again.
func TestLateMessageFromBehindABlankLeaf(t *testing.T) {
	w := newWorld(t)
	reader, gone, sender := w.join(sdkKind), w.join(soukKind), w.join(soukKind)
	group := reader.startGroup(gone.inbox())
	w.do(reader, group, act{add, sender.inbox()}, act{remove, gone.inbox()})
	w.unforked(group, reader, sender)
	want := append(textsOf(reader.history(group)), "late")
	w.overtake(sender, group, act{say, "late"}, func() { w.do(reader, group, act{rekey, ""}) })
	w.hears(sender, group, want...)
	w.hears(reader, group, want...)
}

func TestInstallationsComeAndGo(t *testing.T) {
	eitherWay(t, func(w world, one, other kind) {
		peer, laptop := w.join(one), w.join(other)
		dm := dmOf(peer, laptop)
		peer.startDM(laptop.inbox())
		w.unforked(dm, peer, laptop)

		// A sender looks at its peers' inboxes every few seconds.
		chatUntil := func(what string, done func(text string) bool) {
			w.eventually(what, func() bool {
				text := time.Now().String()
				w.do(peer, dm, act{say, text})
				return done(text)
			})
		}
		phone, tablet := w.install(one, laptop.wallet()), w.install(other, laptop.wallet())
		equal(w.T, "inbox", phone.inbox(), laptop.inbox())
		chatUntil("new installations hear", func(text string) bool { return w.hasHeard(phone, dm, text) && w.hasHeard(tablet, dm, text) })
		w.unforked(dm, peer, laptop, phone, tablet)

		laptop.revoke(phone)
		phone.stop()
		laptop.revoke(tablet)
		epoch := peer.view(dm).Epoch
		chatUntil("revoked installations are dropped", func(string) bool { return peer.view(dm).Epoch > epoch })
		chatUntil("the revoked one is out", func(string) bool { tablet.sync(); return tablet.view(dm).Epoch == 0 })
		w.unforked(dm, peer, laptop)
		equal(w.T, "the revoked one still hears", textsOf(tablet.history(dm))[len(tablet.history(dm))-1] == fmt.Sprint("roll call: ", laptop), false)
	})
}

func TestWelcomeWrappers(t *testing.T) {
	w := newWorld(t)
	host, guest := w.join(sdkKind), w.join(soukKind).(*soukParty)
	others := []party{w.join(soukKind), w.join(soukKind)}
	w.unforked(host.startGroup(guest.inbox()), host, guest)
	// Three installations in one commit make the SDK send pointers.
	w.unforked(host.startGroup(guest.inbox(), others[0].inbox(), others[1].inbox()), host, guest, others[0], others[1])
	guest.rogue("plain-package")
	guest.restart()
	w.unforked(host.startGroup(guest.inbox()), host, guest)

	group := guest.startGroup(others[0].inbox())
	equal(t, "welcomes", guest.rogue("welcomes"), "algorithm 2, pointer false\nalgorithm 2, pointer true\nalgorithm 1, pointer false")
	// The SDK always offers X-Wing, so Souk itself would never send it the older wrapper.
	guest.rogue("commit", group, "add", host.inbox())
	w.unforked(group, host, others[0])
}

// libxmtp accepts a sequence id that an inbox never had. Afterwards it cannot describe the group, but it still reads it.
func TestSequenceIDRaisedIntoAGap(t *testing.T) {
	w := newWorld(t)
	ours, rogue, victim, theirs := w.join(soukKind), w.join(soukKind).(*soukParty), w.join(soukKind), w.join(sdkKind)
	group := ours.startGroup(rogue.inbox(), victim.inbox(), theirs.inbox())
	w.unforked(group, ours, rogue, victim, theirs)
	rogue.sync()
	rogue.rogue("commit", group, "future sequence", victim.inbox())
	want := textsOf(ours.history(group))
	for _, p := range []party{theirs, ours, victim} {
		p.sync()
		want = append(want, p.String())
		w.do(p, group, act{say, p.String()})
	}
	for _, p := range []party{theirs, ours, victim} {
		w.hears(p, group, want...)
	}
}

// Each commit is valid MLS. To accept one that the other side refuses, or the reverse, would be a fork.
func TestVerdictsOnCommits(t *testing.T) {
	t.Parallel()
	refusedOfAll := []string{"long name", "no super admin", "no admin list", "empty policy", "add stranger", "remove in name", "remove unlisted", "remove self", "lower sequence"}
	for role, c := range map[xmtp.Role]struct {
		refused  []string
		accepted string
	}{
		xmtp.RoleMember:     {[]string{"unknown attribute", "make admin", "make super admin", "open permissions", "remove"}, "rename"},
		xmtp.RoleAdmin:      {[]string{"private attribute", "make admin", "make super admin", "open permissions"}, "unknown attribute"},
		xmtp.RoleSuperAdmin: {append(refusedOfAll, "malformed version"), "private attribute"},
	} {
		t.Run(fmt.Sprint("role ", role), func(t *testing.T) {
			w := newWorld(t)
			ours, rogue, theirs, outsider := w.join(soukKind).(*soukParty), w.join(soukKind).(*soukParty), w.join(sdkKind), w.join(soukKind)
			group := ours.startGroup(rogue.inbox(), theirs.inbox())
			w.check(ours.find(group).SetRole(t.Context(), rogue.Inbox(), role))
			want := w.agree(group, ours, rogue, theirs)
			refuse := func(deed string, target party) {
				skipped := ours.Stats().SkippedMessages
				rogue.rogue("commit", group, deed, target.inbox())
				equal(t, "view after "+deed, w.agree(group, ours, theirs), want)
				equal(t, "messages skipped", ours.Stats().SkippedMessages, skipped+1)
			}
			for _, deed := range c.refused {
				refuse(deed, theirs)
			}
			refuse("remove", ours)
			refuse("add unlisted", outsider)

			// This shows that the others failed for their deeds alone.
			rogue.rogue("commit", group, c.accepted, theirs.inbox())
			equal(t, "epoch after "+c.accepted, w.agree(group, ours, theirs).Epoch, want.Epoch+1)
			w.unforked(group, ours, theirs)
		})
	}
}
