package pay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// Reserve puts an intent to the policy and holds its charges against the caps.
// The rail may sign once it succeeds. A refusal matches [ErrRefused].
func (p *Payment) Reserve(ctx context.Context, in *Intent) error {
	if err := in.validate(); err != nil {
		return err
	}
	if state := p.entry.State; state == Unknown || state == Paid {
		return fmt.Errorf("pay: operation %q is %s, so it cannot be reserved again", p.entry.Key, state)
	}
	reserve := func(tx *store.Tx, e *entry) error { return p.reserve(ctx, tx, e, in) }
	err := p.update(ctx, reserve)
	// What fills the budget may have ended without this process looking.
	if errors.Is(err, ErrOverBudget) && !errors.Is(err, ErrBudgetExhausted) && p.gate.reconcileIfDue(ctx) {
		err = p.update(ctx, reserve)
	}
	if request, ok := errors.AsType[*ApprovalError](err); ok {
		return p.gate.requestApproval(ctx, request)
	}
	if err == nil {
		p.attempts, p.reserved = nil, true
	}
	return err
}

func (p *Payment) reserve(ctx context.Context, tx *store.Tx, e *entry, in *Intent) error {
	g := p.gate
	if err := tx.Bind(storeNetwork(in.Network)); err != nil {
		return fmt.Errorf("pay: %w", err)
	}
	ms := newMeters(tx, g.now())
	if e.State == Reserved {
		if err := e.end(tx, ms, Outcome{State: Unpaid}); err != nil {
			return err
		}
	}
	e.Intent, e.State, e.Detail, e.Reference = *in, Reserved, "", ""
	e.Round++
	e.Charges, e.Later, e.Drawn, e.Budgets = nil, sum(in.Later), nil, budgetNames(ctx)

	fresh, committed, err := e.draw(tx, in.Charges)
	if err != nil {
		return err
	}
	fresh = sum(fresh, e.Later)
	asked := fresh
	if committed || in.Essential && g.policy.Gas.bounded() {
		asked = asked.withoutGas()
	}
	if len(asked) > 0 || !committed && !in.Essential {
		if err := g.admit(ctx, ms, e, asked); err != nil {
			return err
		}
		if err := p.useApproval(tx, e, asked.withoutGas()); err != nil {
			return err
		}
	}
	if err := ms.hold(fresh, e.Budgets); err != nil {
		return err
	}
	return ms.save()
}

// draw adds wanted to the entry's charges, from its commitment as far as that
// goes. It returns the rest, and whether the entry has an open commitment.
func (e *entry) draw(tx *store.Tx, wanted []Charge) (fresh charges, committed bool, err error) {
	c, err := loadCommitment(tx, e.Under)
	if err != nil {
		return nil, false, err
	}
	if c == nil {
		e.Charges = sum(e.Charges, wanted)
		return sum(wanted), false, nil
	}
	drawn, left, fresh := charges(c.Held).take(wanted)
	e.Charges, e.Drawn, e.Budgets = sum(e.Charges, drawn, fresh), sum(e.Drawn, drawn), c.Budgets
	c.Held = left
	return fresh, true, c.save(tx)
}

// admit refuses charges that the pause, the payee lists or a cap forbid.
func (g *Gate) admit(ctx context.Context, ms *meters, e *entry, asked charges) error {
	reason, err := ms.tx.Setting(pauseSetting)
	if err != nil {
		return err
	}
	if reason != "" {
		return refusal(ErrPaused, "%s", reason)
	}
	if len(asked.withoutGas()) > 0 {
		if err := g.policy.checkPayee(e.Payee); err != nil {
			return err
		}
	}
	quantities := asked.quantities(e.Budgets)
	for _, l := range g.policy.limits(budgetsOf(ctx)) {
		if n := quantities[l.meter]; n != nil {
			if err := l.admit(ms, n, g.policy.Window); err != nil {
				return err
			}
		}
	}
	return nil
}

// AddGas reserves more gas for an operation under way, for a fee bump. The caps
// apply as they did to its intent, unless something essential waits behind it.
func (p *Payment) AddGas(ctx context.Context, more money.Amount, essential bool) error {
	extra := []Charge{{Class: Gas, Amount: more}}
	if err := validateCharges(extra, true); err != nil {
		return err
	}
	if !p.entry.open() {
		return fmt.Errorf("pay: operation %q is not under way", p.entry.Key)
	}
	return p.update(ctx, func(tx *store.Tx, e *entry) error {
		ms := newMeters(tx, p.gate.now())
		fresh, committed, err := e.draw(tx, extra)
		if err != nil {
			return err
		}
		if !committed && !essential && !e.Essential {
			if err := p.gate.admit(ctx, ms, e, fresh); err != nil {
				return err
			}
		}
		if err := ms.hold(fresh, e.Budgets); err != nil {
			return err
		}
		return ms.save()
	})
}

func storeNetwork(n money.Network) store.Network {
	if n.Live() {
		return store.Mainnet
	}
	return store.Devnet
}

func budgetNames(ctx context.Context) (names []string) {
	for _, b := range budgetsOf(ctx) {
		names = append(names, b.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
