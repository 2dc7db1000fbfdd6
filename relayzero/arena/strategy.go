package arena

import (
	"context"
	"encoding/json"
	"math/rand/v2"

	"github.com/souk/souk/relayzero"
)

// A Strategy chooses moves. It keeps nothing itself, since after a restart it has only
// the [Position], and it may be asked about several matches at once.
type Strategy interface {
	// Move returns this turn's move, in the form that [relayzero.MoveParams] takes.
	Move(ctx context.Context, position *Position) (string, error)
}

// A Learner is a strategy that remembers its opponents.
type Learner interface {
	Strategy
	// Learn returns the next [Position.Memory] of the opponent. The last turn of end
	// holds the final scores, and no move.
	Learn(end *Position) (json.RawMessage, error)
}

// Func makes a [Strategy] of a function that neither waits nor fails.
type Func func(*Position) string

// Move implements [Strategy].
func (f Func) Move(_ context.Context, position *Position) (string, error) { return f(position), nil }

// A Position is what a player knows when it is to move.
type Position struct {
	// Seat is 0 or 1.
	Seat int `json:"seat"`
	// Turns are those in which the player has moved, and then this one.
	Turns []Turn `json:"turns"`
	// Refused means that the server refused a move for this turn.
	Refused bool `json:"refused,omitempty"`
	// Memory is what a [Learner] last learned of this opponent, or nil.
	Memory json.RawMessage `json:"-"`
	// Match is the server's own account. It is nil in a tournament.
	Match *relayzero.Match `json:"-"`
	// Rand is the source of chance, which a tournament seeds.
	Rand *rand.Rand `json:"-"`
}

// Now returns the turn that is to be played.
func (p *Position) Now() *Turn { return &p.Turns[len(p.Turns)-1] }

// A Turn is one turn from one player's side.
type Turn struct {
	Number int `json:"number"`
	// Mine and Theirs are the scores at its start.
	Mine   float64 `json:"mine"`
	Theirs float64 `json:"theirs"`
	Table  Table   `json:"table,omitzero"`
	// Move is the player's own, once made.
	Move string `json:"move,omitempty"`
}

// A Table is what both players are shown in a turn. Only Scenario is documented. The rest
// is the devnet's "game_state", so a strategy must expect it to be empty.
type Table struct {
	// Scenario is the subject of a peer review.
	Scenario *relayzero.Scenario `json:"scenario,omitempty"`
	// Value is what the resource on auction is worth.
	Value int `json:"resource_value,omitempty"`
	// Prompts are each seat's task in a game of text.
	Prompts [2]string `json:"prompts,omitzero"`
	// FEN is a chess position.
	FEN string `json:"fen,omitempty"`
	// LastMoves are each seat's move in the turn before, unless moves are sealed.
	LastMoves [2]string `json:"last_moves,omitzero"`
	// ToMove is the one seat that moves, or nil if both do.
	ToMove *int `json:"to_move,omitempty"`
}

func (t *Table) calls(seat int) bool { return t.ToMove == nil || *t.ToMove == seat }

func seatIn(match *relayzero.Match, me relayzero.AgentID) int {
	for _, seat := range match.Seats {
		if seat.AgentID == me && seat.Number == 1 {
			return 1
		}
	}
	return 0
}

func turnIn(match *relayzero.Match, me relayzero.AgentID) Turn {
	var assumed struct {
		Table Table `json:"game_state"`
	}
	if json.Unmarshal(match.Raw, &assumed) != nil {
		assumed.Table = Table{} // The name means something else to this server.
	}
	assumed.Table.Scenario = match.Scenario
	return Turn{Number: match.CurrentTurn, Mine: match.Scores[me], Theirs: match.Scores[match.Opponent(me)], Table: assumed.Table}
}
