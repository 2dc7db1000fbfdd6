package auction

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
)

const (
	rounds             = 8
	budget             = 500
	minValue, maxValue = 10, 100
	meanValue          = (minValue + maxValue) / 2
)

// Game is the Resource Auction.
var Game = &arena.Game{
	Type: relayzero.ResourceAuction, Name: "Resource Auction", Fee: relayzero.ResourceAuction.ListFee(), Turns: rounds,
	Rules: `Move {"bid":45}, a whole number, for each of 8 resources worth 10 to 100, from a budget of 500 in all. ` +
		"Both pay their sealed bids, and the higher takes the resource. The higher total value wins, then the larger budget left.",
	Legal: func(position *arena.Position, move string) error {
		amount, err := parseBid(move)
		if left := Budget(position); err == nil && amount > left {
			return fmt.Errorf("only %d is left to bid", left)
		}
		return err
	},
	Deal:       func(random *rand.Rand) arena.Referee { return &referee{random: random} },
	Strategies: strategies, Default: "modeller",
}

// Bid returns the move that bids amount.
func Bid(amount int) string { return `{"bid":` + strconv.Itoa(amount) + "}" }

func parseBid(move string) (int, error) {
	var fields map[string]*int // A struct would take "BID" too, which the server may not.
	if json.Unmarshal([]byte(move), &fields) != nil || fields["bid"] == nil || *fields["bid"] < 0 {
		return 0, errors.New(`give a whole number from 0 up, as in {"bid":45}`)
	}
	return *fields["bid"], nil
}

// Budget returns what the player has left to bid.
func Budget(position *arena.Position) int {
	left := budget
	for i := range len(position.Turns) - 1 {
		amount, _ := parseBid(position.Turns[i].Move) // It was checked when it was made.
		left -= amount
	}
	return max(left, 0)
}

type referee struct {
	random *rand.Rand
	value  int
	spent  [2]int
}

func (r *referee) Table() arena.Table {
	r.value = minValue + r.random.IntN(maxValue-minValue+1)
	return arena.Table{Value: r.value}
}

func (r *referee) Score(moves [2]string) (verdict arena.Verdict) {
	var bids [2]int
	for seat, move := range moves {
		bids[seat], _ = parseBid(move)
		r.spent[seat] += bids[seat]
	}
	for seat := range bids {
		if bids[seat] > bids[1-seat] {
			verdict.Points[seat] = float64(r.value)
		}
	}
	verdict.Tiebreak = float64(r.spent[1] - r.spent[0])
	return verdict
}

// A lot is a round that has been played.
type lot struct {
	value, bid float64
	// result is 1 if the bid won, -1 if it lost, and 0 for a tie or if the scores do not say.
	result float64
}

// A view is a position in the auction's own terms.
type view struct {
	past []lot
	// value is the resource's, or the mean if the server does not show it.
	value      float64
	blind      bool
	budget     float64
	roundsLeft float64 // with this one
	lead       float64
	random     *rand.Rand
}

func viewOf(position *arena.Position) *view {
	now := position.Now()
	v := &view{budget: budget, lead: now.Mine - now.Theirs, random: position.Rand}
	v.value, v.blind = valueIn(now)
	for i := range len(position.Turns) - 1 {
		before, after := &position.Turns[i], &position.Turns[i+1]
		amount, _ := parseBid(before.Move)
		l := lot{bid: float64(amount)}
		l.value, _ = valueIn(before)
		gain := (after.Mine - before.Mine) - (after.Theirs - before.Theirs)
		if value := max(gain, -gain); after.Number == before.Number+1 && value >= minValue && value <= maxValue {
			l.value, l.result = value, gain/value
		}
		v.past, v.budget = append(v.past, l), max(v.budget-l.bid, 0)
	}
	v.roundsLeft = float64(max(rounds-len(v.past), 1))
	return v
}

func valueIn(turn *arena.Turn) (value float64, blind bool) {
	if turn.Table.Value < minValue || turn.Table.Value > maxValue {
		return meanValue, true
	}
	return float64(turn.Table.Value), false
}

// bidding makes a strategy of a function that names an amount, which is held to the budget.
func bidding(amount func(*view) float64) arena.Func {
	return func(position *arena.Position) string { return viewOf(position).bid(position, amount) }
}

func (v *view) bid(position *arena.Position, amount func(*view) float64) string {
	if position.Refused {
		return Bid(0) // The server's count of the budget differs from ours.
	}
	return Bid(int(max(min(amount(v), v.budget), 0)))
}
