package roles

import (
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/lru"
	"golang.org/x/time/rate"
)

const (
	// Each wallet gets rationBurst turns at once, and then one every rationEvery.
	rationBurst = 32
	rationEvery = 30 * time.Second
	// rationShares is how many wallets' worth all of them get together, so that one cannot use it up.
	rationShares = 4
	maxRationed  = 1024
)

// A ration bounds what strangers, who pay nothing to ask, can make a role do. It goes by chain time.
type ration struct {
	mu      sync.Mutex
	all     *rate.Limiter
	wallets lru.BasicLRU[common.Address, *rate.Limiter]
}

func newRation() *ration {
	return &ration{
		all:     rate.NewLimiter(rate.Every(rationEvery/rationShares), rationBurst*rationShares),
		wallets: lru.NewBasicLRU[common.Address, *rate.Limiter](maxRationed),
	}
}

// take uses one of a wallet's turns, if it has one.
func (r *ration) take(wallet common.Address, now time.Time) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	own, ok := r.wallets.Get(wallet)
	if !ok {
		own = rate.NewLimiter(rate.Every(rationEvery), rationBurst)
		r.wallets.Add(wallet, own)
	}
	return own.TokensAt(now) >= 1 && r.all.AllowN(now, 1) && own.AllowN(now, 1)
}
