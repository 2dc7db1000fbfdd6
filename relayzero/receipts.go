package relayzero

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"net/url"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/relayzero/proof"
	"github.com/souk/souk/settlement/money"
)

// ReceiptsService reads the server's records of payments. Its calls are free.
type ReceiptsService struct{ client *Client }

// A ReceiptID is the identifier that the server gave a receipt.
type ReceiptID string

// ReceiptStatus is what a receipt records. Values not listed here are kept as they came.
type ReceiptStatus string

// The known receipt statuses.
const (
	ReceiptChallengeCreated ReceiptStatus = "challenge_created"
	ReceiptAuthorized       ReceiptStatus = "authorized"
	ReceiptSettled          ReceiptStatus = "settled"
	ReceiptRejected         ReceiptStatus = "rejected"
	ReceiptRefunded         ReceiptStatus = "refunded"
)

// A RailReceipt is the server's record of a payment for a route.
type RailReceipt struct {
	ID        ReceiptID     `json:"id"`
	Rail      Rail          `json:"rail"`
	Status    ReceiptStatus `json:"status"`
	Method    string        `json:"route_method"`
	Path      string        `json:"route_path"`
	Amount    money.USD     `json:"amount_usdc"`
	Currency  string        `json:"currency"`
	ProofHash string        `json:"proof_hash"`
	Original
}

func (r *RailReceipt) identity() string { return string(r.ID) }

// A ReceiptFilter narrows the list of receipts.
type ReceiptFilter struct {
	Rail   Rail
	Status ReceiptStatus
	// Path is the exact path that was paid for, and Wallet the payer.
	Path, Wallet string
}

// List walks the rail receipts (GET /v1/receipts/rail). The route has no documented offset,
// so the server may give only the first 100. A nil filter is the zero one.
func (s *ReceiptsService) List(ctx context.Context, filter *ReceiptFilter) iter.Seq2[*RailReceipt, error] {
	filter, query := cmp.Or(filter, &ReceiptFilter{}), url.Values{}
	setNonEmpty(query, "rail", filter.Rail)
	setNonEmpty(query, "status", filter.Status)
	setNonEmpty(query, "route", filter.Path)
	setNonEmpty(query, "wallet", filter.Wallet)
	return fetchPages[RailReceipt](ctx, s.client, "/v1/receipts/rail", query, "receipts")
}

// A Proof is what an export claims about itself. To check it, give the export's Raw to [proof.Check].
type Proof struct {
	Signed        bool   `json:"signed"`
	Format        string `json:"format"`
	Algorithm     string `json:"algorithm"`
	PayloadSHA256 string `json:"payload_sha256"`
	Signature     string `json:"signature_b58"`
}

// A ReceiptExport is a receipt that can be shown to others.
type ReceiptExport struct {
	Bundle struct {
		Type    string      `json:"type"`
		Kind    string      `json:"kind"`
		Issuer  string      `json:"issuer"`
		Receipt RailReceipt `json:"receipt"`
	} `json:"bundle"`
	Proof Proof `json:"proof"`
	Original
}

// ExportRail exports a rail receipt (GET /v1/receipts/rail/{id}/export).
func (s *ReceiptsService) ExportRail(ctx context.Context, id ReceiptID) (*ReceiptExport, error) {
	return fetch[ReceiptExport](ctx, s.client, route("GET /v1/receipts/rail/{receipt_id}/export", id))
}

// Export exports one of a profile's recent receipts (GET /v1/receipts/{id}/export).
func (s *ReceiptsService) Export(ctx context.Context, id ReceiptID) (*ReceiptExport, error) {
	return fetch[ReceiptExport](ctx, s.client, route("GET /v1/receipts/{receipt_id}/export", id))
}

// Issuer reads the undocumented description of who signs exports (GET /v1/receipts/portable-trust/issuer).
func (s *ReceiptsService) Issuer(ctx context.Context) (json.RawMessage, error) {
	return fetchJSON(ctx, s.client, fixed("GET /v1/receipts/portable-trust/issuer"))
}

// IssuerKeys reads the keys for [proof.Check] from the configured origin's [PlatformDID].
func (s *ReceiptsService) IssuerKeys(ctx context.Context) ([]solana.PublicKey, error) {
	return call(ctx, s.client, &Request{Path: string(PlatformDID)}, proof.KeysOf)
}
