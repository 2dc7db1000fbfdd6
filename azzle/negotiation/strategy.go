package negotiation

import (
	"math/big"
)

const (
	// MaxRounds is how many offers we make in one deal, not counting one that agrees.
	MaxRounds = 8
	// concessions is how many steps [Concede] takes from opening to limit.
	concessions = 4
)

// A Strategy answers d.Theirs: with its price to agree, with another to counter,
// or with nil to leave. It runs inside a write to the store, so it must be quick and pure.
type Strategy func(d *Deal) *big.Int

// Concede returns the strategy that moves from opening to limit in four equal
// steps and then holds. It agrees to any price as good as its own next offer.
//
// A poster's limit is the most that it pays, and a worker's the least that it
// takes. An opening that is nil or beyond the limit means the limit. Two such
// strategies whose limits overlap agree on a price within both. A patient peer
// can wait for the limit, so set it to a price that you are content with.
func Concede(opening, limit *big.Int) Strategy {
	return func(d *Deal) *big.Int {
		if limit == nil {
			return nil
		}
		asGood := func(a, b *big.Int) bool {
			return d.Side == Poster && a.Cmp(b) <= 0 || d.Side == Worker && a.Cmp(b) >= 0
		}
		next := limit
		// The price of a task on chain cannot change, so there is nothing to hold out for.
		if opening != nil && asGood(opening, limit) && d.Rounds < concessions && d.TaskID == "" {
			next = new(big.Int).Sub(limit, opening)
			next.Mul(next, big.NewInt(int64(d.Rounds))).Quo(next, big.NewInt(concessions)).Add(next, opening)
		}
		if asGood(d.Theirs.Price, next) {
			return d.Theirs.Price
		}
		return next
	}
}
