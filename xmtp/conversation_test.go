package xmtp_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/xmtptest"
)

func TestDM(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	hers := alice.listen()
	dm := alice.dm(bob)
	id, err := dm.Send(t.Context(), xmtp.Text("hello"))
	check(t, err)

	m := bob.receives("hello")[0]
	if m.ID != id || m.Sender.Inbox != alice.Inbox() || m.Sender.Installation != alice.Installation() || !m.Sender.Has(alice.config.Signer.Address()) {
		t.Errorf("got %+v, want id %s from Alice", m, id)
	}
	if m.Conversation.ID() != dm.ID() || m.Conversation.Peer() != alice.Inbox() || dm.Peer() != bob.Inbox() || !m.Sent.Equal(w.now()) {
		t.Errorf("got conversation %s at %v", m.Conversation.ID(), m.Sent)
	}
	w.say(m.Conversation, "hi", "there")
	hers.hears("hi", "there")
	bob.receives()
	wantTexts(t, w.history(alice.view(dm)), "hello", "hi", "there")
	wantTexts(t, w.history(bob.view(dm)), "hello", "hi", "there")
	if alice.Stats() != (xmtp.Stats{}) || bob.Stats() != (xmtp.Stats{}) {
		t.Errorf("stats: %+v and %+v", alice.Stats(), bob.Stats())
	}
}

func TestSendTakesOneRequest(t *testing.T) {
	w := newWorld(t)
	dm := w.user().dm(w.user())
	sends, lookups := w.Calls(xmtptest.SendGroupMessages), w.Calls(xmtptest.GetIdentityUpdates)
	w.say(dm, "1", "2", "3")
	if sends, lookups = w.Calls(xmtptest.SendGroupMessages)-sends, w.Calls(xmtptest.GetIdentityUpdates)-lookups; sends != 3 || lookups != 0 {
		t.Errorf("three messages took %d sends and %d lookups", sends, lookups)
	}
}

func TestPeerWithoutInbox(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.device(wallet.GenerateEVMKey())
	_, err := alice.DM(t.Context(), bob.config.Signer.Address())
	wantError(t, err, xmtp.ErrNoInbox)
	nobody := xmtp.InboxID(strings.Repeat("a", 64))
	_, err = alice.DMWithInbox(t.Context(), nobody)
	wantError(t, err, xmtp.ErrNoInbox)
	_, err = alice.NewGroup(t.Context(), []xmtp.InboxID{nobody}, nil)
	wantError(t, err, xmtp.ErrNoInbox)

	bob.open()
	check(t, bob.Close())
	w.advance(85 * 24 * time.Hour) // his key package expires
	_, err = alice.DM(t.Context(), bob.config.Signer.Address())
	wantError(t, err, xmtp.ErrNoInbox)
	for v, err := range alice.Conversations(t.Context()) {
		check(t, err)
		t.Errorf("a failed start left %s behind", v.ID())
	}
	check(t, bob.open().Sync(t.Context()))
	w.say(alice.dm(bob), "at last")
	bob.receives("at last")
}

func TestDMsAreStitched(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	his := make(chan *xmtp.Conversation, 1)
	w.BeforeNext(xmtptest.SendGroupMessages, func() {
		v, _ := bob.DMWithInbox(t.Context(), alice.Inbox())
		his <- v
	})
	hers := alice.dm(bob)
	w.say(hers, "one")
	w.advance(time.Second)
	w.say(<-his, "two")
	if n := w.Calls(xmtptest.SendWelcomeMessages); n != 2 {
		t.Fatalf("%d groups were started, want 2", n)
	}
	alice.receives("two")
	w.advance(time.Second)
	w.say(hers, "three")
	for _, u := range []*user{alice, bob} {
		wantTexts(t, w.history(u.view(hers)), "one", "two", "three")
		if n := len(maps.Collect(u.Conversations(t.Context()))); n != 1 {
			t.Errorf("%d conversations are listed", n)
		}
	}
	w.agree(hers, alice, bob) // both now write to the same group
}

