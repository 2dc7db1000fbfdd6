package arena

import (
	"time"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
)

// An entry is the stored note of one entry fee. It is written before the fee is paid.
type entry struct {
	Fee money.USD `json:"fee"`
	// Join is the match to join, or empty to create one.
	Join relayzero.MatchID `json:"join,omitempty"`
	// Match is set once the agent is known to be seated.
	Match relayzero.MatchID `json:"match,omitempty"`
	Turns []Turn            `json:"turns,omitempty"`
	// Refused means that the server refused the last move offered.
	Refused bool `json:"refused,omitempty"`
	// Move is the latest move. It is written before the move is sent.
	Move    *sentMove `json:"move,omitempty"`
	Outcome Outcome   `json:"outcome,omitempty"`
}

type sentMove struct {
	Turn int    `json:"turn"`
	Move string `json:"move"`
	// Taken means that the server is known to have a move for this turn.
	Taken bool `json:"taken,omitempty"`
	// Resent means that a second copy left, which may have counted for the next turn.
	Resent bool `json:"resent,omitempty"`
}

// A step is what to do next in a match.
type step int

const (
	stepWait step = iota
	stepMove
	stepResend
	stepFinish
	stepAbandon
	stepNoOpponent
)

// limits are how long a match may stand still before each remedy.
type limits struct{ resend, patience time.Duration }

// decide returns the next step in a match that has shown the same state and turn for
// the time still. A nil match is one that the server does not know, and called is false
// in a turn that is the opponent's alone.
func decide(e *entry, match *relayzero.Match, called bool, still time.Duration, l limits) step {
	var state relayzero.MatchState
	if match != nil {
		state = match.State
	}
	active := state == relayzero.MatchActive && called
	switch {
	case state.Ended():
		return stepFinish
	case active && (e.Move == nil || e.Move.Turn < match.CurrentTurn):
		return stepMove
	case still >= l.patience && state == relayzero.MatchWaiting:
		return stepNoOpponent
	case still >= l.patience:
		return stepAbandon
	case active && e.Move.Turn == match.CurrentTurn && !e.Move.Taken && still >= l.resend:
		// The reply was lost. Had the move arrived, the turn would very likely have ended by
		// now; if it never arrived, silence forfeits the match.
		return stepResend
	}
	return stepWait
}

func outcomeOf(match *relayzero.Match, score Turn) Outcome {
	switch {
	case match.State == relayzero.MatchCancelled:
		return Cancelled
	case match.State == relayzero.MatchTimeout:
		return TimedOut
	case score.Mine > score.Theirs:
		return Won
	case score.Mine < score.Theirs:
		return Lost
	}
	return Drawn
}
