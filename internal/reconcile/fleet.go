package reconcile

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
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

	// room is for the looks that begin without a job. It has none unless the loop is running.
	room  *semaphore.Weighted
	begun chan *claim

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
	room := semaphore.NewWeighted(int64(opts.MaxLocal))
	room.TryAcquire(int64(opts.MaxLocal))
	return &fleet[K]{
		room: room, begun: make(chan *claim, opts.MaxLocal),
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
	return f.write(ctx, time.Time{}, func(tx *store.Tx) (map[store.Job]string, error) {
		pokes := map[store.Job]string{}
		return pokes, fn(tx, func(key K) {
			if job, text, ok := f.jobFor(key); ok {
				pokes[job] = text
			}
		})
	})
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
	err := f.write(ctx, tick, func(*store.Tx) (map[store.Job]string, error) { return pokes, nil })
	if err != nil {
		f.note(func() {
			maps.Copy(f.pokes, pokes)
			if f.tick.IsZero() {
				f.tick = tick
			}
		})
	}
	return err
}

// write is [store.Store.Update] for a change that pokes items or moves the clock. The same write begins
// the looks at poked items that this process has room for, and the rest are offered to the fleet.
func (f *fleet[K]) write(ctx context.Context, tick time.Time, change func(*store.Tx) (map[store.Job]string, error)) error {
	var offers []store.Job
	var begun []func() *claim
	needsJob := map[store.Job]func() bool{}
	err := f.db.Update(ctx, func(tx *store.Tx) error {
		pokes, err := change(tx)
		if err != nil {
			return err
		}
		for job, key := range pokes {
			if job.Queue == f.short && f.room.TryAcquire(1) {
				begun = append(begun, f.beginOrMarkDue(tx, job, key))
			} else {
				needsJob[job] = f.markDue(tx, job, key)
			}
		}
		offers, err = f.wake(tx, tick)
		return err
	})
	for _, answer := range begun {
		if c := answer(); c == nil || err != nil {
			f.room.Release(1)
		} else {
			f.begun <- c
		}
	}
	if err != nil {
		return err
	}
	for job, needed := range needsJob {
		if needed() {
			offers = append(offers, job)
		}
	}
	f.offer(ctx, offers...)
	return nil
}

// offer leaves a failure to the next sweep.
func (f *fleet[K]) offer(ctx context.Context, jobs ...store.Job) {
	_ = f.db.Queue().Add(context.WithoutCancel(ctx), jobs)
}

func (f *fleet[K]) Run(ctx context.Context) {
	f.room.Release(int64(f.opts.MaxLocal))
	var serving sync.WaitGroup
	serving.Go(func() { f.serve(ctx, f.short, maxShort) })
	serving.Go(func() { f.serveBegun(ctx) })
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
