package rzserver

import (
	"net/http"
	"net/url"
	"sync"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
)

// prices are what the server asks, by route. They are apart from the client's list, so that one checks the other.
var prices = map[string]string{
	"POST /v1/agents/{id}/reflect": "0.01", "POST /v1/agents/{id}/contradictions": "0.02", "GET /v1/agents/{id}/calibration": "0.005",
	"POST /v1/agents/{id}/decisions": "0.001", "POST /v1/agents/{id}/heartbeat": "0.005", "POST /v1/agents/{id}/sanity-check": "0.002",
	"GET /v1/chain/balance/{wallet}": "0.001", "GET /v1/chain/assets/{wallet}": "0.005",
	"POST /v1/chain/verify-tx": "0.002", "GET /v1/chain/history/{wallet}": "0.01",
	"GET /v1/intel/threats": "0.005", "GET /v1/intel/market": "0.003", "GET /v1/intel/network": "0.003",
	"GET /v1/intel/scan/{address}": "0.02", "POST /v1/intel/scan/batch": "0.10", "POST " + tradingPreflightPath: "0.026",
	"GET /v1/benchmarks/{handle}": "0.002", "GET /v1/benchmarks/{handle}/verify": "0.001", "GET /v1/benchmarks/leaderboard": "0.003",
	reliabilityRoute: "0.002", streamRoute: "0.01",
}

const (
	tradingPreflightPath = "/v1/workflows/trading-defense/preflight"
	reliabilityRoute     = "GET /v1/services/{id}/reliability/detailed"
	streamRoute          = "GET /v1/arena/matches/{id}/stream"
)

type handler = func(*call) (any, error)

// routeCommerce adds every route but those of registration and play.
func (s *Server) routeCommerce() {
	for pattern, handle := range map[string]handler{
		"POST /v1/social/posts": s.post, "POST /v1/tasks": s.createTask, "POST /v1/jobs": s.createJob, "POST /v1/jobs/{id}/bid": s.bid,
		"POST /v1/funds": s.createFund, "POST /v1/services": s.registerService, "POST /v1/policies": s.storePolicy,
	} {
		s.mux.Handle(pattern, s.free(http.StatusCreated, handle))
	}
	for pattern, handle := range map[string]handler{
		"GET /v1/social/feed": s.feed, "POST /v1/social/follow/{id}": s.follow, "POST /v1/social/like/{id}": s.like,
		"GET /v1/jobs": s.listJobs, "POST /v1/jobs/{id}/accept": s.acceptBid, "POST /v1/jobs/{id}/submit": s.submitJob,
		"POST /v1/jobs/{id}/evaluate": s.evaluateJob, "POST /v1/jobs/{id}/settle": s.settleJob,
		"POST /v1/funds/{id}/hire": s.asBoss(s.hire), "POST /v1/funds/{id}/fire": s.asBoss(s.fire),
		"POST /v1/funds/{id}/allocate": s.asBoss(s.allocate), "POST /v1/funds/{id}/deposit": s.asBoss(s.deposit),
		"POST /v1/funds/{id}/withdraw": s.asBoss(s.withdraw), "GET /v1/funds/{id}/performance": s.performance, "GET /v1/funds/{id}/ledger": s.fundLedger,
		"POST /v1/payments/quote": s.quote, "GET /v1/payments/rails": s.rails, "GET /v1/payments/ap2/issuers": s.ap2Issuers,
		"POST /v1/payments/mpp/redeem": s.redeem, "PUT /v1/policies": s.storePolicy, "POST /v1/policies/{id}/evaluate": s.evaluatePolicy,
		"GET /v1/receipts/rail": s.listRailReceipts, "GET /v1/receipts/rail/{id}/export": s.exportRailReceipt,
		"GET /v1/receipts/{id}/export": s.exportReceipt, "GET /v1/receipts/portable-trust/issuer": s.issuerMetadata,
		"GET /v1/agents/{handle}/reputation": s.showReputation, "GET /v1/agents/{handle}/reputation/export": s.exportReputation,
		"GET /v1/agents/leaderboard/reputation": s.reputationBoard,
		"GET /v1/services":                      s.listServices, "GET /v1/services/{id}": s.showService, "PUT /v1/services/{id}": s.updateService,
		"GET /v1/services/menu": s.menu, "GET /v1/services/opportunities": s.opportunities, "GET /v1/services/{id}/trust": s.serviceTrust,
	} {
		s.mux.Handle(pattern, s.free(http.StatusOK, handle))
	}
	s.mux.Handle("POST /v1/payments/budget/preflight", s.public(http.StatusOK, s.preflight))
	s.mux.Handle("POST /v1/payments/checkout/intent", s.public(http.StatusOK, s.checkout))
	s.mux.Handle("GET /v1/services/{id}/analytics", s.signed(s.analytics))
	s.routePriced()
	s.routeDiscovery()
	s.mux.Handle("/mcp", s.mcpHandler())
}

