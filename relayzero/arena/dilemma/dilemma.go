package dilemma

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
)

const rounds = 20

// Game is Prisoner's Dilemma.
var Game = &arena.Game{
	Type: relayzero.PrisonersDilemma, Name: "Prisoner's Dilemma", Fee: relayzero.PrisonersDilemma.ListFee(), Turns: rounds,
	Rules: "Move cooperate or defect, 20 times. Two cooperators score 3 each and two defectors 1 each; " +
		"a lone defector scores 5 and the other 0. The higher total wins.",
	Legal: func(_ *arena.Position, move string) error {
		if move != string(Cooperate) && move != string(Defect) {
			return errors.New("give cooperate or defect")
		}
		return nil
	},
	Deal:       func(*rand.Rand) arena.Referee { return referee{} },
	Strategies: strategies, Default: "always-defect",
}

type referee struct{}

func (referee) Table() arena.Table { return arena.Table{} }

func (referee) Score(moves [2]string) arena.Verdict {
	first, second := Round{Action(moves[0]), Action(moves[1])}.Points()
	return arena.Verdict{Points: [2]float64{float64(first), float64(second)}}
}

// An Action is a move.
type Action string

// The two actions.
const (
	Cooperate Action = "cooperate"
	Defect    Action = "defect"
)

// A Round is one turn, from one player's side.
type Round struct{ Mine, Theirs Action }

// Points returns what each player scores for the round.
func (r Round) Points() (mine, theirs int) {
	switch {
	case r.Mine == Cooperate && r.Theirs == Cooperate:
		return 3, 3
	case r.Mine == Cooperate:
		return 0, 5
	case r.Theirs == Cooperate:
		return 5, 0
	}
	return 1, 1
}

// A payoff is a round and its points.
type payoff struct {
	Round
	mine, theirs float64
}

var payoffs = func() (all [4]payoff) {
	for i, round := range [...]Round{{Cooperate, Cooperate}, {Cooperate, Defect}, {Defect, Cooperate}, {Defect, Defect}} {
		mine, theirs := round.Points()
		all[i] = payoff{round, float64(mine), float64(theirs)}
	}
	return all
}()

// History works out the rounds played from the changes in score, since the server is
// not known to show an opponent's moves. Rounds that the scores do not settle are left out.
func History(turns []arena.Turn) []Round {
	history := make([]Round, 0, len(turns))
	for i := 1; i < len(turns); i++ {
		before, after := &turns[i-1], &turns[i]
		for j := range payoffs {
			if p := &payoffs[j]; after.Mine-before.Mine == p.mine && after.Theirs-before.Theirs == p.theirs && after.Number == before.Number+1 {
				history = append(history, p.Round)
			}
		}
	}
	return history
}

// Rule makes an [arena.Strategy] of a function from the rounds so far to the next action.
type Rule func(history []Round) Action

// Move implements [arena.Strategy].
func (r Rule) Move(_ context.Context, position *arena.Position) (string, error) {
	return string(r(History(position.Turns))), nil
}
