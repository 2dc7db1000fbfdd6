package xmtp_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store"
	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/xmtptest"
)

func TestStreamRecovers(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.device(wallet.GenerateEVMKey())
	bob.config.Quiet = 50 * time.Millisecond
	dm := alice.dm(bob.open())
	w.say(dm, "waiting")
	stream := bob.listen()
	stream.hears("waiting")
	for name, fault := range map[string]func(){"broken": w.BreakStreams, "silent": w.SilenceStreams} {
		fault()
		check(t, dm.UpdateKeys(t.Context()))
		w.say(dm, name)
		stream.hears(name)
		fault()
		w.say(alice.group(bob), "new group")
		stream.hears("new group")
	}
	if bob.Stream(t.Context(), nil) == nil {
		t.Error("a second stream ran")
	}
	check(t, bob.Close())
	wantError(t, <-stream.ended, xmtp.ErrClosed)
}

func TestStreamFollowsManyGroups(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	stream := bob.listen()
	var groups []*xmtp.Conversation
	for range 130 {
		groups = append(groups, alice.group(bob))
	}
	for i, group := range groups {
		w.say(group, fmt.Sprint(i))
		stream.hears(fmt.Sprint(i))
	}
	eventually(t, func() bool { return w.Streams() == 3 })
}

func TestCutover(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	dm := alice.dm(bob)
	w.CutOver()
	_, err := dm.Send(t.Context(), xmtp.Text("hello"))
	wantError(t, err, xmtp.ErrCutover)
	wantError(t, <-bob.listen().ended, xmtp.ErrCutover)
}

func TestMessageWaitsUntilHandled(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	dm := alice.dm(bob)
	w.say(dm, "one", "two", "three")
	busy := errors.New("busy")
	var handled []xmtp.Message
	handle := func(m xmtp.Message) error {
		if text, _ := m.Content.Text(); text == "two" {
			return busy
		}
		handled = append(handled, m)
		return nil
	}
	wantError(t, bob.Stream(t.Context(), handle), busy)
	w.say(alice.group(bob), "elsewhere")
	bob.restart()
	wantError(t, bob.Receive(t.Context(), handle), busy)
	wantTexts(t, handled, "one", "elsewhere")

	ctx, cancel := context.WithCancel(t.Context())
	wantError(t, bob.Stream(ctx, func(xmtp.Message) error { cancel(); return nil }), context.Canceled)
	bob.receives("three")
}

