package pay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// ReversibleRail is a [Rail] on which a payment can be undone for a while, as by a reorg.
type ReversibleRail interface {
	Rail
	// CheckPaid calls [Payment.Reopen] for each recent payment that no longer stands.
	CheckPaid(ctx context.Context) error
}

// Reopen makes a paid operation [Unknown] again, with the same attempts. What it
// spent, gas being that of the try that was undone, stops counting. Its charges are
// reserved once more, whatever the caps, along with what its commitment still holds.
func (p *Payment) Reopen(ctx context.Context, gas money.Amount) error {
	if p.entry.State != Paid || len(p.attempts) == 0 {
		return p.failure(errors.New("there is no payment to reopen"))
	}
	return p.update(ctx, func(tx *store.Tx, e *entry) (err error) {
		ms := newMeters(tx, p.gate.now())
		spent := charges(e.Spent)
		undone, left, _ := spent.take(append(spent.withoutGas(), Charge{Class: Gas, Amount: gas}))
		if err := ms.takeBack(e.spending(undone), e.EndedAt); err != nil {
			return err
		}
		if e.Later, err = e.uncommit(tx); err != nil {
			return err
		}
		if err := ms.hold(e.Charges, e.Budgets); err != nil {
			return err
		}
		if e.Under != "" {
			e.Drawn = undone
		}
		e.State, e.Spent, e.Reference, e.Detail, e.Result = Unknown, left, "", "", nil
		return ms.save()
	})
}

// SettleDuplicate counts a second payment for an operation that is paid already, made by
// an attempt that had been proved dead. It enters the journal under "duplicate/" and its
// reference, whatever the caps, and pauses the gate. A reference counts once.
func (p *Payment) SettleDuplicate(ctx context.Context, o Outcome) error {
	if p.entry.State != Paid || o.State != Paid || o.Reference == "" {
		return p.failure(errors.New("a duplicate is a payment with a reference, for an operation that is paid"))
	}
	if err := validateCharges(o.Spent, false); err != nil {
		return p.failure(err)
	}
	g, counted := p.gate, false
	reason := oneLine(fmt.Sprintf("operation %q was paid a second time, by %s, which had been given up; check it, then lift the pause", p.entry.Key, o.Reference))
	err := g.store.Update(context.WithoutCancel(ctx), func(tx *store.Tx) error {
		e, err := loadEntry(tx, "duplicate/"+o.Reference)
		if counted = e.State != ""; counted || err != nil {
			return err
		}
		e.Intent, e.Budgets, e.Limits, e.Platform = p.entry.Intent, p.entry.Budgets, p.entry.Limits, p.entry.Platform
		ms := newMeters(tx, g.now())
		if err := e.end(tx, ms, o); err != nil {
			return err
		}
		return cmp.Or(ms.save(), e.save(tx, ms.now), tx.SetSetting(pauseSetting, reason))
	})
	if err == nil && !counted {
		g.log.ErrorContext(ctx, "spending is paused until the owner lifts the pause", "reason", reason)
	}
	return err
}

// uncommit removes the commitment that the entry opened, and returns what that
// held. The meters go on holding it.
func (e *entry) uncommit(tx *store.Tx) ([]Charge, error) {
	open, err := loadCommitments(tx)
	for _, c := range open {
		if c.Operation == e.Key {
			return c.Held, tx.Exec(`DELETE FROM commitments WHERE name = $1`, c.Name)
		}
	}
	return nil, err
}

// takeBack removes what was spent at a given time from every running total since.
func (ms *meters) takeBack(moves map[string]*big.Int, spentAt int64) error {
	type reading struct {
		at    int64
		spent big.Int
	}
	return ms.each(moves, func(m *meter, n *big.Int) error {
		m.spent.Sub(&m.spent, n)
		readings, err := store.All(ms.tx, func(r *reading) []any { return []any{&r.at, count{&r.spent}} },
			`SELECT read_at, spent FROM meter_readings WHERE meter = $1 AND read_at >= $2`, m.name, spentAt)
		for _, r := range readings {
			// After a clock was set back, a reading may be from before the payment.
			if r.spent.Sub(&r.spent, n).Sign() < 0 {
				r.spent.SetInt64(0)
			}
			if err := ms.tx.Exec(`UPDATE meter_readings SET spent = $1 WHERE meter = $2 AND read_at = $3`,
				r.spent.String(), m.name, r.at); err != nil {
				return err
			}
		}
		return err
	})
}

func (g *Gate) checkPaid(ctx context.Context) error {
	var rails []ReversibleRail
	g.mu.Lock()
	for _, rail := range g.rails {
		if rail, ok := rail.(ReversibleRail); ok {
			rails = append(rails, rail)
		}
	}
	g.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	var errs []error
	for _, rail := range rails {
		errs = append(errs, rail.CheckPaid(ctx))
	}
	return errors.Join(errs...)
}
