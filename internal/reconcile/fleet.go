package reconcile

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/souk/souk/store"
)

const (
	// maxShort is the most short looks that a process runs at once. They mostly wait for a node.
	maxShort = 1000
	// storePause is the wait before a store that failed is tried again.
	storePause = 500 * time.Millisecond
	idlePoll   = 10 * time.Millisecond
	// interruptPoll is how often a look that lasts asks whether it is still wanted.
	interruptPoll = 2 * time.Second
)

// fleet keeps a loop's items in the store, whose table says what is due. A job in
// the queue only draws a process's attention to a row, so any job may be lost.
type fleet[K comparable] struct {
	table
	db    *store.Store
	look  Look[K]
	opts  *Options[K]
	short string // the names of the loop's two queues
	long  string

	flushing *semaphore.Weighted
	dirty    chan struct{}
	failing  atomic.Bool

	mu    sync.Mutex
	pokes map[store.Job]string // to each one's key in JSON
	// reading is the latest tick, and tick the same until it is flushed.
	tick, reading time.Time
	// interrupts wait for the end of the next look, so that they cost no write of their own.
	interrupts []string
}

func newFleet[K comparable](db *store.Store, name string, look Look[K], opts *Options[K]) *fleet[K] {
	return &fleet[K]{
		table: table{loop: name, wallClock: opts.WallClock}, db: db, look: look, opts: opts,
		short: "short" + digest(name), long: "long" + digest(name),
		flushing: semaphore.NewWeighted(1), dirty: make(chan struct{}, 1), pokes: map[store.Job]string{},
	}
}

// digest fits any text into a queue's name or an index.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// jobFor returns an item's job and its key in JSON.
func (f *fleet[K]) jobFor(key K) (job store.Job, _ string, ok bool) {
	var back K
	text, err := json.Marshal(key)
	if err != nil || json.Unmarshal(text, &back) != nil || back != key {
		f.opts.Logger.Error("an item is dropped, since its key does not survive JSON", "loop", f.loop, "key", string(text))
		return job, "", false
	}
	job = store.Job{Queue: f.short, Item: "look/" + digest(f.loop+"\n"+string(text))}
	if f.opts.long(key) {
		job.Queue = f.long
	}
	return job, string(text), true
}

func (f *fleet[K]) Poke(key K) {
	if job, text, ok := f.jobFor(key); ok {
		f.note(func() { f.pokes[job] = text })
	}
}

func (f *fleet[K]) Update(ctx context.Context, fn func(*store.Tx, func(K)) error) error {
	var jobs []store.Job
	err := f.db.Update(ctx, func(tx *store.Tx) error {
		pokes := map[store.Job]string{}
		err := fn(tx, func(key K) {
			if job, text, ok := f.jobFor(key); ok {
				pokes[job] = text
			}
		})
		if err == nil {
			jobs, err = f.markDue(tx, pokes, time.Time{})
		}
		return err
	})
	if err == nil {
		f.offer(ctx, jobs...)
	}
	return err
}

func (f *fleet[K]) Interrupt(key K) {
	if job, _, ok := f.jobFor(key); ok {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.interrupts = append(f.interrupts, job.Item)
	}
}

func (f *fleet[K]) takeInterrupts() (names []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	names, f.interrupts = f.interrupts, nil
	return names
}

// heed stops a look once it is interrupted.
func (f *fleet[K]) heed(ctx context.Context, name string, stop func()) {
	for sleep(ctx, interruptPoll); ctx.Err() == nil; sleep(ctx, interruptPoll) {
		_ = f.db.Peek(ctx, func(tx *store.Tx) error { // the lease reports a store that is away
			interrupted, err := f.interrupted(tx, name)
			if interrupted {
				stop()
			}
			return err
		})
	}
}

// Tick writes nothing while the clock stands still: the sweep finds whatever is due by the stored reading.
func (f *fleet[K]) Tick(now time.Time) {
	f.note(func() {
		if !now.Equal(f.reading) {
			f.tick, f.reading = now, now
		}
	})
}

func (f *fleet[K]) note(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
	select {
	case f.dirty <- struct{}{}:
	default:
	}
}

