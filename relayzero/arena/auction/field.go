package auction

import (
	"context"
	"encoding/json"

	"github.com/souk/souk/relayzero/arena"
)

var strategies = map[string]arena.Strategy{
	"modeller": modeller{},
	"even":     bidding(func(v *view) float64 { return v.budget / v.roundsLeft }),
	"truthful": bidding(func(v *view) float64 { return v.value }),
	"overbid":  bidding(func(v *view) float64 { return 1.5 * v.value }),
	"paced":    bidding((*view).share),
	"noisy":    bidding(func(v *view) float64 { return v.shareTimes(0.7 + 0.6*v.random.Float64()) }),
	// A uniform bid of up to twice the fair share is the equilibrium of the game in one shot.
	"blotto": bidding(func(v *view) float64 { return v.shareTimes(2 * v.random.Float64()) }),
	"random": bidding(func(v *view) float64 { return 2 * v.random.Float64() * v.budget / v.roundsLeft }),
	"sniper": bidding(func(v *view) float64 {
		if v.value < meanValue {
			return v.shareTimes(0.1)
		}
		return v.shareTimes(1.45)
	}),
	"hoarder": bidding(func(v *view) float64 {
		if len(v.past) < 3 {
			return 1
		}
		return v.share()
	}),
	"chaser": bidding(func(v *view) float64 { return v.shareTimes(max(1-v.lead/200, 0.5)) }),
	"escalator": bidding(func(v *view) float64 {
		factor := 1.0
		for _, l := range v.past {
			factor *= 1 - 0.2*l.result
		}
		return v.shareTimes(factor)
	}),
	"bandit": bandit{},
}

// share is the part of the budget that this resource deserves, if those to come are average.
func (v *view) share() float64 { return fairShare(v.budget, v.value, v.roundsLeft) }

func fairShare(budget, value, roundsLeft float64) float64 {
	return budget * value / (value + meanValue*(roundsLeft-1))
}

// shareTimes scales the share, except in the last round, when there is nothing to save for.
func (v *view) shareTimes(factor float64) float64 {
	if v.roundsLeft == 1 {
		return v.budget
	}
	return factor * v.share()
}

// bandit bids a multiple of its share, and moves on to another after a match that it loses.
type bandit struct{}

var banditFactors = [...]float64{1.1, 1.3, 1.6, 0.8}

func armIn(position *arena.Position) (arm uint) {
	_ = json.Unmarshal(position.Memory, &arm) // No memory means the first.
	return arm % uint(len(banditFactors))
}

func (bandit) Move(ctx context.Context, position *arena.Position) (string, error) {
	return bidding(func(v *view) float64 { return v.shareTimes(banditFactors[armIn(position)]) }).Move(ctx, position)
}

func (bandit) Learn(end *arena.Position) (json.RawMessage, error) {
	arm := armIn(end)
	if end.Now().Mine < end.Now().Theirs {
		arm++
	}
	return json.Marshal(arm)
}
