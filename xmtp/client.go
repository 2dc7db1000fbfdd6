package xmtp

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/semaphore"

	"github.com/souk/souk/store"
	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/vault"
)

// XMTP's public networks.
const (
	Production = api.ProductionURL
	Dev        = api.DevURL
)

// A Signer is a wallet, such as any wallet.EVMSigner. It is asked for one EIP-191
// signature to register an installation and one to revoke some, and never otherwise.
type Signer interface {
	Address() common.Address
	SignMessage(ctx context.Context, msg []byte) ([]byte, error)
}

// Config describes a client. The first four fields are required.
type Config struct {
	// Store holds the installation. Close it after the client.
	Store      *store.Store
	Signer     Signer
	SealingKey *SealingKey
	// Endpoint is [Production], [Dev], or the URL of another node: https, or http on loopback.
	Endpoint string

	// Logger hears of new installations, broken streams and skipped input. Nil means [slog.Default].
	Logger *slog.Logger
	// Now is the wall clock. Nil means [time.Now].
	Now func() time.Time
	// Quiet is how long a stream may deliver nothing before the node is asked whether it should have.
	// The default is 30 seconds.
	Quiet time.Duration
	// Unthrottled is for a node without the public networks' rate limits.
	Unthrottled bool

	// Transient picks, as they are stored, the messages that are not worth keeping for good. It must
	// be quick, and must not call the client. Nil keeps all.
	Transient func(Message) bool
	// Retention is how long those stay in the history, or longer if they still wait for a handler.
	// The default is 90 days.
	Retention time.Duration
}

// defaultRetention is well above the 30 days of AZZLE's longest task and those of its dispute.
const defaultRetention = 90 * day

// A Client is one installation of a wallet's inbox. It is safe for concurrent use.
type Client struct {
	node    api.Transport
	vault   *vault.Vault
	inboxes *inboxes
	log     *slog.Logger
	now     func() time.Time

	transient func(Message) bool
	retention time.Duration

	// self and the keys do not change after Open.
	self       Sender
	signingKey ed25519.PrivateKey
	pushKey    []byte

	// The locks are taken in this order, and all before a group's.
	delivering, creating mutex
	door                 door

	groups   groups
	stream   atomic.Pointer[stream]
	counters counters

	// life ends on Close, or when the lease is lost.
	life    context.Context
	end     context.CancelCauseFunc
	tasksMu sync.Mutex
	tasks   sync.WaitGroup
	workers *semaphore.Weighted
	close   func() error
}

// Open resumes the wallet's installation in the store, which takes one request and no
// signature. If there is none it registers one, and creates the inbox if need be.
//
// Until it is closed, the client renews its lease and key package, publishes what it still owes, and prunes the history.
func Open(ctx context.Context, cfg Config) (_ *Client, err error) {
	defer explain(&err, "open")
	switch {
	case cfg.Store == nil:
		return nil, errors.New("Config.Store is nil; open one with sqlite.Open")
	case cfg.Signer == nil:
		return nil, errors.New("Config.Signer is nil; load one with wallet.LoadEVMKey")
	case cfg.SealingKey == nil || cfg.SealingKey.bytes == nil:
		return nil, errors.New("Config.SealingKey is not set; get one from xmtp.OpenSealingKey")
	case cfg.Quiet < 0:
		return nil, errors.New("Config.Quiet is negative; leave it zero for the default")
	case cfg.Retention < 0:
		return nil, errors.New("Config.Retention is negative; leave it zero for the default")
	}
	c := &Client{
		log: cmp.Or(cfg.Logger, slog.Default()), now: cfg.Now,
		transient: cfg.Transient, retention: cmp.Or(cfg.Retention, defaultRetention),
		delivering: newMutex(), creating: newMutex(), door: door{mutex: newMutex()},
		workers: semaphore.NewWeighted(concurrentGroups),
	}
	if c.now == nil {
		c.now = time.Now
	}
	if c.node, err = dial(cfg.Endpoint, &api.Options{Logger: c.log, Quiet: cfg.Quiet, Unthrottled: cfg.Unthrottled}); err != nil {
		return nil, err
	}
	c.inboxes = newInboxes(c.node)
	if c.vault, err = vault.Open(ctx, cfg.Store, identity.Address(cfg.Signer.Address()).ID, cfg.SealingKey.bytes(), c.now); err != nil {
		return nil, errors.Join(err, c.node.Close())
	}
	c.life, c.end = context.WithCancelCause(context.Background())
	c.close = sync.OnceValue(c.shutDown)
	// A remote signer may take longer than the lease lasts.
	c.background(c.renewLease)
	if err := c.install(ctx, cfg.Signer); err != nil {
		return nil, errors.Join(err, c.close())
	}
	c.background(c.maintain)
	c.background(c.prune)
	return c, nil
}

