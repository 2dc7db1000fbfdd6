// Package filter holds the few fields of the subgraph's filters that are in use. The schema has hundreds.
package filter

type (
	// Task takes either Or or the other fields, since The Graph refuses both at once.
	Task struct {
		After  string   `json:"id_gt,omitempty"`
		States []string `json:"state_in,omitempty"`
		Poster string   `json:"poster,omitempty"`
		Worker string   `json:"worker,omitempty"`
		Or     []Task   `json:"or,omitempty"`
	}
	// Agent selects one agent, or a stretch of a leaderboard.
	Agent struct {
		ID          string   `json:"id,omitempty"`
		Except      []string `json:"id_not_in,omitempty"`
		ScoreAbove  string   `json:"reputationScore_gt,omitempty"`
		ScoreAtMost string   `json:"reputationScore_lte,omitempty"`
		BondAbove   string   `json:"verifierBondEth_gt,omitempty"`
		BondAtMost  string   `json:"verifierBondEth_lte,omitempty"`
	}
	// Signal selects reputation signals.
	Signal struct {
		After   string `json:"id_gt,omitempty"`
		Subject string `json:"subject,omitempty"`
	}
)
