package relayzero

import (
	"cmp"
	"context"
	"encoding/json"
)

// CalibrationService logs an agent's decisions and checks its health. A signature may or may
// not waive the price: each call goes signed and unpaid, and pays only if the server then asks.
type CalibrationService struct{ client *Client }

// A Decision is something that an agent chose to do. Action and Reasoning are required.
type Decision struct {
	Action     string          `json:"action"`
	Reasoning  string          `json:"reasoning"`
	Confidence *float64        `json:"confidence,omitzero"` // 0 to 1
	Context    json.RawMessage `json:"context,omitempty"`
}

func (d *Decision) validate() error {
	if d == nil {
		return errNoParams
	}
	return cmp.Or(required("action", d.Action), required("reasoning", d.Reasoning), within("confidence", *cmp.Or(d.Confidence, new(0.0)), 0, 1))
}

// A LoggedDecision acknowledges a [Decision].
type LoggedDecision struct {
	ID       string    `json:"id"`
	LoggedAt Timestamp `json:"logged_at"`
	Original
}

// LogDecision records a decision (POST /v1/agents/{id}/decisions).
func (s *CalibrationService) LogDecision(ctx context.Context, id AgentID, decision *Decision, terms *Terms) (*LoggedDecision, error) {
	return fetch[LoggedDecision](ctx, s.client, route("POST /v1/agents/{id}/decisions", id).withParams(decision).waivable(s.client, terms))
}

// A Heartbeat is an agent's state of health.
type Heartbeat struct {
	Subject
	// Status is "healthy", "degraded" or "inactive".
	Status string `json:"status"`
	// Checks has "activity", "performance", "financial" and "consistency".
	Checks map[string]HealthCheck `json:"checks"`
	Original
}

// A HealthCheck is one part of a [Heartbeat].
type HealthCheck struct {
	Status    string `json:"status"`
	Detail    string `json:"detail"`
	LastMatch string `json:"last_match"`
	NetTrend  string `json:"net_trend"`
}

// Heartbeat diagnoses an agent (POST /v1/agents/{id}/heartbeat).
func (s *CalibrationService) Heartbeat(ctx context.Context, id AgentID, terms *Terms) (*Heartbeat, error) {
	return fetch[Heartbeat](ctx, s.client, route("POST /v1/agents/{id}/heartbeat", id).with(struct{}{}).waivable(s.client, terms))
}

// A PlannedAction is something that an agent is about to do. Action is required.
type PlannedAction struct {
	Action  string `json:"planned_action"`
	Context string `json:"context,omitempty"`
}

func (p *PlannedAction) validate() error {
	if p == nil {
		return errNoParams
	}
	return required("action", p.Action)
}

// A SanityCheck says how an action fits an agent's past.
type SanityCheck struct {
	// Assessment is "consistent", "inconsistent", "risky" or "insufficient_data".
	Assessment string            `json:"assessment"`
	Reasoning  string            `json:"reasoning"`
	RiskFlags  []json.RawMessage `json:"risk_flags"`
	Original
}

// SanityCheck compares a planned action with the agent's history (POST /v1/agents/{id}/sanity-check).
func (s *CalibrationService) SanityCheck(ctx context.Context, id AgentID, plan *PlannedAction, terms *Terms) (*SanityCheck, error) {
	return fetch[SanityCheck](ctx, s.client, route("POST /v1/agents/{id}/sanity-check", id).withParams(plan).waivable(s.client, terms))
}
