package dm

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/internal/catchup"
	"github.com/souk/souk/store"
	"github.com/souk/souk/xmtp"
)

// relistenAfter is long because a stream mends itself, and ends only on what is likely to last.
const relistenAfter = time.Minute

// Options adjust a transport. Nil means the defaults.
type Options struct {
	// Logger hears of messages that are held or given up. The default discards.
	Logger *slog.Logger
}

func (o *Options) logger() *slog.Logger {
	return cmp.Or(cmp.Or(o, &Options{}).Logger, slog.New(slog.DiscardHandler))
}

// Transport is a [negotiation.Transport] on XMTP. It is safe for concurrent use.
type Transport struct {
	connect func(context.Context) (*xmtp.Client, error)
	db      *store.Store
	log     *slog.Logger

	starting, listening sync.Once
	post                *post
	caughtUp            atomic.Bool
	deaf                atomic.Pointer[error] // why the stream is down

	life  context.Context
	end   context.CancelFunc
	mu    sync.Mutex // orders the start of a task and Close
	tasks sync.WaitGroup
}

var _ negotiation.Transport = (*Transport)(nil)

// New does no I/O. Each use of the transport calls connect, which must always return the
// same client once it has succeeded. Db keeps the messages for wallets that have no inbox yet.
func New(db *store.Store, connect func(context.Context) (*xmtp.Client, error), opts *Options) *Transport {
	t := &Transport{connect: connect, db: db, log: opts.logger()}
	t.life, t.end = context.WithCancel(context.Background())
	return t
}

// Close stops the work in the background. Close the client after it.
func (t *Transport) Close() {
	t.mu.Lock()
	t.end()
	t.mu.Unlock()
	t.tasks.Wait()
}

func (t *Transport) background(task func(context.Context)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.life.Err() == nil {
		t.tasks.Go(func() { task(t.life) })
	}
}

func (t *Transport) client(ctx context.Context) (*xmtp.Client, error) {
	if t.life.Err() != nil {
		return nil, fmt.Errorf("dm: %w", xmtp.ErrClosed)
	}
	client, err := t.connect(ctx)
	if err != nil {
		return nil, err
	}
	t.starting.Do(func() {
		t.post = newPost(client, t.db, t.log)
		t.background(t.post.run)
	})
	return client, nil
}

// Installation returns our own. Once it has, other wallets can reach ours.
func (t *Transport) Installation(ctx context.Context) (negotiation.Installation, error) {
	client, err := t.client(ctx)
	if err != nil {
		return negotiation.Installation{}, err
	}
	return installation(client.Installation()), nil
}

func installation(id xmtp.InstallationID) (key negotiation.Installation) {
	raw, _ := hex.DecodeString(string(id)) // the client wrote it
	copy(key[:], raw)
	return key
}

// Reachable asks the network whether a wallet has an inbox.
func (t *Transport) Reachable(ctx context.Context, wallet common.Address) (bool, error) {
	client, err := t.client(ctx)
	if err != nil {
		return false, err
	}
	if _, err = client.InboxOf(ctx, wallet); errors.Is(err, xmtp.ErrNoInbox) {
		return false, nil
	}
	return err == nil, err
}

// Send returns nil once the text is on the network or in the store, from where it
// leaves when it can, even after a restart.
//
// For a wallet without an inbox it holds up to 64 different texts of 4 MiB in all, unencrypted,
// for a week. It looks for the inbox again after a tenth of the time waited, or a minute at most.
func (t *Transport) Send(ctx context.Context, to common.Address, text []byte) error {
	if err := checkText(text); err != nil {
		return err
	}
	if _, err := t.client(ctx); err != nil {
		return err
	}
	return t.post.send(ctx, to, string(text))
}

func checkText(text []byte) error {
	if _, ok := xmtp.Text(string(text)).Text(); !ok || len(text) > maxTextBytes {
		return fmt.Errorf("dm: a message must be UTF-8 of at most %d bytes; send a link to anything else", maxTextBytes)
	}
	return nil
}

// Receive hands over the texts that are waiting in DMs, a stranger's included unless its
// conversation is denied. If handle fails, that DM waits for the next call and the others go on.
//
// The first call catches up with the network and starts the client's one stream. Later calls read
// only the store. Other content, and messages in groups, are marked as handled and stay in the history.
func (t *Transport) Receive(ctx context.Context, handle func(from negotiation.Sender, text []byte) error) error {
	return t.receive(ctx, func(a arrival) error { return handle(a.from, a.text) })
}

func (t *Transport) receive(ctx context.Context, handle func(arrival) error) error {
	client, err := t.client(ctx)
	if err != nil {
		return err
	}
	t.listening.Do(func() { t.background(func(ctx context.Context) { t.listen(ctx, client) }) })
	return errors.Join(t.catchUp(ctx, client), client.Deliver(ctx, func(m xmtp.Message) error {
		text, ok := m.Content.Text()
		if !ok || m.Conversation.Peer() != m.Sender.Inbox {
			return nil
		}
		from := negotiation.Sender{Addresses: m.Sender.Addresses, Installation: installation(m.Sender.Installation)}
		// A message's id does not cover its sender.
		return handle(arrival{id: string(m.Sender.Inbox) + "/" + string(m.ID), peer: string(m.Sender.Inbox), from: from, text: []byte(text)})
	}))
}

func (t *Transport) catchUp(ctx context.Context, client *xmtp.Client) error {
	if catchup.Demanded(ctx) {
		_, err := t.post.forwardAll(ctx)
		return errors.Join(err, client.Sync(ctx))
	}
	if !t.caughtUp.Swap(true) {
		return client.Sync(ctx) // after a failure the stream catches up
	}
	if why := t.deaf.Load(); why != nil {
		return *why
	}
	return nil
}

func (t *Transport) listen(ctx context.Context, client *xmtp.Client) {
	for ctx.Err() == nil {
		t.deaf.Store(nil)
		err := client.Stream(ctx, nil)
		t.deaf.Store(&err)
		select {
		case <-time.After(relistenAfter):
		case <-ctx.Done():
		}
	}
}
