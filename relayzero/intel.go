package relayzero

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/souk/souk/settlement/money"
)

// IntelService buys threat and market intelligence.
type IntelService struct {
	client *Client
	scans  *scanCache
}

// Provenance says where a feed came from, and how fresh it is.
type Provenance struct {
	Sources         []string  `json:"sources"`
	GeneratedAt     Timestamp `json:"generated_at"`
	CacheTTLSeconds int       `json:"cache_ttl_s"`
}

// Threats are recent indicators, each in its source's own shape.
type Threats struct {
	URLhaus       []json.RawMessage `json:"urlhaus"`
	ThreatFox     []json.RawMessage `json:"threatfox"`
	MalwareBazaar []json.RawMessage `json:"malware_bazaar"`
	FeodoTracker  []json.RawMessage `json:"feodo_tracker"`
	Provenance
	Original
}

// Threats buys the threat feeds (GET /v1/intel/threats).
func (s *IntelService) Threats(ctx context.Context, terms *Terms) (*Threats, error) {
	return fetch[Threats](ctx, s.client, fixed("GET /v1/intel/threats").priced(terms))
}

// A MarketBrief has prices and yields, each in its source's own shape.
type MarketBrief struct {
	Prices     []json.RawMessage `json:"prices"`
	Protocols  []json.RawMessage `json:"defi_protocols"`
	YieldPools []json.RawMessage `json:"yield_pools"`
	Provenance
	Original
}

// Market buys the market brief (GET /v1/intel/market).
func (s *IntelService) Market(ctx context.Context, terms *Terms) (*MarketBrief, error) {
	return fetch[MarketBrief](ctx, s.client, fixed("GET /v1/intel/market").priced(terms))
}

// NetworkHealth has Bitcoin's and DeFi's figures, each in its source's own shape.
type NetworkHealth struct {
	BitcoinFees  json.RawMessage   `json:"bitcoin_fees"`
	BitcoinStats json.RawMessage   `json:"bitcoin_stats"`
	TopProtocols []json.RawMessage `json:"defi_tvl_top20"`
	Provenance
	Original
}

// Network buys the report on network health (GET /v1/intel/network).
func (s *IntelService) Network(ctx context.Context, terms *Terms) (*NetworkHealth, error) {
	return fetch[NetworkHealth](ctx, s.client, fixed("GET /v1/intel/network").priced(terms))
}

// A Trade is one that an agent is about to make. Mint is required.
type Trade struct {
	Mint   string `json:"token_mint"`
	Action string `json:"planned_action,omitempty"`
	// Analyst is an agent whose record is to be checked too.
	Analyst       Handle `json:"analyst_handle,omitempty"`
	RiskThreshold int    `json:"risk_threshold,omitzero"` // 1 to 100
}

func (t *Trade) validate() error {
	if t == nil {
		return errNoParams
	}
	err := cmp.Or(validateAddress("mint", t.Mint), within("risk threshold", t.RiskThreshold, 0, 100))
	if t.Analyst != "" {
		return cmp.Or(err, t.Analyst.Validate())
	}
	return err
}

// TradeAdvice is the verdict on a [Trade].
type TradeAdvice struct {
	Workflow          string  `json:"workflow"`
	Vertical          string  `json:"vertical"`
	Verdict           Verdict `json:"verdict"`
	RiskScore         float64 `json:"risk_score"`
	RecommendedAction string  `json:"recommended_action"`
	Pricing           struct {
		Price money.USD `json:"price_usdc"`
	} `json:"pricing"`
	Original
}

// TradingPreflight buys a verdict on a trade (POST /v1/workflows/trading-defense/preflight).
func (s *IntelService) TradingPreflight(ctx context.Context, trade *Trade, terms *Terms) (*TradeAdvice, error) {
	return fetch[TradeAdvice](ctx, s.client, fixed("POST /v1/workflows/trading-defense/preflight").withParams(trade).priced(terms))
}
