package reconcile

import (
	"context"
	"database/sql"
	"time"

	"github.com/souk/souk/store"
)

// table is one loop's rows in the store. A row is due from a poke until a look begins, and
// running from then until that look is written down. One with nothing to wait for is deleted.
type table struct {
	loop      string
	wallClock bool
}

// needsLook is true of a row that was poked, orphaned or has come to its wake time,
// unless someone holds its lease. $1 is the database's clock.
const needsLook = `(due OR running OR wake_at <= CASE WHEN wall_clock THEN $1
	ELSE (SELECT reading FROM loop_clocks c WHERE c.loop_name = looks.loop_name) END)`

func jobColumns(j *store.Job) []any { return []any{&j.Queue, &j.Item} }

// Due lists the items of all loops that are due or orphaned, for the periodic sweep.
func Due(ctx context.Context, db *store.Store) (jobs []store.Job, err error) {
	err = db.View(ctx, func(tx *store.Tx) error {
		now, _ := tx.Now() // the next statement reports a failure
		jobs, err = store.All(tx, jobColumns, `SELECT queue, name FROM looks WHERE `+needsLook+`
			AND NOT EXISTS (SELECT 1 FROM leases WHERE leases.name = looks.name AND expires_at > $1)`, now.UnixMilli())
		return err
	})
	return jobs, err
}

// A poke's statements wait for no answer, since the whole fleet would wait with them. Each
// of the next two returns a function that has the answer once the write has succeeded.
const poke = `INSERT INTO looks (name, loop_name, queue, item, wall_clock, due, running, failures)
	VALUES ($1, $2, $3, $4, $5, NOT $6, $6, 0) ON CONFLICT (name) DO UPDATE SET `

// markDue answers false if the item was due already, or is running and so gets its next look when that one ends.
func (t table) markDue(tx *store.Tx, job store.Job, key string) (needsJob func() bool) {
	var idle bool
	tx.Prefetch(poke+`due = TRUE WHERE NOT looks.due RETURNING NOT running`, []any{job.Item, t.loop, job.Queue, key, t.wallClock, false}, &idle)
	return func() bool { return idle }
}

// beginOrMarkDue answers nil if the item is having a look. One that is orphaned stays due, and so gets two.
func (t table) beginOrMarkDue(tx *store.Tx, job store.Job, key string) (begun func() *claim) {
	c := &claim{Job: job, key: key}
	tx.Prefetch(poke+`due = looks.running, running = TRUE, interrupted = looks.interrupted AND looks.running RETURNING failures`,
		[]any{job.Item, t.loop, job.Queue, key, t.wallClock, true}, &c.failures)
	lease := tx.Request(job.Item)
	return func() *claim {
		if c.lease = lease(); c.lease == nil {
			return nil
		}
		return c
	}
}

// wake sets the clock, unless tick is zero, and returns the items whose time has come.
func (t table) wake(tx *store.Tx, tick time.Time) ([]store.Job, error) {
	if tick.IsZero() {
		return nil, nil
	}
	if !t.wallClock {
		// The next statement reports a failure.
		_ = tx.Exec(`INSERT INTO loop_clocks (loop_name, reading) VALUES ($1, $2)
			ON CONFLICT (loop_name) DO UPDATE SET reading = excluded.reading WHERE loop_clocks.reading <> excluded.reading`, t.loop, tick.UnixMilli())
	}
	return store.All(tx, jobColumns, `UPDATE looks SET due = TRUE
		WHERE loop_name = $1 AND wake_at <= $2 AND NOT due AND NOT running RETURNING queue, name`, t.loop, tick.UnixMilli())
}

// A claim is an item whose look this process has begun, once it has the lease.
type claim struct {
	store.Job
	key      string
	failures int
	// running means that the row had a look under way, or orphaned, when it was read.
	running bool
	lease   *store.Lease
}

// claim returns nil if the item needs no look, or is having one.
func (t table) claim(tx *store.Tx, job store.Job) (*claim, error) {
	c, name := &claim{Job: job}, job.Item
	// Most rows are due by a poke, which needs no clock.
	const query = `SELECT item, failures, running FROM looks WHERE name = $2 AND ` + needsLook
	found, err := tx.Get(query, []any{0, name}, &c.key, &c.failures, &c.running)
	if !found && t.wallClock {
		now, _ := tx.Now() // the next statement reports a failure
		found, err = tx.Get(query, []any{now.UnixMilli(), name}, &c.key, &c.failures, &c.running)
	}
	if !found {
		return nil, err
	}
	return t.begin(tx, c)
}

// begin returns nil if the item is having a look.
func (table) begin(tx *store.Tx, c *claim) (_ *claim, err error) {
	const start = `UPDATE looks SET due = FALSE, running = TRUE, interrupted = FALSE WHERE name = $1`
	if !c.running {
		// Then nobody has its lease, so this need not wait to hear of it. The next statement reports a failure.
		_ = tx.Exec(start, c.Item)
	}
	if c.lease, err = tx.Take(c.Item); c.lease == nil || err != nil {
		return nil, err
	}
	if c.running {
		err = tx.Exec(start, c.Item)
	}
	return c, err
}

func (table) interrupt(tx *store.Tx, name string) error {
	return tx.Exec(`UPDATE looks SET interrupted = TRUE WHERE name = $1 AND running`, name)
}

func (table) interrupted(tx *store.Tx, name string) (interrupted bool, err error) {
	_, err = tx.Get(`SELECT interrupted FROM looks WHERE name = $1`, []any{name}, &interrupted)
	return interrupted, err
}

// finish writes down a look and gives up its lease. It returns the wake time that it
// stored, and the next look if that is due at once.
func (t table) finish(tx *store.Tx, c *claim, wake time.Time, failure error, cutShort bool) (_ time.Time, again *claim, err error) {
	now, failures := time.Now(), c.failures
	if failure != nil && !t.wallClock {
		var reading int64
		_, _ = tx.Get(`SELECT reading FROM loop_clocks WHERE loop_name = $1`, []any{t.loop}, &reading)
		now = time.UnixMilli(reading)
	}
	if !cutShort {
		wake, failures = next(now, wake, failures, failure)
	}
	// The last statement reports a failure of these, and takes them along in its round trip.
	_ = tx.Release(c.lease)
	if wake.IsZero() && !cutShort {
		_ = tx.Exec(`DELETE FROM looks WHERE name = $1 AND NOT due`, c.Item)
	}
	var due bool
	_, err = tx.Get(`UPDATE looks SET running = FALSE, due = due OR $2, failures = $3, wake_at = $4 WHERE name = $1 RETURNING due`,
		[]any{c.Item, cutShort, failures, sql.NullInt64{Int64: wake.UnixMilli(), Valid: !wake.IsZero()}}, &due)
	if due {
		again = &claim{Job: c.Job, key: c.key, failures: failures}
	}
	return wake, again, err
}

func (t table) progress(tx *store.Tx) (busy bool, wake time.Time, err error) {
	var earliest sql.NullInt64
	_, err = tx.Get(`SELECT COUNT(*) FILTER (WHERE due OR running) > 0, MIN(wake_at) FROM looks WHERE loop_name = $1`, []any{t.loop}, &busy, &earliest)
	if earliest.Valid {
		wake = time.UnixMilli(earliest.Int64)
	}
	return busy, wake, err
}