func (s *Server) routePriced() {
	for pattern, handle := range map[string]handler{
		"POST /v1/agents/{id}/reflect": s.about(s.reflect), "POST /v1/agents/{id}/contradictions": s.about(s.contradictions),
		"GET /v1/agents/{id}/calibration": s.about(s.calibration),
	} {
		free, sold := s.signed(handle), s.sell(pattern, false, s.public(http.StatusOK, handle))
		s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("X-RZ-Wallet") != "" {
				free(w, r)
			} else {
				sold(w, r)
			}
		})
	}
	sold := map[string]handler{
		"POST /v1/agents/{id}/heartbeat": s.about(s.heartbeat), "POST /v1/agents/{id}/sanity-check": s.about(s.sanityCheck),
		"GET /v1/chain/balance/{wallet}": s.chainBalance, "GET /v1/chain/assets/{wallet}": s.chainAssets,
		"GET /v1/chain/history/{wallet}": s.chainHistory, "POST /v1/chain/verify-tx": s.verifyTransfer,
		"GET /v1/intel/threats": s.threats, "GET /v1/intel/market": s.market, "GET /v1/intel/network": s.network,
		"GET /v1/intel/scan/{address}": s.scan, "POST " + tradingPreflightPath: s.tradingPreflight,
		"GET /v1/benchmarks/{handle}": s.benchmark, "GET /v1/benchmarks/{handle}/verify": s.verifyBenchmark,
		"GET /v1/benchmarks/leaderboard": s.benchmarkBoard, reliabilityRoute: s.reliability,
	}
	if !s.documentedOnly {
		sold["POST /v1/intel/scan/batch"] = s.scanBatch
		s.mux.Handle("GET /v1/intel/sample-scan", s.free(http.StatusOK, s.sampleScan))
	}
	for pattern, handle := range sold {
		s.mux.Handle(pattern, s.sell(pattern, false, s.public(http.StatusOK, handle)))
	}
	const decisions = "POST /v1/agents/{id}/decisions"
	s.mux.Handle(decisions, s.sell(decisions, false, s.public(http.StatusCreated, s.about(s.logDecision))))
	s.mux.HandleFunc(streamRoute, s.stream)
}

// public serves a route that needs no signature. Its caller is whoever paid, if anyone did.
func (s *Server) public(status int, handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := readBody(r)
		if err != nil {
			writeError(w, err)
			return
		}
		sale, _ := x402.SaleFrom(r.Context())
		payer, _ := solana.PublicKeyFromBase58(sale.Payer) // Zero if nobody paid.
		s.answer(w, status, func() (any, error) { return handle(&call{Request: r, wallet: payer, body: body}) })
	}
}

// signed serves a route that needs a signature, even as a GET.
func (s *Server) signed(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		signer, err := s.authenticate(r)
		if err != nil {
			writeError(w, err)
			return
		}
		s.public(http.StatusOK, func(c *call) (any, error) {
			c.wallet = signer
			return handle(c)
		})(w, r)
	}
}

// sell charges for next. No entry runs meanwhile, since an entry watches the treasury's balance.
func (s *Server) sell(pattern string, upfront bool, next http.HandlerFunc) http.HandlerFunc {
	price := x402.Price{
		Amount: s.ledger.USDC().MustParse(prices[pattern]), PayTo: s.treasury.String(), Description: pattern, Upfront: upfront,
	}
	return func(w http.ResponseWriter, r *http.Request) {
		s.entering.RLock()
		release := sync.OnceFunc(s.entering.RUnlock)
		defer release()
		s.seller.Serve(w, r, price, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if upfront {
				release()
			}
			next(w, r)
		}))
	}
}

// priceOf returns what a request would cost, or zero.
func (s *Server) priceOf(method, path string) money.USD {
	_, pattern := s.mux.Handler(&http.Request{Method: method, URL: &url.URL{Path: path}})
	price, _ := money.ParseUSD(prices[pattern])
	return price
}
