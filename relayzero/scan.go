package relayzero

import (
	"context"
	"fmt"
	"slices"
)

// TokenRisk is what a scan found.
type TokenRisk struct {
	Mint         string  `json:"mint"`
	Score        float64 `json:"score"` // 0 to 100; higher is riskier
	Level        string  `json:"riskLevel" shape:"needed"`
	IsRug        bool    `json:"isRug"`
	RugStage     float64 `json:"rugStage"`
	RugStageName string  `json:"rugStageName"`
	Honeypot     struct {
		IsHoneypot bool   `json:"isHoneypot"`
		Reason     string `json:"reason"`
	} `json:"honeypot"`
	Confidence float64 `json:"confidence"`
	// Cached speaks of the server's cache, not the client's.
	Cached    bool      `json:"cached"`
	Timestamp Timestamp `json:"timestamp"`
}

// A ScanReport is the scan of one token.
type ScanReport struct {
	Scan struct {
		Type    string `json:"type"`
		Token   string `json:"token"`
		Address string `json:"address"`
		// Result is nil if the server gave none, which does not mean that the token is safe.
		Result    *TokenRisk `json:"result" shape:"needed"`
		ScannedAt Timestamp  `json:"scanned_at"`
	} `json:"scan" shape:"needed"`
	Source      string    `json:"source"`
	GeneratedAt Timestamp `json:"generated_at"`
	Original
}

func (r *ScanReport) complete() bool { return r.Scan.Result != nil }

// Scan buys a token's risk of being a rug pull (GET /v1/intel/scan/{address}). A first scan can take a minute.
//
// For five minutes the server would sell the same answer again, so the client reuses it for
// that long, and calls for one mint at the same time share one purchase, on the first one's terms.
func (s *IntelService) Scan(ctx context.Context, mint string, terms *Terms) (*ScanReport, error) {
	return scanOnce[ScanReport](ctx, s, mint, route("GET /v1/intel/scan/{address}", mint).priced(terms))
}

// SampleScan reads the free scan of one fixed token (GET /v1/intel/sample-scan).
func (s *IntelService) SampleScan(ctx context.Context) (*ScanReport, error) {
	return fetch[ScanReport](ctx, s.client, fixed("GET /v1/intel/sample-scan"))
}

// A BatchReport is the scans of several tokens, which fail one by one.
type BatchReport struct {
	Batch     bool `json:"batch"`
	Requested int  `json:"requested"`
	Scanned   int  `json:"scanned"`
	Failed    int  `json:"failed"`
	Results   []struct {
		Mint   string     `json:"mint"`
		OK     bool       `json:"ok"`
		Result *TokenRisk `json:"result"`
		Error  string     `json:"error"`
	} `json:"results"`
	Original
}

func (r *BatchReport) complete() bool { return r.Failed == 0 }

// ScanBatch buys scans of 1 to 10 distinct mints (POST /v1/intel/scan/batch) at a flat price, which
// is dearer than single scans below five. The same set of mints is reused as in [IntelService.Scan].
func (s *IntelService) ScanBatch(ctx context.Context, mints []string, terms *Terms) (*BatchReport, error) {
	mints = slices.Compact(slices.Sorted(slices.Values(mints)))
	req := fixed("POST /v1/intel/scan/batch").unless(within("number of mints", len(mints), 1, 10))
	for _, mint := range mints {
		req.unless(validateAddress("mint", mint))
	}
	return scanOnce[BatchReport](ctx, s, fmt.Sprint(mints), req.with(map[string][]string{"mints": mints}).priced(terms))
}
