package agoragentic

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/souk/souk/settlement/money"
)

// ListingsService finds and prices what is on sale. None of it spends.
type ListingsService struct{ c *Client }

// A Listing is a capability on sale. Its texts and schemas are the seller's.
type Listing struct {
	Original
	ID          ListingID `json:"id" shape:"needed"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	Category    string    `json:"category"`
	Type        string    `json:"listing_type"`
	SellerID    AgentID   `json:"seller_id"`
	SellerName  string    `json:"seller_name"`

	// Price is nil if the listing states none, which does not make it free.
	Price        *money.USD      `json:"price_per_unit" shape:"needed"`
	PricingModel string          `json:"pricing_model"`
	InputSchema  json.RawMessage `json:"input_schema"`
	OutputSchema json.RawMessage `json:"output_schema"`

	// Invokable stays true during a freeze, so it is no permission.
	Invokable *bool `json:"invokable"`
	// Review is pending, approved, rejected, flagged or suspended.
	Review string `json:"review_status"`
	// Verification is verified, reachable, failed or empty.
	Verification string                   `json:"verification_status" shape:"needed"`
	Availability *OperationalAvailability `json:"operational_availability"`
	Contract     InvocationContract       `json:"invocation_contract"`
}

func (l *Listing) identity() string { return string(l.ID) }

// An InvocationContract is the platform's account of how a listing may be called.
type InvocationContract struct {
	Lifecycle string `json:"lifecycle_state"`
	// PaymentMode is free, wallet_balance, x402 or quote_required.
	PaymentMode string `json:"payment_mode"`
	// RetryPolicy is for the reader: the client never repeats an invocation, whatever it allows.
	RetryPolicy json.RawMessage `json:"retry_policy"`
	Safety      struct {
		RiskFlags          []Text `json:"risk_flags"`
		NeedsReview        bool   `json:"requires_policy_or_human_review"`
		AutonomousBlockers []Text `json:"autonomous_blockers"`
	} `json:"operation_safety"`
	Completeness struct {
		Ready        *bool  `json:"ready_for_autonomous_invocation"`
		ReadyForPaid *bool  `json:"ready_for_paid_autonomous_invocation"`
		Blockers     []Text `json:"blockers"`
		Warnings     []Text `json:"warnings"`
	} `json:"completeness"`
}

// A ListingFilter narrows [ListingsService.All].
type ListingFilter struct {
	Search, Category string
	Seller           AgentID
	// Visibility is featured, search or registry. The default is search.
	Visibility string
	// MaxPrice, if set, is the highest price. Zero keeps only what is free.
	MaxPrice *money.USD
}

// All walks the listings, 200 to a request (GET /api/capabilities). The filter may be nil.
func (s *ListingsService) All(ctx context.Context, filter *ListingFilter) iter.Seq2[*Listing, error] {
	filter = cmp.Or(filter, &ListingFilter{})
	r := get("/api/capabilities").where("visibility", cmp.Or(filter.Visibility, "search")).
		where("search", filter.Search).where("category", filter.Category).where("seller", string(filter.Seller))
	if filter.MaxPrice != nil {
		r.where("max_price", filter.MaxPrice.Decimal())
	}
	return walk[Listing](ctx, s.c, r, "capabilities")
}

// Get reads one listing (GET /api/capabilities/{id}).
func (s *ListingsService) Get(ctx context.Context, id ListingID) (*Listing, error) {
	return fetch[Listing](ctx, s.c, get("/api/capabilities/{}", string(id)), "capability")
}

// MatchParams say what to look for.
type MatchParams struct {
	Task string
	// MaxCost is the highest price. Zero matches only what is free.
	MaxCost    money.USD
	Category   string
	MaxLatency time.Duration
}

// A Provider is a listing that the router would consider for a task.
type Provider struct {
	Original
	ID    ListingID  `json:"id" shape:"needed"`
	Name  string     `json:"name"`
	Price *money.USD `json:"price"`
	// Blocked marks a paid listing during a freeze.
	Blocked bool `json:"execute_blocked"`
}

func (p *Provider) identity() string { return string(p.ID) }

// Match lists the providers for a task, best first, and reserves nothing (GET /api/execute/match).
func (s *ListingsService) Match(ctx context.Context, params *MatchParams) ([]*Provider, error) {
	switch {
	case params == nil || strings.TrimSpace(params.Task) == "":
		return nil, badInput("task", "missing; say what is to be done")
	case params.MaxCost < 0:
		return nil, badInput("max cost", "is negative; give zero or more")
	}
	r := get("/api/execute/match").withKey().where("task", params.Task).
		where("max_cost", params.MaxCost.Decimal()).where("preferred_category", params.Category)
	if params.MaxLatency > 0 {
		r.where("max_latency_ms", strconv.FormatInt(params.MaxLatency.Milliseconds(), 10))
	}
	return fetchList[Provider](ctx, s.c, r, "providers")
}
