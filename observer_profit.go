package souk

import (
	"context"
	"errors"
	"fmt"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
)

// agoragenticHistory is as far back as the platform is known to list.
const agoragenticHistory = 200

// Costs is what the journal has spent for good, by platform. It leaves out gas, and deposits.
type Costs struct {
	Azzle, RelayZero, Agoragentic money.USD
	// Other is the rest, such as calls to other x402 APIs.
	Other money.USD
}

// Costs reads running totals from the store.
func (o *Observer) Costs(ctx context.Context) (Costs, error) {
	const azzleRail, agoragenticRail = "azzle", "agoragentic"
	on, other, err := o.Gate.SpentOn(ctx, azzleRail, relayzero.Platform, agoragenticRail)
	return Costs{Azzle: on[azzleRail], RelayZero: on[relayzero.Platform], Agoragentic: on[agoragenticRail], Other: other}, err
}

// AzzleIncome returns the pay and the refunds that escrow has sent the wallet, as [azzle.Earnings]
// values them. A call that runs out of time keeps its progress for the next. V1 logs only some
// of its payments, so there the error is [errors.ErrUnsupported].
func (o *Observer) AzzleIncome(ctx context.Context) (income money.USD, err error) {
	switch {
	case !o.Config.usesAzzle():
		return 0, ErrNotConfigured
	case o.Config.usesAzzleV1():
		return 0, fmt.Errorf("souk: V1 does not log every payment, so counting its income is an %w", errors.ErrUnsupported)
	}
	chain, err := o.chain(ctx)
	if err != nil {
		return 0, err
	}
	o.counting.Lock()
	defer o.counting.Unlock()
	for _, market := range chain.markets {
		name := market.Manifest().Market
		if o.earnings[name] == nil {
			o.earnings[name] = &azzle.Earnings{Address: chain.wallet}
		}
		e := o.earnings[name]
		if err := market.UpdateEarnings(ctx, e); err != nil {
			return 0, fmt.Errorf("souk: the %s market is counted up to block %d so far: %w", name, e.NextBlock, err)
		}
		income += e.Pay + e.Refunds
	}
	return income, nil
}

// RelayZeroIncome returns the lifetime earnings in the profile of the configured handle.
// They are zero until the wallet has registered it.
func (o *Observer) RelayZeroIncome(ctx context.Context) (money.USD, error) {
	client, handle := o.web.RelayZero, relayzero.Handle(o.Config.RelayZero.Handle)
	if client == nil || handle == "" {
		return 0, ErrNotConfigured
	}
	profile, err := client.Agents.Profile(ctx, handle)
	switch {
	case errors.Is(err, relayzero.ErrNotFound):
		return 0, nil
	case err != nil:
		return 0, err
	case profile.Agent.WalletAddress != client.Wallet():
		return 0, fieldError("relayzero.handle", fmt.Errorf("%q belongs to another wallet", handle))
	}
	return profile.Agent.TotalEarned, nil
}

// AgoragenticIncome sums the earnings among the account's latest 200 transactions.
func (o *Observer) AgoragenticIncome(ctx context.Context) (income money.USD, err error) {
	if !o.hasAgoragenticAccount() {
		return 0, ErrNotConfigured
	}
	seen := 0
	for t, err := range o.web.Agoragentic.Wallet.Transactions(ctx) {
		if err != nil {
			return 0, err
		}
		if t.Type == "earning" {
			income += t.Amount
		}
		if seen++; seen == agoragenticHistory {
			break
		}
	}
	return income, nil
}
