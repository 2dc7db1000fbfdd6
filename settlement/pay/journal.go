package pay

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/souk/souk/store"
)

// entry is an operation with the bookkeeping that only the gate needs.
type entry struct {
	Operation
	// Terms is the hash of what the caller asked for.
	Terms string `json:"terms"`
	// Round counts reservations. Only the attempts of the latest can be live.
	Round int64 `json:"round"`
	// Drawn is the part of Charges that came from the commitment named by Under.
	Drawn charges `json:"drawn,omitempty"`
	// Signed counts the attempts of all rounds.
	Signed int64 `json:"signed,omitempty"`

	// version rises with every write, so that a process can tell if it is stale.
	version int64
}

func (e *entry) open() bool { return e.State == Reserved || e.State == Unknown }

// millis scans a column of Unix milliseconds.
type millis struct{ t *time.Time }

func (m millis) Scan(src any) error {
	ms, ok := src.(int64)
	if !ok {
		return fmt.Errorf("expected a time, found %T", src)
	}
	*m.t = time.UnixMilli(ms)
	return nil
}

const selectEntries = `SELECT key, state, version, created_at, record, result FROM operations `

func (e *entry) columns() []any {
	return []any{&e.Key, &e.State, &e.version, millis{&e.CreatedAt}, store.JSON(e), &e.Result}
}

// loadEntry returns an entry with no state if the key is new.
func loadEntry(tx *store.Tx, key string) (*entry, error) {
	e := &entry{Operation: Operation{Key: key}}
	_, err := tx.Get(selectEntries+`WHERE key = $1`, []any{key}, e.columns()...)
	return e, err
}

func (e *entry) save(tx *store.Tx, now time.Time) error {
	e.version++
	e.UpdatedAt = now.UTC()
	if e.CreatedAt.IsZero() {
		e.CreatedAt = now
	}
	return tx.Exec(`INSERT INTO operations (key, state, version, created_at, record, result) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (key) DO UPDATE SET state = excluded.state, version = excluded.version, record = excluded.record, result = excluded.result`,
		e.Key, string(e.State), e.version, e.CreatedAt.UnixMilli(), store.JSON(e), e.Result)
}

func (e *entry) attempts(tx *store.Tx) ([]Attempt, error) {
	if e.Signed == 0 {
		return nil, nil
	}
	return store.All(tx, func(a *Attempt) []any {
		return []any{&a.Payload, &a.Reference, &a.Lane, &a.Sequence, millis{&a.SignedAt}}
	}, `SELECT payload, reference, lane, sequence, signed_at FROM attempts
		WHERE operation = $1 AND round = $2 ORDER BY number`, e.Key, e.Round)
}

// Operation returns the journal's record for a key, or [ErrNotFound].
func (g *Gate) Operation(ctx context.Context, key string) (*Operation, error) {
	var e *entry
	err := g.store.View(ctx, func(tx *store.Tx) (err error) {
		e, err = loadEntry(tx, key)
		return err
	})
	if err != nil {
		return nil, err
	}
	if e.State == "" {
		return nil, fmt.Errorf("pay: operation %q: %w", key, ErrNotFound)
	}
	return &e.Operation, nil
}

// Query selects operations. Its zero value selects all.
type Query struct {
	// Open keeps only those that are [Reserved] or [Unknown].
	Open bool
	// Since keeps only those begun at that time or later.
	Since time.Time
}

// Operations lists the journal, oldest first.
func (g *Gate) Operations(ctx context.Context, q Query) iter.Seq2[*Operation, error] {
	const page = `(created_at, key) > ($1, $2) ORDER BY created_at, key LIMIT 256`
	query := selectEntries + `WHERE ` + page
	if q.Open {
		query = selectEntries + `WHERE state IN ('reserved', 'unknown') AND ` + page
	}
	return func(yield func(*Operation, error) bool) {
		after := &Operation{CreatedAt: q.Since}
		for {
			var entries []entry
			err := g.store.View(ctx, func(tx *store.Tx) (err error) {
				entries, err = store.All(tx, (*entry).columns, query, after.CreatedAt.UnixMilli(), after.Key)
				return err
			})
			if err != nil {
				yield(nil, err)
			}
			if len(entries) == 0 {
				return
			}
			last := entries[len(entries)-1]
			after = &last.Operation
			for i := range entries {
				if !yield(&entries[i].Operation, nil) {
					return
				}
			}
		}
	}
}
