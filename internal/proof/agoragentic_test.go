package proof_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/internal/devnet/agserver/agtest"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// The server runs every request that it is sent, whatever its idempotency key.
func (w *world) sellOnAgoragentic() {
	platform := agtest.Start(w, agserver.Options{Open: true, Bare: true})
	platform.AddListing(agserver.Listing{Name: goods, Price: price, Run: func(json.RawMessage) (any, error) { return goods, nil }})
	account := platform.Agent("buyer")
	w.Seller, w.APIKey = platform.URL, account.Key
	w.done = func() int { return len(platform.Charges()) }
	w.holdings = func() []money.Amount {
		usdc, _ := money.USDC(money.Devnet)
		return []money.Amount{usdc.Units(platform.Balance(account.ID).Units())}
	}
	w.lapse = func() {
		platform.Clock.Advance(2 * agserver.QuoteLifetime)
		w.Ahead += 2 * agserver.QuoteLifetime
		w.withGate(func(gate *pay.Gate) { w.resolveForgotten(gate, platform) })
	}
}

// resolveForgotten is the owner reading the statement, for only those purchases
// whose quotes have dropped out of the account's recent activity.
func (w *world) resolveForgotten(gate *pay.Gate, platform *agtest.Net) {
	key := must(agoragentic.ParseAPIKey(w.APIKey))(w)
	client := must(agoragentic.New(key, &agoragentic.Options{BaseURL: platform.URL}))(w)
	recent := string(must(client.Wallet.Account(w.Context()))(w).Raw)
	for op, err := range gate.Operations(w.Context(), pay.Query{State: pay.Unknown}) {
		w.check(err)
		var quote string
		w.check(gate.Inspect(w.Context(), op.Key, func(_ context.Context, p *pay.Payment) error {
			quote = p.Attempts()[0].Reference
			return nil
		}))
		switch {
		case strings.Contains(recent, quote):
		case slices.ContainsFunc(platform.Charges(), func(c agserver.Charge) bool { return c.QuoteID == quote }):
			w.check(gate.Resolve(w.Context(), op.Key, pay.Paid, "on the statement"))
		default:
			w.check(gate.Resolve(w.Context(), op.Key, pay.Unpaid, "not on the statement"))
		}
	}
}

func buyOnAgoragentic(_ context.Context, p *process) (operation, error) {
	key, err := agoragentic.ParseAPIKey(p.site.APIKey)
	if err != nil {
		return nil, err
	}
	client, err := agoragentic.New(key, &agoragentic.Options{
		BaseURL: p.site.Seller, Gate: p.gate, Approve: agoragentic.ApproveUpTo(price), Transport: p, RequestsPerMinute: -1,
		Now: func() time.Time { return time.Now().Add(p.site.Ahead) },
	})
	return func(ctx context.Context, key string) error {
		purchase, err := client.Buy(ctx, &agoragentic.Order{Key: key, Task: goods, MaxCost: price})
		var got string
		if err == nil {
			err = json.Unmarshal(purchase.Output, &got)
		}
		if err != nil {
			return err
		}
		return expectGoods(got)
	}, err
}
