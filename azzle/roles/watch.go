package roles

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/souk/souk/azzle"
)

const (
	// sweepEvery bounds how long an event lost to a deep reorg or a lagging node goes unseen.
	sweepEvery = 5 * time.Minute
	// maxCatchUp is the most blocks for which reading logs beats looking at everything.
	maxCatchUp = 1000
)

// watch is how far a role has followed the chain.
type watch struct {
	awake time.Time
	block atomic.Uint64
	time  atomic.Int64
	// seen holds each open task as the latest decision saw it.
	seen sync.Map

	mu      sync.Mutex
	sweptAt time.Time
	// aside holds the messages that could not be handled yet.
	aside []incoming
}

func (b *bot) pollUntilDone(ctx context.Context) {
	var failing outage
	for {
		b.logPoll(ctx, &failing, b.poll(ctx))
		select {
		case <-ctx.Done():
			return
		case <-time.After(b.opts.PollInterval):
		}
	}
}

// poll turns messages, events and the passing of time into looks.
func (b *bot) poll(ctx context.Context) error {
	b.watch.mu.Lock()
	defer b.watch.mu.Unlock()
	return errors.Join(b.receive(ctx), b.follow(ctx))
}

func (b *bot) follow(ctx context.Context) error {
	head, err := b.client.Head(ctx)
	if err != nil {
		return err
	}
	b.watch.time.Store(head.Time.Unix())
	b.loop.Tick(head.Time)
	w := &b.watch
	from := w.block.Load() + 1
	w.block.Store(max(from-1, head.Number))
	if time.Since(w.sweptAt) < sweepEvery && head.Number < from+maxCatchUp {
		if head.Number < from {
			return nil
		}
		// A reorg may have moved an event into an unconfirmed block that was read already.
		from -= min(from, b.client.Confirmations()-1)
		if changed, err := b.client.Changed(ctx, from, head.Number); err == nil {
			b.pokeAll(changed)
			return nil
		}
	}
	w.sweptAt = time.Time{}
	b.loop.Poke(item{activity: tending})
	unread := b.sweepOurs(ctx)
	found, err := b.role.discover(ctx)
	b.pokeAll(slices.DeleteFunc(found, b.book.has))
	if err = errors.Join(unread, err); err == nil {
		w.sweptAt = time.Now()
	}
	return err
}

// sweepOurs reads the open tasks in bulk, and looks only at those that changed unnoticed.
func (b *bot) sweepOurs(ctx context.Context) (err error) {
	ids, same := b.book.list(), map[azzle.TaskID]bool{}
	for task, failure := range b.client.readAll(ctx, ids) {
		if err = failure; err == nil {
			same[task.ID] = unchanged(b.watch.lastSeen(task.ID), task)
		}
	}
	b.pokeAll(slices.DeleteFunc(ids, func(id azzle.TaskID) bool { return same[id] }))
	return err
}

// now is the time of the newest block that was polled.
func (w *watch) now() time.Time { return time.Unix(w.time.Load(), 0) }

func (w *watch) lastSeen(id azzle.TaskID) snapshot {
	stored, _ := w.seen.Load(id)
	task, _ := stored.(snapshot)
	return task
}

func unchanged(a, b snapshot) bool {
	if a.v1 != nil {
		then := *a.v1
		then.Block = b.Block
		return reflect.DeepEqual(&then, b.v1)
	}
	return a.Task != nil && a.State == b.State && a.Poster == b.Poster && a.Worker == b.Worker &&
		a.Funded.Equal(b.Funded) && a.Released.Equal(b.Released) &&
		a.Deadline.Equal(b.Deadline) && a.FundingDeadline.Equal(b.FundingDeadline) && a.DeliveredAt.Equal(b.DeliveredAt) &&
		reflect.DeepEqual(a.Dispute, b.Dispute)
}

func (b *bot) pokeAll(ids []azzle.TaskID) {
	for _, id := range ids {
		if b.book.has(id) {
			b.loop.Poke(item{activity: acting, id: id})
		} else {
			b.loop.Poke(item{activity: considering, id: id})
		}
	}
}
