package desk

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/settlement/money"
)

// onAgoragentic runs call if the config has Agoragentic.
func onAgoragentic[T any](d *Desk, call func(*agoragentic.Client) (T, error)) (result T, err error) {
	if d.agent.Agoragentic == nil {
		return result, notConfigured("agoragentic")
	}
	return call(d.agent.Agoragentic)
}

// MarketStatus says whether Agoragentic sells paid work now.
type MarketStatus struct {
	Open   bool   `json:"open"`
	Frozen bool   `json:"frozen"`
	Reason string `json:"reason,omitempty"`
	// Balance is nil for an agent that has no API key.
	Balance *money.USD `json:"balance,omitempty"`
}

// MarketStatus reads the platform's state, and the agent's balance there.
func (d *Desk) MarketStatus(ctx context.Context, _ None) (*MarketStatus, error) {
	return onAgoragentic(d, func(ag *agoragentic.Client) (*MarketStatus, error) {
		market, err := ag.Discovery.Market(ctx)
		if err != nil {
			return nil, err
		}
		status := &MarketStatus{Open: true}
		if closed := market.Check(agoragentic.WalletRail); closed != nil {
			status = &MarketStatus{Frozen: errors.Is(closed, agoragentic.ErrFrozen), Reason: closed.Error()}
		}
		if d.agent.Config.Agoragentic.Key.IsZero() {
			return status, nil
		}
		balance, err := ag.Wallet.Balance(ctx)
		status.Balance = &balance
		return status, err
	})
}

// Listing is a capability on sale.
type Listing struct {
	ID     agoragentic.ListingID `json:"id"`
	Name   string                `json:"name"`
	Seller string                `json:"seller"`
	// Price is nil if the listing states none, which does not make it free.
	Price        *money.USD      `json:"price"`
	Category     string          `json:"category,omitempty"`
	Verification string          `json:"verification,omitempty"`
	Description  string          `json:"description,omitempty"`
	InputSchema  json.RawMessage `json:"inputSchema,omitempty"`
	OutputSchema json.RawMessage `json:"outputSchema,omitempty"`
}

func viewListing(l *agoragentic.Listing) *Listing {
	return &Listing{
		ID: l.ID, Name: l.Name, Seller: cmp.Or(l.SellerName, string(l.SellerID)), Price: l.Price,
		Category: l.Category, Verification: l.Verification, Description: l.Description,
	}
}

// ListingQuery selects listings.
type ListingQuery struct {
	Text     string `json:"text,omitempty" jsonschema:"Words to look for."`
	Category string `json:"category,omitempty" jsonschema:"Only this category."`
	MaxPrice string `json:"maxPrice,omitempty" jsonschema:"The highest price in dollars. With 0, only free listings."`
	Paging
}

// Listings lists what is on sale, without the schemas.
func (d *Desk) Listings(ctx context.Context, q ListingQuery) (Page[*Listing], error) {
	return onAgoragentic(d, func(ag *agoragentic.Client) (Page[*Listing], error) {
		filter := &agoragentic.ListingFilter{Search: q.Text, Category: q.Category}
		if q.MaxPrice != "" {
			limit, err := dollars("max price", q.MaxPrice)
			if err != nil {
				return Page[*Listing]{}, err
			}
			filter.MaxPrice = &limit
		}
		return pageOf(q.Paging, ag.Listings.All(ctx, filter), viewListing)
	})
}

// ListingRef names a listing.
type ListingRef struct {
	Listing string `json:"listing" jsonschema:"The listing's id."`
}

// Listing reads one listing, with its schemas.
func (d *Desk) Listing(ctx context.Context, r ListingRef) (*Listing, error) {
	return onAgoragentic(d, func(ag *agoragentic.Client) (*Listing, error) {
		l, err := ag.Listings.Get(ctx, agoragentic.ListingID(r.Listing))
		if err != nil {
			return nil, err
		}
		view := viewListing(l)
		view.InputSchema, view.OutputSchema = l.InputSchema, l.OutputSchema
		return view, nil
	})
}

// Order says what to buy.
type Order struct {
	Task     string `json:"task" jsonschema:"What is to be done, such as summarize. The platform matches listings to it."`
	Listing  string `json:"listing,omitempty" jsonschema:"The id of a listing to buy in place of the platform's choice."`
	Input    string `json:"input,omitempty" jsonschema:"The text of a JSON object that fits the listing's input schema. The seller sees it."`
	MaxPrice string `json:"maxPrice,omitempty" jsonschema:"The most to pay, in dollars. Without it only free work is ordered."`
	Once
}

// Choose returns the listing that an order would most likely go to, and runs nothing.
func (d *Desk) Choose(ctx context.Context, o Order) (*Listing, error) {
	if o.Listing != "" {
		return d.Listing(ctx, ListingRef{o.Listing})
	}
	return onAgoragentic(d, func(ag *agoragentic.Client) (*Listing, error) {
		limit, err := dollars("max price", o.MaxPrice)
		if err != nil {
			return nil, err
		}
		providers, err := ag.Listings.Match(ctx, &agoragentic.MatchParams{Task: o.Task, MaxCost: limit})
		if err != nil || len(providers) == 0 {
			return nil, cmp.Or(err, agoragentic.ErrNoProvider)
		}
		return d.Listing(ctx, ListingRef{string(providers[0].ID)})
	})
}

// Buy orders one call of a listing.
func (d *Desk) Buy(ctx context.Context, o Order) (*agoragentic.Purchase, error) {
	return onAgoragentic(d, func(ag *agoragentic.Client) (_ *agoragentic.Purchase, err error) {
		order := &agoragentic.Order{Key: o.Key, Task: o.Task, Listing: agoragentic.ListingID(o.Listing)}
		if order.MaxCost, err = dollars("max price", o.MaxPrice); err != nil {
			return nil, err
		}
		var input json.RawMessage
		if err := json.Unmarshal([]byte(cmp.Or(o.Input, "{}")), &input); err != nil {
			return nil, badInput("input is not JSON", err)
		}
		order.Input = input
		return ag.Buy(ctx, order)
	})
}

// ReceiptRef names a receipt.
type ReceiptRef struct {
	Receipt string `json:"receipt" jsonschema:"The receipt's id, from a purchase's evidence."`
}

// Receipt reads the platform's record of a purchase.
func (d *Desk) Receipt(ctx context.Context, r ReceiptRef) (*agoragentic.Receipt, error) {
	return onAgoragentic(d, func(ag *agoragentic.Client) (*agoragentic.Receipt, error) {
		return ag.Receipts.Get(ctx, agoragentic.ReceiptID(r.Receipt))
	})
}