func TestConcurrentSendersAndCommits(t *testing.T) {
	w := newWorld(t)
	users := []*user{w.user(), w.user(), w.user()}
	group := users[0].group(users[1:]...)
	var senders sync.WaitGroup
	for i, u := range users {
		v := u.view(group)
		u.listen()
		senders.Go(func() {
			for n := range 30 {
				_, err := v.Send(t.Context(), xmtp.Text(fmt.Sprint(i, n)))
				if err == nil && n%10 == 5 {
					err = v.UpdateKeys(t.Context())
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	senders.Wait()
	w.agree(group, users...)
	var want []string
	for _, m := range w.history(users[0].view(group)) {
		want = append(want, string(m.Content.Data))
	}
	if len(want) != 90 {
		t.Fatalf("%d messages", len(want))
	}
	for _, u := range users {
		wantTexts(t, w.history(u.view(group)), want...)
	}
}

// cutOff runs fn while a method fails, and ends its context at the first attempt.
func (w *world) cutOff(method xmtptest.Method, fn func(context.Context) error) error {
	ctx, cancel := context.WithCancel(w.Context())
	defer cancel()
	w.Outage(method)
	calls := w.Calls(method)
	go func() {
		for w.Calls(method) == calls && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		cancel()
	}()
	return fn(ctx)
}

func TestUnpublishedWorkSurvivesARestart(t *testing.T) {
	for _, method := range []xmtptest.Method{xmtptest.SendGroupMessages, xmtptest.QueryGroupMessages, xmtptest.SendWelcomeMessages} {
		t.Run(string(method), func(t *testing.T) {
			w := newWorld(t)
			alice, bob := w.user(), w.user()
			var group *xmtp.Conversation
			wantError(t, w.cutOff(method, func(ctx context.Context) (err error) {
				group, err = alice.NewGroup(ctx, []xmtp.InboxID{bob.Inbox()}, nil)
				return err
			}), xmtp.ErrQueued)
			check(t, alice.Close())
			w.Heal()
			alice.open()
			eventually(t, func() bool {
				check(t, bob.Sync(t.Context()))
				_, err := bob.Conversation(t.Context(), group.ID())
				return err == nil
			})

			group = alice.view(group)
			w.say(group, "first")
			wantError(t, w.cutOff(xmtptest.SendGroupMessages, func(ctx context.Context) error {
				_, err := group.Send(ctx, xmtp.Text("queued"))
				return err
			}), xmtp.ErrQueued)
			check(t, alice.Close())
			w.Heal()
			group, err := alice.open().Conversation(t.Context(), group.ID())
			check(t, err)
			w.say(group, "last")
			bob.receives("first", "queued", "last")
		})
	}
}

func TestNetworkFailureAdvancesNoCursor(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol := w.user(), w.user(), w.user()
	group := alice.group(bob)
	failing := func() {
		t.Helper()
		if w.cutOff(xmtptest.GetIdentityUpdates, bob.Sync) == nil {
			t.Fatal("no identity log was needed")
		}
		w.Heal()
	}
	w.say(group, "after a welcome")
	failing()
	bob.receives("after a welcome")

	check(t, group.AddMembers(t.Context(), carol.Inbox()))
	w.say(group, "after a commit")
	failing()
	bob.receives("after a commit")

	bob.restart()
	w.say(group, "from a sender to verify")
	failing()
	bob.receives("from a sender to verify")

	// A refusal by the node says nothing about the message either.
	bob.restart()
	w.say(group, "streamed")
	w.RefuseNext(xmtptest.GetIdentityUpdates, codes.InvalidArgument)
	bob.listen().hears("streamed")
}

// Each write in turn is lost, or lasts without our knowing.
func TestStorageFailureLosesNothing(t *testing.T) {
	for _, lasts := range []bool{false, true} {
		t.Run(fmt.Sprint("lasts=", lasts), func(t *testing.T) {
			w, ctx := newWorld(t), t.Context()
			alice, bob := w.user(), w.device(wallet.GenerateEVMKey())
			var countdown atomic.Int64
			bob.config.Store = bob.db.OpenWithCommits(func(commit func() error) error {
				if countdown.Add(-1) != 0 {
					return commit()
				}
				if lasts {
					_ = commit()
				}
				return errors.New("the disk is full")
			})
			bob.open()
			persist := func(step func() error) {
				t.Helper()
				if err := step(); err != nil {
					wantError(t, err, store.ErrFailed)
					check(t, step())
				}
			}
			for failing := int64(1); countdown.Load() <= 0; failing++ {
				group := alice.group(bob)
				w.say(group, "one")
				check(t, group.UpdateKeys(ctx))
				w.say(group, "two")

				countdown.Store(failing)
				handled := map[xmtp.MessageID]bool{}
				persist(func() error { return bob.Receive(ctx, func(m xmtp.Message) error { handled[m.ID] = true; return nil }) })
				bobs, err := bob.Conversation(ctx, group.ID())
				check(t, err)
				persist(func() error { return bobs.SetAttribute(ctx, xmtp.AttributeName, "his") })
				persist(func() error { _, err := bobs.Send(ctx, xmtp.Text("three")); return err })
				persist(func() error { return bob.Sync(ctx) })

				left := countdown.Swap(0)
				w.agree(group, alice, bob)
				// A key used twice would make Alice skip a message.
				if his, hers := w.history(bobs), w.history(group); len(handled) != 2 || len(his) < 3 || len(his) != len(hers) || alice.Stats().SkippedMessages > 0 {
					t.Fatalf("with write %d failing, Bob handled %d and has %d messages, and Alice %d", failing, len(handled), len(his), len(hers))
				}
				countdown.Store(left)
			}
		})
	}
}

func TestBrokenGroupHoldsUpNoOther(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.user(), w.user()
	broken := alice.group(bob)
	check(t, bob.Sync(t.Context()))
	check(t, bob.Close())
	bob.db.Exec(`UPDATE xmtp_records SET sealed = id WHERE kind = 'group'`)
	sound := alice.group(bob.open())
	w.say(broken, "lost")
	w.say(sound, "one")
	var got []xmtp.Message
	wantError(t, bob.Receive(t.Context(), func(m xmtp.Message) error { got = append(got, m); return nil }), store.ErrFailed)
	wantTexts(t, got, "one")

	stream := bob.listen()
	eventually(t, func() bool { return bob.Stats().Failing == 1 })
	w.say(broken, "lost too")
	w.say(sound, "two")
	stream.hears("two")
}