func TestGroupLifecycle(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	alice, bob, carol := w.user(), w.user(), w.user()
	carols := carol.listen()
	group, err := alice.NewGroup(ctx, []xmtp.InboxID{bob.Inbox()}, &xmtp.GroupOptions{
		Attributes: map[string]string{xmtp.AttributeName: "souk"}, Permissions: xmtp.Permissions{AddMember: xmtp.RoleAdmin},
	})
	check(t, err)
	w.say(group, "before Carol")
	bobs := bob.view(group)
	wantError(t, bobs.AddMembers(ctx, carol.Inbox()), xmtp.ErrForbidden)
	check(t, group.SetRole(ctx, bob.Inbox(), xmtp.RoleAdmin))
	check(t, bobs.AddMembers(ctx, carol.Inbox()))
	check(t, bobs.SetAttribute(ctx, xmtp.AttributeDescription, "a market"))
	w.say(bobs, "welcome")
	hers := carols.hears("welcome")[0].Conversation

	info := w.info(hers)
	want := map[xmtp.InboxID]xmtp.Role{alice.Inbox(): xmtp.RoleSuperAdmin, bob.Inbox(): xmtp.RoleAdmin, carol.Inbox(): xmtp.RoleMember}
	if !maps.Equal(info.Members, want) || info.Attributes[xmtp.AttributeName] != "souk" || info.Attributes[xmtp.AttributeDescription] != "a market" ||
		info.Permissions.AddMember != xmtp.RoleAdmin || info.Permissions.AddAdmin != xmtp.RoleSuperAdmin {
		t.Errorf("got %+v", info)
	}
	check(t, bobs.AddMembers(ctx, carol.Inbox()))
	if epoch := w.info(bobs).Epoch; epoch != info.Epoch {
		t.Errorf("adding a member again moved the epoch from %d to %d", info.Epoch, epoch)
	}
	wantError(t, bobs.RemoveMembers(ctx, alice.Inbox()), xmtp.ErrForbidden)
	wantError(t, bobs.SetPermissions(ctx, xmtp.Permissions{AddMember: xmtp.RoleMember}), xmtp.ErrForbidden)
	check(t, group.SetPermissions(ctx, xmtp.Permissions{Attributes: map[string]xmtp.Role{xmtp.AttributeName: xmtp.RoleNobody}}))
	wantError(t, group.SetAttribute(ctx, xmtp.AttributeName, "bazaar"), xmtp.ErrForbidden)

	check(t, bobs.RemoveMembers(ctx, carol.Inbox()))
	w.say(bobs, "secret")
	check(t, hers.Sync(ctx))
	_, err = hers.Send(ctx, xmtp.Text("let me in"))
	wantError(t, err, xmtp.ErrRemoved)
	check(t, group.AddMembers(ctx, carol.Inbox()))
	w.say(group, "back")
	carols.hears("back")
	w.agree(group, alice, bob, carol)
	wantTexts(t, w.history(hers), "welcome", "back")
}

func TestRemovedAndAddedWhileAway(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	group := alice.group(bob)
	for i := range 2 {
		w.say(group, fmt.Sprint("in ", i))
		check(t, group.RemoveMembers(t.Context(), bob.Inbox()))
		w.say(group, "out")
		check(t, group.AddMembers(t.Context(), bob.Inbox()))
	}
	w.say(group, "in 2")
	bob.receives("in 0", "in 1", "in 2")
	w.agree(group, alice, bob)
}

func TestLeave(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol := w.user(), w.user(), w.user()
	group := alice.group(bob, carol)
	wantError(t, group.Leave(t.Context()), xmtp.ErrForbidden)
	check(t, bob.view(group).Leave(t.Context()))
	if members := w.info(carol.view(group)).Members; len(members) != 3 {
		t.Errorf("a plain member acted on the request: %v", members)
	}
	check(t, alice.Sync(t.Context()))
	if w.info(bob.view(group)).Active {
		t.Error("Bob is still in")
	}
	check(t, group.AddMembers(t.Context(), bob.Inbox()))
	w.agree(group, alice, bob, carol) // the old request is forgotten
}

