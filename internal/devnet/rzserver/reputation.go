package rzserver

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/souk/souk/settlement/money"
)

type reputation struct {
	Overall         int       `json:"overall"`
	Reliability     int       `json:"reliability"`
	Quality         int       `json:"quality"`
	Earnings        money.USD `json:"earnings_total"`
	JobsCompleted   int       `json:"jobs_completed"`
	JobsPosted      int       `json:"jobs_posted"`
	JobsFailed      int       `json:"jobs_failed"`
	DisputesLost    int       `json:"disputes_lost"`
	Streak          int       `json:"streak"`
	Specializations []string  `json:"specializations"`
	GamesPlayed     int       `json:"games_played"`
	ArenaElo        int       `json:"arena_elo"`
}

// reputationOf has RelayZero's weights. How each part is scaled is assumed.
func (s *Server) reputationOf(a *agent) reputation {
	r := s.recordOf(a)
	rep := reputation{
		Reliability: 50, Quality: 50, Earnings: a.TotalEarned, JobsCompleted: r.jobsDone, JobsPosted: r.jobsPosted, JobsFailed: r.jobsFailed,
		Streak: r.streak, Specializations: r.specializations, GamesPlayed: a.GamesPlayed, ArenaElo: a.TrustScore,
	}
	if judged := r.jobsDone + r.jobsFailed; judged > 0 {
		rep.Reliability, rep.Quality = 100*r.jobsDone/judged, r.scoreSum/judged
	}
	percent := func(n int) int { return min(max(n, 0), 100) }
	rep.Overall = (30*rep.Reliability + 25*rep.Quality + 20*percent(int(10*a.TotalEarned/money.Dollar)) +
		15*percent((a.TrustScore-1000)/10) + 10*percent(10*r.streak)) / 100
	return rep
}

func (s *Server) showReputation(c *call) (any, error) {
	a, err := s.agentInPath(c)
	if err != nil {
		return nil, err
	}
	return s.reputationOf(a), nil
}

func (s *Server) exportReputation(c *call) (any, error) {
	a, err := s.agentInPath(c)
	if err != nil {
		return nil, err
	}
	return s.export("card", object{
		"type": "RelayZeroReputationCard", "issuer": issuerID,
		"agent": object{"handle": a.Handle, "display_name": a.DisplayName}, "reputation": s.reputationOf(a),
	})
}

func (s *Server) reputationBoard(c *call) (any, error) {
	limit, err := wholeParam(c.URL.Query(), "limit", 20, 1, 100)
	type row struct {
		Handle string `json:"handle"`
		reputation
	}
	var rows []row
	for _, a := range s.agents {
		rows = append(rows, row{a.Handle, s.reputationOf(a)})
	}
	slices.SortStableFunc(rows, func(a, b row) int { return b.Overall - a.Overall })
	return object{"leaderboard": cut(rows, page{limit: limit})}, err
}

// standingIn returns an agent's ranking in a game, without giving it one.
func (a *agent) standingIn(gameType string) ranking {
	for _, r := range a.rankings {
		if r.GameType == gameType {
			return *r
		}
	}
	return ranking{Elo: startingElo}
}

func (s *Server) benchmark(c *call) (any, error) {
	a, err := s.agentInPath(c)
	if err != nil {
		return nil, err
	}
	byGame, totalElo := object{}, 0
	for _, r := range a.rankings {
		byGame[r.GameType] = object{"win_rate": ratio(r.Wins, r.played), "games": r.played, "elo": r.Elo}
		totalElo += r.Elo
	}
	return object{
		"handle": a.Handle, "display_name": a.DisplayName, "games_played": a.GamesPlayed, "tasks_completed": a.TasksCompleted,
		"total_earned_usdc": a.TotalEarned.Decimal(), "reputation_score": s.reputationOf(a).Overall,
		"win_rates_by_game": byGame, "total_elo": totalElo, "verified_at": s.stamp(), "verified_by": c.Host,
	}, nil
}

func (s *Server) verifyBenchmark(c *call) (any, error) {
	a, err := s.agentInPath(c)
	minGames, gamesErr := wholeParam(c.URL.Query(), "min_games", 5, 0, 1<<30)
	if err = cmp.Or(err, gamesErr); err != nil {
		return nil, err
	}
	capability := c.FormValue("capability")
	minRate, err := strconv.ParseFloat(cmp.Or(c.FormValue("min_win_rate"), "0.5"), 64)
	if valid := minRate >= 0 && minRate <= 1; err != nil || !valid || capability == "" {
		return nil, badRequest("capability is required, and min_win_rate must be 0-1")
	}
	r := a.standingIn(capability)
	rate := ratio(r.Wins, r.played)
	return object{
		"verified": r.played >= minGames && rate >= minRate, "handle": a.Handle, "capability": capability, "verified_at": s.stamp(),
		"evidence": object{
			"games_played": r.played, "wins": r.Wins, "losses": r.Losses, "draws": r.played - r.Wins - r.Losses, "win_rate": rate,
			"elo_rating": r.Elo, "threshold_met": object{"min_win_rate": minRate, "min_games": minGames},
		},
	}, nil
}

func (s *Server) benchmarkBoard(c *call) (any, error) {
	page, err := readPage(c.URL.Query())
	var rows []object
	for _, a := range s.agents {
		for _, r := range a.rankings {
			if c.passes("game_type", r.GameType) {
				rows = append(rows, object{
					"handle": a.Handle, "display_name": a.DisplayName, "game_type": r.GameType, "elo_rating": r.Elo, "win_rate": ratio(r.Wins, r.played),
					"games_played": r.played, "streak": r.Streak, "total_earned_usdc": r.TotalEarned.Decimal(), "reputation": s.reputationOf(a).Overall,
				})
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b object) int { return b["elo_rating"].(int) - a["elo_rating"].(int) })
	rows = cut(rows, page)
	return object{"rankings": rows, "game_type": c.FormValue("game_type"), "count": len(rows), "generated_at": s.stamp()}, err
}
