package arena

import (
	"context"

	"github.com/souk/souk/relayzero"
)

// A Strategy chooses the moves of one game. It should keep nothing about a match
// itself, since after a restart it has only the [Position].
type Strategy interface {
	// Game names the game that the strategy plays.
	Game() relayzero.GameType
	// Move returns this turn's move, in the form that [relayzero.MoveParams] takes.
	Move(ctx context.Context, position *Position) (string, error)
}

// A Position is what a player knows when it is to move.
type Position struct {
	Match *relayzero.Match
	Me    relayzero.AgentID
	// Standings are the scores at the start of each turn seen so far, this one last.
	// A turn that passed unseen is missing.
	Standings []Standing
}

// A Standing is the score at the start of a turn.
type Standing struct {
	Turn   int     `json:"turn"`
	Mine   float64 `json:"mine"`
	Theirs float64 `json:"theirs"`
}

func standingIn(match *relayzero.Match, me relayzero.AgentID) Standing {
	return Standing{Turn: match.CurrentTurn, Mine: match.Scores[me], Theirs: match.Scores[match.Opponent(me)]}
}
