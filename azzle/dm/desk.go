package dm

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/store"
)

// A desk is the part of the store where a fleet leaves requests for its relay, and collects what has arrived.
type desk struct {
	db     *store.Store
	wallet string
	seal   *seal
}

type kind string

const (
	// A letter is deleted once it is sent. Its answer only says that the relay has tried.
	sendLetter kind = "send"
	askReach   kind = "reach"
	askSync    kind = "sync"

	yes, no = "yes", "no" // any other answer is a failure's text

	// maxQueued is the most requests that may wait in one line.
	maxQueued = 1024
)

// A line is the requests that are served in order.
type line struct {
	kind kind
	peer string
}

type request struct {
	number int64
	body   []byte
	madeAt int64
}

// bell is the queue in which a question from another process is announced, so that it waits for no poll.
func (d desk) bell() string { return "relay" + strings.ToLower(d.wallet) }

func (d desk) exec(ctx context.Context, statement string, args ...any) error {
	return d.db.Update(ctx, func(tx *store.Tx) error { return tx.Exec(statement, append([]any{d.wallet}, args...)...) })
}

func (d desk) get(ctx context.Context, query string, args []any, dest ...any) (found bool, err error) {
	err = d.db.Peek(ctx, func(tx *store.Tx) error {
		found, err = tx.Get(query, append([]any{d.wallet}, args...), dest...)
		return err
	})
	return found, err
}

func (d desk) submit(ctx context.Context, kind kind, peer common.Address, body []byte) (number int64, err error) {
	err = d.db.Update(ctx, func(tx *store.Tx) error {
		// The last statement reports a failure of these.
		var queued int
		_, _ = tx.Get(`SELECT COUNT(*) FROM dm_requests WHERE wallet = $1 AND kind = $2 AND peer = $3`, []any{d.wallet, string(kind), peer.Hex()}, &queued)
		if queued >= maxQueued {
			return fmt.Errorf("dm: %d messages are already waiting to leave for %s; check that XMTP can be reached", queued, peer)
		}
		number, _ = tx.Next("dm")
		return tx.Exec(`INSERT INTO dm_requests (wallet, number, kind, peer, body, answer, made_at) VALUES ($1, $2, $3, $4, $5, '', $6)`,
			d.wallet, number, string(kind), peer.Hex(), append([]byte{}, body...), time.Now().UnixMilli())
	})
	return number, err
}

func (d desk) lines(ctx context.Context) (lines []line, err error) {
	err = d.db.Peek(ctx, func(tx *store.Tx) error {
		lines, err = store.All(tx, func(l *line) []any { return []any{&l.kind, &l.peer} },
			`SELECT DISTINCT kind, peer FROM dm_requests WHERE wallet = $1 AND (kind = 'send' OR answer = '')`, d.wallet)
		return err
	})
	return lines, err
}

func (d desk) head(ctx context.Context, l line) (r request, found bool, err error) {
	found, err = d.get(ctx, `SELECT number, body, made_at FROM dm_requests
		WHERE wallet = $1 AND kind = $2 AND peer = $3 AND (kind = 'send' OR answer = '') ORDER BY number LIMIT 1`,
		[]any{string(l.kind), l.peer}, &r.number, &r.body, &r.madeAt)
	return r, found, err
}

func (d desk) answer(ctx context.Context, number int64, answer string) error {
	return d.exec(ctx, `UPDATE dm_requests SET answer = $3 WHERE wallet = $1 AND number = $2`, number, answer)
}

func (d desk) answerTo(ctx context.Context, number int64) (answer string, err error) {
	_, err = d.get(ctx, `SELECT answer FROM dm_requests WHERE wallet = $1 AND number = $2`, []any{number}, &answer)
	return answer, err
}

func (d desk) remove(ctx context.Context, number int64) error {
	return d.exec(ctx, `DELETE FROM dm_requests WHERE wallet = $1 AND number = $2`, number)
}

func (d desk) markTried(ctx context.Context, peer string) error {
	return d.exec(ctx, `UPDATE dm_requests SET answer = 'no' WHERE wallet = $1 AND kind = 'send' AND peer = $2 AND answer = ''`, peer)
}

// allTriedBefore reports whether the relay has sent, or failed to send, every letter before a request.
func (d desk) allTriedBefore(ctx context.Context, number int64) (bool, error) {
	untried, err := d.get(ctx, `SELECT number FROM dm_requests WHERE wallet = $1 AND number < $2 AND kind = 'send' AND answer = '' LIMIT 1`, []any{number}, new(int64))
	return !untried && err == nil, err
}

// tidy drops the questions of processes that died, the readers that are gone, and the ids of messages that can no longer come again.
func (d desk) tidy(ctx context.Context) error {
	return d.db.Update(ctx, func(tx *store.Tx) error {
		old := time.Now().Add(-holdFor).UnixMilli()
		// The last statement reports a failure of these.
		_ = tx.Exec(`DELETE FROM dm_requests WHERE wallet = $1 AND kind <> 'send' AND made_at < $2`, d.wallet, time.Now().Add(-tidyEvery).UnixMilli())
		_ = tx.Exec(`DELETE FROM dm_readers WHERE wallet = $1 AND seen_at < $2`, d.wallet, old)
		_ = tx.Exec(`DELETE FROM dm_unread WHERE wallet = $1 AND reader <> '' AND reader NOT IN (SELECT reader FROM dm_readers WHERE wallet = $1)`, d.wallet)
		_ = tx.Exec(blankHandled+` AND handled_at = 0`, d.wallet, time.Now().UnixMilli(), []byte{})
		return tx.Exec(`DELETE FROM dm_arrivals WHERE wallet = $1 AND handled_at > 0 AND handled_at < $2`, d.wallet, old)
	})
}

func (d desk) installationSetting() string { return "xmtp installation of " + d.wallet }

func (d desk) announce(ctx context.Context, key negotiation.Installation) error {
	return d.db.Update(ctx, func(tx *store.Tx) error { return tx.SetSetting(d.installationSetting(), key.String()) })
}

// installation returns zero until a relay has announced one.
func (d desk) installation(ctx context.Context) (key negotiation.Installation, err error) {
	err = d.db.Peek(ctx, func(tx *store.Tx) error {
		text, err := tx.Setting(d.installationSetting())
		raw, _ := hexutil.Decode(text) // announce wrote it, or it is empty
		copy(key[:], raw)
		return err
	})
	return key, err
}
