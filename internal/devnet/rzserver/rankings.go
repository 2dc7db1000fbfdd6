package rzserver

import (
	"math"
	"slices"

	"github.com/souk/souk/settlement/money"
)

const (
	startingElo = 1500
	// RelayZero says only that K is higher for new agents; these figures are assumed.
	newcomerK, settledK, newcomerGames = 40, 20, 30
)

type ranking struct {
	AgentID     string    `json:"agent_id"`
	GameType    string    `json:"game_type"`
	Elo         int       `json:"elo_rating"`
	Wins        int       `json:"wins"`
	Losses      int       `json:"losses"`
	Streak      int       `json:"streak"`
	TotalEarned money.USD `json:"total_earned_usdc"`

	played int
}

func (a *agent) rankingIn(g *game) *ranking {
	for _, r := range a.rankings {
		if r.GameType == g.Type {
			return r
		}
	}
	r := &ranking{AgentID: a.ID, GameType: g.Type, Elo: startingElo}
	a.rankings = append(a.rankings, r)
	return r
}

// rate books a finished match in both players' records. A nil winner is a draw.
func rate(m *match, winner *agent) {
	before := [seatsPerMatch]int{m.players[0].rankingIn(m.game).Elo, m.players[1].rankingIn(m.game).Elo}
	for seat, player := range m.players {
		r := player.rankingIn(m.game)
		var result float64
		switch winner {
		case nil:
			result, r.Streak = 0.5, 0
		case player:
			result, r.Wins, r.Streak = 1, r.Wins+1, r.Streak+1
		default:
			r.Losses, r.Streak = r.Losses+1, 0
		}
		k := float64(settledK)
		if r.played < newcomerGames {
			k = newcomerK
		}
		expected := 1 / (1 + math.Pow(10, float64(before[1-seat]-before[seat])/400))
		change := int(math.Round(k * (result - expected)))
		r.Elo += change
		r.played++
		player.TrustScore += change
		player.GamesPlayed++
	}
}

func (s *Server) leaderboard(c *call) (any, error) {
	page, err := readPage(c.URL.Query())
	if err != nil {
		return nil, err
	}
	gameType := c.URL.Query().Get("game_type")
	var rows []*ranking
	for _, a := range s.agents {
		for _, r := range a.rankings {
			if gameType == "" || r.GameType == gameType {
				rows = append(rows, r)
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b *ranking) int { return b.Elo - a.Elo })
	return object{"leaderboard": cut(rows, page)}, nil
}
