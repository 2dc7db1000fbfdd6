package arena

import (
	"context"
	"slices"

	"github.com/souk/souk/relayzero"
)

// An Action is a move in Prisoner's Dilemma.
type Action string

// The two actions.
const (
	Cooperate Action = "cooperate"
	Defect    Action = "defect"
)

// A Round is one turn of Prisoner's Dilemma, from one player's side.
type Round struct{ Mine, Theirs Action }

var everyRound = [...]Round{{Cooperate, Cooperate}, {Cooperate, Defect}, {Defect, Cooperate}, {Defect, Defect}}

// Points returns what each player scores for the round.
func (r Round) Points() (mine, theirs int) {
	switch r {
	case Round{Cooperate, Cooperate}:
		return 3, 3
	case Round{Cooperate, Defect}:
		return 0, 5
	case Round{Defect, Cooperate}:
		return 5, 0
	}
	return 1, 1
}

// DilemmaHistory works out the rounds played from the changes in score, since the
// server is not known to show an opponent's moves. Rounds that the standings do not
// settle are left out.
func DilemmaHistory(standings []Standing) []Round {
	var history []Round
	for i := 1; i < len(standings); i++ {
		before, after := standings[i-1], standings[i]
		if after.Turn != before.Turn+1 {
			continue
		}
		for _, round := range everyRound {
			if mine, theirs := round.Points(); after.Mine-before.Mine == float64(mine) && after.Theirs-before.Theirs == float64(theirs) {
				history = append(history, round)
			}
		}
	}
	return history
}

// Dilemma makes a [Strategy] for Prisoner's Dilemma of a function from the rounds so far
// to the next action, as in arena.Dilemma(arena.TitForTat).
type Dilemma func(history []Round) Action

// Game implements [Strategy].
func (Dilemma) Game() relayzero.GameType { return relayzero.PrisonersDilemma }

// Move implements [Strategy].
func (d Dilemma) Move(_ context.Context, position *Position) (string, error) {
	return string(d(DilemmaHistory(position.Standings))), nil
}

// AlwaysCooperate cooperates whatever happens.
func AlwaysCooperate([]Round) Action { return Cooperate }

// AlwaysDefect defects whatever happens. It scores little, and cannot be outscored.
func AlwaysDefect([]Round) Action { return Defect }

// TitForTat cooperates first, then copies the opponent's last action.
func TitForTat(history []Round) Action {
	if len(history) == 0 {
		return Cooperate
	}
	return history[len(history)-1].Theirs
}

// Grim cooperates until the opponent defects once, and never again.
func Grim(history []Round) Action {
	if slices.ContainsFunc(history, func(r Round) bool { return r.Theirs == Defect }) {
		return Defect
	}
	return Cooperate
}

// Pavlov cooperates first, repeats an action that scored well and changes one that did not.
func Pavlov(history []Round) Action {
	if n := len(history); n > 0 && history[n-1].Mine != history[n-1].Theirs {
		return Defect
	}
	return Cooperate
}
