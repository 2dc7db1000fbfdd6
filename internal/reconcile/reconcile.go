// Package reconcile is the loop behind the bots. It calls a look function for an
// item whenever something says "look now" or the item's wake time comes, never
// twice at once for the same item, and again later if the look fails.
package reconcile

import (
	"context"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// Look brings one item a step closer to where it should be. It returns when to
// look again, on the clock given to [Loop.Tick], or zero to wait for [Loop.Poke].
type Look[K comparable] func(ctx context.Context, key K) (wake time.Time, err error)

// maxRetryDelay is far below the margin that any bot leaves before a deadline.
const maxRetryDelay = 5 * time.Minute

// Loop schedules the looks at a set of items. Each look has its own goroutine, so
// that a stalled item holds up no other.
type Loop[K comparable] struct {
	look Look[K]

	mu      sync.Mutex
	now     time.Time
	items   map[K]*item
	queue   []K
	busy    int           // items that are queued or being looked at
	changed chan struct{} // closed and replaced when queue grows or busy reaches 0
}

type item struct {
	busy  bool
	again bool // poked during its look, which may have read the state too early
	wake  time.Time
	retry *backoff.ExponentialBackOff
}

// New returns a loop that does nothing until it is run.
func New[K comparable](look Look[K]) *Loop[K] {
	return &Loop[K]{look: look, items: map[K]*item{}, changed: make(chan struct{})}
}

// Poke asks for a look at an item now.
func (l *Loop[K]) Poke(key K) {
	l.mu.Lock()
	defer l.mu.Unlock()
	it := l.items[key]
	if it == nil {
		it = &item{}
		l.items[key] = it
	}
	if it.busy {
		it.again = true
		return
	}
	l.enqueue(key, it)
}

// Tick sets the loop's clock, and looks at the items whose time has come.
func (l *Loop[K]) Tick(now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.now = now
	for key, it := range l.items {
		if !it.busy && !it.wake.After(now) {
			l.enqueue(key, it)
		}
	}
}

func (l *Loop[K]) enqueue(key K, it *item) {
	it.busy = true
	l.busy++
	l.queue = append(l.queue, key)
	l.announce()
}

func (l *Loop[K]) announce() {
	close(l.changed)
	l.changed = make(chan struct{})
}

// Run starts looks until ctx ends, and returns once they have all returned.
func (l *Loop[K]) Run(ctx context.Context) {
	var looks sync.WaitGroup
	defer looks.Wait()
	for {
		l.mu.Lock()
		queue, changed := l.queue, l.changed
		l.queue = nil
		l.mu.Unlock()
		for _, key := range queue {
			looks.Go(func() {
				for again := true; again; {
					wake, err := l.look(ctx, key)
					again = l.finish(key, wake, err) && ctx.Err() == nil
				}
			})
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

// finish notes the result of a look, and reports whether another is due at once.
func (l *Loop[K]) finish(key K, wake time.Time, err error) (again bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	it := l.items[key]
	if it.again {
		it.again = false
		return true
	}
	if err == nil {
		it.retry = nil
	} else {
		if it.retry == nil {
			it.retry = &backoff.ExponentialBackOff{InitialInterval: time.Second, Multiplier: 2, MaxInterval: maxRetryDelay}
		}
		if retry := l.now.Add(it.retry.NextBackOff()); wake.IsZero() || retry.Before(wake) {
			wake = retry
		}
	}
	it.busy, it.wake = false, wake
	if wake.IsZero() {
		delete(l.items, key)
	}
	if l.busy--; l.busy == 0 {
		l.announce()
	}
	return false
}

// Idle waits until no look is due or running. It returns the earliest wake time,
// or zero if no item has one.
func (l *Loop[K]) Idle(ctx context.Context) (time.Time, error) {
	for {
		l.mu.Lock()
		if l.busy == 0 {
			defer l.mu.Unlock()
			return l.earliestWake(), nil
		}
		changed := l.changed
		l.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
			return time.Time{}, context.Cause(ctx)
		}
	}
}

func (l *Loop[K]) earliestWake() (earliest time.Time) {
	for _, it := range l.items {
		if earliest.IsZero() || it.wake.Before(earliest) {
			earliest = it.wake
		}
	}
	return earliest
}
