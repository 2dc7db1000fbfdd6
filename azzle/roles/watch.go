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
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/store"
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
	// leading is true of the process that follows the chain for a fleet, which knows of the newest block first.
	leading atomic.Bool
	// seen holds each open task as the latest decision saw it.
	seen sync.Map

	mu      sync.Mutex
	sweptAt time.Time
	// followed is the newest block whose events this process has read.
	followed uint64
	// aside holds the messages that could not be handled yet.
	aside []incoming
}

func (b *bot) pollUntilDone(ctx context.Context) {
	var failing outage
	polls := time.NewTicker(b.opts.PollInterval)
	defer polls.Stop()
	for {
		b.logPoll(ctx, &failing, b.poll(ctx))
		select {
		case <-ctx.Done():
			return
		case <-polls.C:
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
	w := &b.watch
	w.advance(head.Number, head.Time.Unix())
	from := w.followed + 1
	w.followed = max(w.followed, head.Number)
	if time.Since(w.sweptAt) < sweepEvery && head.Number < from+maxCatchUp {
		if head.Number < from {
			b.loop.Tick(head.Time)
			return nil
		}
		// A reorg may have moved an event into an unconfirmed block that was read already.
		from -= min(from, b.client.Confirmations()-1)
		if changed, err := b.client.Changed(ctx, from, head.Number); err == nil && b.announce(ctx, head, changed) == nil {
			return nil
		}
	}
	w.sweptAt = time.Time{}
	if err := b.announce(ctx, head, nil); err != nil {
		return err
	}
	b.loop.Poke(item{activity: tending})
	ours, err := b.book.list(ctx)
	if err != nil {
		return err
	}
	unread := b.sweepOurs(ctx, ours)
	found, err := b.role.discover(ctx)
	for _, id := range found {
		if !slices.Contains(ours, id) {
			b.loop.Poke(item{activity: considering, id: id})
		}
	}
	if err = errors.Join(unread, err); err == nil {
		w.sweptAt = time.Now()
	}
	return err
}

// sweepOurs reads the open tasks in bulk, and looks only at those that changed unnoticed.
// In a fleet nobody knows what the latest decision saw, so it looks at all.
func (b *bot) sweepOurs(ctx context.Context, ids []azzle.TaskID) (err error) {
	same := map[azzle.TaskID]bool{}
	if !b.db.Fleet() {
		for task, failure := range b.client.readAll(ctx, ids) {
			if err = failure; err == nil {
				same[task.ID] = unchanged(b.watch.lastSeen(task.ID), task)
			}
		}
	}
	for _, id := range ids {
		if !same[id] {
			b.loop.Poke(item{activity: acting, id: id})
		}
	}
	return err
}

// advance never takes the block back.
func (w *watch) advance(block uint64, unix int64) {
	for known := w.block.Load(); known < block && !w.block.CompareAndSwap(known, block); {
		known = w.block.Load()
	}
	w.time.Store(unix)
}

// now is the time of the newest block that was polled.
func (w *watch) now() time.Time { return time.Unix(w.time.Load(), 0) }

func (w *watch) lastSeen(id azzle.TaskID) snapshot {
	stored, _ := w.seen.Load(id)
	task, _ := stored.(snapshot)
	return task
}

// knownOpen returns those of our tasks that were open at this run's latest look at them.
func (b *bot) knownOpen(ctx context.Context) ([]azzle.TaskID, error) {
	ours, err := b.book.list(ctx)
	return slices.DeleteFunc(ours, func(id azzle.TaskID) bool {
		task := b.watch.lastSeen(id).Task
		return task == nil || task.State.Ended()
	}), err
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

// looksAt returns what to look at for tasks that have changed.
func (b *bot) looksAt(ctx context.Context, ids []azzle.TaskID) ([]item, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	ours, err := b.book.list(ctx)
	if err != nil {
		return nil, err
	}
	items := make([]item, len(ids))
	for i, id := range ids {
		if items[i] = (item{activity: considering, id: id}); slices.Contains(ours, id) {
			items[i].activity = acting
		}
	}
	return items, nil
}

func (b *bot) pokeAll(ctx context.Context, ids []azzle.TaskID) error {
	items, err := b.looksAt(ctx, ids)
	for _, it := range items {
		b.loop.Poke(it)
	}
	return err
}

// announce moves the clock to a block, and has the tasks that changed looked at.
// A fleet gets the block and those looks in one write.
func (b *bot) announce(ctx context.Context, head evm.Head, changed []azzle.TaskID) error {
	items, err := b.looksAt(ctx, changed)
	if err != nil {
		return err
	}
	tell := func(poke func(item)) {
		b.loop.Tick(head.Time)
		for _, it := range items {
			poke(it)
		}
	}
	if !b.db.Fleet() {
		tell(b.loop.Poke)
		return nil
	}
	return b.loop.Update(ctx, func(tx *store.Tx, poke func(item)) error {
		tell(poke)
		return b.publish(tx, head)
	})
}
