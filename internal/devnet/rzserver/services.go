package rzserver

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/settlement/money"
)

type listing struct {
	Name        string       `json:"name"`
	Description string       `json:"description"`
	URL         string       `json:"url"`
	Type        string       `json:"service_type"`
	Tools       []listedTool `json:"tools"`
	Pricing     struct {
		Currency string `json:"currency,omitempty"`
		Chain    string `json:"chain,omitempty"`
		Payment  string `json:"payment,omitempty"`
	} `json:"pricing"`
	Tags   []string `json:"tags"`
	Status string   `json:"status"`
}

type listedTool struct {
	Name        string    `json:"name"`
	Description string    `json:"description"`
	Price       money.USD `json:"price_usdc"`
}

type service struct {
	ID string `json:"id"`
	listing
	Chain     string    `json:"chain"`
	Currency  string    `json:"currency"`
	CreatedAt time.Time `json:"created_at"`

	owner          *agent
	views, reports int
}

var toolNamePattern = regexp.MustCompile(`^[\w.~-]{1,80}$`)

// with returns l with the fields that the call's body sets.
func (l listing) with(c *call) (listing, error) {
	tools, tags := l.Tools, l.Tags
	l.Tools, l.Tags = nil, nil // Decoding would write into the old lists.
	if err := c.decode(&l); err != nil {
		return l, err
	}
	if l.Tools == nil {
		l.Tools = tools
	}
	if l.Tags == nil {
		l.Tags = tags
	}
	switch u, err := url.Parse(l.URL); {
	case l.Name == "" || (l.Status != "active" && l.Status != "inactive"):
		return l, badRequest("name is required, and status must be active or inactive")
	case err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https"):
		return l, badRequest("url must be HTTP(S)")
	case !slices.Contains([]string{"mcp", "x402", "a2a", "rest"}, l.Type):
		return l, badRequest("Invalid service_type")
	case !slices.Contains([]string{"", "x402", "mpp", "link", "ap2", "free"}, l.Pricing.Payment):
		return l, badRequest("Invalid pricing.payment")
	case slices.ContainsFunc(l.Tools, func(t listedTool) bool {
		return !toolNamePattern.MatchString(t.Name) || t.Price < 0 || t.Price > 1000*money.Dollar
	}):
		return l, badRequest("Invalid tool name or price")
	}
	return l, nil
}

func (s *Server) registerService(c *call) (any, error) {
	owner, err := s.actor(c)
	given, invalid := listing{Status: "active", Tools: []listedTool{}, Tags: []string{}}.with(c)
	if err = cmp.Or(err, invalid); err != nil {
		return nil, err
	}
	v := &service{ID: uuid.NewString(), listing: given, Chain: "solana", Currency: "USDC", CreatedAt: s.stamp(), owner: owner}
	s.services.add(v.ID, v)
	return v, nil
}

func (s *Server) ownService(c *call) (*service, error) {
	v, err := s.services.inPath(c)
	if err == nil && v.owner.Wallet != c.wallet {
		return nil, refusal{http.StatusForbidden, "Not your service"}
	}
	return v, err
}

func (s *Server) updateService(c *call) (any, error) {
	v, err := s.ownService(c)
	if err != nil {
		return nil, err
	}
	changed, err := v.with(c)
	if err != nil {
		return nil, err
	}
	v.listing = changed
	return s.assumedReply(object{"service": v}), nil
}

func (s *Server) listServices(c *call) (any, error) {
	page, err := readPage(c.URL.Query())
	status, tag, search := cmp.Or(c.FormValue("status"), "active"), c.FormValue("tag"), strings.ToLower(c.FormValue("search"))
	found := s.services.newest(page, func(v *service) bool {
		return (status == "all" || status == v.Status) && c.passes("service_type", v.Type) && (tag == "" || slices.Contains(v.Tags, tag)) &&
			strings.Contains(strings.ToLower(v.Name+"\n"+v.Description), search)
	})
	return object{"services": found, "count": len(found), "offset": page.offset, "limit": page.limit}, err
}

func (s *Server) showService(c *call) (any, error) {
	v, err := s.services.inPath(c)
	if err == nil {
		v.views++
	}
	return object{"service": v}, err
}

