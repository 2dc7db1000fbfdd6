package agoragentic

import (
	"context"
	"fmt"

	"github.com/souk/souk/settlement/pay"
)

// rehearse is a purchase in a dry run. It goes by the listing's price, since the platform keeps each quote.
func (b *buying) rehearse(ctx context.Context) error {
	listing, _, err := b.choose(ctx, b.order, b.input)
	if err != nil {
		return err
	}
	price := *listing.Price
	b.purchase.Listing, b.purchase.Price = listing.ID, price
	summary := b.proposal(listing, price).Summary
	if b.order.Key != "" {
		summary = fmt.Sprintf("%s (order %.8s)", summary, digest([]byte(b.order.Key)))
	}
	if price == 0 {
		return b.gate.Withhold(ctx, summary, "cost", price.String())
	}
	if _, err := b.checkMarket(ctx); err != nil {
		return err
	}
	return b.payment.Reserve(ctx, &pay.Intent{Rail: railName, Network: b.usdc.Network, Payee: Payee, Purpose: summary, Charges: b.charges(price)})
}
