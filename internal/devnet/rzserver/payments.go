package rzserver

import (
	"cmp"
	"maps"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/settlement/money"
)

func (s *Server) quote(c *call) (any, error) {
	var body struct {
		Payer  string    `json:"payer_agent_id"`
		Payee  string    `json:"payee_agent_id"`
		Amount money.USD `json:"amount_usdc"`
	}
	payer, err := s.caller(c, &body)
	_, missing := s.agentByID(body.Payee)
	switch err = cmp.Or(err, missing); {
	case err != nil:
		return nil, err
	case payer.ID != body.Payer:
		return nil, errNotYourAgent
	case body.Amount <= 0:
		return nil, badRequest("amount_usdc must be above zero")
	}
	return object{"payment": object{"id": uuid.NewString(), "amount_usdc": body.Amount, "platform_fee_usdc": feeOn(body.Amount), "status": "quoted"}}, nil
}

func (s *Server) rails(*call) (any, error) {
	return object{
		"x402": object{"enabled": true, "network": "solana", "currency": "USDC"},
		"mpp":  object{"enabled": false, "configured": false}, "link": object{"acceptance_live": false},
	}, nil
}

func (s *Server) ap2Issuers(*call) (any, error) {
	return object{"enabled": false, "allowed_issuers": []string{}, "allowed_issuer_count": 0, "accepted_algorithms": []string{"EdDSA", "ES256"}}, nil
}

