package auction

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"

	"github.com/souk/souk/relayzero/arena"
)

// modeller keeps a belief over the ways in which an opponent might bid. Bids are sealed, so
// its evidence is only whether each of its own won. It then plans its budget against that belief.
type modeller struct{}

func (modeller) Move(ctx context.Context, position *arena.Position) (string, error) {
	return bidding(func(v *view) float64 { return plan(v, believe(position.Memory, v.past)) }).Move(ctx, position)
}

// retention is how much of its evidence outlives each match, so that a change of style is noticed.
const retention = 0.95

// Learn stores each style's surprise, which is its negative log-likelihood, in tenths and a byte each.
func (modeller) Learn(end *arena.Position) (json.RawMessage, error) {
	rivals := believe(end.Memory, viewOf(end).past)
	surprises := make([]byte, len(rivals))
	for i, r := range rivals {
		surprises[i] = byte(min(-10*retention*math.Log(r.weight), math.MaxUint8))
	}
	return json.Marshal(surprises)
}

// A style is one way to bid: about scale times a share of the budget.
type style struct {
	scale float64
	// power is how steeply the bid rises with the value.
	power int
	// paced means that the share is of what is left, and not an eighth of the start.
	paced bool
	// spread is the bid's scatter, as a part of it.
	spread float64
}

var styles = func() (all []style) {
	for scale := 0.4; scale < 2.6; scale *= 1.09 {
		for power := range 4 {
			for _, spread := range []float64{0.06, 0.25, 0.7} {
				all = append(all, style{scale, power, false, spread}, style{scale, power, true, spread})
			}
		}
	}
	return all
}()

// A rival is an opponent of one style, with the budget that it would have left.
type rival struct {
	style
	budget, weight float64
}

// usualBid is the middle of the rival's bids for a value.
func (r *rival) usualBid(value, roundsLeft float64) float64 {
	worth := float64(meanValue)
	for range r.power {
		worth *= value / meanValue
	}
	switch {
	case !r.paced:
		return min(r.scale*worth*budget/(rounds*meanValue), r.budget)
	case roundsLeft == 1:
		return r.budget
	}
	return min(r.scale*fairShare(r.budget, worth, roundsLeft), r.budget)
}

// beats is the chance that bid is above the rival's, whose middle is usual.
func (r *rival) beats(bid, usual float64) float64 {
	z := (bid - usual - 0.5) / (r.spread*usual + 1)
	return 0.5 + 0.5*z/math.Sqrt(0.6+z*z)
}

// believe returns a rival of each style, weighted by memory and this match so far. The likeliest has weight 1.
func believe(memory json.RawMessage, past []lot) []rival {
	var surprises []byte
	if json.Unmarshal(memory, &surprises) != nil || len(surprises) != len(styles) {
		surprises = make([]byte, len(styles))
	}
	rivals := make([]rival, len(styles))
	for i, s := range styles {
		r := rival{style: s, budget: budget, weight: math.Exp(-float64(surprises[i]) / 10)}
		for round, l := range past {
			usual := r.usualBid(l.value, float64(max(rounds-round, 1)))
			r.weight *= 0.5 + l.result*(r.beats(l.bid, usual)-0.5)
			// The result says on which side of ours the bid fell.
			if l.result*(l.bid-usual) < 0 {
				usual = l.bid * (1 - l.result*r.spread/2)
			}
			r.budget = max(r.budget-usual, 0)
		}
		rivals[i] = r
	}
	best := slices.MaxFunc(rivals, func(a, b rival) int { return cmp.Compare(a.weight, b.weight) }).weight
	for i := range rivals {
		rivals[i].weight /= best
	}
	return rivals
}
