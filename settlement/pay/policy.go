package pay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/souk/souk/settlement/money"
)

// Policy is what the owner allows. The zero Policy spends nothing: a [Class] of
// charge is allowed only if it has a PerWindow or a Total cap.
type Policy struct {
	// Spend caps what leaves for good, in dollars across all assets and platforms.
	Spend Caps[money.USD]
	// Assets further caps what is spent of single assets, each in its own units.
	Assets []Caps[money.Amount]
	// Deposit caps top-ups of the agent's own deposits, bonds and stakes.
	Deposit Caps[money.USD]
	// Gas caps transaction fees, in ether.
	Gas Caps[money.Amount]
	// Window is the rolling period of the PerWindow caps. Zero means 24 hours.
	Window time.Duration

	// AllowPayees, unless it is empty, lists the only addresses that may be paid.
	AllowPayees []string
	// DenyPayees lists addresses that are never paid.
	DenyPayees []string

	// ApproveAbove makes an operation worth more than this wait for
	// [Gate.Approve]. Zero means that none does.
	ApproveAbove money.USD
	// ApprovalLifetime is how long a request, and then its answer, stays good.
	// Zero means one hour.
	ApprovalLifetime time.Duration
}

// Caps limits one quantity. A cap that is zero is not set.
type Caps[T Quantity] struct {
	PerPayment T `json:"perPayment,omitzero"`
	PerWindow  T `json:"perWindow,omitzero"`
	Total      T `json:"total,omitzero"`
}

// Quantity is what a cap counts: dollars, or an amount of one asset.
type Quantity interface {
	money.USD | money.Amount
	Decimal() string
	Units() *big.Int
}

// Budget is a share of the policy's dollars set aside for one task or one caller.
type Budget struct {
	// Name identifies the budget in the journal, across restarts.
	Name string          `json:"name"`
	Caps Caps[money.USD] `json:"caps"`
}

type budgetsKey struct{}

// WithBudget returns a context whose spending must fit b as well as the policy
// and any budget that ctx has already. Like a policy, b spends nothing without a
// PerWindow or a Total cap.
func WithBudget(ctx context.Context, b Budget) context.Context {
	return context.WithValue(ctx, budgetsKey{}, append(slices.Clone(budgetsOf(ctx)), b))
}

func budgetsOf(ctx context.Context) []Budget {
	budgets, _ := ctx.Value(budgetsKey{}).([]Budget)
	return budgets
}

// Validate reports a policy that cannot mean what its author intended.
func (p Policy) Validate() error {
	errs := []error{p.Spend.validate("Spend"), p.Deposit.validate("Deposit"), p.Gas.validate("Gas")}
	if asset, ok := assetOf(p.Gas); !ok || asset.Address != "" {
		errs = append(errs, errors.New("the Gas caps must be amounts of ether"))
	}
	for i, caps := range p.Assets {
		errs = append(errs, caps.validate(fmt.Sprintf("Assets[%d]", i)))
		if asset, ok := assetOf(caps); !ok || asset == (money.Asset{}) {
			errs = append(errs, fmt.Errorf("the caps of Assets[%d] must be amounts of one asset", i))
		}
	}
	if p.Window < 0 || p.ApprovalLifetime < 0 || p.ApproveAbove < 0 {
		errs = append(errs, errors.New("none of Window, ApproveAbove and ApprovalLifetime may be negative"))
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("pay: policy: %w", err)
	}
	return nil
}

func (c Caps[T]) validate(name string) error {
	if c.PerPayment.Units().Sign() < 0 || c.PerWindow.Units().Sign() < 0 || c.Total.Units().Sign() < 0 {
		return fmt.Errorf("a cap of %s is negative", name)
	}
	return nil
}

// bounded reports whether the caps stop a loop of small payments.
func (c Caps[T]) bounded() bool {
	return c.PerWindow.Units().Sign() > 0 || c.Total.Units().Sign() > 0
}

// assetOf returns the asset that the caps count, and false if they name several.
func assetOf(c Caps[money.Amount]) (asset money.Asset, ok bool) {
	for _, amount := range []money.Amount{c.PerPayment, c.PerWindow, c.Total} {
		switch {
		case amount.Asset() == money.Asset{}:
		case asset == money.Asset{}:
			asset = amount.Asset()
		case !asset.Is(amount.Asset()):
			return asset, false
		}
	}
	return asset, true
}

// withDefaults also copies the lists, so that no caller can change them later.
func (p Policy) withDefaults() Policy {
	p.Window = cmp.Or(p.Window, 24*time.Hour)
	p.ApprovalLifetime = cmp.Or(p.ApprovalLifetime, time.Hour)
	p.Assets = slices.Clone(p.Assets)
	p.AllowPayees = slices.Clone(p.AllowPayees)
	p.DenyPayees = slices.Clone(p.DenyPayees)
	return p
}

func (p Policy) checkPayee(payee string) error {
	same := func(listed string) bool {
		return money.CanonicalAddress(strings.TrimSpace(listed)) == money.CanonicalAddress(strings.TrimSpace(payee))
	}
	switch {
	case slices.ContainsFunc(p.DenyPayees, same):
		return refusal(ErrPayee, "%q is on the deny list", payee)
	case len(p.AllowPayees) > 0 && !slices.ContainsFunc(p.AllowPayees, same):
		return refusal(ErrPayee, "%q is not on the allow list", payee)
	}
	return nil
}
