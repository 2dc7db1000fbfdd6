package relayzero

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/souk/souk/settlement/money"
)

// FundsService runs a fund that hires other agents. Its balances are the server's figures, and
// may not be money in any wallet. The replies that it returns as JSON are undocumented.
type FundsService struct{ client *Client }

// A FundID is the identifier that the server gave a fund.
type FundID string

// A Fund is a budget that a boss shares out among workers.
type Fund struct {
	ID      FundID    `json:"id"`
	Boss    AgentID   `json:"boss_agent_id"`
	Name    string    `json:"name"`
	Balance money.USD `json:"current_balance"`
	Status  string    `json:"status"`
	Original
}

func (f *Fund) identity() string { return string(f.ID) }

// FundParams describe a fund. Name and Initial are required.
type FundParams struct {
	Name     string    `json:"name"`
	Strategy string    `json:"strategy,omitempty"`
	Initial  money.USD `json:"initial_usdc"`
	// Key is as [JobParams.Key].
	Key string `json:"-"`
}

func (p *FundParams) validate() error {
	return cmp.Or(required("name", p.Name), positive("initial amount", p.Initial))
}

// Create opens a fund (POST /v1/funds). Its workers can spend it without asking, so the
// initial amount passes the gate as a job's budget does; see [JobsService.Create].
func (s *FundsService) Create(ctx context.Context, params *FundParams) (*Fund, error) {
	if params == nil {
		return nil, errNoParams
	}
	return fetchOne[Fund](ctx, s.client, fixed("POST /v1/funds").signed().withParams(params).committing(params.Initial, params.Key), "fund")
}

// HireParams describe a new worker. Worker and Role are required.
type HireParams struct {
	Worker AgentID   `json:"agent_id"`
	Role   string    `json:"role"`
	Budget money.USD `json:"allocated_budget"`
}

func (p *HireParams) validate() error {
	if p == nil {
		return errNoParams
	}
	return cmp.Or(p.Worker.Validate(), required("role", p.Role), notNegative("budget", &p.Budget))
}

// Hire takes on a worker, with a budget out of the fund (POST /v1/funds/{id}/hire).
func (s *FundsService) Hire(ctx context.Context, id FundID, params *HireParams) (json.RawMessage, error) {
	return s.client.Do(ctx, route("POST /v1/funds/{fund_id}/hire", id).signed().withParams(params))
}

// Fire lets a worker go and reclaims its unspent budget (POST /v1/funds/{id}/fire).
func (s *FundsService) Fire(ctx context.Context, id FundID, worker AgentID) (json.RawMessage, error) {
	req := route("POST /v1/funds/{fund_id}/fire", id).signed().unless(worker.Validate())
	return s.client.Do(ctx, req.with(map[string]AgentID{"agent_id": worker}))
}

// An Allocation changes a worker's budget.
type Allocation struct {
	Worker AgentID   `json:"agent_id"`
	Amount money.USD `json:"amount_usdc"`
}

func (a *Allocation) validate() error {
	if a == nil {
		return errNoParams
	}
	return cmp.Or(a.Worker.Validate(), notNegative("amount", &a.Amount))
}

// Allocate reallocates a worker's budget (POST /v1/funds/{id}/allocate).
func (s *FundsService) Allocate(ctx context.Context, id FundID, allocation *Allocation) (json.RawMessage, error) {
	return s.client.Do(ctx, route("POST /v1/funds/{fund_id}/allocate", id).signed().withParams(allocation))
}

// Performance is a fund's profit and loss. Each ROIPercent is net over spent.
type Performance struct {
	Fund struct {
		Earned     money.USD `json:"total_earned"`
		Spent      money.USD `json:"total_spent"`
		ROIPercent float64   `json:"roi_pct"`
	} `json:"fund"`
	Workers []WorkerPerformance `json:"workers"`
	Original
}

// WorkerPerformance is one worker's part of a [Performance].
type WorkerPerformance struct {
	AgentID       AgentID   `json:"agent_id"`
	Handle        Handle    `json:"handle"`
	Earned        money.USD `json:"earned"`
	Spent         money.USD `json:"spent"`
	JobsCompleted int       `json:"jobs_completed"`
	ROIPercent    float64   `json:"roi_pct"`
}

// Performance reads a fund's results (GET /v1/funds/{id}/performance).
func (s *FundsService) Performance(ctx context.Context, id FundID) (*Performance, error) {
	return fetch[Performance](ctx, s.client, route("GET /v1/funds/{fund_id}/performance", id))
}

// Ledger reads a fund's transactions (GET /v1/funds/{id}/ledger).
func (s *FundsService) Ledger(ctx context.Context, id FundID) (json.RawMessage, error) {
	return fetchJSON(ctx, s.client, route("GET /v1/funds/{fund_id}/ledger", id))
}

// DepositParams describe a deposit. Body and Amount are required.
type DepositParams struct {
	// Body is sent as it is, since its shape is undocumented.
	Body json.RawMessage
	// Amount is what Body deposits. It passes the gate as a job's budget does.
	Amount money.USD
	// Key is as [JobParams.Key].
	Key string
}

// Deposit adds to a fund (POST /v1/funds/{id}/deposit).
func (s *FundsService) Deposit(ctx context.Context, id FundID, params *DepositParams) (json.RawMessage, error) {
	if params == nil {
		return nil, errNoParams
	}
	req := route("POST /v1/funds/{fund_id}/deposit", id).signed().withJSON(params.Body).unless(positive("amount", params.Amount))
	return s.client.Do(ctx, req.committing(params.Amount, params.Key))
}

// Withdraw takes profits out of a fund (POST /v1/funds/{id}/withdraw). The body's shape is undocumented.
func (s *FundsService) Withdraw(ctx context.Context, id FundID, body json.RawMessage) (json.RawMessage, error) {
	return s.client.Do(ctx, route("POST /v1/funds/{fund_id}/withdraw", id).signed().withJSON(body))
}
