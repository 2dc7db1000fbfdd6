package xmtp_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/xmtptest"
)

// patience only bounds a test that has already failed.
const patience = 2 * time.Minute

// A world is a node and a clock that moves only when told.
type world struct {
	testing.TB
	*xmtptest.Node
	clock atomic.Int64
}

func newWorld(tb testing.TB) *world {
	if t, ok := tb.(*testing.T); ok {
		t.Parallel()
	}
	w := &world{TB: tb}
	w.clock.Store(time.Now().UnixNano())
	w.Node = xmtptest.Start(tb, &xmtptest.Options{Now: w.now})
	return w
}

func (w *world) now() time.Time { return time.Unix(0, w.clock.Load()) }

func (w *world) advance(d time.Duration) { w.clock.Add(int64(d)) }

type user struct {
	*xmtp.Client
	w      *world
	db     *storetest.Database
	config xmtp.Config
}

// device prepares an installation of a wallet, and does not open it.
func (w *world) device(signer xmtp.Signer) *user {
	db := storetest.New(w.TB)
	return &user{w: w, db: db, config: xmtp.Config{
		Store: db.Open(), Signer: signer, SealingKey: xmtp.GenerateSealingKey(), Endpoint: w.URL(),
		Logger: slog.New(slog.DiscardHandler), Now: w.now, Unthrottled: true,
	}}
}

func (w *world) user() *user { return w.device(wallet.GenerateEVMKey()).open() }

func (u *user) open() *user {
	u.w.Helper()
	client, err := xmtp.Open(u.w.Context(), u.config)
	check(u.w, err)
	u.w.Cleanup(func() { client.Close() })
	u.Client = client
	return u
}

func (u *user) restart() {
	u.w.Helper()
	check(u.w, u.Close())
	u.open()
}

func (u *user) dm(peer *user) *xmtp.Conversation {
	u.w.Helper()
	v, err := u.DM(u.w.Context(), peer.config.Signer.Address())
	check(u.w, err)
	return v
}

func (u *user) group(members ...*user) *xmtp.Conversation {
	u.w.Helper()
	var inboxes []xmtp.InboxID
	for _, m := range members {
		inboxes = append(inboxes, m.Inbox())
	}
	v, err := u.NewGroup(u.w.Context(), inboxes, nil)
	check(u.w, err)
	return v
}

// view syncs, and returns the user's side of somebody's conversation.
func (u *user) view(v *xmtp.Conversation) *xmtp.Conversation {
	u.w.Helper()
	check(u.w, u.Sync(u.w.Context()))
	ours, err := u.Conversation(u.w.Context(), v.ID())
	check(u.w, err)
	return ours
}

func (w *world) say(v *xmtp.Conversation, texts ...string) {
	w.Helper()
	for _, text := range texts {
		_, err := v.Send(w.Context(), xmtp.Text(text))
		check(w, err)
	}
}

func (w *world) info(v *xmtp.Conversation) xmtp.Info {
	w.Helper()
	info, err := v.Info(w.Context())
	check(w, err)
	return info
}

// receives checks all that is waiting.
func (u *user) receives(want ...string) (messages []xmtp.Message) {
	u.w.Helper()
	check(u.w, u.Receive(u.w.Context(), func(m xmtp.Message) error {
		messages = append(messages, m)
		return nil
	}))
	wantTexts(u.w, messages, want...)
	return messages
}

func (w *world) history(v *xmtp.Conversation) (messages []xmtp.Message) {
	w.Helper()
	for m, err := range v.History(w.Context()) {
		check(w, err)
		messages = append(messages, m)
	}
	return messages
}

// agree checks that the users have not forked.
func (w *world) agree(v *xmtp.Conversation, users ...*user) {
	w.Helper()
	first := w.info(users[0].view(v))
	for i, u := range users {
		if info := w.info(u.view(v)); !info.Active || !slices.Equal(info.Authenticator, first.Authenticator) {
			w.Fatalf("user %d is at epoch %d (active: %v) and differs from the first, at %d", i, info.Epoch, info.Active, first.Epoch)
		}
	}
}

type listener struct {
	tb       testing.TB
	messages chan xmtp.Message
	ended    chan error
}

func (u *user) listen() *listener {
	l, client := &listener{u.w, make(chan xmtp.Message, 1000), make(chan error, 1)}, u.Client
	go func() {
		l.ended <- client.Stream(context.Background(), func(m xmtp.Message) error {
			l.messages <- m
			return nil
		})
	}()
	return l
}

func (l *listener) hears(want ...string) (messages []xmtp.Message) {
	l.tb.Helper()
	for range want {
		select {
		case m := <-l.messages:
			messages = append(messages, m)
		case err := <-l.ended:
			l.tb.Fatalf("the stream ended: %v", err)
		case <-time.After(patience):
			l.tb.Fatalf("heard %d of %q", len(messages), want)
		}
	}
	wantTexts(l.tb, messages, want...)
	return messages
}

func eventually(tb testing.TB, done func() bool) {
	tb.Helper()
	for began := time.Now(); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Since(began) > patience {
			tb.Fatal("it never happened")
		}
	}
}

func wantTexts(tb testing.TB, messages []xmtp.Message, want ...string) {
	tb.Helper()
	var got []string
	for _, m := range messages {
		got = append(got, string(m.Content.Data))
	}
	if !slices.Equal(got, want) {
		tb.Fatalf("got messages %.80q, want %.80q", got, want)
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantError(tb testing.TB, err, want error) {
	tb.Helper()
	if !errors.Is(err, want) {
		tb.Fatalf("got error %v, want %v", err, want)
	}
}
