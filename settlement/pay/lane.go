package pay

import (
	"context"
	"iter"

	"github.com/souk/souk/store"
)

// NextSequence returns the number after the highest that any attempt has taken
// in a lane, or 0 if the lane was never used.
func (g *Gate) NextSequence(ctx context.Context, lane string) (next uint64, err error) {
	err = g.store.Peek(ctx, func(tx *store.Tx) error {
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

// Place is a sequence number that an operation has taken in a lane.
type Place struct {
	Sequence  uint64
	Operation Operation
	// Superseded means that this try ended unpaid, and the operation has been reserved again.
	Superseded bool
}

// Places lists those from first up to but excluding end, highest first.
func (g *Gate) Places(ctx context.Context, lane string, first, end uint64) iter.Seq2[Place, error] {
	type row struct {
		entry
		sequence uint64
		round    int64
	}
	return func(yield func(Place, error) bool) {
		for below := end; below > first; {
			var page []row
			err := g.store.Peek(ctx, func(tx *store.Tx) (err error) {
				page, err = store.All(tx, func(r *row) []any { return append(r.columns(), &r.Result, &r.sequence, &r.round) },
					`SELECT o.key, o.created_at, o.state, o.record, o.result, a.sequence, a.round
					FROM attempts a CROSS JOIN operations o
					WHERE o.key = a.operation AND a.lane = $1 AND a.lane <> '' AND a.sequence >= $2 AND a.sequence < $3
					ORDER BY a.sequence DESC LIMIT $4`, lane, first, below, pageSize)
				return err
			})
			if err != nil {
				yield(Place{}, err)
				return
			}
			for _, r := range page {
				if r.sequence == below {
					continue // another attempt at the same place
				}
				below = r.sequence
				if !yield(Place{Sequence: r.sequence, Operation: r.Operation, Superseded: r.round != r.Round}, nil) {
					return
				}
			}
			if len(page) < pageSize {
				return
			}
		}
	}
}

func placeHolder(tx *store.Tx, lane string, sequence uint64) (key string, round int64, err error) {
	_, err = tx.Get(`SELECT operation, round FROM attempts WHERE lane = $1 AND lane <> '' AND sequence = $2 LIMIT 1`,
		[]any{lane, sequence}, &key, &round)
	return key, round, err
}

// Unchanged fails with [ErrConflict] if another process has changed the operation
// since this one read it, as by adding an attempt at its place in a lane.
func (p *Payment) Unchanged(ctx context.Context) error {
	return p.gate.store.View(ctx, p.requireUnchanged)
}
