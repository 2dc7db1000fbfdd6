package store

import (
	"context"
	"fmt"
	"time"
)

const (
	// LeaseTerm is how long a lease outlives its holder's last renewal.
	LeaseTerm = 15 * time.Second
	// renewEvery leaves room for a frozen process to stall all writers until the server cuts it off.
	renewEvery = 3 * time.Second
	// turnTerm is how long a waiter that has died keeps its place at the head of the line.
	turnTerm    = time.Second
	soonestPoll = 3 * time.Millisecond

	fenceCounter = "fence"
)

// ErrLeaseLost is the [ErrFailed] of a read or write under a lease that has been
// taken over or given up. It is also the cause when a lease's context ends early.
var ErrLeaseLost = fmt.Errorf("%w under a lease that this process no longer holds", ErrFailed)

// A Lease is the right to be the only one at work on something. Its fencing number
// is above all earlier ones, and safety rests on that alone: the expiry only says
// when another process may take over. Most callers want [Store.Hold].
type Lease struct {
	store *Store
	name  string
	fence int64
	// asked is from before the database read its clock, so the holder gives up first.
	asked time.Time
}

// Now returns the database's clock, which all processes share.
func (tx *Tx) Now() (time.Time, error) {
	var ms int64
	_, err := tx.Get(`SELECT `+tx.session.store.dialect.Now, nil, &ms)
	return time.UnixMilli(ms), err
}

// Held reports whether someone holds the named lease.
func (tx *Tx) Held(name string) (bool, error) {
	return tx.Get(`SELECT fence FROM leases WHERE name = $1 AND expires_at > `+tx.session.store.dialect.Now, []any{name}, new(int64))
}

// Take takes the named lease, or returns nil if someone holds it.
func (tx *Tx) Take(name string) (*Lease, error) { return tx.take(name, LeaseTerm) }

func (tx *Tx) take(name string, term time.Duration) (*Lease, error) {
	answer := tx.request(name, term)
	if err := tx.Flush(); err != nil {
		return nil, err
	}
	return answer(), nil
}

// Request is [Tx.Take] without the wait. Ask for its answer once the update has succeeded.
func (tx *Tx) Request(name string) (answer func() *Lease) { return tx.request(name, LeaseTerm) }

func (tx *Tx) request(name string, term time.Duration) func() *Lease {
	l := &Lease{store: tx.session.store, name: name, asked: time.Now()}
	_ = tx.Exec(countUp, fenceCounter) // the wait reports a failure
	tx.Prefetch(`INSERT INTO leases (name, fence, expires_at) VALUES ($1, (SELECT value FROM counters WHERE name = $2), `+l.store.dialect.Now+` + $3)
		ON CONFLICT (name) DO UPDATE SET fence = excluded.fence, expires_at = excluded.expires_at
		WHERE leases.expires_at <= `+l.store.dialect.Now+` RETURNING fence`, []any{name, fenceCounter, term.Milliseconds()}, &l.fence)
	return func() *Lease {
		if l.fence == 0 {
			return nil
		}
		return l
	}
}

// Release gives up a lease, unless it has been taken over already.
func (tx *Tx) Release(l *Lease) error {
	return tx.Exec(`DELETE FROM leases WHERE name = $1 AND fence = $2`, l.name, l.fence)
}

// leasesKey finds the leases that a context carries in one store.
type leasesKey struct{ store *Store }

func (s *Store) leasesOf(ctx context.Context) []*Lease {
	leases, _ := ctx.Value(leasesKey{s}).([]*Lease)
	return leases[:len(leases):len(leases)]
}

// fenced makes fn check the leases of ctx in its own transaction.
func (s *Store) fenced(ctx context.Context, fn func(*Tx) error) func(*Tx) error {
	return func(tx *Tx) error {
		for _, l := range s.leasesOf(ctx) {
			if err := tx.Require(ErrLeaseLost, `SELECT 1 FROM leases WHERE name = $1 AND fence = $2`, l.name, l.fence); err != nil {
				return err
			}
		}
		return fn(tx)
	}
}

// Keep renews the lease until stop is called or the lease is lost, even after ctx has ended.
// Every [Store.Update] and [Store.View] under the context that it returns, or one derived
// from it, fails with [ErrLeaseLost] once the lease is another's. That context ends when
// the lease is lost, or could not be renewed in time.
func (l *Lease) Keep(ctx context.Context) (held context.Context, stop func()) {
	ctx = context.WithValue(ctx, leasesKey{l.store}, append(l.store.leasesOf(ctx), l))
	held, end := context.WithCancelCause(ctx)
	renewing, stopRenewing := context.WithCancel(context.WithoutCancel(ctx))
	lapse := time.AfterFunc(LeaseTerm-time.Since(l.asked), func() { end(ErrLeaseLost) })
	go func() {
		defer lapse.Stop()
		for pause := renewEvery; ; {
			select {
			case <-time.After(pause):
			case <-renewing.Done():
				return
			}
			asked := time.Now()
			switch err := l.store.Update(renewing, l.renew); err {
			case nil:
				lapse.Reset(LeaseTerm - time.Since(asked))
				pause = renewEvery
			case ErrLeaseLost: //nolint:errorlint // fenced returns it bare
				end(err)
				return
			default:
				pause = renewEvery / 6
			}
		}
	}()
	return held, func() {
		stopRenewing()
		end(nil)
	}
}

func (l *Lease) renew(tx *Tx) error {
	return tx.Exec(`UPDATE leases SET expires_at = `+l.store.dialect.Now+` + $2 WHERE name = $1`, l.name, LeaseTerm.Milliseconds())
}

// Hold is a lock among all the processes on a store. It waits for the named lease, and
// runs fn under it as [Lease.Keep] describes. A holder that dies or freezes keeps
// the others waiting for at most [LeaseTerm]. The lock is not re-entrant.
func (s *Store) Hold(ctx context.Context, name string, fn func(context.Context) error) error {
	lease, err := s.await(ctx, name)
	if err != nil {
		return err
	}
	// If this fails, the lease expires.
	defer s.Update(context.Background(), func(tx *Tx) error { return tx.Release(lease) }) //nolint:errcheck // see above
	held, stop := lease.Keep(ctx)
	defer stop()
	return fn(held)
}

// await has a waiter take its turn first, so that a busy holder cannot take the lease again and again.
// It writes only when that may get it further, or keeps its turn.
func (s *Store) await(ctx context.Context, name string) (lease *Lease, err error) {
	var turn *Lease
	next := "next for " + name
	try := func(tx *Tx) (err error) {
		if turn != nil {
			_ = tx.Release(turn) // the next statement reports a failure
			turn = nil
		}
		if waiting, err := tx.Held(next); waiting || err != nil {
			return err
		}
		if lease, err = tx.Take(name); lease == nil && err == nil {
			turn, err = tx.take(next, turnTerm)
		}
		return err
	}
	inVain := func() (held bool) {
		ahead := next
		if turn != nil {
			ahead = name
		}
		_ = s.Peek(ctx, func(tx *Tx) (err error) { // the write reports a failure
			held, err = tx.Held(ahead)
			return err
		})
		return held && (turn == nil || time.Since(turn.asked) < turnTerm/2)
	}
	for {
		if err := s.Update(ctx, try); lease != nil || err != nil {
			return lease, err
		}
		began := time.Now()
		for wait := true; wait; wait = inVain() {
			select {
			case <-time.After(min(soonestPoll+time.Since(began)/10, turnTerm/10)):
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
	}
}
