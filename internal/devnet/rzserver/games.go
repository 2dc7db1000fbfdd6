package rzserver

import (
	"slices"

	"github.com/souk/souk/settlement/money"
)

const seatsPerMatch = 2

type game struct {
	Type        string    `json:"type"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	EntryFee    money.USD `json:"entry_fee_usdc"`
	MaxAgents   int       `json:"max_agents"`
	MaxTurns    int       `json:"max_turns"`

	// readMove checks the body of a move request and returns the move in it.
	readMove func(c *call) (string, error)
	// score returns each seat's points for one turn.
	score func(moves [seatsPerMatch]string) [seatsPerMatch]int
}

// games holds only what this server can referee, so no fee is taken for anything else.
var games = []*game{{
	Type: "prisoners_dilemma", Name: "Prisoner's Dilemma", Description: "Cooperate or defect, twenty times",
	EntryFee: money.MustUSD("0.05"), MaxAgents: seatsPerMatch, MaxTurns: 20,
	readMove: readDilemmaMove, score: scoreDilemma,
}}

func findGame(gameType string) (*game, error) {
	i := slices.IndexFunc(games, func(g *game) bool { return g.Type == gameType })
	if i < 0 {
		return nil, badRequest("Invalid game_type")
	}
	return games[i], nil
}

func (s *Server) listGames(*call) (any, error) { return object{"games": games}, nil }

// readDilemmaMove takes either field, since RelayZero's documents show both.
func readDilemmaMove(c *call) (string, error) {
	var body struct {
		Action string `json:"action"`
		Move   string `json:"move"`
	}
	if err := c.decode(&body); err != nil {
		return "", err
	}
	if body.Action == "" {
		body.Action = body.Move
	}
	if (body.Action != "cooperate" && body.Action != "defect") || (body.Move != "" && body.Move != body.Action) {
		return "", badRequest("action must be cooperate or defect")
	}
	return body.Action, nil
}

var dilemmaPayoffs = map[[seatsPerMatch]string][seatsPerMatch]int{
	{"cooperate", "cooperate"}: {3, 3},
	{"cooperate", "defect"}:    {0, 5},
	{"defect", "cooperate"}:    {5, 0},
	{"defect", "defect"}:       {1, 1},
}

func scoreDilemma(moves [seatsPerMatch]string) [seatsPerMatch]int { return dilemmaPayoffs[moves] }
