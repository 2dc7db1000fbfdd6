package negotiation

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/store"
)

// Threads that we have no stake in are remembered up to these limits, past which
// the least recently used is forgotten. Refusing new ones instead would let a
// flood shut everybody else out.
const (
	MaxThreadsPerStranger = 16
	MaxStrangerThreads    = 1024
)

// record is all that is remembered of a thread but its outbox.
type record struct {
	thread       Thread
	stored, kept bool

	Side   Side   `json:"side,omitzero"` // ours, once a message has shown it
	TaskID string `json:"taskId,omitzero"`
	Ours   chain  `json:"ours"`
	Theirs heard  `json:"theirs"`
	Deal   *Deal  `json:"deal,omitzero"`
}

// admit fixes the thread's sides and task by the first message that shows them.
func (r *record) admit(e *Envelope, ours bool) error {
	if side := authorOf(e.Payload); side != "" {
		if !ours {
			side = side.other()
		}
		if r.Side != "" && r.Side != side {
			return refuse(ErrOutOfPlace, "a %T goes the other way: we are this negotiation's %s", e.Payload, r.Side)
		}
		r.Side = side
	}
	if e.TaskID != "" {
		if r.TaskID != "" && r.TaskID != e.TaskID {
			return refuse(ErrOutOfPlace, "this negotiation is about task %s, not %s; open another", r.TaskID, e.TaskID)
		}
		r.TaskID = e.TaskID
	}
	return nil
}

// key returns the query arguments that name a thread, followed by more.
func (e *Endpoint) key(t Thread, more ...any) []any {
	return append([]any{e.scope, t.Peer.Hex(), t.ID}, more...)
}

func (e *Endpoint) load(tx *store.Tx, t Thread) (r *record, err error) {
	r = &record{thread: t}
	r.stored, err = tx.Get(`SELECT kept, record FROM negotiations WHERE scope = $1 AND peer = $2 AND id = $3`,
		e.key(t), &r.kept, store.JSON(r))
	return r, err
}

// update changes a thread's record in one durable step, or not at all.
func (e *Endpoint) update(ctx context.Context, t Thread, change func(*store.Tx, *record) error) error {
	return e.store.Update(ctx, func(tx *store.Tx) error {
		r, err := e.load(tx, t)
		if err != nil {
			return err
		}
		if err := change(tx, r); err != nil {
			return err
		}
		if !r.stored && !r.kept {
			if err := e.makeRoom(tx, t.Peer); err != nil {
				return err
			}
		}
		return tx.Exec(`INSERT INTO negotiations (scope, peer, id, kept, used_at, record) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (scope, peer, id) DO UPDATE SET kept = excluded.kept, used_at = excluded.used_at, record = excluded.record`,
			e.key(t, r.kept, e.opts.Now().UnixMilli(), store.JSON(r))...)
	})
}

// makeRoom forgets a thread if one more of peer's would pass a limit.
func (e *Endpoint) makeRoom(tx *store.Tx, peer common.Address) error {
	var owner, id string
	full, err := tx.Get(`SELECT peer, id FROM negotiations WHERE scope = $1 AND kept = $2 AND peer = $3
		ORDER BY used_at DESC LIMIT 1 OFFSET $4`, []any{e.scope, false, peer.Hex(), MaxThreadsPerStranger - 1}, &owner, &id)
	if !full && err == nil {
		full, err = tx.Get(`SELECT peer, id FROM negotiations WHERE scope = $1 AND kept = $2
			ORDER BY used_at DESC LIMIT 1 OFFSET $3`, []any{e.scope, false, MaxStrangerThreads - 1}, &owner, &id)
	}
	if !full {
		return err
	}
	return e.erase(tx, Thread{common.HexToAddress(owner), id})
}

func (e *Endpoint) erase(tx *store.Tx, t Thread) error {
	if err := tx.Exec(`DELETE FROM negotiation_outbox WHERE scope = $1 AND peer = $2 AND id = $3`, e.key(t)...); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM negotiations WHERE scope = $1 AND peer = $2 AND id = $3`, e.key(t)...)
}

const freeDigest = `DELETE FROM negotiation_digests WHERE scope = $1 AND digest = $2 AND holder = $3`

func (t Thread) holder() string { return t.Peer.Hex() + "/" + t.ID }

// spend refuses a deal that rests on another thread's digest, and takes the
// digest of an agreed deal that we have a stake in.
func (e *Endpoint) spend(tx *store.Tx, r *record) error {
	d := r.Deal
	if d == nil || d.Ours == nil && d.TheirSignature == "" {
		return nil
	}
	offer, holder := d.Ours, ""
	if d.TheirSignature != "" {
		offer = d.Theirs
	}
	key := []any{e.scope, offer.Digest.Hex()}
	taken, err := tx.Get(`SELECT holder FROM negotiation_digests WHERE scope = $1 AND digest = $2`, key, &holder)
	switch {
	case taken && holder != r.thread.holder():
		return refuse(ErrSpent, "%s; for repeat work, vary the criteria", offer.Digest)
	case !taken && r.kept && d.agreed():
		return tx.Exec(`INSERT INTO negotiation_digests (scope, digest, holder) VALUES ($1, $2, $3)`, append(key, r.thread.holder())...)
	}
	return err
}

// Keep exempts a thread from the limits on strangers until [Endpoint.Forget], and
// takes the digest of its agreed deal. Call it before paying anything on the
// strength of one. Opening a thread, signing, and sending anything but a counter-offer
// or a capability proof keep it too.
func (e *Endpoint) Keep(ctx context.Context, t Thread) error {
	return e.update(ctx, t, func(tx *store.Tx, r *record) error {
		r.kept = true
		return e.spend(tx, r)
	})
}

// Forget deletes a thread that has ended. A digest that we signed in it stays used.
func (e *Endpoint) Forget(ctx context.Context, t Thread) error {
	return e.store.Update(ctx, func(tx *store.Tx) error {
		r, err := e.load(tx, t)
		if err != nil {
			return err
		}
		if d := r.Deal; d != nil && d.Ours != nil {
			query := freeDigest
			if d.OurSignature != "" {
				query = `UPDATE negotiation_digests SET holder = '' WHERE scope = $1 AND digest = $2 AND holder = $3`
			}
			if err := tx.Exec(query, e.scope, d.Ours.Digest.Hex(), t.holder()); err != nil {
				return err
			}
		}
		return e.erase(tx, t)
	})
}

// ErrNoDeal means that a thread holds no offer, or has been forgotten.
var ErrNoDeal = errors.New("negotiation: no such deal")

// Deal returns a thread's bargaining so far, or [ErrNoDeal].
func (e *Endpoint) Deal(ctx context.Context, t Thread) (d *Deal, err error) {
	err = e.store.View(ctx, func(tx *store.Tx) error {
		r, err := e.load(tx, t)
		if d = r.Deal; d == nil && err == nil {
			return ErrNoDeal
		}
		return err
	})
	return d, err
}

// Threads lists all that are remembered, most recently used first.
func (e *Endpoint) Threads(ctx context.Context) (threads []Thread, err error) {
	err = e.store.View(ctx, func(tx *store.Tx) error {
		rows, err := store.All(tx, func(row *[2]string) []any { return []any{&row[0], &row[1]} },
			`SELECT peer, id FROM negotiations WHERE scope = $1 ORDER BY used_at DESC`, e.scope)
		for _, row := range rows {
			threads = append(threads, Thread{common.HexToAddress(row[0]), row[1]})
		}
		return err
	})
	return threads, err
}
