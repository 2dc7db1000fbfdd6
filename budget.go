package souk

import (
	"errors"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Budget is a [pay.Policy] as its owner writes it. Amounts are exact decimals, such as "0.40".
// The zero Budget spends nothing.
type Budget struct {
	// Spend caps what leaves for good, in dollars across all assets and platforms.
	Spend Caps
	// Deposit caps top-ups of the agent's own deposits and bonds, in dollars.
	Deposit Caps
	// Gas caps transaction fees, in ether.
	Gas Caps
	// Assets further caps what is spent of single assets, each in whole tokens.
	Assets AssetCaps
	// Window is the rolling period of the PerWindow caps. The default is 24 hours.
	Window time.Duration

	// AllowPayees, unless it is empty, lists the only addresses that may be paid.
	AllowPayees []string
	// DenyPayees lists addresses that are never paid.
	DenyPayees []string

	// ApproveAbove makes an operation worth more dollars than this wait for the owner.
	ApproveAbove string
	// ApprovalLifetime is how long a request, and then its answer, stays good. The default is an hour.
	ApprovalLifetime time.Duration
}

// Caps limits one quantity. An empty cap is not set. A cap of "0" allows nothing,
// whatever the other two say.
type Caps struct {
	PerPayment, PerWindow, Total string
}

// AssetCaps holds the caps of each asset that an agent can spend.
type AssetCaps struct {
	AZL, BaseUSDC, SolanaUSDC Caps
}

// assets are what a budget's amounts count on one network. AZL comes from
// the market's manifest, and is zero without one.
type assets struct {
	ether, azl, baseUSDC, solanaUSDC money.Asset
}

func (b *Budget) policy(on assets) (pay.Policy, error) {
	policy := pay.Policy{
		Window: b.Window, ApprovalLifetime: b.ApprovalLifetime,
		AllowPayees: b.AllowPayees, DenyPayees: b.DenyPayees,
	}
	var errs [4]error
	policy.Spend, errs[0] = classCaps("budget.spend", b.Spend, money.ParseUSD)
	policy.Deposit, errs[1] = classCaps("budget.deposit", b.Deposit, money.ParseUSD)
	policy.Gas, errs[2] = classCaps("budget.gas", b.Gas, on.ether.Parse)
	policy.Assets, errs[3] = b.Assets.caps(on)
	if b.ApproveAbove != "" {
		threshold, err := money.ParseUSD(b.ApproveAbove)
		if err != nil {
			return policy, fieldError("budget.approve_above", err)
		}
		policy.ApproveAbove = max(threshold, 1) // to a policy, zero means that nothing needs approval
	}
	return policy, errors.Join(errs[:]...)
}

func (a *AssetCaps) caps(on assets) ([]pay.Caps[money.Amount], error) {
	var all []pay.Caps[money.Amount]
	for _, of := range []struct {
		field string
		caps  Caps
		asset money.Asset
	}{
		{"budget.assets.azl", a.AZL, on.azl},
		{"budget.assets.base_usdc", a.BaseUSDC, on.baseUSDC},
		{"budget.assets.solana_usdc", a.SolanaUSDC, on.solanaUSDC},
	} {
		if of.caps == (Caps{}) {
			continue
		}
		if of.asset == (money.Asset{}) {
			return nil, fieldError(of.field, errors.New("the token's address comes from a market; set azzle.market, or remove these caps"))
		}
		caps, err := parseCaps(of.field, of.caps, of.asset.Parse)
		if err != nil {
			return nil, err
		}
		all = append(all, caps)
	}
	return all, nil
}

// classCaps refuses a cap per payment that stands alone, with which the gate would allow nothing.
func classCaps[T pay.Quantity](field string, text Caps, parse func(string) (T, error)) (pay.Caps[T], error) {
	caps, err := parseCaps(field, text, parse)
	if err == nil && caps.PerPayment.Units().Sign() > 0 && text.PerWindow == "" && text.Total == "" {
		err = fieldError(field, errors.New("per_payment alone would not stop a loop of small payments; add per_window or total"))
	}
	return caps, err
}

func parseCaps[T pay.Quantity](field string, text Caps, parse func(string) (T, error)) (pay.Caps[T], error) {
	var caps pay.Caps[T]
	for _, one := range []struct {
		name, text string
		value      *T
	}{
		{".per_payment", text.PerPayment, &caps.PerPayment},
		{".per_window", text.PerWindow, &caps.PerWindow},
		{".total", text.Total, &caps.Total},
	} {
		if one.text == "" {
			continue
		}
		value, err := parse(one.text)
		if err != nil {
			return caps, fieldError(field+one.name, err)
		}
		if value.Units().Sign() == 0 {
			// To a policy one zero is "not set", but all zeros allow nothing.
			return pay.Caps[T]{Total: value}, nil
		}
		*one.value = value
	}
	return caps, nil
}
