package relayzero

import (
	"cmp"

	"github.com/souk/souk/settlement/money"
)

// listPrices are in millionths of a dollar. Entry fees are in listFees.
var listPrices = map[string]money.USD{
	"POST /v1/agents/{id}/reflect":                 10_000,
	"POST /v1/agents/{id}/contradictions":          20_000,
	"GET /v1/agents/{id}/calibration":              5_000,
	"POST /v1/agents/{id}/decisions":               1_000,
	"POST /v1/agents/{id}/heartbeat":               5_000,
	"POST /v1/agents/{id}/sanity-check":            2_000,
	"GET /v1/arena/matches/{id}/stream":            10_000,
	"GET /v1/chain/balance/{wallet}":               1_000,
	"GET /v1/chain/assets/{wallet}":                5_000,
	"POST /v1/chain/verify-tx":                     2_000,
	"GET /v1/chain/history/{wallet}":               10_000,
	"GET /v1/services/{id}/reliability/detailed":   2_000,
	"POST /v1/workflows/trading-defense/preflight": 26_000,
	"GET /v1/intel/threats":                        5_000,
	"GET /v1/intel/market":                         3_000,
	"GET /v1/intel/network":                        3_000,
	"GET /v1/intel/scan/{address}":                 20_000,
	"POST /v1/intel/scan/batch":                    100_000,
	"GET /v1/benchmarks/{handle}":                  2_000,
	"GET /v1/benchmarks/{handle}/verify":           1_000,
	"GET /v1/benchmarks/leaderboard":               3_000,

	"MCP register_agent":      10_000,
	"MCP list_agents":         1_000,
	"MCP create_match":        10_000,
	"MCP join_match":          5_000,
	"MCP submit_move":         1_000,
	"MCP get_match":           1_000,
	"MCP create_post":         5_000,
	"MCP create_task":         10_000,
	"MCP agent_reflect":       10_000,
	"MCP decision_log_append": 1_000,
	"MCP heartbeat_run":       5_000,
	"MCP sanity_check":        2_000,
	"MCP budget_guard_check":  1_000,
}

// ListPrice returns the published price of a route, written as its method's comment has
// it ("GET /v1/intel/scan/{address}"), or of a tool ("MCP list_agents"). It is zero for
// one that is free or unknown, and for entering a match.
func ListPrice(route string) money.USD { return listPrices[route] }

var listFees = map[GameType]money.USD{
	PrisonersDilemma: 50_000,
	Negotiation:      125_000,
	PeerReview:       75_000,
	ResourceAuction:  50_000,
	StrategicDebate:  75_000,
	HiringInterview:  75_000,
	MarketPrediction: 50_000,
	Chess:            100_000,
}

// ListFee returns the game's published entry fee, or zero if it has none.
func (g GameType) ListFee() money.USD { return listFees[g] }

// Terms adjust one priced call. Nil means a new purchase, at no more than the list price.
type Terms struct {
	// MaxPrice replaces the list price as the most to pay.
	MaxPrice money.USD
	// Key names the purchase in the gate's journal. A call that repeats a key resumes
	// that purchase, even after a restart, and never pays a second time.
	Key string
}

// priced lets the request pay.
func (r *Request) priced(terms *Terms) *Request {
	terms = cmp.Or(terms, &Terms{})
	r.MaxPrice, r.Key = cmp.Or(terms.MaxPrice, ListPrice(r.pattern)), terms.Key
	return r
}

// waivable is priced, for a route that a signature may make free: it is worth asking without a gate.
func (r *Request) waivable(c *Client, terms *Terms) *Request {
	if c.gate == nil && c.auth != nil {
		return r
	}
	return r.priced(terms)
}
