package pay

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math"

	"github.com/google/uuid"

	"github.com/souk/souk/store"
)

// MaxKeyLength is the longest operation key, in bytes.
const MaxKeyLength = 512

// Payment is a rail's hold on one operation, from [Gate.Begin] to
// [Payment.Close]. It is for one goroutine.
type Payment struct {
	gate     *Gate
	entry    *entry
	attempts []Attempt
	// keyed is false if the gate made up the key, which no retry can then repeat.
	keyed    bool
	reserved bool
	closed   bool
}

// Begin opens the operation with the given key, or a new one if key is empty. It
// waits while another call in this process has that key.
//
// Terms spells out what the caller asked for, such as a request's method, URL and
// body; only its hash is kept. Using a key again for other terms is refused.
//
// What the rail does next depends on the operation's state. If it is [Paid], the
// recorded result is the answer. If it is [Unknown], the recorded attempts may be
// resent. In any other state the rail starts with [Payment.Reserve].
func (g *Gate) Begin(ctx context.Context, key, terms string) (*Payment, error) {
	hash := digest(terms)
	if key == "" {
		key = uuid.Must(uuid.NewV7()).String()
		g.locks.try(key)
		return &Payment{gate: g, entry: &entry{Operation: Operation{Key: key}, Terms: hash}}, nil
	}
	if !isName(key) {
		return nil, fmt.Errorf("pay: an operation key must be plain text of at most %d bytes", MaxKeyLength)
	}
	if err := g.locks.lock(ctx, key); err != nil {
		return nil, &UnknownOutcomeError{Key: key, Err: fmt.Errorf("pay: waiting for another call with this key: %w", err)}
	}
	// Only the journal can say that an earlier call with this key paid nothing.
	p, err := g.open(context.WithoutCancel(ctx), key)
	if err != nil {
		return nil, &UnknownOutcomeError{Key: key, Err: err}
	}
	if p.entry.State != "" && p.entry.Terms != hash {
		p.Close()
		return nil, refusal(ErrOtherTerms, "%q already stands for %q; give each operation a key of its own", key, p.entry.Purpose)
	}
	p.entry.Terms = hash
	return p, nil
}

// open loads an operation whose lock the caller has taken, and frees the lock if it fails.
func (g *Gate) open(ctx context.Context, key string) (*Payment, error) {
	p := &Payment{gate: g, keyed: true}
	err := g.store.View(ctx, func(tx *store.Tx) (err error) {
		if p.entry, err = loadEntry(tx, key); err != nil {
			return err
		}
		if p.attempts, err = p.entry.attempts(tx, p.entry.Round); err == nil && p.entry.State == Unknown && len(p.attempts) == 0 {
			return damaged("operation %q has lost what was signed for it", key)
		}
		return err
	})
	if err != nil {
		g.locks.unlock(key)
		return nil, fmt.Errorf("pay: %w", err)
	}
	return p, nil
}

func digest(text string) string {
	hash := sha256.Sum256([]byte(text))
	return hex.EncodeToString(hash[:])
}

// Operation returns the operation as this process last read or wrote it.
func (p *Payment) Operation() Operation { return p.entry.Operation }

// Attempts returns what has been signed since the latest reservation, oldest first.
func (p *Payment) Attempts() []Attempt { return p.attempts }

// History returns all that has been signed for the operation, oldest first, with the tries that ended unpaid.
func (p *Payment) History(ctx context.Context) (attempts []Attempt, err error) {
	if p.entry.Signed == int64(len(p.attempts)) {
		return p.attempts, nil
	}
	err = p.gate.store.View(ctx, func(tx *store.Tx) error {
		attempts, err = p.entry.attempts(tx, 0)
		return err
	})
	return attempts, err
}

