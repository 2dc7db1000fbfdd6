package roles

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/store"
)

// maxLinedAtOnce keeps a write short, since the whole fleet waits for it.
const maxLinedAtOnce = 200

// fleetBook is the book of a role that any number of processes run. Its count is in the store, where
// each change is one write together with the looks that it calls for.
//
// A task is ours if it has open notes and no seat: until its seat is given up, the look that
// considers it may be in the middle of claiming it. A seat needs no expiry, since the look
// of a process that dies is made again.
type fleetBook struct {
	binder
	scope, crew string
	// name is this process's among the members.
	name   string
	nudges chan struct{}

	// beating orders the beats, and guards the next three.
	beating sync.Mutex
	beaten  census
	// spread means that the other members have been told of this one's refusal.
	spread bool
	// owed are those of the tasks that were open when this process began to drain, or nil before that.
	owed []azzle.TaskID

	mu      sync.Mutex
	last    census
	pinned  bool
	refusal error
}

func newFleetBook(b binder, scope, crew string) *fleetBook {
	return &fleetBook{binder: b, scope: scope, crew: crew, name: rand.Text(), nudges: make(chan struct{}, 1)}
}

// seatName is also the name of a task's notes.
func seatName(id azzle.TaskID) string {
	if id == nextTask {
		return ""
	}
	return id.String()
}

const unseated = `NOT done AND NOT EXISTS (SELECT 1 FROM role_seats s WHERE s.scope = notes.scope AND s.item = notes.item AND s.seated)`

func (b *fleetBook) census(tx *store.Tx) (census, error) {
	c := census{limit: b.limit}
	now, _ := tx.Now() // the next statement reports a failure
	// Counting further than any use for the figure would slow as the record grows.
	enough := max(b.limit, b.lastCount().seats, b.maxOpen)
	_, err := tx.Get(`SELECT
			(SELECT COUNT(*) FROM notes WHERE scope = $1 AND `+unseated+`),
			(SELECT COUNT(*) FROM role_seats WHERE scope = $1 AND seated),
			(SELECT COUNT(*) FROM (SELECT 1 FROM notes WHERE scope = $1 AND done LIMIT $2) AS d),
			CAST(COALESCE(SUM(seats), 0) AS BIGINT), COUNT(*) FILTER (WHERE name <> $3)
		FROM role_members WHERE scope = $1 AND expires_at > $4 AND seats > 0`,
		[]any{b.scope, enough, b.name, now.UnixMilli()}, &c.open, &c.seated, &c.done, &c.seats, &c.others)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.refusal != nil && !errors.Is(b.refusal, errDrained) {
		c.seats = 0 // the next beat tells the others
	}
	if err == nil {
		b.last = c
	}
	return c, err
}

func (b *fleetBook) lastCount() census {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.last
}

// change applies fn, and then gives any free seats to the next in line.
func (b *fleetBook) change(ctx context.Context, fn func(tx *store.Tx, poke func(item)) error) (c census, err error) {
	err = b.loop.Update(ctx, func(tx *store.Tx, poke func(item)) error {
		if err := fn(tx, poke); err != nil {
			return err
		}
		if c, err = b.census(tx); err != nil || c.free() <= 0 {
			return err
		}
		called, err := store.All(tx, textColumn, `UPDATE role_seats SET seated = TRUE WHERE scope = $1 AND item IN
			(SELECT item FROM role_seats WHERE scope = $1 AND NOT seated ORDER BY number LIMIT $2) RETURNING item`, b.scope, c.free())
		for _, name := range called {
			id, _ := azzle.ParseTaskID(name) // nextTask has no name
			poke(item{activity: considering, id: id})
		}
		c.seated += len(called)
		return err
	})
	return c, err
}

func textColumn(text *string) []any { return []any{text} }

// release is change for what may leave the book empty, and so end the run.
func (b *fleetBook) release(ctx context.Context, fn func(tx *store.Tx, poke func(item)) error) error {
	c, err := b.change(ctx, fn)
	if err == nil && c.empty() && (c.seats == 0 || c.limitMet()) {
		b.nudge()
	}
	return err
}

func (b *fleetBook) unseat(tx *store.Tx, id azzle.TaskID) error {
	return tx.Exec(`DELETE FROM role_seats WHERE scope = $1 AND item = $2`, b.scope, seatName(id))
}

const lastInLine = `(SELECT COALESCE(MAX(number), 0) + 1 FROM role_seats WHERE scope = $1 AND seated = FALSE)`