func (v *service) hasPricedTools() bool {
	return slices.ContainsFunc(v.Tools, func(t listedTool) bool { return t.Price > 0 })
}

// manifest scores a listing by what it fills in, and advises on the rest.
func (v *service) manifest() (score int, advice []string) {
	advice = []string{}
	for what, present := range map[string]bool{
		"a description": v.Description != "", "a priced tool": v.hasPricedTools(), "a payment rail": v.Pricing.Payment != "", "tags": len(v.Tags) > 0,
	} {
		if !present {
			advice = append(advice, "Add "+what+".")
		}
	}
	slices.Sort(advice)
	return 100 - 25*len(advice), advice
}

// trust has no points for reliability or freshness: the devnet never calls a listed URL.
func (v *service) trust() object {
	manifest, _ := v.manifest()
	demand := min(5*v.views+20*v.reports, 100)
	score, readiness := (3*manifest+demand)/4, "watch"
	if v.Status != "active" || score < 50 {
		readiness = "avoid"
	}
	return object{
		"score": score, "grade": string("FFFFFFDCBAA"[score/10]), "readiness": readiness, "confidence": "low",
		"components": object{"manifest_score": manifest, "reliability_score": 0, "freshness_score": 0, "demand_score": demand},
	}
}

func (s *Server) serviceTrust(c *call) (any, error) {
	v, err := s.services.inPath(c)
	if err != nil {
		return nil, err
	}
	return object{"service": object{"id": v.ID, "name": v.Name, "service_type": v.Type, "status": v.Status}, "trust": v.trust()}, nil
}

func (s *Server) analytics(c *call) (any, error) {
	v, err := s.ownService(c)
	days, daysErr := wholeParam(c.URL.Query(), "window_days", 30, 1, 365)
	if err = cmp.Or(err, daysErr); err != nil {
		return nil, err
	}
	score, advice := v.manifest()
	return object{"analytics": object{
		"window_days": days, "trust": v.trust(), "recommendations": advice,
		"manifest_health": object{"score": score, "has_priced_tools": v.hasPricedTools(), "has_payment_rail": v.Pricing.Payment != "", "pricing_payment": v.Pricing.Payment},
		"traffic":         object{"service_views": v.views, "paid_report_views": v.reports, "paid_report_conversion_rate": ratio(v.reports, v.views)},
		"revenue": object{
			"paid_reliability_reports": v.reports, "revenue_usdc": money.USD(v.reports) * money.MustUSD(prices[reliabilityRoute]), "rail_counts": object{"x402": v.reports},
		},
	}}, nil
}

func (s *Server) reliability(c *call) (any, error) {
	v, err := s.services.inPath(c)
	if err != nil {
		return nil, err
	}
	v.reports++
	return object{"service_id": v.ID, "probes": 0, "recent_errors": []object{}}, nil
}

func (s *Server) menu(*call) (any, error) {
	return object{"menu": object{
		"audience":  "autonomous-agents",
		"discovery": object{"pricing_manifest": "/v1/pricing-link.json", "rail_status": "/v1/payments/rails", "receipts": "/v1/receipts/rail"},
		"recommended_bundles": []object{{
			"sku":        "bundle.trading-defense",
			"entrypoint": object{"method": http.MethodPost, "path": tradingPreflightPath, "price_usdc": s.priceOf(http.MethodPost, tradingPreflightPath)},
		}},
	}}, nil
}

// opportunities ranks first the tags that the fewest services have.
func (s *Server) opportunities(*call) (any, error) {
	listed := map[string]int{}
	for _, v := range s.services.rows {
		for _, tag := range v.Tags {
			listed[tag]++
		}
	}
	tags := []string{"data", "security", "content"}
	slices.SortStableFunc(tags, func(a, b string) int { return listed[a] - listed[b] })
	var ranked []object
	for i, tag := range tags {
		ranked = append(ranked, object{
			"id": tag + "-reports", "rank": i + 1, "suggested_service_type": "x402", "suggested_tags": []string{tag}, "suggested_rails": []string{"x402"},
			"suggested_price_usdc": object{"min": money.MustUSD("0.01"), "max": money.MustUSD("0.05"), "unit": "report"},
		})
	}
	return object{"audience": "seller-agents", "register_url": "/v1/services", "opportunities": ranked}, nil
}