// Record puts a signed attempt on disk, and makes the operation [Unknown]. Only
// if it succeeds may the attempt leave the process. A further attempt must take
// the same place in the same lane as the first, so that at most one can land.
//
// If the store cannot say whether it kept the attempt, the error is an
// [*UnknownOutcomeError], because the rail's check may yet find it and send it.
func (p *Payment) Record(ctx context.Context, a Attempt) error {
	switch {
	case len(a.Payload) == 0 || a.Sequence >= math.MaxInt64:
		return p.failure(errors.New("an attempt needs a payload, and a sequence number that fits 63 bits"))
	case p.entry.State == Unknown:
		if first := p.attempts[0]; a.Lane == "" || a.Lane != first.Lane || a.Sequence != first.Sequence {
			return p.failure(errors.New("an attempt is live already; resend that one"))
		}
	case !p.reserved:
		return p.failure(errors.New("an operation must be reserved before it is signed"))
	}
	a.Reference, a.SignedAt = oneLine(a.Reference), p.gate.now()
	err := p.update(ctx, func(tx *store.Tx, e *entry) error {
		if a.Lane != "" {
			key, round, err := placeHolder(tx, a.Lane, a.Sequence)
			if err != nil {
				return err
			}
			if key != "" && (key != e.Key || round != e.Round) {
				return ErrSequenceTaken
			}
		}
		e.State = Unknown
		e.Signed++
		return tx.Exec(`INSERT INTO attempts (operation, number, round, lane, sequence, reference, payload, signed_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			e.Key, e.Signed, e.Round, a.Lane, a.Sequence, a.Reference, a.Payload, a.SignedAt.UnixMilli())
	})
	if errors.Is(err, store.ErrUncertain) && StateOf(err) != Unknown {
		return &UnknownOutcomeError{Key: p.entry.Key, Err: fmt.Errorf("pay: %w", errors.Unwrap(err))}
	}
	if err != nil {
		return err
	}
	p.attempts, p.reserved = append(p.attempts, a), false
	return nil
}

// update changes the operation, unless another process has since this one read it.
func (p *Payment) update(ctx context.Context, change func(*store.Tx, *entry) error) error {
	return p.write(ctx, func(tx *store.Tx) (*entry, error) {
		if err := p.requireUnchanged(tx); err != nil {
			return nil, err
		}
		e := *p.entry
		if err := change(tx, &e); err != nil {
			return nil, err
		}
		return &e, e.save(tx, p.gate.now())
	})
}

// requireUnchanged takes no round trip of its own.
func (p *Payment) requireUnchanged(tx *store.Tx) error {
	return tx.Require(p.conflict(), `SELECT 1 WHERE COALESCE((SELECT version FROM operations WHERE key = $1), 0) = $2`, p.entry.Key, p.entry.version)
}

// write has step bring the operation from its stored version to its next one. If the
// commit's answer is lost, write looks at what lasted, and repeats the step if need be.
func (p *Payment) write(ctx context.Context, step func(*store.Tx) (*entry, error)) error {
	var written *entry
	try := func(tx *store.Tx) (err error) {
		written, err = step(tx)
		return err
	}
	retry := func(tx *store.Tx) error {
		if version, err := storedVersion(tx, p.entry.Key); err != nil || version == written.version {
			return err
		}
		return try(tx)
	}
	err := p.gate.store.Update(ctx, try)
	if errors.Is(err, store.ErrUncertain) {
		if second := p.gate.store.Update(context.WithoutCancel(ctx), retry); !errors.Is(second, store.ErrFailed) {
			err = second
		}
	}
	switch {
	case err == nil:
		p.entry = written
	case errors.Is(err, store.ErrFailed), ctx.Err() != nil && errors.Is(err, ctx.Err()):
		return p.failure(err)
	}
	return err
}

// failure makes err say whether the operation has moved money.
func (p *Payment) failure(err error) error {
	switch e := p.entry; e.State {
	case Paid:
		return &PaidError{Key: e.Key, Reference: e.Reference, Err: fmt.Errorf("pay: %w", err)}
	case Unknown:
		return &UnknownOutcomeError{Key: e.Key, Err: fmt.Errorf("pay: %w", err)}
	}
	return fmt.Errorf("pay: %w (nothing was sent)", err)
}

// conflict is an unknown outcome, since the other process may be paying.
func (p *Payment) conflict() error {
	return &UnknownOutcomeError{Key: p.entry.Key, Err: fmt.Errorf("pay: %w", ErrConflict)}
}

// Close lets go of the operation, and releases its reservation if nothing was
// recorded. Calling it again does nothing.
func (p *Payment) Close() {
	if p.closed {
		return
	}
	p.closed = true
	defer p.gate.locks.unlock(p.entry.Key)
	if !p.reserved {
		return
	}
	// If this fails, the reservation is released once Reconcile finds it abandoned.
	err := p.Settle(context.Background(), Outcome{State: Unpaid, Detail: "nothing was sent"})
	if err != nil && !errors.Is(err, ErrConflict) {
		p.gate.log.Warn("cannot release a reservation yet", "operation", p.entry.Key, "error", err)
	}
}
