package negotiation

import (
	"math"

	"github.com/souk/souk/relayzero/arena"
)

var strategies = map[string]arena.Strategy{
	"closer":    proposing(closer),
	"fair":      proposing(func(*view) Terms { return split(50) }),
	"hardliner": proposing(func(*view) Terms { return split(70) }),
	"sample":    proposing(func(*view) Terms { return Terms{Offer: 50, Demand: 40} }),
	"boulware":  conceding(90, 50, 4),
	"linear":    conceding(80, 45, 1),
	"conceder":  conceding(70, 40, 0.4),
	"deadline":  conceding(65, 35, 20),
	"random":    proposing(func(v *view) Terms { return Terms{Offer: v.between(30, 60), Demand: v.between(30, 70)} }),
	"mirror": proposing(func(v *view) Terms {
		if len(v.theirs) == 0 {
			return split(60)
		}
		return v.theirLast()
	}),
	// It concedes as much as the opponent has.
	"tit-for-tat": proposing(func(v *view) Terms {
		if len(v.theirs) == 0 {
			return split(60)
		}
		return split(60 - max(v.theirLast().Offer-v.theirs[0].Offer, 0))
	}),
	// It goes halfway from its last demand to the last offer.
	"splitter": proposing(func(v *view) Terms {
		demand := 70.0
		for _, terms := range v.theirs {
			demand = (demand + terms.Offer) / 2
		}
		return split(demand)
	}),
	// It takes the last terms if they leave it ahead, and never anything less.
	"shark": proposing(func(v *view) Terms {
		if len(v.theirs) > 0 && v.theirLast().Offer > v.theirLast().Demand {
			return Terms{Offer: v.theirLast().Demand, Demand: v.theirLast().Offer}
		}
		return split(55)
	}),
}

// probes are the offers that closer tries in turn. Most opponents who give way do so around an even split.
var probes = [rounds]float64{49, 45, 49, 40, 50, 55, 35, 44, 49, 49}

// closer always demands a point more than it offers. In any deal it gets at least its demand
// and the opponent at most its offer, so it cannot lose. What is left is to find an offer
// between the opponent's demand and the opponent's offer.
func closer(v *view) Terms {
	offer := probes[min(v.round, rounds-1)]
	if n := len(v.theirs); n > 0 {
		if last := v.theirLast(); last.Offer >= last.Demand+1 {
			offer = math.Floor((last.Offer + last.Demand) / 2)
		} else if n > 1 && last != v.theirs[n-2] {
			// An opponent on the move is met where its offer and demand would cross.
			offer = math.Ceil((last.Offer+last.Demand)/2) - 1
		}
	}
	offer = min(max(offer, 0), pot-1)
	return Terms{Offer: offer, Demand: offer + 1}
}

// conceding lowers its demand from first to last over the match. A higher firmness concedes later.
func conceding(first, last, firmness float64) arena.Func {
	return proposing(func(v *view) Terms {
		return split(first - (first-last)*math.Pow(min(float64(v.round)/(rounds-1), 1), firmness))
	})
}

func split(demand float64) Terms {
	demand = min(max(math.Round(demand), 0), pot)
	return Terms{Offer: pot - demand, Demand: demand}
}

// A view is a position in the negotiation's own terms.
type view struct {
	*arena.Position
	round int // from 0
	// theirs are the opponent's terms so far, if the server shows them.
	theirs []Terms
}

func (v *view) theirLast() Terms { return v.theirs[len(v.theirs)-1] }

func (v *view) between(low, high int) float64 { return float64(low + v.Rand.IntN(high-low+1)) }

func proposing(propose func(*view) Terms) arena.Func {
	return func(position *arena.Position) string {
		v := &view{Position: position, round: len(position.Turns) - 1}
		for i := range position.Turns {
			if terms, err := parse(position.Turns[i].Table.LastMoves[1-position.Seat]); err == nil {
				v.theirs = append(v.theirs, terms)
			}
		}
		return propose(v).Move()
	}
}
