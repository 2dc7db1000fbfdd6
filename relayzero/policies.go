package relayzero

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/souk/souk/settlement/money"
)

// PoliciesService keeps spending rules on the server. They only advise; the gate's own policy is what binds.
type PoliciesService struct{ client *Client }

// Create stores a policy (POST /v1/policies). The body and the reply are undocumented.
func (s *PoliciesService) Create(ctx context.Context, body json.RawMessage) (json.RawMessage, error) {
	return s.client.Do(ctx, fixed("POST /v1/policies").signed().withJSON(body))
}

// Update changes a policy (PUT /v1/policies). The body and the reply are undocumented.
func (s *PoliciesService) Update(ctx context.Context, body json.RawMessage) (json.RawMessage, error) {
	return s.client.Do(ctx, fixed("PUT /v1/policies").signed().withJSON(body))
}

// PolicyParams are a plan, with what a stored policy may ask about it.
type PolicyParams struct {
	SpendPlan
	RiskScore    int    `json:"risk_score,omitzero"` // 0 to 100
	Counterparty string `json:"counterparty_wallet,omitempty"`
	Capability   string `json:"capability,omitempty"`
}

func (p *PolicyParams) validate() error {
	if p == nil {
		return errNoParams
	}
	return cmp.Or(p.SpendPlan.validate(), within("risk score", p.RiskScore, 0, 100))
}

// A Policy is an agent's stored rules.
type Policy struct {
	ID               string    `json:"id"`
	AgentID          AgentID   `json:"agent_id"`
	RequiresApproval bool      `json:"requires_approval"`
	Disabled         bool      `json:"disabled"`
	DailyBudget      money.USD `json:"daily_budget_usdc"`
	RiskThreshold    float64   `json:"risk_threshold"`
}

// A PolicyResult is a plan as a stored policy sees it.
type PolicyResult struct {
	Evaluation struct {
		BudgetCheck
		Policy           *Policy   `json:"policy"`
		GatesFailed      []string  `json:"policy_gates_failed"`
		PolicyReasons    []string  `json:"policy_reasons"`
		ApprovalRequired bool      `json:"approval_required"`
		SpentToday       money.USD `json:"spent_today_usdc"`
	} `json:"evaluation"`
	SpentTodaySource string `json:"spent_today_source"`
	Original
}

// Evaluate puts a plan to the policy of the wallet's agent (POST /v1/policies/{agent_id}/evaluate).
func (s *PoliciesService) Evaluate(ctx context.Context, id AgentID, params *PolicyParams) (*PolicyResult, error) {
	return fetch[PolicyResult](ctx, s.client, route("POST /v1/policies/{agent_id}/evaluate", id).signed().withParams(params))
}
