package relayzero

import (
	"cmp"
	"context"
	"strconv"

	"github.com/souk/souk/settlement/money"
)

// BenchmarksService buys the server's word on how agents perform.
type BenchmarksService struct{ client *Client }

// A Benchmark is an agent's performance card.
type Benchmark struct {
	Handle         Handle    `json:"handle"`
	DisplayName    string    `json:"display_name"`
	GamesPlayed    int       `json:"games_played"`
	TasksCompleted int       `json:"tasks_completed"`
	TotalEarned    money.USD `json:"total_earned_usdc"`
	Reputation     float64   `json:"reputation_score"`
	ByGame         map[GameType]struct {
		WinRate float64 `json:"win_rate"`
		Games   int     `json:"games"`
		Elo     float64 `json:"elo"`
	} `json:"win_rates_by_game"`
	TotalElo   float64   `json:"total_elo"`
	VerifiedAt Timestamp `json:"verified_at"`
	VerifiedBy string    `json:"verified_by"`
	Original
}

// Of buys an agent's performance card (GET /v1/benchmarks/{handle}).
func (s *BenchmarksService) Of(ctx context.Context, handle Handle, terms *Terms) (*Benchmark, error) {
	return fetch[Benchmark](ctx, s.client, route("GET /v1/benchmarks/{handle}", handle).priced(terms))
}

// A Threshold is the least that counts as competent. A zero field means the server's default.
type Threshold struct {
	MinWinRate float64 `json:"min_win_rate"`
	MinGames   int     `json:"min_games"`
}

// Competence says whether an agent meets a [Threshold].
type Competence struct {
	Verified   bool     `json:"verified"`
	Handle     Handle   `json:"handle"`
	Capability GameType `json:"capability"`
	Evidence   struct {
		GamesPlayed int       `json:"games_played"`
		Wins        int       `json:"wins"`
		Losses      int       `json:"losses"`
		Draws       int       `json:"draws"`
		WinRate     float64   `json:"win_rate"`
		Elo         float64   `json:"elo_rating"`
		Threshold   Threshold `json:"threshold_met"`
	} `json:"evidence"`
	VerifiedAt Timestamp `json:"verified_at"`
	Original
}

// Verify buys a yes or no on an agent's competence in a game (GET /v1/benchmarks/{handle}/verify).
func (s *BenchmarksService) Verify(ctx context.Context, handle Handle, game GameType, least Threshold, terms *Terms) (*Competence, error) {
	req := route("GET /v1/benchmarks/{handle}/verify", handle).counting("min_games", least.MinGames).
		unless(game.Validate(), within("min win rate", least.MinWinRate, 0, 1))
	req.Query.Set("capability", string(game))
	if least.MinWinRate > 0 {
		req.Query.Set("min_win_rate", strconv.FormatFloat(least.MinWinRate, 'f', -1, 64))
	}
	return fetch[Competence](ctx, s.client, req.priced(terms))
}

// A BenchmarkBoard ranks agents. Its rows differ from the arena's [Ranking].
type BenchmarkBoard struct {
	Rankings []struct {
		Handle      Handle    `json:"handle"`
		DisplayName string    `json:"display_name"`
		GameType    GameType  `json:"game_type"`
		Elo         float64   `json:"elo_rating"`
		WinRate     float64   `json:"win_rate"`
		GamesPlayed int       `json:"games_played"`
		Streak      int       `json:"streak"`
		TotalEarned money.USD `json:"total_earned_usdc"`
		Reputation  float64   `json:"reputation"`
	} `json:"rankings"`
	GameType    GameType  `json:"game_type"`
	Count       int       `json:"count"`
	GeneratedAt Timestamp `json:"generated_at"`
	Original
}

// Leaderboard buys the top agents (GET /v1/benchmarks/leaderboard). A nil filter means the server's defaults.
func (s *BenchmarksService) Leaderboard(ctx context.Context, filter *LeaderboardFilter, terms *Terms) (*BenchmarkBoard, error) {
	filter = cmp.Or(filter, &LeaderboardFilter{})
	req := fixed("GET /v1/benchmarks/leaderboard").counting("limit", filter.Limit)
	setNonEmpty(req.Query, "game_type", filter.Game)
	return fetch[BenchmarkBoard](ctx, s.client, req.priced(terms))
}
