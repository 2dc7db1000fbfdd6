package vault

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/souk/souk/store"
)

const (
	// RenewEvery leaves room for two renewals to be late.
	RenewEvery = 5 * time.Second
	leaseTerm  = 3 * RenewEvery
	pollEvery  = 200 * time.Millisecond
)

// ErrInUse means that another process holds the installation.
var ErrInUse = errors.New("another process is using this XMTP installation; stop it, or give each process a store of its own")

// A lease makes one process the installation's only writer. Safety rests on the holder's
// name alone, which every write checks in its own transaction. The expiry and the lock
// file only decide when another process may put its name there.
//
// The holder locks a file named after itself, which the system unlocks when it dies.
// So a process on the same machine knows at once whether the holder lives. One
// elsewhere waits for a renewal or the expiry. In a fleet, a holder that lives but
// has let the lease expire is taken for frozen, and replaced.
type lease struct {
	db            *store.Store
	now           func() time.Time
	holder        string
	lock          *flock.Flock
	owner, starts int64
}

var errNothingHeld = errors.New("the store holds no installation")

type claim struct {
	holder  string
	expires int64
}

func lockPath(holder string) string {
	return filepath.Join(os.TempDir(), "souk-xmtp-"+filepath.Base(holder)+".lock")
}

// acquire skips the check of the key if keyCheck is nil.
func acquire(ctx context.Context, db *store.Store, address string, keyCheck []byte, now func() time.Time) (_ *lease, err error) {
	l := &lease{db: db, now: now, holder: rand.Text()}
	l.lock = flock.New(lockPath(l.holder))
	if locked, _ := l.lock.TryLock(); !locked {
		l.unlock() // an unlocked file would pass for a dead holder's
	}
	defer func() {
		if err != nil {
			l.unlock()
		}
	}()
	var first, lapsed claim
	for began := time.Now(); ; {
		held, err := l.take(ctx, address, keyCheck, lapsed)
		if err != nil || held == (claim{}) {
			return l, err
		}
		if first == (claim{}) {
			first = held
		}
		alive, known := probe(held.holder)
		expired := held.expires <= now().UnixNano()
		frozen := alive && expired && db.Fleet()
		switch {
		case alive && !frozen || held != first:
			return nil, ErrInUse
		case known || expired || time.Since(began) > leaseTerm:
			lapsed = held
			continue
		}
		select {
		case <-time.After(pollEvery):
		case <-ctx.Done():
			return nil, errors.Join(ErrInUse, ctx.Err())
		}
	}
}

// probe looks for a holder on this machine, and clears away a dead one's file.
func probe(holder string) (alive, known bool) {
	lock := flock.New(lockPath(holder), flock.SetFlag(os.O_RDWR))
	free, err := lock.TryLock()
	if free {
		_ = lock.Close()
		_ = os.Remove(lock.Path())
	}
	return err == nil && !free, err == nil
}

// take succeeds if the lease is free or still as lapsed has it. Otherwise it returns the claim in its way.
func (l *lease) take(ctx context.Context, address string, keyCheck []byte, lapsed claim) (held claim, err error) {
	err = l.db.Update(ctx, func(tx *store.Tx) error {
		var stored []byte
		found, err := tx.Get(`SELECT owner, key_check, holder, expires_at, starts FROM xmtp_installations WHERE address = $1`,
			[]any{address}, &l.owner, &stored, &held.holder, &held.expires, &l.starts)
		switch {
		case err != nil:
			return err
		case !found && keyCheck == nil:
			return errNothingHeld
		case !found:
			_, _ = tx.Get(`SELECT COALESCE(MAX(owner), 0) + 1 FROM xmtp_installations`, nil, &l.owner) // the next statement reports a failure
			return tx.Exec(`INSERT INTO xmtp_installations (owner, address, key_check, holder, expires_at, starts, read_to)
				VALUES ($1, $2, $3, $4, $5, 0, '')`, l.owner, address, keyCheck, l.holder, l.expiry())
		case keyCheck != nil && !bytes.Equal(stored, keyCheck):
			return ErrWrongKey
		case held.holder != "" && held != lapsed:
			return nil
		}
		held = claim{}
		l.starts++
		return tx.Exec(`UPDATE xmtp_installations SET holder = $2, expires_at = $3, starts = $4 WHERE owner = $1`, l.owner, l.holder, l.expiry(), l.starts)
	})
	return held, err
}

func (l *lease) expiry() int64 { return l.now().Add(leaseTerm).UnixNano() }

// update runs fn only while the lease is ours.
func (l *lease) update(ctx context.Context, fn func(*store.Tx) error) error {
	return l.db.Update(ctx, func(tx *store.Tx) error {
		if err := tx.Require(ErrInUse, `SELECT 1 FROM xmtp_installations WHERE owner = $1 AND holder = $2`, l.owner, l.holder); err != nil {
			return err
		}
		return fn(tx)
	})
}

// Renew extends the lease.
func (l *lease) Renew(ctx context.Context) error {
	return l.update(ctx, func(tx *store.Tx) error {
		return tx.Exec(`UPDATE xmtp_installations SET expires_at = $2 WHERE owner = $1`, l.owner, l.expiry())
	})
}

// Close gives up the lease. If the store cannot record that, the lock file stays to say so.
func (l *lease) Close(ctx context.Context) error {
	err := l.db.Update(ctx, func(tx *store.Tx) error {
		return tx.Exec(`UPDATE xmtp_installations SET holder = '' WHERE owner = $1 AND holder = $2`, l.owner, l.holder)
	})
	if err != nil {
		return errors.Join(err, l.lock.Close())
	}
	l.unlock()
	return nil
}

func (l *lease) unlock() {
	_ = l.lock.Close()
	_ = os.Remove(l.lock.Path())
}
