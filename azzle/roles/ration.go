package roles

import (
	"context"
	"maps"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

const (
	// Each wallet gets rationBurst turns at once, and then one every rationEvery.
	rationBurst = 32
	rationEvery = 30 * time.Second
	// rationShares is how many wallets' worth all of them get together, so that one cannot use it up.
	rationShares = 4
)

// A ration bounds what strangers, who pay nothing to ask, can make a role do. It goes by chain time.
type ration struct{ *memo[struct{}, turns] }

// turns has the times at which the turns that were taken will all have been given back.
type turns struct {
	All     time.Time
	Wallets map[common.Address]time.Time
}

func newRation(b *bot, name string) ration { return ration{newMemo[struct{}, turns](b, name, 1)} }

// take uses one of a wallet's turns, if it has one.
func (r ration) take(ctx context.Context, wallet common.Address, now time.Time) (taken bool, err error) {
	err = r.update(ctx, struct{}{}, func(t *turns) bool {
		all, own := later(t.All, now).Add(rationEvery/rationShares), later(t.Wallets[wallet], now).Add(rationEvery)
		if taken = later(all, own).Sub(now) <= rationBurst*rationEvery; !taken {
			return false
		}
		if t.Wallets == nil {
			t.Wallets = map[common.Address]time.Time{}
		}
		maps.DeleteFunc(t.Wallets, func(_ common.Address, back time.Time) bool { return back.Before(now) })
		t.All, t.Wallets[wallet] = all, own
		return true
	})
	return taken && err == nil, err
}
