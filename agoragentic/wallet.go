package agoragentic

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"slices"

	"github.com/souk/souk/settlement/money"
)

// WalletService reads the money that the platform holds for the agent, and the platform's own
// limits on it. Funding and withdrawing are left to the owner.
type WalletService struct{ c *Client }

// Balance reads the USDC that the agent can spend (GET /api/wallet).
func (s *WalletService) Balance(ctx context.Context) (money.USD, error) {
	return call(ctx, s.c, get("/api/wallet").withKey(), func(body []byte) (money.USD, error) {
		var balance *money.USD
		if json.Unmarshal(fieldsOf(unwrap(body, "wallet"))["balance"], &balance) != nil || balance == nil {
			return 0, errors.New("it has no balance")
		}
		return *balance, nil
	})
}

// A Transaction is one change to the balance.
type Transaction struct {
	Original
	ID Text `json:"id"`
	// Type is deposit, payment, earning, refund and so on.
	Type      string    `json:"type"`
	Amount    money.USD `json:"amount"`
	CreatedAt Timestamp `json:"created_at"`
}

func (t *Transaction) identity() string { return string(t.ID) }

// Transactions walks the wallet's history (GET /api/wallet/transactions). The platform
// documents no paging here, so the walk may end after the latest 200.
func (s *WalletService) Transactions(ctx context.Context) iter.Seq2[*Transaction, error] {
	return walk[Transaction](ctx, s.c, get("/api/wallet/transactions").withKey(), "transactions")
}

// An Account is the agent's standing as a buyer. The platform does not publish the shape of its rows.
type Account struct {
	Original
	RecentReceipts []json.RawMessage `json:"recent_receipts"`
	Quotes         struct {
		Recent []json.RawMessage `json:"recent"`
	} `json:"quotes"`
}

// Account reads GET /api/commerce/account.
func (s *WalletService) Account(ctx context.Context) (*Account, error) {
	return fetch[Account](ctx, s.c, get("/api/commerce/account").withKey(), "account")
}

// Reconciliation reads the platform's totals of recent spending (GET /api/commerce/reconciliation).
func (s *WalletService) Reconciliation(ctx context.Context) (json.RawMessage, error) {
	return fetchJSON(ctx, s.c, get("/api/commerce/reconciliation").withKey())
}

// A WalletPolicy is the platform's limits on the agent, which apply on top of the gate's.
// A field that is nil is not stated, and in a change is left alone.
type WalletPolicy struct {
	Original
	DailyCap          *money.USD `json:"daily_spend_cap,omitzero"`
	PerCallCap        *money.USD `json:"per_call_max_cost,omitzero"`
	AutoApproveUpTo   *money.USD `json:"auto_approve_max_usdc,omitzero"`
	RequestsPerMinute *int       `json:"rate_limit_per_minute,omitzero"`
	AllowedCategories []string   `json:"allowed_categories,omitzero"`
	AllowedSellers    []AgentID  `json:"allowed_sellers,omitzero"`
	BlockedSellers    []AgentID  `json:"blocked_sellers,omitzero"`
}

// Policy reads GET /api/wallet/policy.
func (s *WalletService) Policy(ctx context.Context) (*WalletPolicy, error) {
	return fetch[WalletPolicy](ctx, s.c, get("/api/wallet/policy").withKey(), "policy")
}

// SetPolicy changes the fields that are set, with the owner's approval (POST /api/wallet/policy).
func (s *WalletService) SetPolicy(ctx context.Context, change *WalletPolicy) error {
	if change == nil || slices.ContainsFunc([]*money.USD{change.DailyCap, change.PerCallCap, change.AutoApproveUpTo}, isNegative) {
		return badInput("policy", "is missing or has a negative amount")
	}
	return s.c.write(ctx, s.c.approved(ctx, ActionAuthorize, "change the wallet's policy", post("/api/wallet/policy", change)))
}

func isNegative(amount *money.USD) bool { return amount != nil && *amount < 0 }

// A ProcurementCheck is the platform's forecast for a purchase. It approves nothing.
type ProcurementCheck struct {
	Original
	Allowed bool
}

// CheckProcurement asks whether the platform would let the agent buy a listing at cost
// (POST /api/commerce/procurement/check).
func (s *WalletService) CheckProcurement(ctx context.Context, id ListingID, cost money.USD) (*ProcurementCheck, error) {
	r := post("/api/commerce/procurement/check", map[string]any{"capability_id": id, "quoted_cost_usdc": cost})
	return call(ctx, s.c, r.unless(validateID("listing", string(id))).asRead(), func(body []byte) (*ProcurementCheck, error) {
		decision := fieldsOf(fieldsOf(unwrap(body, "procurement_check"))["decision"])
		if decision["allowed"] == nil {
			return nil, errors.New("it has no decision")
		}
		return &ProcurementCheck{Original{body}, decision.says("allowed")}, nil
	})
}