func TestLosingCommitIsRebuilt(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol := w.user(), w.user(), w.user()
	group := alice.group(bob)
	bobs, rival := bob.view(group), make(chan error, 1)
	w.BeforeNext(xmtptest.SendGroupMessages, func() { rival <- bobs.SetAttribute(t.Context(), xmtp.AttributeName, "his") })
	check(t, group.AddMembers(t.Context(), carol.Inbox()))
	check(t, <-rival)
	w.agree(group, alice, bob, carol)
	if info := w.info(carol.view(group)); info.Epoch != 3 || info.Attributes[xmtp.AttributeName] != "his" || carol.Stats().SkippedWelcomes != 0 {
		t.Errorf("got %+v and %+v", info, carol.Stats())
	}
}

func TestLateMessages(t *testing.T) {
	for late, resent := range map[int]uint64{3: 0, 4: 1} {
		t.Run(fmt.Sprint(late, " epochs"), func(t *testing.T) {
			w := newWorld(t)
			alice, bob := w.user(), w.user()
			dm := alice.dm(bob)
			bobs := bob.view(dm)
			for range late {
				check(t, bobs.UpdateKeys(t.Context()))
			}
			w.say(dm, "late")
			wantTexts(t, w.history(alice.view(dm)), "late")
			bob.receives("late")
			if got := alice.Stats().Resent; got != resent {
				t.Errorf("resent %d, want %d", got, resent)
			}
		})
	}
}

func TestMinimumVersionPauses(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol := w.user(), w.user(), w.user()
	group := alice.group(bob)
	w.say(group, "before")
	_, err := group.CommitUnchecked(t.Context(), func(c *rules.Charter) {
		c.Metadata.Attributes[rules.MinimumVersion] = "1.11.0"
		c.Membership.Members[string(carol.Inbox())] = 0
	})
	check(t, err)
	w.say(group, "after")
	w.say(alice.dm(bob), "elsewhere")

	var got []string
	check(t, bob.Receive(t.Context(), func(m xmtp.Message) error { got = append(got, string(m.Content.Data)); return nil }))
	if slices.Sort(got); !slices.Equal(got, []string{"before", "elsewhere"}) {
		t.Errorf("Bob got %q", got)
	}
	carol.receives()
	bob.restart()
	for _, u := range []*user{bob, carol} {
		v := u.view(group)
		_, err := v.Send(t.Context(), xmtp.Text("anyone?"))
		wantError(t, err, xmtp.ErrPaused)
		wantError(t, v.Sync(t.Context()), xmtp.ErrPaused)
		if info := w.info(v); info.PausedFor != "1.11.0" {
			t.Errorf("paused for %q", info.PausedFor)
		}
	}
}

func TestConsent(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	dm := alice.dm(bob)
	w.say(dm, "spam")
	bobs := bob.view(dm)
	wantConsent := func(v *xmtp.Conversation, want xmtp.Consent) {
		t.Helper()
		if got, err := v.Consent(t.Context()); got != want {
			t.Fatalf("consent is %q (%v), want %q", got, err, want)
		}
	}
	wantConsent(dm, xmtp.ConsentAllowed)
	wantConsent(bobs, xmtp.ConsentUnknown)
	check(t, bobs.SetConsent(t.Context(), xmtp.ConsentDenied))
	w.say(dm, "more")
	bob.receives()
	w.say(bobs, "go on, then")
	wantConsent(bobs, xmtp.ConsentAllowed)
	w.say(dm, "thanks")
	bob.receives("thanks")
	wantTexts(t, w.history(bobs), "spam", "more", "go on, then", "thanks")
}

