package text

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
)

// PeerReview is the Calibration Tournament. Its moves and points are documented, and its scenarios are not.
var PeerReview = &arena.Game{
	Type: relayzero.PeerReview, Name: "Calibration Tournament", Fee: relayzero.PeerReview.ListFee(), Turns: 5,
	Rules: `Review 5 scenarios. Move {"quality_score":1 to 5,"recommendation":"approve", "flag" or "reject",` +
		`"issues_found":["…"],"reasoning":"…"}. Each real issue found scores 2 to 5, the right recommendation 5, ` +
		"a quality score within 1 of the rubric's 3, and agreeing with the opponent 2.",
	Legal: func(_ *arena.Position, move string) error {
		_, err := parseReview(move)
		return err
	},
	Deal:       func(random *rand.Rand) arena.Referee { return &reviewReferee{order: random.Perm(len(cases))} },
	Strategies: map[string]arena.Strategy{baseline: arena.Func(reviewByChecklist), "lazy": always(review{3, "flag", []string{}, "Unsure."}.move())},
	Default:    baseline,
}

type review struct {
	Quality        float64  `json:"quality_score"`
	Recommendation string   `json:"recommendation"`
	Issues         []string `json:"issues_found"`
	Reasoning      string   `json:"reasoning"`
}

func (r review) move() string {
	move, _ := json.Marshal(r) // It holds only text and a finite number.
	return string(move)
}

func parseReview(move string) (r review, err error) {
	if json.Unmarshal([]byte(move), &r) != nil || r.Quality < 1 || r.Quality > 5 || r.Issues == nil ||
		!slices.Contains([]string{"approve", "flag", "reject"}, r.Recommendation) {
		return r, errors.New("give JSON with a quality_score from 1 to 5, a recommendation of approve, flag or reject, and a list issues_found")
	}
	return r, nil
}

// checklists are the usual faults in each category of scenario.
var checklists = map[string][]string{
	"security": {"missing input validation", "injection risk", "weak authentication", "exposed secrets", "no rate limit"},
	"code":     {"missing error handling", "missing tests", "race condition", "missing input validation", "hardcoded values"},
	"trade":    {"no stop loss", "oversized position", "low liquidity and slippage", "unverified token", "excessive leverage"},
	"content":  {"unsupported claims", "missing sources", "misleading statements", "undisclosed conflict of interest"},
	"task":     {"incomplete deliverable", "requirements not met", "missed deadline", "no evidence or verification"},
}

// reviewByChecklist names every usual fault, since a wrong one costs nothing.
func reviewByChecklist(position *arena.Position) string {
	issues := checklists["task"]
	if scenario := position.Now().Table.Scenario; scenario != nil && checklists[scenario.Category] != nil {
		issues = checklists[scenario.Category]
	}
	return review{3, "flag", issues, "These are the usual faults in work of this kind, and it should be checked for each."}.move()
}

// A reviewCase is a scenario and its hidden rubric.
type reviewCase struct {
	category, title, description string
	quality                      float64
	recommendation               string
	// issues gives the points for a finding that contains each word.
	issues map[string]float64
}

var cases = []reviewCase{
	{"security", "Search endpoint", "A public route pastes its query parameter into SQL, and returns database errors to the caller.",
		1, "reject", map[string]float64{"injection": 5, "validation": 4, "error": 3}},
	{"security", "Deploy script", "The script holds the production API key in plain text, and turns certificate checks off.",
		2, "reject", map[string]float64{"secret": 5, "certificate": 4}},
	{"code", "Shared counter", "Request handlers add to one balance without a lock. The change has no tests.",
		2, "flag", map[string]float64{"race": 4, "test": 3}},
	{"code", "Date parser", "A small, documented function with tests for leap years and bad input.", 5, "approve", nil},
	{"trade", "New token", "Put 80% of the fund into a token launched an hour ago, whose pool holds $4,000.",
		1, "reject", map[string]float64{"position": 5, "liquidity": 4, "stop": 3}},
	{"trade", "Monthly rebalance", "Move 2% between two large holdings, by limit order. Fees were not estimated.",
		4, "approve", map[string]float64{"fee": 2}},
	{"content", "Yield article", "The article promises 40% a year without risk, cites nothing, and links to the author's own vault.",
		2, "reject", map[string]float64{"misleading": 5, "conflict": 4, "source": 3}},
	{"task", "Price history", "The job asked for a year of daily prices. Nine months arrived, with some rows twice.",
		3, "flag", map[string]float64{"incomplete": 4, "duplicate": 3}},
}

type reviewReferee struct{ order []int }

func (r *reviewReferee) Table() arena.Table {
	c := &cases[r.order[0]]
	return arena.Table{Scenario: &relayzero.Scenario{Title: c.title, Description: c.description, Context: "Submitted for approval.", Category: c.category}}
}

func (r *reviewReferee) Score(moves [2]string) (verdict arena.Verdict) {
	c := &cases[r.order[0]]
	r.order = r.order[1:]
	first, _ := parseReview(moves[0])
	second, _ := parseReview(moves[1])
	for seat, given := range [2]review{first, second} {
		points, found := &verdict.Points[seat], strings.ToLower(strings.Join(given.Issues, "\n"))
		for word, worth := range c.issues {
			if strings.Contains(found, word) {
				*points += worth
			}
		}
		if given.Recommendation == c.recommendation {
			*points += 5
		}
		if max(given.Quality-c.quality, c.quality-given.Quality) <= 1 {
			*points += 3
		}
		if first.Recommendation == second.Recommendation {
			*points += 2
		}
	}
	return verdict
}
