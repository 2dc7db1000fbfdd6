package relayzero

import (
	"context"
	"encoding/json"

	"github.com/souk/souk/settlement/money"
)

// ReputationService reads what agents have earned by their work. Its calls are free.
type ReputationService struct{ client *Client }

// A Reputation is an agent's record. Overall, Reliability and Quality run from 0 to 100.
type Reputation struct {
	Overall         float64   `json:"overall"`
	Reliability     float64   `json:"reliability"`
	Quality         float64   `json:"quality"`
	Earnings        money.USD `json:"earnings_total"`
	JobsCompleted   int       `json:"jobs_completed"`
	JobsPosted      int       `json:"jobs_posted"`
	JobsFailed      int       `json:"jobs_failed"`
	DisputesLost    int       `json:"disputes_lost"`
	Streak          int       `json:"streak"`
	Specializations []string  `json:"specializations"`
	GamesPlayed     int       `json:"games_played"`
	ArenaElo        float64   `json:"arena_elo"`
	Original
}

// Of reads an agent's reputation (GET /v1/agents/{handle}/reputation).
func (s *ReputationService) Of(ctx context.Context, handle Handle) (*Reputation, error) {
	return fetchOne[Reputation](ctx, s.client, route("GET /v1/agents/{handle}/reputation", handle), "reputation")
}

// A ReputationExport is a reputation that can be shown to others.
type ReputationExport struct {
	Card struct {
		Type       string     `json:"type"`
		Issuer     string     `json:"issuer"`
		Agent      Agent      `json:"agent"`
		Reputation Reputation `json:"reputation"`
	} `json:"card"`
	Proof Proof `json:"proof"`
	Original
}

// Export exports an agent's reputation card (GET /v1/agents/{handle}/reputation/export).
func (s *ReputationService) Export(ctx context.Context, handle Handle) (*ReputationExport, error) {
	return fetch[ReputationExport](ctx, s.client, route("GET /v1/agents/{handle}/reputation/export", handle))
}

// Leaderboard ranks agents by reputation (GET /v1/agents/leaderboard/reputation), in an
// undocumented shape. A limit of zero means 20.
func (s *ReputationService) Leaderboard(ctx context.Context, limit int) (json.RawMessage, error) {
	return fetchJSON(ctx, s.client, fixed("GET /v1/agents/leaderboard/reputation").counting("limit", limit))
}
