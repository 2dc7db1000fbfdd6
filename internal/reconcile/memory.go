package reconcile

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/souk/souk/store"
)

// memory keeps a loop's items in one process, whose start-up looks at everything open.
type memory[K comparable] struct {
	db   *store.Store
	look Look[K]
	opts *Options[K]
	long *semaphore.Weighted

	mu      sync.Mutex
	now     time.Time
	items   map[K]*item
	queue   []K
	busy    int           // items that are queued or being looked at
	changed chan struct{} // closed and replaced when queue grows or busy reaches 0
}

type item struct {
	busy     bool
	again    bool // poked during its look, which may have read the state too early
	wake     time.Time
	failures int
	stop     context.CancelFunc // of the look under way
}

func newMemory[K comparable](db *store.Store, look Look[K], opts *Options[K]) *memory[K] {
	return &memory[K]{db: db, look: look, opts: opts, long: semaphore.NewWeighted(int64(opts.MaxLong)), items: map[K]*item{}, changed: make(chan struct{})}
}

func (*memory[K]) Flush(context.Context) error { return nil }

func (l *memory[K]) Poke(key K) {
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

func (l *memory[K]) Update(ctx context.Context, fn func(*store.Tx, func(K)) error) error {
	var keys []K
	if err := l.db.Update(ctx, func(tx *store.Tx) error { return fn(tx, func(key K) { keys = append(keys, key) }) }); err != nil {
		return err
	}
	for _, key := range keys {
		l.Poke(key)
	}
	return nil
}

func (l *memory[K]) Interrupt(key K) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if it := l.items[key]; it != nil && it.stop != nil {
		it.stop()
		it.again = true
	}
}

func (l *memory[K]) Tick(now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.now = now
	for key, it := range l.items {
		if !it.busy && !it.wake.After(now) {
			l.enqueue(key, it)
		}
	}
}

func (l *memory[K]) enqueue(key K, it *item) {
	it.busy = true
	l.busy++
	l.queue = append(l.queue, key)
	l.announce()
}

func (l *memory[K]) announce() {
	close(l.changed)
	l.changed = make(chan struct{})
}

func (l *memory[K]) Run(ctx context.Context) {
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
					wake, err := l.lookInTurn(ctx, key)
					again = l.finish(ctx, key, wake, err) && ctx.Err() == nil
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

func (l *memory[K]) lookInTurn(ctx context.Context, key K) (time.Time, error) {
	if l.opts.long(key) {
		if err := l.long.Acquire(ctx, 1); err != nil {
			return time.Time{}, err
		}
		defer l.long.Release(1)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	l.mu.Lock()
	l.items[key].stop = stop
	l.mu.Unlock()
	return l.look(ctx, key)
}

// finish notes the result of a look, and reports whether another is due at once.
func (l *memory[K]) finish(ctx context.Context, key K, wake time.Time, err error) (again bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	it := l.items[key]
	if it.stop = nil; it.again {
		it.again = false
		return true
	}
	if l.opts.WallClock {
		l.now = time.Now()
	}
	wake, it.failures = next(l.now, wake, it.failures, err)
	if l.opts.WallClock && !wake.IsZero() {
		tickAt(ctx, wake, l.Tick)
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

func (l *memory[K]) Idle(ctx context.Context) (time.Time, error) {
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

func (l *memory[K]) earliestWake() (earliest time.Time) {
	for _, it := range l.items {
		if earliest.IsZero() || it.wake.Before(earliest) {
			earliest = it.wake
		}
	}
	return earliest
}
