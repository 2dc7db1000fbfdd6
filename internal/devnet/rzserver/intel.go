package rzserver

import (
	"net/http"
	"slices"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/settlement/money"
)

// The outside feeds are fixtures. A token's risk is made up from its address, and never changes.

func (s *Server) threats(*call) (any, error) {
	return object{
		"urlhaus": []object{{"url": "https://malware.example/payload"}}, "threatfox": []object{{"ioc": "c2.example"}},
		"malware_bazaar": []object{}, "feodo_tracker": []object{{"ip_address": "192.0.2.1"}},
		"sources": []string{"devnet"}, "generated_at": s.stamp(), "cache_ttl_s": 600,
	}, nil
}

func (s *Server) market(*call) (any, error) {
	return object{
		"prices": []object{{"symbol": "SOL", "usd": 100}}, "defi_protocols": []object{{"name": "Example", "tvl": 1e9}}, "yield_pools": []object{},
		"sources": []string{"devnet"}, "generated_at": s.stamp(), "cache_ttl_s": 300,
	}, nil
}

func (s *Server) network(*call) (any, error) {
	return object{
		"bitcoin_fees": object{"fastestFee": 4}, "bitcoin_stats": object{"market_price_usd": 50_000}, "defi_tvl_top20": []object{},
		"sources": []string{"devnet"}, "generated_at": s.stamp(),
	}, nil
}

func address(text string) (solana.PublicKey, error) {
	key, err := solana.PublicKeyFromBase58(text)
	if err != nil {
		return key, badRequest("Invalid Solana address")
	}
	return key, nil
}

func riskScore(mint solana.PublicKey) int { return int(mint[len(mint)-1]) % 101 }

func (s *Server) risk(mint solana.PublicKey) object {
	score := riskScore(mint)
	return object{
		"mint": mint, "score": score, "riskLevel": []string{"LOW", "MEDIUM", "HIGH", "CRITICAL"}[min(score/25, 3)], "isRug": score >= 90,
		"honeypot": object{"isHoneypot": false, "reason": nil}, "confidence": 0.9, "cached": false, "timestamp": s.stamp(),
	}
}

func (s *Server) scanOf(mint solana.PublicKey) object {
	return object{
		"scan":   object{"type": "drainbrain_scan", "address": mint, "result": s.risk(mint), "scanned_at": s.stamp()},
		"source": "devnet", "generated_at": s.stamp(),
	}
}

func (s *Server) scan(c *call) (any, error) {
	mint, err := address(c.PathValue("address"))
	return s.scanOf(mint), err
}

func (s *Server) sampleScan(*call) (any, error) { return s.scanOf(solana.WrappedSol), nil }

func (s *Server) scanBatch(c *call) (any, error) {
	var body struct{ Mints []solana.PublicKey }
	if c.decode(&body) != nil || len(body.Mints) < 1 || len(body.Mints) > 10 {
		return nil, badRequest("mints must have 1-10 addresses")
	}
	var results []object
	for i, mint := range body.Mints {
		if slices.Contains(body.Mints[:i], mint) {
			return nil, badRequest("mints must be distinct")
		}
		results = append(results, object{"mint": mint, "ok": true, "result": s.risk(mint)})
	}
	return object{"batch": true, "requested": len(results), "scanned": len(results), "failed": 0, "results": results}, nil
}

func (s *Server) tradingPreflight(c *call) (any, error) {
	body := struct {
		Mint      solana.PublicKey `json:"token_mint"`
		Analyst   string           `json:"analyst_handle"`
		Threshold int              `json:"risk_threshold"`
	}{Threshold: 70}
	if c.decode(&body) != nil || body.Mint.IsZero() {
		return nil, badRequest("token_mint must be a Solana address")
	}
	score, verdict, action := riskScore(body.Mint), "allow", "Go ahead."
	switch {
	case score >= body.Threshold:
		verdict, action = "block", "Do not trade."
	case 2*score >= body.Threshold || (body.Analyst != "" && s.byHandle[body.Analyst] == nil):
		verdict, action = "warn", "Trade less."
	}
	return object{
		"workflow": "trading-defense-preflight", "vertical": "trading-defense", "verdict": verdict, "risk_score": score,
		"recommended_action": action, "pricing": object{"price_usdc": s.priceOf(http.MethodPost, tradingPreflightPath)},
	}, nil
}

func (s *Server) chainBalance(c *call) (any, error) {
	owner, err := address(c.PathValue("wallet"))
	return object{"wallet": owner, "sol_balance": 0, "usdc_balance": money.USD(s.ledger.Balance(owner))}, err
}

func (s *Server) chainAssets(c *call) (any, error) {
	owner, err := address(c.PathValue("wallet"))
	return object{"wallet": owner, "assets": []object{{"mint": s.ledger.USDC().Address, "balance": money.USD(s.ledger.Balance(owner))}}}, err
}

func (r *railReceipt) transfer() object {
	return object{"signature": r.proof, "from": r.payer, "amount_usdc": r.Amount}
}

// chainHistory, like verifyTransfer, knows only the payments made to this server.
func (s *Server) chainHistory(c *call) (any, error) {
	owner, err := address(c.PathValue("wallet"))
	transfers := []object{}
	for _, r := range s.railReceipts.newest(page{limit: 100}, func(r *railReceipt) bool { return r.Status == "settled" && r.payer == c.PathValue("wallet") }) {
		transfers = append(transfers, r.transfer())
	}
	return object{"wallet": owner, "transactions": transfers}, err
}

func (s *Server) verifyTransfer(c *call) (any, error) {
	var body struct{ Signature string }
	if c.decode(&body) != nil || body.Signature == "" {
		return nil, badRequest("signature is required")
	}
	if r := s.railReceipts.byID[receiptID(body.Signature)]; r != nil && r.Status == "settled" {
		return object{"verified": true, "transfer": r.transfer()}, nil
	}
	return object{"verified": false}, nil
}
