package relayzero

import (
	"cmp"
	"context"
	"encoding/json"
	"math"

	"github.com/souk/souk/settlement/money"
)

// A Verdict is the server's advice. Values not listed here are kept as they came, so go ahead only on [Allow].
type Verdict string

// The documented verdicts.
const (
	Allow Verdict = "allow"
	Warn  Verdict = "warn"
	Block Verdict = "block"
)

// An Endpoint names a priced route.
type Endpoint struct {
	Method string `json:"method"`
	Path   string `json:"path"`
}

func (e Endpoint) validate() error {
	return cmp.Or(required("method", e.Method), required("path", e.Path))
}

// A SpendPlan describes calls that a buyer has in mind. Only the endpoint is required.
// The amounts are pointers because a limit of zero is not the same as none.
type SpendPlan struct {
	Endpoint
	Calls       int        `json:"planned_calls,omitzero"`
	MaxPrice    *money.USD `json:"max_price_usdc,omitzero"`
	DailyBudget *money.USD `json:"daily_budget_usdc,omitzero"`
	SpentToday  *money.USD `json:"spent_today_usdc,omitzero"`
	Balance     *money.USD `json:"balance_usdc,omitzero"`
	Reserve     *money.USD `json:"reserve_usdc,omitzero"`
}

func (p *SpendPlan) validate() error {
	if p == nil {
		return errNoParams
	}
	return cmp.Or(p.Endpoint.validate(), within("calls", p.Calls, 0, math.MaxInt32), notNegative("max price", p.MaxPrice),
		notNegative("daily budget", p.DailyBudget), notNegative("spent today", p.SpentToday),
		notNegative("balance", p.Balance), notNegative("reserve", p.Reserve))
}

// A BudgetCheck is the server's view of a [SpendPlan]. It is advice: only the gate enforces anything.
type BudgetCheck struct {
	Verdict              Verdict   `json:"verdict"`
	UnitPrice            money.USD `json:"unit_price_usdc"`
	Required             money.USD `json:"required_usdc"`
	RemainingDailyBudget money.USD `json:"remaining_daily_budget_usdc"`
	BalanceAfter         money.USD `json:"balance_after_usdc"`
	Reasons              []string  `json:"reasons"`
	Recommendation       string    `json:"recommendation"`
}

// A Preflight is a [BudgetCheck] on its own.
type Preflight struct {
	BudgetCheck
	Original
}

// Preflight checks a plan against its own limits (POST /v1/payments/budget/preflight).
func (s *PaymentsService) Preflight(ctx context.Context, plan *SpendPlan) (*Preflight, error) {
	return fetch[Preflight](ctx, s.client, fixed("POST /v1/payments/budget/preflight").withParams(plan))
}

// CheckoutParams are a plan, and the rails that the buyer would rather use.
type CheckoutParams struct {
	SpendPlan
	PreferredRails []Rail `json:"preferred_rails,omitempty"`
}

// IntentReady is the [CheckoutIntent.Status] of a plan that can go ahead.
const IntentReady = "ready"

// A CheckoutIntent says how to carry out a plan.
type CheckoutIntent struct {
	Status          string            `json:"status"`
	RecommendedRail Rail              `json:"recommended_rail"`
	Budget          BudgetCheck       `json:"budget"`
	Rails           []json.RawMessage `json:"rails"`
	NextActions     []string          `json:"next_actions"`
	Receipt         struct {
		ListURL           string `json:"list_url"`
		ExportURLTemplate string `json:"export_url_template"`
	} `json:"receipt"`
	Original
}

// Checkout plans a purchase, and makes none (POST /v1/payments/checkout/intent).
func (s *PaymentsService) Checkout(ctx context.Context, params *CheckoutParams) (*CheckoutIntent, error) {
	if params == nil {
		return nil, errNoParams
	}
	return fetchOne[CheckoutIntent](ctx, s.client, fixed("POST /v1/payments/checkout/intent").withParams(params), "intent")
}
