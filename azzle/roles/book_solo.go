package roles

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/store"
)

// soloBook is the book of a role that runs in one process, and counts in memory.
type soloBook struct {
	binder
	// filing keeps the count in step with the notes.
	filing sync.Mutex

	mu             sync.Mutex
	tasks          map[azzle.TaskID]bool
	done           int
	seated         map[azzle.TaskID]bool // being considered
	queue          []azzle.TaskID
	queued         map[azzle.TaskID]bool
	opened, pinned bool
	refusal        error // why no task is taken any more
}

func newSoloBook(b binder) *soloBook {
	return &soloBook{binder: b, tasks: map[azzle.TaskID]bool{}, seated: map[azzle.TaskID]bool{}, queued: map[azzle.TaskID]bool{}}
}

// change applies fn, then offers a free seat to the next in line or closes the book.
func (b *soloBook) change(fn func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	fn()
	c := b.census()
	for free := c.free(); free > 0 && len(b.queue) > 0; free-- {
		next := b.queue[0]
		b.queue = b.queue[1:]
		delete(b.queued, next)
		b.loop.Poke(item{activity: considering, id: next})
	}
	if b.opened && !b.pinned && c.empty() && (b.refusal != nil || c.limitMet()) {
		b.close(b.refusal)
	}
}

func (b *soloBook) census() census {
	c := census{open: len(b.tasks), seated: len(b.seated), done: b.done, limit: b.limit}
	if b.refusal == nil {
		c.seats = b.maxOpen
	}
	return c
}

func (b *soloBook) lastCount() census {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.census()
}

func (b *soloBook) count(context.Context) (census, error) { return b.lastCount(), nil }
func (b *soloBook) refuse(reason error)                   { b.change(func() { b.refusal = reason }) }
func (b *soloBook) pin(pinned bool)                       { b.change(func() { b.pinned = pinned }) }
func (*soloBook) keep(context.Context)                    {}

func (b *soloBook) open(ctx context.Context) error {
	open, err := parseIDs(b.notes.Open(ctx))
	if err != nil {
		return err
	}
	_, done, err := b.notes.Count(ctx)
	if err != nil {
		return err
	}
	b.change(func() {
		b.done, b.opened = done, true
		for _, id := range open {
			b.tasks[id] = true
		}
	})
	return nil
}

func (b *soloBook) note(ctx context.Context, id azzle.TaskID, change func(*notes), also ...func(*store.Tx) error) error {
	b.filing.Lock()
	defer b.filing.Unlock()
	var open bool
	err := b.db.Update(ctx, func(tx *store.Tx) (err error) {
		open, err = b.write(tx, id, change, also)
		return err
	})
	if err == nil && open {
		b.take(id)
	}
	return err
}

func (b *soloBook) take(id azzle.TaskID) {
	b.change(func() { b.tasks[id] = true })
	b.loop.Poke(item{activity: acting, id: id})
}

func (b *soloBook) finish(ctx context.Context, id azzle.TaskID, ended func()) error {
	b.filing.Lock()
	err := b.notes.Update(ctx, id.String(), markDone)
	b.filing.Unlock()
	if err != nil {
		return err
	}
	ended()
	b.change(func() {
		delete(b.tasks, id)
		b.done++
	})
	return nil
}

func (b *soloBook) forget(ctx context.Context, id azzle.TaskID) error {
	b.filing.Lock()
	defer b.filing.Unlock()
	err := b.notes.Delete(ctx, id.String())
	if err == nil {
		b.change(func() { delete(b.tasks, id) })
		b.loop.Poke(item{activity: considering, id: id})
	}
	return err
}

func (b *soloBook) has(_ context.Context, id azzle.TaskID) (bool, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.tasks[id], nil
}

func (b *soloBook) list(context.Context) ([]azzle.TaskID, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Collect(maps.Keys(b.tasks)), nil
}

func (b *soloBook) line(_ context.Context, ids []azzle.TaskID) error {
	for _, id := range ids {
		b.loop.Poke(item{activity: considering, id: id})
	}
	return nil
}

func (b *soloBook) sit(_ context.Context, id azzle.TaskID) (bool, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case b.tasks[id]:
		return false, nil
	case b.seated[id] || b.census().free() > 0:
		b.seated[id] = true
		return true, nil
	case !b.queued[id]:
		b.queued[id] = true
		b.queue = append(b.queue, id)
	}
	return false, nil
}

func (b *soloBook) seat(_ context.Context, id azzle.TaskID) error {
	b.change(func() { b.seated[id] = true })
	return nil
}

func (b *soloBook) stand(ctx context.Context, id azzle.TaskID) error {
	defer b.change(func() { delete(b.seated, id) })
	if ours, _ := b.has(ctx, id); ours {
		return nil
	}
	// A claim whose last write failed has left notes that nothing else would look at.
	b.filing.Lock()
	defer b.filing.Unlock()
	note, noted, err := b.notes.Get(ctx, id.String())
	if noted && !note.Done {
		b.take(id)
	}
	return err
}
