package pay

import (
	"context"
	"fmt"
	"math/rand/v2"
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
	// EndedAt is when the meters counted its latest outcome, in Unix milliseconds.
	EndedAt int64 `json:"endedAt,omitempty"`
	// Limits has the caps of Budgets, for a commitment that the operation may open.
	Limits []Budget `json:"limits,omitempty"`
	// Platform is the name that [WithPlatform] gave, if any.
	Platform string `json:"platform,omitempty"`

	// version is drawn anew for every write, so that a process can tell whether the
	// last one was its own. It is zero until the first.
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

func (e *entry) columns() []any {
	return []any{&e.Key, millis{&e.CreatedAt}, &e.State, store.JSON(e)}
}

// loadEntry returns an entry with no state if the key is new.
func loadEntry(tx *store.Tx, key string) (*entry, error) {
	e := &entry{Operation: Operation{Key: key}}
	_, err := tx.Get(`SELECT key, created_at, state, record, version, result FROM operations WHERE key = $1`,
		[]any{key}, append(e.columns(), &e.version, &e.Result)...)
	return e, err
}

func storedVersion(tx *store.Tx, key string) (version int64, err error) {
	_, err = tx.Get(`SELECT version FROM operations WHERE key = $1`, []any{key}, &version)
	return version, err
}

func (e *entry) save(tx *store.Tx, now time.Time) (err error) {
	isNew := e.version == 0
	e.version, e.UpdatedAt = rand.Int64()|1, now.UTC()
	if isNew {
		e.CreatedAt = now
		err = tx.Exec(`INSERT INTO operations (key, state, rail, version, record, result, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
			e.Key, string(e.State), e.Rail, e.version, store.JSON(e), e.Result, e.CreatedAt.UnixMilli())
	} else {
		err = tx.Exec(`UPDATE operations SET state = $2, rail = $3, version = $4, record = $5, result = $6 WHERE key = $1`,
			e.Key, string(e.State), e.Rail, e.version, store.JSON(e), e.Result)
	}
	for _, budget := range e.Budgets {
		err = tx.Exec(`INSERT INTO operation_budgets (key, budget, state, rail, created_at) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (key, budget) DO UPDATE SET state = excluded.state`, e.Key, budget, string(e.State), e.Rail, e.CreatedAt.UnixMilli())
	}
	return err // a transaction keeps failing once it has failed
}

// setBudgets replaces the sub-budgets of an entry that holds nothing.
func (e *entry) setBudgets(tx *store.Tx, names []string) error {
	had := len(e.Budgets) > 0
	if e.Budgets = names; !had {
		return nil
	}
	return tx.Exec(`DELETE FROM operation_budgets WHERE key = $1`, e.Key)
}

// attempts returns those of a round and of all later ones.
func (e *entry) attempts(tx *store.Tx, round int64) ([]Attempt, error) {
	if e.Signed == 0 {
		return nil, nil
	}
	return store.All(tx, func(a *Attempt) []any {
		return []any{&a.Payload, &a.Reference, &a.Lane, &a.Sequence, millis{&a.SignedAt}}
	}, `SELECT payload, reference, lane, sequence, signed_at FROM attempts
		WHERE operation = $1 AND round >= $2 ORDER BY number`, e.Key, round)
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
