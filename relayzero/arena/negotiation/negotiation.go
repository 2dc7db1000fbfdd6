package negotiation

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
)

const (
	rounds = 10
	pot    = 100
)

// Game is Negotiation.
var Game = &arena.Game{
	Type: relayzero.Negotiation, Name: "Negotiation", Fee: relayzero.Negotiation.ListFee(), Turns: rounds,
	Rules: `Move {"offer":50,"demand":40,"message":"optional"}, with numbers from 0 to 100, up to 10 times. ` +
		"Once each offer covers the other's demand, each player scores the midpoint of its demand and the offer made to it, " +
		"plus 10% for each round left. The higher score wins. Without a deal both score 0.",
	Legal: func(_ *arena.Position, move string) error {
		_, err := parse(move)
		return err
	},
	Deal:       func(*rand.Rand) arena.Referee { return new(referee) },
	Strategies: strategies, Default: "closer",
}

// Terms are the points that a player offers the other, and those that it demands.
type Terms struct{ Offer, Demand float64 }

// Move returns the move that proposes the terms.
func (t Terms) Move() string { return fmt.Sprintf(`{"offer":%g,"demand":%g}`, t.Offer, t.Demand) }

func parse(move string) (Terms, error) {
	var terms struct {
		Offer, Demand *float64
		Message       string
	}
	inRange := func(points *float64) bool { return points != nil && *points >= 0 && *points <= pot }
	if json.Unmarshal([]byte(move), &terms) != nil || !inRange(terms.Offer) || !inRange(terms.Demand) {
		return Terms{}, errors.New(`give two numbers from 0 to 100, as in {"offer":50,"demand":40}`)
	}
	return Terms{*terms.Offer, *terms.Demand}, nil
}

type referee struct {
	played int
	last   [2]string
}

func (r *referee) Table() arena.Table { return arena.Table{LastMoves: r.last} }

func (r *referee) Score(moves [2]string) (verdict arena.Verdict) {
	r.played, r.last = r.played+1, moves
	first, _ := parse(moves[0])
	second, _ := parse(moves[1])
	if first.Offer < second.Demand || second.Offer < first.Demand {
		return verdict
	}
	percent := float64(100 + 10*(rounds-r.played))
	points := func(mine, theirs Terms) float64 { return math.Round((mine.Demand+theirs.Offer)/2*percent) / 100 }
	return arena.Verdict{Points: [2]float64{points(first, second), points(second, first)}, Over: true}
}