func (f *fleet[K]) Flush(ctx context.Context) error {
	if err := f.flushing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer f.flushing.Release(1)
	f.mu.Lock()
	pokes, tick := f.pokes, f.tick
	f.pokes, f.tick = map[store.Job]string{}, time.Time{}
	f.mu.Unlock()
	if len(pokes) == 0 && tick.IsZero() {
		return nil
	}
	var jobs []store.Job
	err := f.db.Update(ctx, func(tx *store.Tx) (err error) {
		jobs, err = f.markDue(tx, pokes, tick)
		return err
	})
	if err != nil {
		f.note(func() {
			maps.Copy(f.pokes, pokes)
			if f.tick.IsZero() {
				f.tick = tick
			}
		})
		return err
	}
	f.offer(ctx, jobs...)
	return nil
}

// offer leaves a failure to the next sweep.
func (f *fleet[K]) offer(ctx context.Context, jobs ...store.Job) {
	_ = f.db.Queue().Add(context.WithoutCancel(ctx), jobs)
}

func (f *fleet[K]) Run(ctx context.Context) {
	var serving sync.WaitGroup
	serving.Go(func() { f.serve(ctx, f.short, maxShort) })
	if f.opts.Long != nil {
		serving.Go(func() { f.serve(ctx, f.long, f.opts.MaxLong) })
	}
	for ctx.Err() == nil {
		select {
		case <-f.dirty:
			if f.report(ctx, f.Flush(ctx)) != nil {
				sleep(ctx, storePause)
			}
		case <-ctx.Done():
		}
	}
	serving.Wait()
	_ = f.Flush(context.WithoutCancel(ctx)) // for the processes that go on
}

func (f *fleet[K]) serve(ctx context.Context, queue string, limit int) {
	work := func(item string) { _ = f.report(ctx, f.work(ctx, store.Job{Queue: queue, Item: item})) }
	for ctx.Err() == nil && f.report(ctx, f.db.Queue().Serve(ctx, queue, limit, work)) != nil {
		sleep(ctx, storePause)
	}
}

// report logs the first of a run of failures.
func (f *fleet[K]) report(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
	case errors.Is(err, store.ErrLeaseLost):
		f.opts.Logger.WarnContext(ctx, "another process has taken over an item, since this one stalled", "loop", f.loop)
	case !f.failing.Swap(err != nil) && err != nil:
		f.opts.Logger.WarnContext(ctx, "work waits for the store, and will resume by itself", "loop", f.loop, "error", err)
	}
	return err
}

// work looks at an item if it is due and nobody else has it. Whatever goes wrong,
// the item stays marked as running, and is swept up once its lease has expired.
func (f *fleet[K]) work(ctx context.Context, job store.Job) error {
	// A look that is cut short by a stop is still written down.
	lasting := context.WithoutCancel(ctx)
	var c *claim
	err := f.db.Update(lasting, func(tx *store.Tx) (err error) {
		c, err = f.claim(tx, job.Item)
		return err
	})
	if c == nil || err != nil {
		return err
	}
	held, stop := c.lease.Keep(ctx)
	defer stop()
	held, interrupt := context.WithCancel(held)
	defer interrupt()
	go f.heed(held, c.name, interrupt)

	var key K
	var wake time.Time
	failure := json.Unmarshal([]byte(c.key), &key)
	if failure == nil && held.Err() == nil {
		wake, failure = f.look(held, key)
	}
	cutShort := held.Err() != nil
	if err := f.Flush(lasting); err != nil {
		return err
	}
	var again bool
	err = f.db.Update(context.WithoutCancel(held), func(tx *store.Tx) (err error) {
		for _, name := range f.takeInterrupts() {
			_ = f.interrupt(tx, name) // finish reports a failure
		}
		wake, again, err = f.finish(tx, c, wake, failure, cutShort)
		return err
	})
	switch {
	case err != nil:
	case again:
		f.offer(ctx, job)
	case f.wallClock && !wake.IsZero():
		tickAt(ctx, wake, f.Tick)
	}
	return err
}

func (f *fleet[K]) Idle(ctx context.Context) (wake time.Time, err error) {
	f.note(func() { f.tick = f.reading })
	for busy := true; ; sleep(ctx, idlePoll) {
		if err = f.Flush(ctx); err == nil {
			err = f.db.Peek(ctx, func(tx *store.Tx) (err error) {
				busy, wake, err = f.progress(tx)
				return err
			})
		}
		if !busy || err != nil {
			return wake, err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
