package reconcile

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/souk/souk/store"
)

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

// serveBegun makes the looks that this process's own writes have begun.
func (f *fleet[K]) serveBegun(ctx context.Context) {
	over := make(chan struct{})
	context.AfterFunc(ctx, func() {
		_ = f.room.Acquire(context.Background(), int64(f.opts.MaxLocal)) // only its context could make it fail
		close(over)
	})
	for {
		select {
		case c := <-f.begun:
			go func() {
				defer f.room.Release(1)
				_ = f.report(ctx, f.seeThrough(ctx, c))
			}()
		case <-over:
			return
		}
	}
}

// work looks at an item if it is due and nobody else has it.
func (f *fleet[K]) work(ctx context.Context, job store.Job) error {
	var c *claim
	err := f.db.Update(context.WithoutCancel(ctx), func(tx *store.Tx) (err error) {
		c, err = f.claim(tx, job)
		return err
	})
	if err != nil {
		return err
	}
	return f.seeThrough(ctx, c)
}

// seeThrough looks at an item until it is due no more. Whatever goes wrong,
// the item stays marked as running, and is swept up once its lease has expired.
func (f *fleet[K]) seeThrough(ctx context.Context, c *claim) (err error) {
	for c != nil && err == nil {
		c, err = f.lookOnce(ctx, c)
	}
	return err
}

// lookOnce returns the claim of the next look, if the item was poked during this one.
func (f *fleet[K]) lookOnce(ctx context.Context, c *claim) (next *claim, err error) {
	held, stop := c.lease.Keep(ctx)
	defer stop()
	held, interrupt := context.WithCancel(held)
	defer interrupt()
	go f.heed(held, c.Item, interrupt)

	var key K
	var wake time.Time
	failure := json.Unmarshal([]byte(c.key), &key)
	if failure == nil && held.Err() == nil {
		wake, failure = f.look(held, key)
	}
	// A look that is cut short by a stop is still written down.
	cutShort := held.Err() != nil
	if err := f.Flush(context.WithoutCancel(ctx)); err != nil {
		return nil, err
	}
	var again *claim
	err = f.db.Update(context.WithoutCancel(held), func(tx *store.Tx) (err error) {
		for _, name := range f.takeInterrupts() {
			_ = f.interrupt(tx, name) // finish reports a failure
		}
		if wake, again, err = f.finish(tx, c, wake, failure, cutShort); again != nil && !cutShort && err == nil {
			next, err = f.begin(tx, again)
		}
		return err
	})
	switch {
	case err != nil || next != nil:
	case again != nil:
		f.offer(ctx, c.Job)
	case f.wallClock && !wake.IsZero():
		tickAt(ctx, wake, f.Tick)
	}
	return next, err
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
