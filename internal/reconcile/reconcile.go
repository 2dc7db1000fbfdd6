package reconcile

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/souk/souk/store"
)

// Look brings one item a step closer to where it should be. It returns when to
// look again, on the clock given to [Loop.Tick], or zero to wait for [Loop.Poke].
type Look[K comparable] func(ctx context.Context, key K) (wake time.Time, err error)

// Options adjusts a [Loop]. Nil means the defaults.
type Options[K comparable] struct {
	// Long picks the items whose looks take long, such as those that call the author's
	// handler. A process runs at most MaxLong of them at once, so that they spread over
	// a fleet, and they hold up no other item.
	Long    func(K) bool
	MaxLong int
	// MaxLocal is how many short looks at once a process of a fleet begins in the very write that
	// pokes them, which saves the way through the queue. Any more go to whichever process is first.
	MaxLocal int
	// WallClock makes the loop keep time by itself, with no need of [Loop.Tick].
	WallClock bool
	// Logger hears when the store is away. The default discards.
	Logger *slog.Logger
}

func (o *Options[K]) long(key K) bool { return o.Long != nil && o.Long(key) }

// Loop schedules the looks at a set of items. Each look has its own goroutine, so
// that a stalled item holds up no other.
type Loop[K comparable] struct{ backing[K] }

type backing[K comparable] interface {
	// Poke asks for a look at an item now. It does not block. A poke made during
	// a look reaches the store no later than the end of that look.
	Poke(key K)
	// Update is [store.Store.Update] for a loop from [NewOn]. The items that fn pokes
	// are looked at if its changes last, even should this process die first.
	Update(ctx context.Context, fn func(tx *store.Tx, poke func(K)) error) error
	// Interrupt ends the context of an item's look, if it is having one, and has it looked at again.
	// It does not block. In a fleet it is for use in a look, and takes effect within seconds of that one's end.
	Interrupt(key K)
	// Tick sets the loop's clock, and looks at the items whose time has come.
	Tick(now time.Time)
	// Flush returns once the pokes and ticks so far would outlive this process in a fleet.
	Flush(ctx context.Context) error
	// Run starts looks until ctx ends, and returns once they have all returned.
	Run(ctx context.Context)
	// Idle waits until no look is due or running in any process. It returns the
	// earliest wake time, or zero if no item has one.
	Idle(ctx context.Context) (time.Time, error)
}

// New returns a loop in memory that does nothing until it is run.
func New[K comparable](look Look[K]) *Loop[K] {
	return &Loop[K]{newMemory(nil, look, &Options[K]{})}
}

// NewOn returns the loop that suits the store. It does nothing until it is run.
// A key must come back from encoding/json as it went in.
func NewOn[K comparable](db *store.Store, name string, look Look[K], opts *Options[K]) *Loop[K] {
	o := *cmp.Or(opts, &Options[K]{})
	o.MaxLong, o.Logger = max(o.MaxLong, 1), cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	if !db.Fleet() {
		return &Loop[K]{newMemory(db, look, &o)}
	}
	return &Loop[K]{newFleet(db, name, look, &o)}
}

// Sole keeps duty running in one of the processes that call it with the same name, until
// ctx ends. Duty should run until its own context ends, as it does if the lease is lost.
// If it returns sooner, it is started again after a second, perhaps in another process.
func Sole(ctx context.Context, db *store.Store, name string, log *slog.Logger, duty func(context.Context)) {
	loop := NewOn(db, "sole/"+name, func(ctx context.Context, _ struct{}) (time.Time, error) {
		duty(ctx)
		return time.Now().Add(firstRetryDelay), nil
	}, &Options[struct{}]{MaxLocal: 1, WallClock: true, Logger: log})
	loop.Poke(struct{}{})
	loop.Run(ctx)
}

const (
	firstRetryDelay = time.Second
	// maxRetryDelay is far below the margin that any bot leaves before a deadline.
	maxRetryDelay = 5 * time.Minute
)

// next returns when to look again after a look, and how many have now failed in a row.
func next(now, wake time.Time, failures int, err error) (time.Time, int) {
	if err == nil {
		return wake, 0
	}
	if retry := now.Add(min(firstRetryDelay<<min(failures, 16), maxRetryDelay)); wake.IsZero() || retry.Before(wake) {
		wake = retry
	}
	return wake, failures + 1
}

// tickAt is how a loop on the wall clock keeps time.
func tickAt(ctx context.Context, wake time.Time, tick func(time.Time)) {
	time.AfterFunc(time.Until(wake), func() {
		if ctx.Err() == nil {
			tick(time.Now())
		}
	})
}
