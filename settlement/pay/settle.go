package pay

import (
	"context"
	"fmt"

	"github.com/souk/souk/store"
)

// Settle records how the operation ended and turns its reservation into what it
// spent. It runs even if ctx has ended. Settling a paid operation again only adds
// a result that it lacked.
func (p *Payment) Settle(ctx context.Context, o Outcome) error {
	if o.State != Paid && o.State != Unpaid {
		return p.failure(fmt.Errorf("an outcome is paid or unpaid, not %q", o.State))
	}
	if err := validateCharges(o.Spent, false); err != nil {
		return p.failure(err)
	}
	err := p.write(context.WithoutCancel(ctx), func(tx *store.Tx) (e *entry, err error) {
		version, err := storedVersion(tx, p.entry.Key)
		if err != nil {
			return nil, err
		}
		stale := version != p.entry.version
		if e = new(*p.entry); stale {
			if e, err = loadEntry(tx, e.Key); err != nil {
				return nil, err
			}
		}
		switch {
		case e.State == "":
			return nil, fmt.Errorf("pay: operation %q was never reserved", p.entry.Key)
		case e.Round != p.entry.Round:
			return nil, p.conflict()
		case e.State == Paid && o.State == Paid && e.Result == nil:
			e.Result = o.Result
			return e, e.save(tx, p.gate.now())
		case e.State == o.State:
			return e, nil
		// Proof that the attempts are dead does not cover one that was added since.
		case o.State == Unpaid && (e.State == Paid || stale):
			return nil, p.conflict()
		}
		ms := newMeters(tx, p.gate.now())
		if err := e.end(tx, ms, o); err != nil {
			return nil, err
		}
		if err := ms.save(); err != nil {
			return nil, err
		}
		return e, e.save(tx, ms.now)
	})
	if err == nil {
		p.reserved = false
	}
	return err
}

// end counts what the entry spent and disposes of what it held.
func (e *entry) end(tx *store.Tx, ms *meters, o Outcome) error {
	asked := charges(e.Charges)
	spent := asked.priced(o.Spent)
	if o.Spent == nil && o.State == Paid {
		spent = asked
	}
	if err := ms.spend(e.spending(spent)); err != nil {
		return err
	}
	// An entry that was wrongly given up holds nothing, but its payment still counts.
	if e.open() {
		if err := ms.release(sum(asked, e.Later), e.Budgets); err != nil {
			return err
		}
		_, unused, _ := e.Drawn.take(spent)
		if err := refill(tx, ms, e.Under, unused); err != nil {
			return err
		}
	}
	if o.State == Paid && o.Commitment != "" {
		if err := e.commit(tx, ms, o.Commitment); err != nil {
			return err
		}
	}
	e.State, e.Spent, e.Drawn = o.State, sum(e.Spent, spent), nil
	e.Reference, e.Detail, e.Result, e.EndedAt = o.Reference, o.Detail, o.Result, ms.now.UnixMilli()
	return nil
}

// Resolve is the owner's word on an [Unknown] operation that its rail cannot
// settle: state is [Paid] or [Unpaid]. Calling it unpaid while an attempt can
// still land lets the operation be paid twice.
func (g *Gate) Resolve(ctx context.Context, key string, state State, note string) error {
	if err := g.locks.lock(ctx, key); err != nil {
		return err
	}
	p, err := g.open(ctx, key)
	if err != nil {
		return err
	}
	defer p.Close()
	switch p.entry.State {
	case Unknown:
		return p.Settle(ctx, Outcome{State: state, Detail: "resolved by the owner: " + oneLine(note)})
	case "":
		return fmt.Errorf("pay: operation %q: %w", key, ErrNotFound)
	}
	return fmt.Errorf("pay: operation %q is %s; only an unknown outcome can be resolved", key, p.entry.State)
}
