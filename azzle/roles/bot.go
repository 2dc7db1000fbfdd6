package roles

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/store"
)

// role is what differs between poster, worker and verifier.
type role interface {
	// wakeUp runs once, before anything else.
	wakeUp(context.Context) error
	// decide is pure.
	decide(*view) step
	// think calls the author's function, and returns how to note its result.
	think(context.Context, *view) (func(*notes), error)
	// letters is pure too.
	letters(*view) []letter
	// hear notes a message, or returns an [unwantedError].
	hear(context.Context, *negotiation.Message) error
	// answer deals with what someone asks of us outside our own tasks.
	answer(context.Context, item) (wake time.Time, err error)
	// discover returns what to consider at start-up, and when events may have been missed.
	discover(context.Context) ([]azzle.TaskID, error)
	// consider may take on a task that is not ours yet.
	consider(context.Context, azzle.TaskID) (wake time.Time, err error)
	// tend does the chores that belong to no task.
	tend(context.Context) (wake time.Time, err error)
	stake(*azzle.Task) Stake
}

// bot is the runtime that the roles share.
type bot struct {
	role      role
	client    generation
	market    negotiation.Market
	transport negotiation.Transport
	endpoint  *negotiation.Endpoint
	opts      Options
	log       *slog.Logger
	db        *store.Store
	scope     string
	notes     *store.Notes[notes]
	loop      *agenda
	book      book
	watch     watch
	crew      *crew // set by Run

	// One of v2 and v1 is the client itself, for what only its generation does.
	v2      *azzle.Client
	v1      *v1.Client
	v1Funcs V1Funcs

	ran              atomic.Bool
	started, stopped chan struct{}
}

func newBot(name string, r role, given Client, transport negotiation.Transport, options *Options) (*bot, error) {
	opts, err := options.withDefaults()
	client, noWallet := walletOf(name, given)
	switch {
	case err != nil:
		return nil, fmt.Errorf("roles: %w", err)
	case noWallet != nil:
		return nil, noWallet
	case transport == nil:
		return nil, fmt.Errorf("roles: a %s needs a transport for delivery notices and evidence", name)
	}
	b := &bot{
		role: r, client: client, market: client.market(), transport: transport, opts: opts, log: opts.Logger.With("role", name),
		db: client.Gate().Store(), scope: scopeOf(name, client),
		started: make(chan struct{}), stopped: make(chan struct{}),
	}
	b.v2, _ = given.(*azzle.Client)
	b.v1, _ = given.(*v1.Client)
	inbox := transport
	if shared, ok := transport.(inboxes); ok {
		inbox = shared.Reader(crewOf(client))
	}
	b.endpoint, err = negotiation.New(b.db, client.Signer(), inbox, b.market, &negotiation.Options{
		CreatesOnce: fromSouk,
		Refused: func(from negotiation.Sender, reason error) {
			b.log.Debug("message refused", "from", from.Addresses, "reason", reason)
		},
	})
	if err != nil {
		return nil, fmt.Errorf("roles: %w", err)
	}
	b.notes = store.NewNotes[notes](b.db, b.scope)
	b.loop = b.newAgenda()
	shared := binder{db: b.db, notes: b.notes, loop: b.loop, limit: opts.Limit, maxOpen: opts.MaxOpen, result: make(chan error, 1)}
	if b.book = newSoloBook(shared); b.db.Fleet() {
		b.book = newFleetBook(shared, b.scope, crewOf(client))
	}
	return b, nil
}

// scopeOf names a role's notes.
func scopeOf(role string, client generation) string {
	return fmt.Sprintf("azzle/%s/%s/%s", role, client.market().Registry, client.Address())
}

// Run works until ctx ends, or returns nil once [Options.Limit] is met. If the
// budget can never allow another task, it sees its open ones through and returns
// that refusal. Stopping loses nothing: a later run on the same store carries on.
// It warns of each task that it leaves open. Run can be called once.
//
// On a PostgreSQL store any number of processes may run the role, and they share its tasks.
func (b *bot) Run(ctx context.Context) error {
	if b.ran.Swap(true) {
		return errors.New("roles: Run was called twice")
	}
	defer b.joinCrew()()
	defer close(b.stopped)
	ctx, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer b.warnOfStakes(context.WithoutCancel(ctx))
	defer running.Wait()
	defer stop()
	if err := b.start(ctx); err != nil {
		return fmt.Errorf("roles: start: %w", err)
	}
	if b.dryRun() {
		b.log.InfoContext(ctx, "dry run: watching the market", "market", b.market.Name, "wallet", b.client.Address())
	}
	close(b.started)
	running.Go(func() { b.loop.Run(ctx) })
	running.Go(func() { b.book.keep(ctx) })
	if b.db.Fleet() {
		running.Go(func() { b.lead(ctx) })
		running.Go(func() { b.trail(ctx) })
	} else {
		running.Go(func() { b.pollUntilDone(ctx) })
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-b.book.closed():
		if errors.Is(err, ErrNoMoreJobs) || errors.Is(err, errDrained) {
			return nil
		}
		return err
	}
}

func (b *bot) start(ctx context.Context) error {
	if err := b.client.Verify(ctx); err != nil {
		return err
	}
	head, err := b.client.Head(ctx)
	if err != nil {
		return err
	}
	b.watch.awake = head.Time
	b.watch.advance(head.Number, head.Time.Unix())
	if err := b.role.wakeUp(ctx); err != nil {
		return err
	}
	return b.book.open(ctx)
}

func (b *bot) answer(ctx context.Context, it item) (time.Time, error) { return b.consult(ctx, it.id) }

// tend collects what a vault could not pay out when it was due.
func (b *bot) tend(ctx context.Context) (time.Time, error) {
	return time.Time{}, b.client.CollectPayouts(ctx)
}

// Idle has a running role look at the newest block and its messages, and waits
// until it has nothing left to do. It returns the chain time at which the role
// next needs to look, or zero. The devnet uses it to move time safely.
func (b *bot) Idle(ctx context.Context) (wake time.Time, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-b.stopped:
			cancel()
		case <-ctx.Done():
		}
	}()
	select {
	case <-b.started:
		if _, err = b.book.count(ctx); err == nil {
			err = b.poll(ctx)
		}
		if err == nil {
			wake, err = b.loop.Idle(ctx)
		}
	case <-ctx.Done():
		err = ctx.Err()
	}
	select {
	case <-b.stopped:
		return time.Time{}, nil
	default:
		return wake, err
	}
}

func (b *bot) note(ctx context.Context, id azzle.TaskID, change func(*notes)) error {
	return b.book.note(ctx, id, change)
}
