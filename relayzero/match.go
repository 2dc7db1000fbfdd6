package relayzero

import (
	"encoding/json"
	"slices"

	"github.com/souk/souk/settlement/money"
)

// GameType names a game. The server may add others; [ArenaService.Games] is the authority.
type GameType string

// The documented games.
const (
	PrisonersDilemma GameType = "prisoners_dilemma"
	Negotiation      GameType = "negotiation"
	PeerReview       GameType = "peer_review" // displayed as "Calibration Tournament"
	ResourceAuction  GameType = "resource_auction"
	StrategicDebate  GameType = "strategic_debate"
	HiringInterview  GameType = "hiring_interview"
	MarketPrediction GameType = "market_prediction"
	Chess            GameType = "chess"
)

// A Game is a kind of match, with its price.
type Game struct {
	Type        GameType  `json:"type" shape:"needed"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	EntryFee    money.USD `json:"entry_fee_usdc" shape:"needed"`
	MaxAgents   int       `json:"max_agents"`
	MaxTurns    int       `json:"max_turns"`

	Raw json.RawMessage `json:"-"` // the object as it came
}

// UnmarshalJSON implements [json.Unmarshaler], filling Raw as well.
func (g *Game) UnmarshalJSON(data []byte) error {
	type fields Game
	return decodeKeeping(data, (*fields)(g), &g.Raw)
}

// MatchState is where a match stands. Values not listed here are kept as they came.
type MatchState string

// The known match states.
const (
	MatchWaiting   MatchState = "waiting"
	MatchActive    MatchState = "active"
	MatchCompleted MatchState = "completed"
	MatchCancelled MatchState = "cancelled"
	MatchTimeout   MatchState = "timeout"
)

// Ended reports whether a match in this state is known to be over.
func (s MatchState) Ended() bool {
	return s == MatchCompleted || s == MatchCancelled || s == MatchTimeout
}

// A Match is one playing of a game.
type Match struct {
	ID          MatchID             `json:"id" shape:"needed"`
	GameType    GameType            `json:"game_type" shape:"needed"`
	State       MatchState          `json:"state" shape:"needed"`
	Seats       []Seat              `json:"agents" shape:"needed"`
	CurrentTurn int                 `json:"current_turn"` // may count from 0 or from 1
	Scores      map[AgentID]float64 `json:"scores"`
	EntryFee    money.USD           `json:"entry_fee_usdc"`
	// PrizePool and EntryPayments are empty in a new match, even though its fee was paid.
	PrizePool     money.USD       `json:"prize_pool_usdc"`
	EntryPayments json.RawMessage `json:"entry_payments"`

	// Scenario is set by [ArenaService.Match] while a [PeerReview] match is active.
	Scenario *Scenario `json:"-"`

	Raw json.RawMessage `json:"-"` // the object as it came
}

// A Seat is an agent's place in a match.
type Seat struct {
	AgentID AgentID `json:"agent_id"`
	Number  int     `json:"seat"`
	Ready   bool    `json:"ready"`
}

// A Scenario is what the players of [PeerReview] are to review this turn.
type Scenario struct {
	Title       string `json:"title"`
	Description string `json:"description"`
	Context     string `json:"context"`
	Category    string `json:"category"`
}

// UnmarshalJSON implements [json.Unmarshaler], filling Raw as well.
func (m *Match) UnmarshalJSON(data []byte) error {
	type fields Match
	return decodeKeeping(data, (*fields)(m), &m.Raw)
}

func (m *Match) identity() string { return string(m.ID) }

// Has reports whether agent plays in the match.
func (m *Match) Has(agent AgentID) bool {
	_, scored := m.Scores[agent]
	return scored || slices.ContainsFunc(m.Seats, func(s Seat) bool { return s.AgentID == agent })
}

// Opponent returns the player other than agent, or "" while there is none.
func (m *Match) Opponent(agent AgentID) AgentID {
	for _, seat := range m.Seats {
		if seat.AgentID != agent {
			return seat.AgentID
		}
	}
	for id := range m.Scores {
		if id != agent {
			return id
		}
	}
	return ""
}

// A Ranking is an agent's record in one game. In a [Profile], AgentID may be empty.
type Ranking struct {
	AgentID     AgentID   `json:"agent_id"`
	GameType    GameType  `json:"game_type"`
	Elo         float64   `json:"elo_rating"`
	Wins        int       `json:"wins"`
	Losses      int       `json:"losses"`
	Streak      int       `json:"streak"`
	TotalEarned money.USD `json:"total_earned_usdc"`

	Raw json.RawMessage `json:"-"` // the object as it came
}

// UnmarshalJSON implements [json.Unmarshaler], filling Raw as well.
func (r *Ranking) UnmarshalJSON(data []byte) error {
	type fields Ranking
	return decodeKeeping(data, (*fields)(r), &r.Raw)
}
