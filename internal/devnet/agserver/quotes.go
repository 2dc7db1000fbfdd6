package agserver

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/souk/souk/settlement/money"
)

// QuoteLifetime is how long a quote can be used.
const QuoteLifetime = 5 * time.Minute

const maxProviders = 10

// providers returns the best listings for a task: the preferred category first, then the cheapest.
func (s *Server) providers(task, category string, maxCost *number) []*listing {
	found := s.search(filter{Task: task, MaxPrice: maxCost})
	rank := func(l *listing) int {
		if l.Category == category {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(found, func(a, b *listing) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Price, b.Price)) })
	return found[:min(len(found), maxProviders)]
}

func (s *Server) match(c *call) (any, error) {
	task := c.URL.Query().Get("task")
	if strings.TrimSpace(task) == "" {
		return nil, badRequest("task is required.")
	}
	maxCost, err := c.maxPrice("max_cost")
	if err != nil {
		return nil, err
	}
	found := s.providers(task, c.URL.Query().Get("preferred_category"), maxCost)
	eligible := len(where(found, func(l *listing) bool { return !s.stopped(l) }))
	var matchID, reason string
	if len(found) > 0 {
		matchID = randomHex("cs_", 8)
	}
	if eligible < len(found) {
		reason = custodyFrozen
	}
	return s.withAvailability(object{
		"task": task, "matches": len(found), "operational_eligible": eligible, "match_id": orNull(matchID), "choice_set_id": orNull(matchID),
		"execute": object{"method": "POST", "url": "/api/execute", "body": object{"task": task, "input": object{}}},
		"authorization_preview": object{
			"checked": len(found), "executable": eligible, "configured_executable": len(found), "blocked": len(found) - eligible,
			"paid_execution_enabled": s.open, "reason": orNull(reason),
		},
		"providers": views(found, func(l *listing) object {
			row := object{
				"id": l.ID, "name": l.Name, "description": l.Description, "category": l.Category, "price": number(l.Price),
				"score": object{"composite": 1 / float64(1+slices.Index(found, l))}, "invocation_contract": l.contract(), "buyer_evidence": object{},
			}
			if s.stopped(l) {
				row["execute_blocked"] = true
			}
			return row
		}),
	}), nil
}

type quote struct {
	id             string
	buyer          *agent // nil for an anonymous quote
	listing        *listing
	unitPrice      money.USD
	units          int
	network, asset string
	at             time.Time
	preview        bool
	usedBy         *invocation
}

func (s *Server) createQuote(c *call) (any, error) {
	in := struct {
		CapabilityID string `json:"capability_id"`
		ListingID    string `json:"listing_id"`
		Slug         string
		Units        int
		Network      string `json:"payment_network"`
		Asset        string `json:"payment_asset"`
	}{Units: 1, Network: "base", Asset: "USDC"}
	if err := c.decode(&in); err != nil {
		return nil, err
	}
	id := cmp.Or(in.CapabilityID, in.ListingID)
	if id+in.Slug == "" || in.Units < 1 || in.Units > 1000 {
		return nil, badRequest("capability_id is required, and units must be from 1 to 1000.")
	}
	l := s.byListingID[id]
	if id == "" {
		if i := slices.IndexFunc(s.listings, func(l *listing) bool { return l.slug() == in.Slug }); i >= 0 {
			l = s.listings[i]
		}
	}
	if l == nil || !l.live() {
		return nil, notFound("Listing")
	}
	usable := c.agent != nil && in.Units == 1 && in.Network == "base" && in.Asset == "USDC"
	q := &quote{
		id: randomHex("quote_", 12), buyer: c.agent, listing: l, unitPrice: l.Price, units: in.Units,
		network: in.Network, asset: in.Asset, at: s.now(), preview: !usable || s.stopped(l),
	}
	s.quotes[q.id] = q
	if c.agent != nil {
		c.agent.quotes = append(c.agent.quotes, q)
	}
	view := s.quoteView(q)
	if s.stopped(l) {
		merged(view, object{
			"funding_status": unavailable, "recommended_action": "wait_for_paid_execution", "operational_availability": operationalAvailability(),
			"configured_status": map[bool]string{true: "ready", false: "preview"}[usable], "configured_preview_only": !usable, "configured_execution_ready": usable,
		})
	}
	return s.withAvailability(object{"success": true, "quote": view}), nil
}

func (q *quote) status(now time.Time) string {
	switch {
	case q.usedBy != nil:
		return "used"
	case !now.Before(q.at.Add(QuoteLifetime)):
		return "expired"
	case q.preview:
		return "preview"
	}
	return "ready"
}

func (s *Server) quoteView(q *quote) object {
	price, status, l := q.unitPrice*money.USD(q.units), q.status(s.now()), q.listing
	view := object{
		"quote_id": q.id, "status": status, "preview_only": q.preview, "execution_ready": status == "ready",
		"quoted_at": iso(q.at), "expires_at": iso(q.at.Add(QuoteLifetime)), "commerce_mode": "spot",
		"capability": object{"id": l.ID, "slug": l.slug(), "name": l.Name, "category": l.Category, "listing_type": "service"},
		"units":      q.units, "unit_price_usdc": number(q.unitPrice), "quoted_price_usdc": number(price), "pricing_model": "per_call", "currency": "USDC",
		"payment_network": q.network, "payment_asset": q.asset, "settlement_network": "base", "settlement_asset": "USDC",
		"buyer_context": object{"authenticated": false}, "funding_status": "requires_agent_identity", "recommended_action": "register",
	}
	if q.buyer != nil {
		merged(view, object{
			"buyer_context":       object{"authenticated": true, "buyer_id": q.buyer.id, "mode": "wallet-backed"},
			"wallet_balance_usdc": number(q.buyer.balance), "balance_sufficient": q.buyer.balance >= price,
			"funding_status": "covered_by_balance", "recommended_action": "invoke",
		})
		if q.buyer.balance < price {
			view["funding_status"], view["recommended_action"] = "requires_topup", "fund_wallet"
		}
	}
	if q.usedBy != nil {
		view["invocation_id"] = q.usedBy.id
	}
	return view
}

// quoteFor finds a quote that buyer can use now.
func (s *Server) quoteFor(buyer *agent, id string) (*quote, error) {
	q := s.quotes[id]
	if q == nil || q.buyer != buyer {
		return nil, refuse(http.StatusBadRequest, "invalid_quote", "No such quote.")
	}
	status := q.status(s.now())
	if status != "used" && s.stopped(q.listing) {
		return nil, frozen()
	}
	if status != "ready" {
		return nil, refuse(http.StatusBadRequest, "invalid_quote", "The quote's status is "+status+".")
	}
	return q, nil
}
