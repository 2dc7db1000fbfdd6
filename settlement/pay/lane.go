package pay

import (
	"context"

	"github.com/souk/souk/store"
)

// NextSequence returns the number after the highest that any attempt has taken
// in a lane, or 0 if the lane was never used.
func (g *Gate) NextSequence(ctx context.Context, lane string) (next uint64, err error) {
	err = g.store.View(ctx, func(tx *store.Tx) error {
		_, err := tx.Get(`SELECT sequence + 1 FROM attempts WHERE lane = $1 AND lane <> ''
			ORDER BY sequence DESC LIMIT 1`, []any{lane}, &next)
		return err
	})
	return next, err
}

// KeyAt returns the key of the operation that has a place in a lane, or "".
func (g *Gate) KeyAt(ctx context.Context, lane string, sequence uint64) (key string, err error) {
	err = g.store.View(ctx, func(tx *store.Tx) error {
		key, _, err = placeHolder(tx, lane, sequence)
		return err
	})
	return key, err
}

func placeHolder(tx *store.Tx, lane string, sequence uint64) (key string, round int64, err error) {
	_, err = tx.Get(`SELECT operation, round FROM attempts WHERE lane = $1 AND lane <> '' AND sequence = $2 LIMIT 1`,
		[]any{lane, sequence}, &key, &round)
	return key, round, err
}

// Unchanged fails with [ErrConflict] if another process has changed the operation
// since this one read it, as by adding an attempt at its place in a lane.
func (p *Payment) Unchanged(ctx context.Context) error {
	return p.gate.store.View(ctx, func(tx *store.Tx) error {
		version, err := storedVersion(tx, p.entry.Key)
		if err == nil && version != p.entry.version {
			return p.conflict()
		}
		return err
	})
}
