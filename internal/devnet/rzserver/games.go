package rzserver

import (
	"cmp"
	"slices"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/relayzero/arena/catalog"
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

	// rules are the ones that a tournament plays by.
	rules *arena.Game
}

var games = func() (all []*game) {
	for _, g := range catalog.Games() {
		all = append(all, &game{
			Type: string(g.Type), Name: g.Name, Description: g.Rules, EntryFee: g.Fee, MaxAgents: seatsPerMatch, MaxTurns: g.Turns, rules: g,
		})
	}
	return all
}()

func findGame(gameType string) (*game, error) {
	i := slices.IndexFunc(games, func(g *game) bool { return g.Type == gameType })
	if i < 0 {
		return nil, badRequest("Invalid game_type")
	}
	return games[i], nil
}

func (s *Server) listGames(*call) (any, error) { return object{"games": games}, nil }

// readMove takes either field in Prisoner's Dilemma, since RelayZero's documents show both.
func (g *game) readMove(c *call) (string, error) {
	var body struct {
		Action string `json:"action"`
		Move   string `json:"move"`
	}
	if err := c.decode(&body); err != nil || g.rules.Type != relayzero.PrisonersDilemma {
		return body.Move, err
	}
	if body.Action != "" && body.Move != "" && body.Move != body.Action {
		return "", badRequest("action and move differ")
	}
	return cmp.Or(body.Action, body.Move), nil
}
