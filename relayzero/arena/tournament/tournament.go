package tournament

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/settlement/money"
)

// Options adjust a series of matches. Nil means the defaults.
type Options struct {
	// Matches is how many to play. The default is 1,000.
	Matches int
	// Seed fixes every deal and every choice made by chance.
	Seed uint64
	// DocumentedOnly hides the assumed fields from the player. Its opponent still sees them.
	DocumentedOnly bool
	// Strangers wipes both memories after each match, as if the two had never met.
	Strangers bool
	// OnFault, if set, hears why the default strategy had to move in place of another.
	OnFault func(error)
}

// A Record is a player's results.
type Record struct {
	Won   int `json:"won"`
	Drawn int `json:"drawn"`
	Lost  int `json:"lost"`
	// Points is the sum of its scores.
	Points float64 `json:"points"`
	// Profit is prizes less fees, if a draw splits the prize as it does on the devnet.
	Profit money.USD `json:"profit_usdc"`
	// WorstProfit is the same if a draw pays nothing.
	WorstProfit money.USD `json:"profit_if_draws_pay_nothing_usdc"`
}

// Add counts other's matches too.
func (r *Record) Add(other Record) {
	*r = Record{
		r.Won + other.Won, r.Drawn + other.Drawn, r.Lost + other.Lost,
		r.Points + other.Points, r.Profit + other.Profit, r.WorstProfit + other.WorstProfit,
	}
}

// Matches returns how many were played.
func (r Record) Matches() int { return r.Won + r.Drawn + r.Lost }

// WinRate returns the share of decided matches that were won, and its 95% Wilson interval.
// If none was decided, the rate is 0 and the interval is 0 to 1.
func (r Record) WinRate() (rate, low, high float64) {
	const z = 1.96
	n := float64(r.Won + r.Lost)
	if n == 0 {
		return 0, 0, 1
	}
	rate = float64(r.Won) / n
	centre, margin := rate+z*z/(2*n), z*math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n))
	return rate, max((centre-margin)/(1+z*z/n), 0), min((centre+margin)/(1+z*z/n), 1)
}

// Play plays a series in which the two change seats after each match, and returns the player's record.
// Both start with no memory of the other.
func Play(ctx context.Context, game *arena.Game, player, opponent arena.Strategy, opts *Options) (Record, error) {
	s := series{game: game, opts: *cmp.Or(opts, &Options{})}
	if game == nil || player == nil || opponent == nil || s.opts.Matches < 0 {
		return Record{}, errors.New("tournament: give a game, two strategies and a number of matches that is not negative")
	}
	if s.opts.OnFault == nil {
		s.opts.OnFault = func(error) {}
	}
	stream := func(n uint64) *rand.Rand { return rand.New(rand.NewPCG(s.opts.Seed, n)) }
	s.deals = stream(0)
	me := &side{strategy: player, random: stream(1), blind: s.opts.DocumentedOnly}
	seats := [2]*side{me, {strategy: opponent, random: stream(2)}}
	var record Record
	for i := range cmp.Or(s.opts.Matches, 1000) {
		contest, err := s.match(ctx, seats)
		if err != nil {
			return record, fmt.Errorf("tournament: match %d: %w", i+1, err)
		}
		record.Add(recordOf(game.Fee, contest, i%2))
		seats[0], seats[1] = seats[1], seats[0]
	}
	return record, nil
}

func recordOf(fee money.USD, contest *arena.Contest, seat int) Record {
	end := contest.Position(seat)
	r := Record{Points: end.Now().Mine, Profit: -fee, WorstProfit: -fee}
	switch lead, _ := contest.Result(); {
	case lead == 0:
		r.Drawn, r.Profit = 1, arena.Prize(fee)/2-fee
	case (lead > 0) == (seat == 0):
		r.Won, r.Profit, r.WorstProfit = 1, arena.Prize(fee)-fee, arena.Prize(fee)-fee
	default:
		r.Lost = 1
	}
	return r
}

type series struct {
	game  *arena.Game
	opts  Options
	deals *rand.Rand
}

type side struct {
	strategy arena.Strategy
	random   *rand.Rand
	memory   json.RawMessage
	blind    bool
	position arena.Position
}

func (s *side) sees(contest *arena.Contest, seat int) *arena.Position {
	s.position = contest.Position(seat)
	s.position.Memory, s.position.Rand = s.memory, s.random
	if s.blind {
		s.position.Turns = slices.Clone(s.position.Turns)
		for i := range s.position.Turns {
			table := &s.position.Turns[i].Table
			*table = arena.Table{Scenario: table.Scenario}
		}
	}
	return &s.position
}

func (s *series) match(ctx context.Context, seats [2]*side) (*arena.Contest, error) {
	contest := s.game.Start(s.deals)
	for seat := 0; contest.Awaits(0) || contest.Awaits(1); seat = 1 - seat {
		if !contest.Awaits(seat) {
			continue
		}
		move, err := s.game.Choose(ctx, seats[seat].strategy, seats[seat].sees(contest, seat), s.opts.OnFault)
		if err == nil {
			err = contest.Play(seat, move)
		}
		if err != nil {
			return nil, err
		}
	}
	for seat, side := range seats {
		if learner, learns := side.strategy.(arena.Learner); learns && !s.opts.Strangers {
			memory, err := learner.Learn(side.sees(contest, seat))
			if err != nil {
				return nil, err
			}
			side.memory = memory
		}
	}
	return contest, context.Cause(ctx)
}
