package doctor

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

// room is the largest payment of each class that the budget has left for now.
type room struct {
	spend, deposit money.USD
	gas            money.Amount
	// spentAssets are those whose own caps allow nothing more.
	spentAssets []string
	// atMost means that the store could not say what was spent.
	atMost bool
}

// measureRoom does not fail on a store that cannot be read, since that has a check of its own.
func (e *exam) measureRoom(ctx context.Context) (*room, error) {
	policy, err := e.cfg.Policy()
	if err != nil {
		return nil, err
	}
	var gate *pay.Gate
	var used pay.Totals
	db, unread := e.store()
	if unread == nil {
		if gate, err = pay.New(db, policy, nil); err == nil {
			used, err = gate.Totals(ctx)
		}
	}
	chain, _ := e.chains()
	r := &room{
		spend: money.USDFromUnits(left(policy.Spend, used.Spend)), deposit: money.USDFromUnits(left(policy.Deposit, used.Deposit)),
		gas: money.Ether(chain).Units(left(policy.Gas, used.Gas)), atMost: unread != nil && !errors.Is(unread, store.ErrUnused),
	}
	for _, caps := range policy.Assets {
		set := slices.DeleteFunc([]money.Amount{caps.PerPayment, caps.PerWindow, caps.Total}, func(a money.Amount) bool { return a.Asset() == money.Asset{} })
		var spent pay.Usage[money.Amount]
		if gate != nil && err == nil {
			spent, err = gate.AssetUsage(ctx, set[0].Asset())
		}
		if left(caps, spent).Sign() == 0 {
			r.spentAssets = append(r.spentAssets, set[0].Asset().Symbol)
		}
	}
	return r, err
}

func left[T pay.Quantity](caps pay.Caps[T], used pay.Usage[T]) *big.Int {
	var least *big.Int
	for _, c := range [][3]T{{caps.PerPayment}, {caps.PerWindow, used.InWindow, used.Reserved}, {caps.Total, used.Total, used.Reserved}} {
		rest := new(big.Int).Sub(c[0].Units(), new(big.Int).Add(c[1].Units(), c[2].Units()))
		if c[0].Units().Sign() > 0 && (least == nil || rest.Cmp(least) < 0) {
			least = rest
		}
	}
	if least == nil || least.Sign() < 0 {
		return new(big.Int)
	}
	return least
}

const raiseCaps = "raise the caps of %s, or wait for the window to pass; `souk budget` shows them"

func (e *exam) checkBudget(_ context.Context, s *sheet) {
	const name = "budget"
	r, err := e.room()
	switch {
	case s.failed(name, err, "mend the store first"):
		return
	case r.spend == 0:
		s.fail(name, "it allows no spending", fmt.Sprintf(raiseCaps, "[budget.spend]"))
	case r.atMost:
		s.warn(name, "what was spent is unknown, since the store was not read", "check again once the store passes")
	default:
		s.pass(name, "it has room for a payment of %v, a deposit of %v and gas of %v", r.spend, r.deposit, r.gas)
	}
	for _, symbol := range r.spentAssets {
		s.warn(name, "it allows no spending of "+symbol, fmt.Sprintf(raiseCaps, "[budget.assets]"))
	}
}

// checkAffords holds the least that a platform asks against the budget.
func (e *exam) checkAffords(s *sheet, name string, fee, deposit money.USD, gas money.Amount) {
	r, err := e.room()
	if err != nil {
		return // checkBudget says why
	}
	refuse := func(table, what string, needed, allowed fmt.Stringer) {
		s.fail(name, fmt.Sprintf("%s takes %v, and the budget has room for %v", what, needed, allowed), fmt.Sprintf(raiseCaps, table))
	}
	if fee > r.spend {
		refuse("[budget.spend]", "the least fee", fee, r.spend)
	}
	if deposit > r.deposit {
		refuse("[budget.deposit]", "the first deposit", deposit, r.deposit)
	}
	if gas.Units().Cmp(r.gas.Units()) > 0 {
		refuse("[budget.gas]", "gas", gas, r.gas)
	}
}