// line saves a look at each task that would only find no seat.
func (b *fleetBook) line(ctx context.Context, ids []azzle.TaskID) error {
	for some := range slices.Chunk(ids, maxLinedAtOnce) {
		if _, err := b.change(ctx, func(tx *store.Tx, _ func(item)) (err error) {
			for _, id := range some {
				err = tx.Exec(`INSERT INTO role_seats (scope, item, seated, number) SELECT $1, $2, FALSE, `+lastInLine+`
					WHERE NOT EXISTS (SELECT 1 FROM notes WHERE scope = $1 AND item = $2) ON CONFLICT (scope, item) DO NOTHING`, b.scope, seatName(id))
			}
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

// place keeps a task's turn if it has one.
func (b *fleetBook) place(tx *store.Tx, id azzle.TaskID, seated bool) error {
	return tx.Exec(`INSERT INTO role_seats (scope, item, seated, number) VALUES ($1, $2, $3, `+lastInLine+`)
		ON CONFLICT (scope, item) DO UPDATE SET seated = excluded.seated`, b.scope, seatName(id), seated)
}

// resume gives up the seat of a task that has notes, and reports whether it has.
func (b *fleetBook) resume(tx *store.Tx, poke func(item), id azzle.TaskID) (noted bool, err error) {
	var done bool
	if noted, err = tx.Get(`SELECT done FROM notes WHERE scope = $1 AND item = $2`, []any{b.scope, seatName(id)}, &done); !noted {
		return false, err
	}
	if !done {
		poke(item{activity: acting, id: id})
	}
	return true, b.unseat(tx, id)
}

// called reports whether a task without notes has been given a seat that this process has no reason to doubt.
// The next post's seat is always in doubt, since a process that starts may force it for a post that has just ended.
func (b *fleetBook) called(ctx context.Context, id azzle.TaskID) (called bool, err error) {
	b.mu.Lock()
	doubt := id == nextTask || b.refusal != nil || b.last.free() < 0
	b.mu.Unlock()
	if doubt {
		return false, nil
	}
	err = b.db.Peek(ctx, func(tx *store.Tx) error {
		called, err = tx.Get(`SELECT seated FROM role_seats WHERE scope = $1 AND item = $2 AND seated
			AND NOT EXISTS (SELECT 1 FROM notes WHERE scope = $1 AND item = $2)`, []any{b.scope, seatName(id)}, new(bool))
		return err
	})
	return called, err
}

// sit weighs even a task that has a seat, if there are too few: it may be from a run with other options.
func (b *fleetBook) sit(ctx context.Context, id azzle.TaskID) (seated bool, err error) {
	if called, err := b.called(ctx, id); called || err != nil {
		return called, err
	}
	err = b.loop.Update(ctx, func(tx *store.Tx, poke func(item)) error {
		if noted, err := b.resume(tx, poke, id); noted || err != nil {
			return err
		}
		var had bool
		_, _ = tx.Get(`SELECT seated FROM role_seats WHERE scope = $1 AND item = $2`, []any{b.scope, seatName(id)}, &had)
		c, err := b.census(tx)
		if had {
			c.seated--
		}
		if seated = c.free() > 0; err != nil || seated && had {
			return err
		}
		return b.place(tx, id, seated)
	})
	return seated && err == nil, err
}

func (b *fleetBook) seat(ctx context.Context, id azzle.TaskID) error {
	return b.db.Update(ctx, func(tx *store.Tx) error { return b.place(tx, id, true) })
}

func (b *fleetBook) stand(ctx context.Context, id azzle.TaskID) error {
	var seated bool
	err := b.db.Peek(ctx, func(tx *store.Tx) error {
		_, err := tx.Get(`SELECT seated FROM role_seats WHERE scope = $1 AND item = $2`, []any{b.scope, seatName(id)}, &seated)
		return err
	})
	if !seated {
		return err // a claim has made the task ours
	}
	return b.release(ctx, func(tx *store.Tx, poke func(item)) error {
		if noted, err := b.resume(tx, poke, id); noted || err != nil {
			return err
		}
		return b.unseat(tx, id)
	})
}

func (b *fleetBook) note(ctx context.Context, id azzle.TaskID, change func(*notes), also ...func(*store.Tx) error) error {
	return b.loop.Update(ctx, func(tx *store.Tx, poke func(item)) error {
		if open, err := b.write(tx, id, change, also); !open || err != nil {
			return err
		}
		poke(item{activity: acting, id: id})
		return b.unseat(tx, id)
	})
}

func (b *fleetBook) finish(ctx context.Context, id azzle.TaskID, ended func()) error {
	err := b.release(ctx, func(tx *store.Tx, _ func(item)) error { return b.notes.UpdateIn(tx, id.String(), markDone) })
	if err == nil {
		ended() // Run waits for the look that this is part of
	}
	return err
}

func (b *fleetBook) forget(ctx context.Context, id azzle.TaskID) error {
	return b.release(ctx, func(tx *store.Tx, poke func(item)) error {
		poke(item{activity: considering, id: id})
		return b.notes.DeleteIn(tx, id.String())
	})
}

func (b *fleetBook) has(ctx context.Context, id azzle.TaskID) (ours bool, err error) {
	err = b.db.Peek(ctx, func(tx *store.Tx) error {
		ours, err = tx.Get(`SELECT item FROM notes WHERE scope = $1 AND item = $2 AND `+unseated, []any{b.scope, id.String()}, new(string))
		return err
	})
	return ours, err
}

func (b *fleetBook) list(ctx context.Context) ([]azzle.TaskID, error) {
	var names []string
	err := b.db.Peek(ctx, func(tx *store.Tx) (err error) {
		names, err = store.All(tx, textColumn, `SELECT item FROM notes WHERE scope = $1 AND `+unseated, b.scope)
		return err
	})
	return parseIDs(names, err)
}
