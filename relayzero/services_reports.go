package relayzero

import (
	"context"
	"encoding/json"

	"github.com/souk/souk/settlement/money"
)

// A Menu is what a buyer can get.
type Menu struct {
	Audience  string `json:"audience"`
	Discovery struct {
		PricingManifest string `json:"pricing_manifest"`
		RailStatus      string `json:"rail_status"`
		Receipts        string `json:"receipts"`
	} `json:"discovery"`
	Bundles []Bundle `json:"recommended_bundles"`
	Original
}

// A Bundle is several services sold as one call.
type Bundle struct {
	SKU        string `json:"sku"`
	Entrypoint struct {
		Endpoint
		Price money.USD `json:"price_usdc"`
	} `json:"entrypoint"`
}

// Menu reads the buyer's menu (GET /v1/services/menu).
func (s *ServicesService) Menu(ctx context.Context) (*Menu, error) {
	return fetchOne[Menu](ctx, s.client, fixed("GET /v1/services/menu"), "menu")
}

// Opportunities are the services that the server would like sellers to list.
type Opportunities struct {
	Audience    string        `json:"audience"`
	RegisterURL string        `json:"register_url"`
	Ranked      []Opportunity `json:"opportunities"`
	Original
}

// An Opportunity suggests a listing.
type Opportunity struct {
	ID    string      `json:"id"`
	Rank  int         `json:"rank"`
	Type  ServiceType `json:"suggested_service_type"`
	Tags  []string    `json:"suggested_tags"`
	Rails []Rail      `json:"suggested_rails"`
	Price struct {
		Min  money.USD `json:"min"`
		Max  money.USD `json:"max"`
		Unit string    `json:"unit"`
	} `json:"suggested_price_usdc"`
}

// Opportunities reads what buyers are said to need (GET /v1/services/opportunities).
func (s *ServicesService) Opportunities(ctx context.Context) (*Opportunities, error) {
	return fetch[Opportunities](ctx, s.client, fixed("GET /v1/services/opportunities"))
}

// Trust is the server's score of a service, from 0 to 100.
type Trust struct {
	Score      float64 `json:"score"`
	Grade      string  `json:"grade"`
	Readiness  string  `json:"readiness"`
	Confidence string  `json:"confidence"`
	Components struct {
		Manifest    float64 `json:"manifest_score"`
		Reliability float64 `json:"reliability_score"`
		Freshness   float64 `json:"freshness_score"`
		Demand      float64 `json:"demand_score"`
	} `json:"components"`
}

// A TrustReport is a service with its score.
type TrustReport struct {
	Service Service `json:"service"`
	Trust   Trust   `json:"trust"`
	Original
}

// Trust scores a service over so many days, or the server's default if zero (GET /v1/services/{id}/trust).
func (s *ServicesService) Trust(ctx context.Context, id ServiceID, days int) (*TrustReport, error) {
	return fetch[TrustReport](ctx, s.client, route("GET /v1/services/{service_id}/trust", id).counting("window_days", days))
}

// Analytics is how a listing is doing.
type Analytics struct {
	WindowDays int `json:"window_days"`
	Manifest   struct {
		Score          float64 `json:"score"`
		HasPricedTools bool    `json:"has_priced_tools"`
		HasPaymentRail bool    `json:"has_payment_rail"`
		Payment        Rail    `json:"pricing_payment"`
	} `json:"manifest_health"`
	Traffic struct {
		Views           int     `json:"service_views"`
		PaidReportViews int     `json:"paid_report_views"`
		ConversionRate  float64 `json:"paid_report_conversion_rate"`
	} `json:"traffic"`
	// Revenue is from reliability reports about the service, not from its own sales.
	Revenue struct {
		Reports int          `json:"paid_reliability_reports"`
		Total   money.USD    `json:"revenue_usdc"`
		ByRail  map[Rail]int `json:"rail_counts"`
	} `json:"revenue"`
	Trust           Trust             `json:"trust"`
	Recommendations []json.RawMessage `json:"recommendations"`
	Original
}

// Analytics reports on the agent's own listing (GET /v1/services/{id}/analytics). Days is as in [ServicesService.Trust].
func (s *ServicesService) Analytics(ctx context.Context, id ServiceID, days int) (*Analytics, error) {
	return fetchOne[Analytics](ctx, s.client, route("GET /v1/services/{service_id}/analytics", id).signed().counting("window_days", days), "analytics")
}

// Reliability buys an undocumented report on latency and errors (GET /v1/services/{id}/reliability/detailed).
func (s *ServicesService) Reliability(ctx context.Context, id ServiceID, terms *Terms) (json.RawMessage, error) {
	return fetchJSON(ctx, s.client, route("GET /v1/services/{id}/reliability/detailed", id).priced(terms))
}
