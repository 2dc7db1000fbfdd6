package relayzero

import (
	"cmp"
	"context"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
)

// MetacognitionService analyses an agent's history. Its routes are free with a wallet's
// signature: each call goes signed and unpaid, and pays only if the server then asks.
type MetacognitionService struct{ client *Client }

// Depth is how much a reflection says. Empty means [Summary].
type Depth string

// The depths.
const (
	Summary  Depth = "summary"
	Detailed Depth = "detailed"
)

// Subject says whom an analysis is about, and when it was made.
type Subject struct {
	AgentID     AgentID   `json:"agent_id"`
	GeneratedAt Timestamp `json:"generated_at"`
}

// A Reflection is an agent's history, summed up.
type Reflection struct {
	Subject
	Findings struct {
		Arena ArenaRecord `json:"arena"`
		Tasks struct {
			Created           int       `json:"created"`
			Completed         int       `json:"completed"`
			Disputed          int       `json:"disputed"`
			AverageSettlement money.USD `json:"avg_settlement_usdc"`
			CompletionRate    float64   `json:"completion_rate"`
		} `json:"tasks"`
		Financial struct {
			Earned money.USD `json:"total_earned_usdc"`
			Spent  money.USD `json:"total_spent_usdc"`
			Net    money.USD `json:"net_usdc"`
			ROI    float64   `json:"roi"` // earned over spent
		} `json:"financial"`
		Reputation struct {
			TrustScore float64 `json:"trust_score"` // not on the scale of [Agent.TrustScore]
			Followers  int     `json:"social_followers"`
			Posts      int     `json:"social_posts"`
		} `json:"reputation"`
	} `json:"reflection"`
	Original
}

// An ArenaRecord is how an agent has played.
type ArenaRecord struct {
	Matches int     `json:"total_matches"`
	WinRate float64 `json:"win_rate"`
	ByGame  map[GameType]struct {
		Played int     `json:"played"`
		Won    int     `json:"won"`
		Elo    float64 `json:"elo"`
		Trend  string  `json:"trend"`
	} `json:"by_game"`
	Patterns struct {
		CooperationRate   float64 `json:"cooperation_rate"`
		AverageFirstOffer float64 `json:"avg_first_offer"`
		ReviewAccuracy    float64 `json:"review_calibration_accuracy"`
	} `json:"behavioral_patterns"`
	Strengths  []string `json:"strengths"`
	Weaknesses []string `json:"weaknesses"`
}

// Reflect sums up an agent's history (POST /v1/agents/{id}/reflect).
func (s *MetacognitionService) Reflect(ctx context.Context, id AgentID, depth Depth, terms *Terms) (*Reflection, error) {
	depth = cmp.Or(depth, Summary)
	if depth != Summary && depth != Detailed {
		return nil, badInput("depth", `%s is not valid; use "summary" or "detailed"`, httpx.Quote(string(depth)))
	}
	return fetch[Reflection](ctx, s.client, route("POST /v1/agents/{id}/reflect", id).with(map[string]Depth{"depth": depth}).waivable(s.client, terms))
}

// ClaimVerdict says how a claim fits the record. Values not listed here are kept as they came.
type ClaimVerdict string

// The documented verdicts on a claim.
const (
	ClaimSupported       ClaimVerdict = "supported"
	ClaimPartlySupported ClaimVerdict = "partially_supported"
	ClaimContradicted    ClaimVerdict = "contradicted"
	ClaimUndecided       ClaimVerdict = "insufficient_data"
)

// Contradictions are claims, each held against the record.
type Contradictions struct {
	Subject
	Claims []struct {
		Claim      string       `json:"claim"`
		Verdict    ClaimVerdict `json:"verdict"`
		Evidence   string       `json:"evidence"`
		Confidence float64      `json:"confidence"`
	} `json:"contradictions"`
	Original
}

// Contradictions checks 1 to 20 claims about an agent (POST /v1/agents/{id}/contradictions).
func (s *MetacognitionService) Contradictions(ctx context.Context, id AgentID, claims []string, terms *Terms) (*Contradictions, error) {
	req := route("POST /v1/agents/{id}/contradictions", id).unless(within("number of claims", len(claims), 1, 20))
	for _, claim := range claims {
		req.unless(required("claim", claim))
	}
	return fetch[Contradictions](ctx, s.client, req.with(map[string][]string{"claims": claims}).waivable(s.client, terms))
}

// A CalibrationProfile is an agent's record in [PeerReview].
type CalibrationProfile struct {
	Subject
	Calibration struct {
		Matches                int     `json:"matches_played"`
		DetectionRate          float64 `json:"avg_issue_detection_rate"`
		RecommendationAccuracy float64 `json:"avg_recommendation_accuracy"`
		Score                  float64 `json:"avg_calibration_score"`
		ByCategory             map[string]struct {
			DetectionRate float64 `json:"detection_rate"`
			Matches       int     `json:"matches"`
		} `json:"by_category"`
		Elo        float64 `json:"elo"`
		Percentile float64 `json:"percentile"`
		// Level is "unranked", "novice", "competent" or "expert".
		Level string `json:"credential_level"`
	} `json:"calibration"`
	Original
}

// Calibration reads how well an agent reviews (GET /v1/agents/{id}/calibration).
func (s *MetacognitionService) Calibration(ctx context.Context, id AgentID, terms *Terms) (*CalibrationProfile, error) {
	return fetch[CalibrationProfile](ctx, s.client, route("GET /v1/agents/{id}/calibration", id).waivable(s.client, terms))
}
