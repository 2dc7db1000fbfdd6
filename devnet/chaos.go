package devnet

import (
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/internal/devnet/faults"
	"github.com/souk/souk/xmtp/xmtptest"
)

// ChaosConfirmations is the evm.confirmations that an agent needs under [Network.Chaos].
// No reorg is as deep, and no replica as far behind.
const ChaosConfirmations = 3

const (
	longestChaosDelay = 60 * time.Millisecond
	largestChaosSkew  = 20 * time.Minute
	// The chaos's fee spikes stop compounding here, in wei: far below what a sender bids at most.
	largestChaosSpike = 200_000_000
)

// A hazard strikes one in so many requests on its route.
type hazard struct {
	route faults.Route
	oneIn int
	draw  func() faults.Effect
}

// Chaos makes every kind of fault strike at random, until [Network.Heal]. The seed fixes the
// stream of draws; which request meets which draw depends on the scheduler too.
//
// Both chains grow as they are asked about, not by the clock, so a payment does not expire because the machine is slow.
func (n *Network) Chaos(seed uint64) {
	var mu sync.Mutex
	dice := rand.New(rand.NewPCG(seed, 0))
	growth, hazards := n.growth(dice), n.hazards(dice)
	draw := func(r *http.Request) (effects []faults.Effect) {
		mu.Lock()
		defer mu.Unlock()
		strikes := func(h hazard) bool { return h.route.Matches(r) && dice.IntN(h.oneIn) == 0 }
		for _, table := range [][]hazard{growth, hazards} {
			if i := slices.IndexFunc(table, strikes); i >= 0 {
				effects = append(effects, table[i].draw())
			}
		}
		return effects
	}
	_ = n.Mine(ChaosConfirmations) // puts what came before beyond any reorg; only a closed chain fails
	n.chaotic.Store(true)
	n.faults.Always("chaos", faults.Route{}, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		faults.Chain(draw(r)...)(w, r, next)
	})
}

// growth is what keeps confirmations and expiries coming. A closed chain's errors are of no interest.
func (n *Network) growth(dice *rand.Rand) []hazard {
	mine := func() faults.Effect { return faults.Before(func() { _ = n.Mine(1) }) }
	return []hazard{
		{faults.Route{Call: "eth_getTransactionReceipt"}, 1, mine},
		{faults.Route{Call: "eth_getBlockByNumber"}, 12, mine},
		{faults.Route{Part: partSolana}, 1, func() faults.Effect {
			blocks := dice.Uint32N(24)
			return faults.Before(func() { n.AdvanceSolana(blocks) })
		}},
	}
}

// hazards is in order: the first that strikes a request is the only one.
// Requests that move money are few, so they are struck far more often than polls.
func (n *Network) hazards(dice *rand.Rand) []hazard {
	depth := func() uint64 { return 1 + dice.Uint64N(ChaosConfirmations-1) }
	anyOf := func(effects ...faults.Effect) faults.Effect { return effects[dice.IntN(len(effects))] }
	just := func(effect faults.Effect) func() faults.Effect { return func() faults.Effect { return effect } }
	network := func() faults.Effect {
		delay := time.Duration(dice.Int64N(int64(longestChaosDelay)))
		return anyOf(n.dropRequest(), n.dropResponse(), n.dropResponse(), n.refuse(http.StatusTooManyRequests),
			n.refuse(http.StatusInternalServerError+dice.IntN(5)),
			n.faults.Counted(Delay, anyOf(n.faults.DelayRequest(delay), n.faults.DelayResponse(delay))))
	}
	reorg := func() faults.Effect {
		blocks, reorg := depth(), n.Reorg
		if dice.IntN(2) == 0 {
			reorg = n.ReorgAway
		}
		return faults.After(func([]byte) { _ = reorg(blocks) }) // a chain that is too short is left alone
	}
	spike := func() faults.Effect {
		if wei := n.chain.BaseFee(); wei.IsUint64() && wei.Uint64() < largestChaosSpike/8 {
			return n.priceOut()
		}
		return faults.Chain()
	}
	skew := func() faults.Effect {
		by := time.Duration(dice.Int64N(int64(2*largestChaosSkew))) - largestChaosSkew
		return faults.Before(func() { n.SkewClock(by) })
	}
	evmCall := faults.Route{Call: "eth_getBlockByNumber"} // nearly every batch has one
	publish := faults.Route{Call: string(xmtptest.SendGroupMessages)}
	return []hazard{
		{sendTransaction, 8, just(n.dropTransaction())},
		{sendTransaction, 8, spike},
		{sendTransaction, 8, reorg},
		{sendTransaction, 4, network},
		{faults.Route{Call: "eth_getTransactionReceipt"}, 10, reorg},
		{faults.Route{Call: "eth_getLogs"}, 3, func() faults.Effect { return n.limit(pick(dice, evmchain.Providers)) }},
		{evmCall, 12, func() faults.Effect { return n.lag(depth()) }},
		{evmCall, 50, func() faults.Effect { return n.faults.Counted(RateLimit, pick(dice, rateRefusals)) }},
		{paidRequest, 6, just(n.expirePayment())},
		{paidRequest, 3, network},
		{settlePayment, 2, just(n.pendSettlement())},
		{faults.Route{Part: partFacilitator}, 6, network},
		{faults.Route{Part: partRelayZero}, 50, skew},
		{publish, 6, just(faults.Before(n.BreakStreams))},
		{publish, 6, just(faults.Before(n.SilenceStreams))},
		{publish, 4, network},
		{faults.Route{Call: string(xmtptest.SendWelcomeMessages)}, 4, network},
		// If this request were lost, only its quote's expiry could show that, minutes later on the wall clock.
		{faults.Route{Method: http.MethodPost, Path: "/api/execute"}, 1, func() faults.Effect {
			return anyOf(faults.Chain(), n.dropResponse(), n.refuse(http.StatusTooManyRequests))
		}},
		{faults.Route{}, 12, network},
	}
}

func pick[T any](dice *rand.Rand, options map[string]T) T {
	return options[slices.Sorted(maps.Keys(options))[dice.IntN(len(options))]]
}
