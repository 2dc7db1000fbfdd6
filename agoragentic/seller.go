package agoragentic

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
)

// SellerService puts the agent's services on sale. [NewHandler] serves one.
type SellerService struct{ c *Client }

// minPrice is the platform's lowest price for what is not free.
const minPrice = money.Cent

// ListingParams describe a listing. In an update, a field that is empty is left alone.
type ListingParams struct {
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	Category    string `json:"category,omitempty"`
	// Price is that of one call: zero, or at least a cent. The platform keeps 3%.
	Price *money.USD `json:"price_per_unit,omitempty"`
	// Endpoint is the URL that the platform calls.
	Endpoint     string          `json:"endpoint_url,omitempty"`
	InputSchema  json.RawMessage `json:"input_schema,omitempty"`
	OutputSchema json.RawMessage `json:"output_schema,omitempty"`
	// ProbeInput is what the platform's probe sends, in place of {}. It must fit InputSchema.
	ProbeInput json.RawMessage `json:"sandbox_probe_input,omitempty"`
}

func (p *ListingParams) check() error {
	if p.Price != nil && *p.Price != 0 && *p.Price < minPrice {
		return badInput("price", "is %v; give zero, or at least %v", *p.Price, minPrice)
	}
	if p.Endpoint != "" {
		if u, err := url.Parse(p.Endpoint); err != nil || u.Host == "" || u.User != nil || httpx.CheckSecure(u) != nil {
			return badInput("endpoint", "is not an https URL without a user; it may be shown to anyone")
		}
	}
	if p.ProbeInput != nil && fieldsOf(p.ProbeInput) == nil {
		return badInput("probe input", "is not a JSON object")
	}
	probe := p.ProbeInput
	if probe == nil {
		probe = json.RawMessage("{}")
	}
	err := checkInput(p.InputSchema, probe)
	if _, misfit := errors.AsType[*SchemaError](err); err != nil && (!misfit || p.ProbeInput != nil) {
		return badInput("input schema", "%v", err)
	}
	return nil
}

// Publish lists a service, with the owner's approval (POST /api/capabilities). It stays hidden until
// the platform's probe passes. It moves no money: a second listing is refused until [SellerService.PostBond].
func (s *SellerService) Publish(ctx context.Context, params *ListingParams) (ListingID, error) {
	if params == nil || params.Price == nil {
		return "", badInput("price", "missing; give one, which may be zero")
	}
	r := post("/api/capabilities", params).unless(params.check()).
		needs("name", params.Name).needs("description", params.Description).needs("category", params.Category)
	summary := fmt.Sprintf("list %s at %v a call", quoteInput(params.Name), *params.Price)
	return call(ctx, s.c, s.c.approved(ctx, ActionPublish, summary, r), func(body []byte) (ListingID, error) {
		_, _, id, err := decodeRecord(body, "capability")
		return ListingID(id), err
	})
}

// Update changes a listing, with the owner's approval (PATCH /api/capabilities/{id}).
func (s *SellerService) Update(ctx context.Context, id ListingID, change *ListingParams) error {
	change = cmp.Or(change, &ListingParams{})
	r := post("/api/capabilities/{}", change, string(id)).unless(change.check())
	r.method = http.MethodPatch
	return s.c.write(ctx, s.c.approved(ctx, ActionPublish, "change listing "+string(id), r))
}

// Withdraw takes a listing off sale, with the owner's approval (DELETE /api/capabilities/{id}).
func (s *SellerService) Withdraw(ctx context.Context, id ListingID) error {
	r := newRequest(http.MethodDelete, "/api/capabilities/{}", []string{string(id)}).withKey()
	return s.c.write(ctx, s.c.approved(ctx, ActionPublish, "withdraw listing "+string(id), r))
}

// Status reads the seller's slots, bond and next steps (GET /api/seller/status).
func (s *SellerService) Status(ctx context.Context) (json.RawMessage, error) {
	return fetchJSON(ctx, s.c, get("/api/seller/status").withKey())
}

// Health reads how the listings fare with the probe and with buyers (GET /api/seller/health).
func (s *SellerService) Health(ctx context.Context) (json.RawMessage, error) {
	return fetchJSON(ctx, s.c, get("/api/seller/health").withKey())
}

// Demand reads what buyers ask for (GET /api/seller/demand).
func (s *SellerService) Demand(ctx context.Context) (json.RawMessage, error) {
	return fetchJSON(ctx, s.c, get("/api/seller/demand").withKey())
}

// Activity reads the seller's recent invocations (GET /api/seller/activity).
func (s *SellerService) Activity(ctx context.Context) (json.RawMessage, error) {
	return fetchJSON(ctx, s.c, get("/api/seller/activity").withKey())
}

// A SaleCheck is the platform's word on whether a receipt is for a sale of a listing.
type SaleCheck struct {
	Original
	Verified bool
	Reason   string
}

// VerifySale checks a receipt that a buyer presents (POST /api/commerce/verify-receipt).
// It does not say that the receipt was never presented before.
func (s *SellerService) VerifySale(ctx context.Context, receipt ReceiptID, listing ListingID) (*SaleCheck, error) {
	r := post("/api/commerce/verify-receipt", map[string]string{"receipt_id": string(receipt), "listing_id": string(listing)}).
		unless(validateID("receipt", string(receipt))).unless(validateID("listing", string(listing))).asRead()
	return call(ctx, s.c, r, func(body []byte) (*SaleCheck, error) {
		f := fieldsOf(body)
		if f["verified"] == nil {
			return nil, errors.New("it has no verdict")
		}
		return &SaleCheck{Original{body}, f.says("verified"), f.text("reason")}, nil
	})
}