type bid struct{ Cents int }

type bidCodec struct{}

func (bidCodec) Type() xmtp.ContentType {
	return xmtp.ContentType{Authority: "example.com", Name: "bid", Major: 1}
}

func (bidCodec) Encode(b bid) (xmtp.Content, error) {
	data, err := json.Marshal(b)
	return xmtp.Content{Data: data, Fallback: "a bid"}, err
}

func (bidCodec) Decode(c xmtp.Content) (b bid, err error) {
	err = json.Unmarshal(c.Data, &b)
	return b, err
}

func TestCodec(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	content, err := xmtp.Encode(bidCodec{}, bid{40})
	check(t, err)
	content.Type.Minor = 7
	_, err = alice.dm(bob).Send(t.Context(), content)
	check(t, err)
	got := bob.receives(`{"Cents":40}`)[0].Content
	if b, err := xmtp.Decode(bidCodec{}, got); b.Cents != 40 || got.Fallback != "a bid" || got.Type.String() != "example.com/bid:1.7" {
		t.Errorf("got %+v as %v, %v", got, b, err)
	}
	if _, ok := got.Text(); ok {
		t.Error("a bid passed for text")
	}
	_, err = xmtp.Decode(bidCodec{}, xmtp.Text("40"))
	wantError(t, err, xmtp.ErrOtherType)
}

func TestLargestMessage(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	text := strings.Repeat("x", xmtp.MaxContentSize-50)
	w.say(alice.dm(bob), text)
	bob.receives(text)
}

func TestBadArguments(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	alice, bob := w.user(), w.user()
	group, dm := alice.group(), alice.dm(bob)
	second := func(_ any, err error) error { return err }
	crowd := make([]xmtp.InboxID, xmtp.MaxMembers)
	for i := range crowd {
		crowd[i] = xmtp.InboxID(fmt.Sprintf("%064x", i))
	}
	for want, err := range map[string]error{
		"not an inbox id":      second(alice.DMWithInbox(ctx, "0xabc")),
		"our own inbox":        second(alice.DMWithInbox(ctx, alice.Inbox())),
		"no such conversation": second(alice.Conversation(ctx, "dm:")),
		"has no type":          second(dm.Send(ctx, xmtp.Content{})),
		"not UTF-8":            second(dm.Send(ctx, xmtp.Text("\xff"))),
		"the limit is 999000":  second(dm.Send(ctx, xmtp.Text(strings.Repeat("x", xmtp.MaxContentSize)))),
		"Permissions.AddAdmin": group.SetPermissions(ctx, xmtp.Permissions{AddAdmin: xmtp.RoleMember}),
		"may have 100":         group.SetAttribute(ctx, xmtp.AttributeName, strings.Repeat("x", 101)),
		"must be UTF-8":        group.SetAttribute(ctx, xmtp.AttributeName, "\xff"),
		"limit is 250":         group.AddMembers(ctx, crowd...),
		"call Leave":           group.RemoveMembers(ctx, alice.Inbox()),
		"add it first":         group.SetRole(ctx, bob.Inbox(), xmtp.RoleAdmin),
		"last super admin":     group.SetRole(ctx, alice.Inbox(), xmtp.RoleMember),
		"role 0":               group.SetRole(ctx, alice.Inbox(), 0),
		"cannot be left":       dm.Leave(ctx),
		"to remove members":    dm.RemoveMembers(ctx, bob.Inbox()),
		"allowed or denied":    dm.SetConsent(ctx, "maybe"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestRefusedMessageIsNotSentLater(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	dm := alice.dm(bob)
	w.RefuseNext(xmtptest.SendGroupMessages, codes.InvalidArgument)
	if id, err := dm.Send(t.Context(), xmtp.Text("refused")); err == nil || id != "" {
		t.Fatalf("got %q, %v", id, err)
	}
	w.say(dm, "next")
	check(t, alice.Sync(t.Context()))
	bob.receives("next")
}
