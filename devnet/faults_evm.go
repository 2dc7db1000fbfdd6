package devnet

import (
	"fmt"
	"maps"
	"math/big"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/time/rate"

	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/internal/devnet/faults"
)

const maxMined = 100_000

var sendTransaction = faults.Route{Call: "eth_sendRawTransaction"}

// rateRefusals holds the providers' ways of saying that requests come too fast.
var rateRefusals = map[string]faults.Effect{
	"http":     faults.Refuse(http.StatusTooManyRequests),
	"base":     faults.RefuseCalls(http.StatusTooManyRequests, -32016, "over rate limit"),
	"base-200": faults.RefuseCalls(http.StatusOK, -32016, "over rate limit"),
	"alchemy":  faults.RefuseCalls(http.StatusTooManyRequests, 429, "Your app has exceeded its compute units per second capacity"),
}

// Mine adds blocks to the EVM chain, which confirms what is in it.
func (n *Network) Mine(blocks uint64) error {
	if blocks > maxMined {
		return fmt.Errorf("devnet: blocks: %d is too many; the limit is %d at once", blocks, maxMined)
	}
	for range blocks {
		if err := n.chain.Mine(); err != nil {
			return fmt.Errorf("devnet: mine: %w", err)
		}
	}
	return nil
}

// DropNextTransaction makes the EVM node acknowledge the next transaction, and then lose it.
func (n *Network) DropNextTransaction() { n.faults.Once(sendTransaction, n.dropTransaction()) }

// PriceOutNextTransaction makes the base fee jump to four times the next transaction's
// fee cap just before it arrives, so that it waits for a higher bid or about ten blocks.
func (n *Network) PriceOutNextTransaction() { n.faults.Once(sendTransaction, n.priceOut()) }

// SpikeFees mines a block with the given base fee, in wei. From there it falls by an eighth a block.
func (n *Network) SpikeFees(wei uint64) error {
	return n.struck(FeeSpike, n.chain.SetBaseFee(new(big.Int).SetUint64(wei)))
}

// Reorg replaces the EVM chain's newest blocks with a branch that is one longer.
// Their transactions are all in its first block.
func (n *Network) Reorg(blocks uint64) error { return n.struck(Reorg, n.chain.Reorg(blocks, true)) }

// ReorgAway is [Network.Reorg], but the transactions are undone and forgotten.
func (n *Network) ReorgAway(blocks uint64) error {
	return n.struck(Reorg, n.chain.Reorg(blocks, false))
}

// Lag has the EVM requests on a route answered by a replica that lacks the newest blocks, until [Network.Heal].
// On the route "subgraph", it keeps the subgraph that far behind the chain.
func (n *Network) Lag(route string, blocks uint64) error {
	if blocks == 0 {
		return fmt.Errorf("devnet: blocks: a %s needs at least one; Heal ends it", LaggingRead)
	}
	return n.always(LaggingRead, route, n.lag(blocks))
}

// LimitLike gives the EVM requests on a route a provider's limits on logs and batches, until
// [Network.Heal]. The providers are base, alchemy, quicknode, quicknode-trial, infura and coinbase.
func (n *Network) LimitLike(route, provider string) error {
	limits, err := choose("provider", evmchain.Providers, provider)
	if err != nil {
		return err
	}
	return n.always(ProviderLimit, route, n.limit(limits))
}

// LimitRate refuses the requests on a route beyond so many a second, until [Network.Heal]. The style
// is http (a bare 429), or a JSON-RPC error as from base, base-200 (under HTTP 200) or alchemy.
func (n *Network) LimitRate(route string, perSecond uint, style string) error {
	refuse, err := choose("style", rateRefusals, style)
	if err != nil {
		return err
	}
	limiter := rate.NewLimiter(rate.Limit(perSecond), int(min(perSecond, 1<<30)))
	return n.always(RateLimit, route, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if limiter.Allow() {
			next.ServeHTTP(w, r)
			return
		}
		n.faults.Counted(RateLimit, refuse)(w, r, next)
	})
}

func choose[T any](field string, options map[string]T, name string) (T, error) {
	option, ok := options[name]
	if !ok {
		return option, fmt.Errorf("devnet: %s: there is no %.40q; choose one of %s", field, name, strings.Join(slices.Sorted(maps.Keys(options)), ", "))
	}
	return option, nil
}

// struck counts a fault that takes effect at once, unless it failed.
func (n *Network) struck(kind string, err error) error {
	if err != nil {
		return fmt.Errorf("devnet: %s: %w", kind, err)
	}
	n.faults.Count(kind)
	return nil
}

func quirk(edit func(*evmchain.Quirks)) faults.Effect {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		next.ServeHTTP(w, evmchain.WithQuirks(r, edit))
	}
}

func (n *Network) dropTransaction() faults.Effect {
	return n.faults.Counted(DroppedTransaction, quirk(func(q *evmchain.Quirks) { q.Forget = true }))
}

func (n *Network) priceOut() faults.Effect {
	return n.faults.Counted(FeeSpike, quirk(func(q *evmchain.Quirks) { q.PriceOut = true }))
}

func (n *Network) lag(blocks uint64) faults.Effect {
	return n.faults.Counted(LaggingRead, quirk(func(q *evmchain.Quirks) { q.Lag = blocks }))
}

func (n *Network) limit(p *evmchain.Provider) faults.Effect {
	return quirk(func(q *evmchain.Quirks) { q.Provider, q.OnLimit = p, func() { n.faults.Count(ProviderLimit) } })
}
