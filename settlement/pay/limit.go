package pay

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// A limit is one set of caps applied to one meter.
type limit struct {
	meter, label string
	// closed means that a cap which must be set is not, so nothing is allowed.
	closed                       bool
	perPayment, perWindow, total *big.Int
	format                       func(*big.Int) string
}

func newLimit[T Quantity](meter, label string, caps Caps[T], format func(*big.Int) string) limit {
	return limit{
		meter: meter, label: label, closed: !caps.bounded(), format: format,
		perPayment: caps.PerPayment.Units(), perWindow: caps.PerWindow.Units(), total: caps.Total.Units(),
	}
}

func formatUSD(n *big.Int) string { return money.USDFromUnits(n).String() }

func formatAs(asset money.Asset) func(*big.Int) string {
	return func(n *big.Int) string { return asset.Units(n).String() }
}

func (p Policy) limits() []limit {
	limits := []limit{
		newLimit(string(Spend), "spending", p.Spend, formatUSD),
		newLimit(string(Deposit), "deposits", p.Deposit, formatUSD),
		newLimit(string(Gas), "gas", p.Gas, formatAs(money.Ether(""))),
	}
	for _, caps := range p.Assets {
		asset, _ := assetOf(caps)
		l := newLimit(assetMeter(asset), "spending of "+asset.Symbol, caps, formatAs(asset))
		l.closed = l.closed && l.perPayment.Sign() == 0
		limits = append(limits, l)
	}
	return limits
}

func budgetLimits(budgets []Budget) (limits []limit) {
	for _, b := range budgets {
		limits = append(limits, newLimit(budgetMeter(b.Name), fmt.Sprintf("budget %q", b.Name), b.Caps, formatUSD))
	}
	return limits
}

// admit refuses unless the meter has room for n more.
func (l limit) admit(ms *meters, n *big.Int, window time.Duration) error {
	if l.closed {
		return refusal(ErrBudgetExhausted, "needs %s, but %s has no cap per window or in total, so none is allowed; set one", l.format(n), l.label)
	}
	if l.perPayment.Sign() != 0 && n.Cmp(l.perPayment) > 0 {
		return refusal(ErrBudgetExhausted, "needs %s, but %s is capped at %s a payment", l.format(n), l.label, l.format(l.perPayment))
	}
	m, err := ms.get(l.meter)
	if err != nil {
		return err
	}
	// Of what is spent, forever is the part that never stops counting.
	fits := func(limit, spent, forever *big.Int, period string) error {
		needed := new(big.Int).Add(spent, &m.held)
		if limit.Sign() == 0 || needed.Add(needed, n).Cmp(limit) <= 0 {
			return nil
		}
		reason := ErrOverBudget
		if needed.Add(forever, n).Cmp(limit) > 0 {
			reason = ErrBudgetExhausted
		}
		return refusal(reason, "needs %s, but %s is capped at %s %s, with %s spent and %s reserved",
			l.format(n), l.label, l.format(limit), period, l.format(spent), l.format(&m.held))
	}
	if err := fits(l.total, &m.spent, &m.spent, "in total"); err != nil || l.perWindow.Sign() == 0 {
		return err
	}
	recent, err := ms.spentWithin(m, window)
	if err != nil {
		return err
	}
	return fits(l.perWindow, recent, new(big.Int), "in "+formatWindow(window))
}

func formatWindow(window time.Duration) string {
	if window%time.Hour == 0 {
		return fmt.Sprintf("%dh", window/time.Hour)
	}
	return window.String()
}

// Usage is how much of one class the journal has counted.
type Usage[T Quantity] struct {
	// Reserved is held for operations and commitments that have not ended.
	Reserved T
	InWindow T
	Total    T
}

// Totals is the journal's count against the policy's main caps.
type Totals struct {
	Spend, Deposit Usage[money.USD]
	Gas            Usage[money.Amount]
}

// Totals returns what has been spent and what is reserved.
func (g *Gate) Totals(ctx context.Context) (totals Totals, err error) {
	err = g.store.View(ctx, func(tx *store.Tx) error {
		ms := newMeters(tx, g.now())
		ms.expect(string(Spend), string(Deposit), string(Gas))
		if totals.Spend, err = usage(ms, string(Spend), g.policy.Window, money.USDFromUnits); err != nil {
			return err
		}
		if totals.Deposit, err = usage(ms, string(Deposit), g.policy.Window, money.USDFromUnits); err != nil {
			return err
		}
		ether, err := g.gasAsset(tx)
		if err != nil {
			return err
		}
		totals.Gas, err = usage(ms, string(Gas), g.policy.Window, ether.Units)
		return err
	})
	return totals, err
}

// AssetUsage returns what has been spent and what is reserved of one asset, as [Policy.Assets] counts it.
func (g *Gate) AssetUsage(ctx context.Context, asset money.Asset) (u Usage[money.Amount], err error) {
	err = g.store.View(ctx, func(tx *store.Tx) error {
		u, err = usage(newMeters(tx, g.now()), assetMeter(asset), g.policy.Window, asset.Units)
		return err
	})
	return u, err
}

// gasAsset is the ether that the gas caps name, or else that of the store's network.
func (g *Gate) gasAsset(tx *store.Tx) (money.Asset, error) {
	if asset, _ := assetOf(g.policy.Gas); asset != (money.Asset{}) {
		return asset, nil
	}
	network, err := tx.Network()
	if network == store.Devnet {
		return money.Ether(money.Devnet), err
	}
	return money.Ether(money.Base), err
}

func usage[T Quantity](ms *meters, meter string, window time.Duration, convert func(*big.Int) T) (Usage[T], error) {
	m, err := ms.get(meter)
	if err != nil {
		return Usage[T]{}, err
	}
	recent, err := ms.spentWithin(m, window)
	return Usage[T]{Reserved: convert(&m.held), InWindow: convert(recent), Total: convert(&m.spent)}, err
}