// redeem checks a proof and rejects it, since Link does not settle here.
func (s *Server) redeem(c *call) (any, error) {
	var body struct {
		Method string    `json:"method"`
		Path   string    `json:"path"`
		Token  string    `json:"shared_payment_token"`
		Amount money.USD `json:"amount_usd"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	if body.Token == "" || body.Amount <= 0 || body.Amount != s.priceOf(body.Method, body.Path) {
		return nil, badRequest("A token is required, and amount_usd must be the route's price")
	}
	if !s.issue(&railReceipt{Rail: "link", Status: "rejected", Method: body.Method, Path: body.Path, Amount: body.Amount, payer: c.wallet.String(), proof: body.Token}) {
		return nil, conflict("Payment proof already used")
	}
	return nil, refusal{http.StatusPaymentRequired, "Link settlement is not live"}
}

type plan struct {
	Method      string     `json:"method"`
	Path        string     `json:"path"`
	Calls       int        `json:"planned_calls"`
	MaxPrice    *money.USD `json:"max_price_usdc"`
	DailyBudget *money.USD `json:"daily_budget_usdc"`
	SpentToday  *money.USD `json:"spent_today_usdc"`
	Balance     *money.USD `json:"balance_usdc"`
	Reserve     money.USD  `json:"reserve_usdc"`

	RiskScore    float64 `json:"risk_score"`
	Counterparty string  `json:"counterparty_wallet"`
	Capability   string  `json:"capability"`
}

// judge returns the preflight's reply, and what the plan costs.
func (s *Server) judge(c *call, p *plan) (object, money.USD, error) {
	if err := c.decode(p); err != nil {
		return nil, 0, err
	}
	if p.Method == "" || p.Path == "" || p.Calls < 0 || p.Calls > math.MaxInt32 {
		return nil, 0, badRequest("method and path are required, and planned_calls must be a count")
	}
	price := s.priceOf(p.Method, p.Path)
	required := price * money.USD(max(p.Calls, 1))
	reply := object{"unit_price_usdc": price, "required_usdc": required}
	var faults []string
	if p.MaxPrice != nil && price > *p.MaxPrice {
		faults = append(faults, "The price is above max_price_usdc.")
	}
	if p.DailyBudget != nil {
		left := *p.DailyBudget - *cmp.Or(p.SpentToday, new(money.USD)) - required
		if reply["remaining_daily_budget_usdc"] = left; left < 0 {
			faults = append(faults, "The daily budget would be exceeded.")
		}
	}
	if p.Balance != nil {
		left := *p.Balance - required
		if reply["balance_after_usdc"] = left; left < p.Reserve {
			faults = append(faults, "The balance would fall below the reserve.")
		}
	}
	switch {
	case faults != nil:
		maps.Copy(reply, object{"verdict": "block", "reasons": faults, "recommendation": "Do not pay."})
	case price == 0:
		maps.Copy(reply, object{"verdict": "warn", "reasons": []string{"The route has no fixed price."}, "recommendation": "Check the route."})
	default:
		maps.Copy(reply, object{"verdict": "allow", "reasons": []string{"Every limit is met."}, "recommendation": "Go ahead."})
	}
	return reply, required, nil
}

func (s *Server) preflight(c *call) (any, error) {
	reply, _, err := s.judge(c, new(plan))
	return reply, err
}

func (s *Server) checkout(c *call) (any, error) {
	var p plan
	budget, _, err := s.judge(c, &p)
	intent := object{
		"status": "blocked", "budget": budget, "rails": []object{}, "next_actions": []string{},
		"receipt": object{"list_url": "/v1/receipts/rail", "export_url_template": "/v1/receipts/rail/{id}/export"},
	}
	if budget["verdict"] == "allow" {
		maps.Copy(intent, object{"status": "ready", "recommended_rail": "x402", "next_actions": []string{"Pay " + p.Method + " " + p.Path + " by x402."}})
	}
	return object{"intent": intent}, err
}

type policy struct {
	ID               string    `json:"id"`
	AgentID          string    `json:"agent_id"`
	RequiresApproval bool      `json:"requires_approval"`
	Disabled         bool      `json:"disabled"`
	DailyBudget      money.USD `json:"daily_budget_usdc,omitempty"`
	MaxPerTask       money.USD `json:"max_spend_per_task,omitempty"`
	MaxTotal         money.USD `json:"max_spend_total,omitempty"`
	RiskThreshold    float64   `json:"risk_threshold,omitempty"`
	Counterparties   []string  `json:"counterparty_allowlist,omitempty"`
	Capabilities     []string  `json:"capability_allowlist,omitempty"`
}

// storePolicy replaces the agent's policy on a POST, and amends it on a PUT.
func (s *Server) storePolicy(c *call) (any, error) {
	a, err := s.actor(c)
	if err != nil {
		return nil, err
	}
	r, p := s.recordOf(a), policy{ID: uuid.NewString()}
	if c.Method == http.MethodPut {
		if r.policy == nil {
			return nil, errNoPolicy
		}
		p = *r.policy
	}
	if c.decode(&p) != nil || p.RiskThreshold < 0 || p.RiskThreshold > 100 {
		return nil, badRequest("Invalid policy")
	}
	r.policy = &p
	return s.assumedReply(object{"policy": p}), nil
}

var errNoPolicy = refusal{http.StatusNotFound, "Policy not found"}

func (s *Server) evaluatePolicy(c *call) (any, error) {
	a := s.byWallet[c.wallet]
	if a == nil || a.ID != c.PathValue("id") {
		return nil, errNotYourAgent
	}
	var asked plan
	evaluation, required, err := s.judge(c, &asked)
	p := s.recordOf(a).policy
	if err != nil || p == nil {
		return nil, cmp.Or[error](err, errNoPolicy)
	}
	spent, source := s.paidSince(a, s.stamp().Add(-24*time.Hour)), "rail_receipts_24h"
	if asked.SpentToday != nil {
		spent, source = *asked.SpentToday, "request"
	}
	failed, reasons := []string{}, []string{}
	for gate, fails := range map[string]bool{
		"policy_disabled":        p.Disabled,
		"requires_approval":      p.RequiresApproval,
		"max_spend_per_task":     p.MaxPerTask > 0 && required > p.MaxPerTask,
		"daily_budget":           p.DailyBudget > 0 && spent+required > p.DailyBudget,
		"max_spend_total":        p.MaxTotal > 0 && s.paidSince(a, time.Time{})+required > p.MaxTotal,
		"counterparty_allowlist": len(p.Counterparties) > 0 && !slices.Contains(p.Counterparties, asked.Counterparty),
		"capability_allowlist":   len(p.Capabilities) > 0 && !slices.Contains(p.Capabilities, asked.Capability),
		"risk_threshold":         p.RiskThreshold > 0 && asked.RiskScore >= p.RiskThreshold,
	} {
		if fails {
			failed, reasons, evaluation["verdict"] = append(failed, gate), append(reasons, "The plan fails "+gate+"."), "block"
		}
	}
	slices.Sort(failed)
	slices.Sort(reasons)
	maps.Copy(evaluation, object{
		"policy": p, "policy_gates_failed": failed, "policy_reasons": reasons, "approval_required": p.RequiresApproval, "spent_today_usdc": spent,
	})
	return object{"evaluation": evaluation, "spent_today_source": source}, nil
}
