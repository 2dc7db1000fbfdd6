package bot

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/examples/prices"
)

const (
	// TaskType marks the scopes that the broker takes.
	TaskType = "research.token-briefing"
	// UnknownRisk stands in for a scan that could not be had. It does not mean safe.
	UnknownRisk = "UNKNOWN"
)

// A Request is a task's scope: a Solana token, the poster's notes on it, and its recent prices.
type Request struct {
	TaskType string    `json:"taskType"`
	Mint     string    `json:"mint"`
	Notes    string    `json:"notes"`
	Prices   []float64 `json:"prices"`
}

// A Briefing is the work.
type Briefing struct {
	// Risk is RelayZero's level for the token, such as "LOW", or [UnknownRisk].
	Risk string `json:"risk"`
	// Summary is of the notes. It is only their beginning if Excerpt is set.
	Summary  string         `json:"summary"`
	Excerpt  bool           `json:"excerpt,omitempty"`
	Analysis *prices.Report `json:"analysis"`
}

// read takes a scope only if every part of it can be done, since finding out later would cost the claim's fee.
func read(scope string) (r Request, analysisScope string, err error) {
	if json.Unmarshal([]byte(scope), &r) != nil || r.TaskType != TaskType || strings.TrimSpace(r.Notes) == "" {
		return r, "", errors.New("the scope is not a token briefing")
	}
	if _, err = solana.PublicKeyFromBase58(r.Mint); err != nil {
		return r, "", err
	}
	if analysisScope, err = prices.NewScope("Analyse the prices of "+r.Mint, r.Prices); err == nil {
		_, err = prices.Analyse(analysisScope)
	}
	return r, analysisScope, err
}