func dial(endpoint string, opts *api.Options) (api.Transport, error) {
	if endpoint == "" {
		return nil, errors.New("the endpoint is empty; use xmtp.Production, xmtp.Dev or a node's URL")
	}
	return api.NewGRPC(endpoint, opts)
}

// Close ends the calls under way and releases the installation. What is not yet
// published stays in the store for the next [Open].
func (c *Client) Close() (err error) {
	defer explain(&err, "close")
	return c.close()
}

// Err returns nil until the client is closed or has lost its installation, and then [ErrClosed] or [ErrInUse].
func (c *Client) Err() error { return context.Cause(c.life) }

func (c *Client) shutDown() error {
	c.tasksMu.Lock()
	c.end(ErrClosed)
	c.tasksMu.Unlock()
	err := c.node.Close()
	c.tasks.Wait()
	return errors.Join(err, c.vault.Close(context.Background()))
}

// background runs a task that Close ends and waits for.
func (c *Client) background(task func(context.Context)) {
	c.tasksMu.Lock()
	defer c.tasksMu.Unlock()
	if c.life.Err() == nil {
		c.tasks.Go(func() { task(c.life) })
	}
}

// save commits a batch. After Close, the lease's own refusal would mislead.
func (c *Client) save(ctx context.Context, batch *vault.Batch) error {
	err := batch.Commit(ctx)
	if errors.Is(err, ErrInUse) {
		c.end(ErrInUse)
		return context.Cause(c.life)
	}
	return err
}

// Inbox returns the id of the wallet's inbox.
func (c *Client) Inbox() InboxID { return c.self.Inbox }

// Installation returns the id of this installation.
func (c *Client) Installation() InstallationID { return c.self.Installation }

// An InboxID names one party on the network, in 64 lower-case hex digits.
type InboxID string

// An InstallationID is an installation's public key, in lower-case hex.
type InstallationID string

func installationID(key []byte) InstallationID { return InstallationID(hex.EncodeToString(key)) }

// Stats counts what has happened since [Open].
type Stats struct {
	// SkippedMessages and SkippedWelcomes count input that was malformed, forged, replayed,
	// oversized or against the rules. Commits that lost a race are routine, and not counted.
	SkippedMessages, SkippedWelcomes uint64
	// Resent counts our messages that landed too late to be read, and were sent again.
	Resent uint64
	// Failing is how many groups cannot be brought up to date at the moment.
	Failing int
}

type counters struct {
	skippedMessages, skippedWelcomes, resent atomic.Uint64
	failing                                  atomic.Int64
}

// Stats returns the client's counters.
func (c *Client) Stats() Stats {
	n := &c.counters
	return Stats{n.skippedMessages.Load(), n.skippedWelcomes.Load(), n.resent.Load(), int(n.failing.Load())}
}

// A mutex is held across requests, so waiting for it ends with the context.
type mutex struct{ held *semaphore.Weighted }

func newMutex() mutex { return mutex{semaphore.NewWeighted(1)} }

func (m mutex) with(ctx context.Context, fn func() error) error {
	if err := m.held.Acquire(ctx, 1); err != nil {
		return err
	}
	defer m.held.Release(1)
	return fn()
}
