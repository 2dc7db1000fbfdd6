package pay

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// Reserve puts an intent to the policy and holds its charges against the caps.
// The rail may sign once it succeeds. A refusal matches [ErrRefused].
func (p *Payment) Reserve(ctx context.Context, in *Intent) error {
	if err := in.validate(); err != nil {
		return p.failure(err)
	}
	budgets := budgetsOf(ctx)
	if slices.ContainsFunc(budgets, func(b Budget) bool { return b.Name == "" || !isName(b.Name) }) {
		return p.failure(fmt.Errorf("a budget needs a name in plain text of at most %d bytes", MaxKeyLength))
	}
	if state := p.entry.State; state == Unknown || state == Paid {
		return p.failure(fmt.Errorf("an operation that is %s cannot be reserved again", state))
	}
	reserve := func(tx *store.Tx, e *entry) error {
		e.Platform = platformOf(ctx)
		return p.reserve(tx, e, in, budgets)
	}
	if err := p.seekConsent(ctx, *in, reserve); err != nil {
		return err
	}
	err := p.tryReserve(ctx, reserve)
	if request, ok := errors.AsType[*ApprovalError](err); ok {
		if err := p.gate.requestApproval(ctx, request); err != nil {
			return p.failure(err)
		}
		return request
	}
	if err == nil {
		p.attempts, p.reserved = nil, true
	}
	return err
}

func (p *Payment) tryReserve(ctx context.Context, reserve func(*store.Tx, *entry) error) error {
	err := p.update(ctx, reserve)
	// What fills the budget may have ended without this process looking.
	if errors.Is(err, ErrOverBudget) && !errors.Is(err, ErrBudgetExhausted) && p.gate.reconcileIfDue(ctx) {
		err = p.update(ctx, reserve)
	}
	return err
}

func (p *Payment) reserve(tx *store.Tx, e *entry, in *Intent, budgets []Budget) error {
	g := p.gate
	if err := tx.Bind(storeNetwork(in.Network)); errors.Is(err, store.ErrOtherNetwork) {
		return p.failure(err)
	} else if err != nil {
		return err
	}
	ms := newMeters(tx, g.now())
	if e.State == Reserved {
		if err := e.end(tx, ms, Outcome{State: Unpaid}); err != nil {
			return err
		}
	}
	e.Intent, e.State, e.Detail, e.Reference = *in, Reserved, "", ""
	e.Round++
	e.Purpose, e.Charges, e.Later, e.Drawn = oneLine(in.Purpose), nil, sum(in.Later), nil

	fresh, c, err := e.draw(tx, in.Charges)
	if err != nil {
		return err
	}
	fresh = sum(fresh, e.Later)
	e.Limits = c.budgetsFor(fresh, budgets)
	if err := e.setBudgets(tx, budgetNames(e.Limits)); err != nil {
		return err
	}
	if c != nil && !slices.Equal(c.Budgets, e.Budgets) {
		// What was drawn is released from the step's budgets, so they must hold it.
		if err := errors.Join(ms.release(e.Drawn, c.Budgets), ms.hold(e.Drawn, e.Budgets)); err != nil {
			return err
		}
	}

	asked := fresh
	if c != nil || in.Essential && g.policy.Gas.bounded() {
		asked = asked.withoutGas()
	}
	if len(asked) > 0 || c == nil && !in.Essential {
		if err := g.admit(ms, e, asked); err != nil {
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
// goes. It returns the rest, and the commitment if one is open.
func (e *entry) draw(tx *store.Tx, wanted []Charge) (fresh charges, c *Commitment, err error) {
	if c, err = loadCommitment(tx, e.Under); err != nil {
		return nil, nil, err
	}
	if c == nil {
		e.Charges = sum(e.Charges, wanted)
		return sum(wanted), nil, nil
	}
	drawn, left, fresh := charges(c.Held).take(wanted)
	e.Charges, e.Drawn = sum(e.Charges, drawn, fresh), sum(e.Drawn, drawn)
	c.Held = left
	return fresh, c, c.save(tx)
}

// budgetsFor returns the sub-budgets of a step: those of its commitment, if it has
// one, and the caller's too if it needs more than the commitment holds.
func (c *Commitment) budgetsFor(fresh charges, callers []Budget) []Budget {
	switch {
	case c == nil:
		return callers
	case len(fresh.withoutGas()) == 0:
		return c.Limits
	}
	// The caller's caps are the owner's latest word on a budget that both name.
	names := budgetNames(callers)
	others := slices.DeleteFunc(slices.Clone(c.Limits), func(b Budget) bool { return slices.Contains(names, b.Name) })
	return append(others, callers...)
}

// admit refuses charges that the pause, the payee lists or a cap forbid.
func (g *Gate) admit(ms *meters, e *entry, asked charges) error {
	quantities := asked.quantities(e.Budgets)
	ms.expect(slices.Collect(maps.Keys(quantities))...)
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
	for _, l := range slices.Concat(g.limits, budgetLimits(e.Limits)) {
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
		return p.failure(err)
	}
	if !p.entry.open() {
		return p.failure(errors.New("gas can be added only to an operation under way"))
	}
	return p.update(ctx, func(tx *store.Tx, e *entry) error {
		ms := newMeters(tx, p.gate.now())
		fresh, c, err := e.draw(tx, extra)
		if err != nil {
			return err
		}
		if c == nil && !essential && !e.Essential {
			if err := p.gate.admit(ms, e, fresh); err != nil {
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

func budgetNames(budgets []Budget) (names []string) {
	for _, b := range budgets {
		names = append(names, b.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
