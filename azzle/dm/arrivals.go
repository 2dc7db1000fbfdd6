package dm

import (
	"context"
	"encoding/json"
	"time"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/store"
)

// arrivalsPage is small because a message may be a megabyte.
const arrivalsPage = 32

// An arrival is a text from a DM.
type arrival struct {
	id, peer string
	number   int64
	from     negotiation.Sender
	text     []byte
	// sealed holds from and text while the arrival is stored.
	sealed []byte
}

type contents struct {
	From negotiation.Sender
	Text []byte
}

// enrol has a reader get what arrives from now on. The first also gets what came before it.
func (d desk) enrol(ctx context.Context, reader string) error {
	return d.db.Update(ctx, func(tx *store.Tx) error {
		_ = tx.Exec(`UPDATE dm_unread SET reader = $2 WHERE wallet = $1 AND reader = ''`, d.wallet, reader) // the next statement reports a failure
		return tx.Exec(`INSERT INTO dm_readers (wallet, reader, seen_at) VALUES ($1, $2, $3)
			ON CONFLICT (wallet, reader) DO UPDATE SET seen_at = excluded.seen_at`, d.wallet, reader, time.Now().UnixMilli())
	})
}

func (d desk) file(ctx context.Context, a arrival) error {
	plain, err := json.Marshal(contents{a.from, a.text})
	if err != nil {
		return err
	}
	sealed, err := d.seal.close(ctx, d.placeOfArrival(a.id), plain)
	if err != nil {
		return err
	}
	return d.db.Update(ctx, func(tx *store.Tx) error {
		number, _ := tx.Next("dm") // the next statement reports a failure
		added, err := tx.Get(`INSERT INTO dm_arrivals (wallet, id, number, peer, body, handled_at) VALUES ($1, $2, $3, $4, $5, 0)
			ON CONFLICT (wallet, id) DO NOTHING RETURNING number`, []any{d.wallet, a.id, number, a.peer, sealed}, &number)
		if !added {
			return err
		}
		return tx.Exec(`INSERT INTO dm_unread (wallet, reader, number, id)
			SELECT a.wallet, COALESCE(r.reader, ''), a.number, a.id FROM dm_arrivals a LEFT JOIN dm_readers r ON r.wallet = a.wallet
			WHERE a.wallet = $1 AND a.id = $2`, d.wallet, a.id)
	})
}

func (d desk) anyWaiting(ctx context.Context, reader string) (bool, error) {
	return d.get(ctx, `SELECT number FROM dm_unread WHERE wallet = $1 AND reader = $2 LIMIT 1`, []any{reader}, new(int64))
}

// waiting returns arrivals that are still sealed.
func (d desk) waiting(ctx context.Context, reader string, after int64) (page []arrival, err error) {
	err = d.db.Peek(ctx, func(tx *store.Tx) error {
		page, err = store.All(tx, func(a *arrival) []any { return []any{&a.id, &a.peer, &a.number, &a.sealed} },
			`SELECT a.id, a.peer, a.number, a.body FROM dm_unread u JOIN dm_arrivals a ON a.wallet = u.wallet AND a.id = u.id
			WHERE u.wallet = $1 AND u.reader = $2 AND u.number > $3 ORDER BY u.number LIMIT $4`, d.wallet, reader, after, arrivalsPage)
		return err
	})
	return page, err
}

func (d desk) unseal(ctx context.Context, a arrival) (c contents, err error) {
	plain, err := d.seal.open(ctx, d.placeOfArrival(a.id), a.sealed)
	if err == nil {
		err = json.Unmarshal(plain, &c)
	}
	return c, err
}

// blankHandled keeps only the ids of the arrivals that every reader has handled.
const blankHandled = `UPDATE dm_arrivals SET handled_at = $2, body = $3 WHERE wallet = $1
	AND NOT EXISTS (SELECT 1 FROM dm_unread u WHERE u.wallet = $1 AND u.id = dm_arrivals.id)`

func (d desk) markHandled(ctx context.Context, reader string, a arrival) error {
	return d.db.Update(ctx, func(tx *store.Tx) error {
		_ = tx.Exec(`DELETE FROM dm_unread WHERE wallet = $1 AND reader = $2 AND number = $3`, d.wallet, reader, a.number) // the next statement reports a failure
		return tx.Exec(blankHandled+` AND id = $4`, d.wallet, time.Now().UnixMilli(), []byte{}, a.id)
	})
}
