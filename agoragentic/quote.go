package agoragentic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
)

var (
	// ErrBadQuote means that a quote cannot be used: it is a preview, has expired, or is for something else.
	ErrBadQuote = errors.New("the quote cannot be used")
	// ErrTooExpensive means that the price is above the order's MaxCost.
	ErrTooExpensive = errors.New("too expensive")
)

// A Quote locks one listing's price for a while. It says nothing of a task or an input.
type Quote struct {
	Original
	ID string `json:"quote_id"`
	// Status is preview, ready, used, expired or canceled.
	Status         string     `json:"status"`
	PreviewOnly    *bool      `json:"preview_only"`
	ExecutionReady *bool      `json:"execution_ready"`
	QuotedAt       Timestamp  `json:"quoted_at"`
	ExpiresAt      Timestamp  `json:"expires_at"`
	Units          int        `json:"units"`
	Price          *money.USD `json:"quoted_price_usdc"`
	Currency       string     `json:"currency"`
	Network        string     `json:"settlement_network"`
	Asset          string     `json:"settlement_asset"`
	// Mode is spot, pack, subscription or outcome.
	Mode string `json:"commerce_mode"`
	// Funding is covered_by_balance, requires_topup and so on.
	Funding string `json:"funding_status"`
	Listing struct {
		ID ListingID `json:"id"`
	} `json:"capability"`
	Availability *OperationalAvailability `json:"operational_availability"`

	// closed is what the reply around the quote said against paid work.
	closed error
}

// Quote prices one call of a listing (POST /api/commerce/quotes). Without an API key it is a preview.
func (s *ListingsService) Quote(ctx context.Context, id ListingID) (*Quote, error) {
	r := post("/api/commerce/quotes", map[string]any{"capability_id": id, "units": 1}).asRead()
	r.keyed, r.fault = !s.c.key.IsZero(), validateID("listing", string(id))
	return call(ctx, s.c, r, func(body []byte) (*Quote, error) {
		quote, err := decodeItem[Quote](unwrap(body, "quote"))
		if err == nil {
			quote.closed = checkAvailability("the quote", fieldsOf(body))
		}
		return quote, err
	})
}

// check refuses a quote that is not for exactly one call of the listing, now, within maxCost.
func (q *Quote) check(listing ListingID, maxCost money.USD, now time.Time) error {
	if q.Price == nil || *q.Price < 0 {
		return fmt.Errorf("%w: it states no price", ErrBadQuote)
	}
	if *q.Price > 0 {
		if err := cmp.Or(q.Availability.check("the quote"), q.closed); err != nil {
			return err
		}
	}
	isOneOf := func(word string, names ...string) bool {
		return word == "" || slices.Contains(names, strings.ToLower(word))
	}
	switch {
	case q.Listing.ID != listing:
		return fmt.Errorf("%w: it is for listing %s", ErrBadQuote, httpx.Quote(string(q.Listing.ID)))
	case *q.Price > maxCost:
		return fmt.Errorf("%w: it is quoted at %v, and the most allowed is %v", ErrTooExpensive, *q.Price, maxCost)
	case q.Funding == "requires_topup":
		return fmt.Errorf("%w of %v; fund it first", ErrInsufficientFunds, *q.Price)
	case q.Status != "ready" || !isTrue(q.ExecutionReady) || !isFalse(q.PreviewOnly):
		return fmt.Errorf("%w: it is not ready to execute (its status is %s)", ErrBadQuote, httpx.Quote(q.Status))
	case !idPattern().MatchString(q.ID):
		return fmt.Errorf("%w: it has no usable id", ErrBadQuote)
	case q.Mode == subscription:
		return fmt.Errorf("%w: it is for a subscription, not one call", ErrBadQuote)
	case q.Units != 1:
		return fmt.Errorf("%w: it is for %d units, not one", ErrBadQuote, q.Units)
	case !isOneOf(q.Currency, "usdc") || !isOneOf(q.Asset, "usdc") || !isOneOf(q.Network, "base", string(money.Base)):
		return fmt.Errorf("%w: it is not in USDC on Base", ErrBadQuote)
	}
	return q.checkExpiry(now)
}

func (q *Quote) checkExpiry(now time.Time) error {
	expiry, err := q.ExpiresAt.Time()
	switch {
	case err != nil:
		return fmt.Errorf("%w: its expiry %s is not a time", ErrBadQuote, httpx.Quote(string(q.ExpiresAt)))
	case !now.Before(expiry):
		return fmt.Errorf("%w: it expired at %s, and this clock says %s", ErrBadQuote, expiry.UTC().Format(time.RFC3339), now.UTC().Format(time.RFC3339))
	}
	return nil
}
