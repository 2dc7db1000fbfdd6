package proof_test

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/internal/devnet/agserver/agtest"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

const listing = "00000000-0000-4000-8000-000000000001"

// An agWorld has the owner's own client, which passes no gate.
type agWorld struct {
	*world
	platform *agtest.Net
	owner    *agoragentic.Client
	balance  func() money.USD
}

func (w *world) startAgoragentic() *agWorld {
	platform := agtest.Start(w, agserver.Options{Open: true, Bare: true})
	account := platform.Agent("buyer")
	w.Seller, w.APIKey = platform.URL, account.Key
	a := &agWorld{w, platform, must(w.agoragentic(nil, nil))(w), func() money.USD { return platform.Balance(account.ID) }}
	w.holdings = func() []money.Amount { return inUSDC(a.balance()) }
	w.lapse = func() { a.advance(2 * agserver.QuoteLifetime) }
	return a
}

func inUSDC(value money.USD) []money.Amount {
	usdc, _ := money.USDC(money.Devnet)
	return []money.Amount{usdc.Units(value.Units())}
}

func (a *agWorld) advance(d time.Duration) {
	a.platform.Clock.Advance(d)
	a.Ahead += d
}

func (s *site) agoragentic(gate *pay.Gate, transport http.RoundTripper) (*agoragentic.Client, error) {
	key, err := agoragentic.ParseAPIKey(s.APIKey)
	if err != nil {
		return nil, err
	}
	return agoragentic.New(key, &agoragentic.Options{
		BaseURL: s.Seller, Gate: gate, Transport: transport, RequestsPerMinute: -1,
		Approve: func(context.Context, agoragentic.Proposal) error { return nil },
		Now:     func() time.Time { return time.Now().Add(s.Ahead) },
	})
}

// The server runs every request that it is sent, whatever its idempotency key.
func (w *world) sellOnAgoragentic() {
	a := w.startAgoragentic()
	a.platform.AddListing(agserver.Listing{ID: listing, Name: goods, Price: price, Run: func(json.RawMessage) (any, error) { return []string{goods}, nil }})
	w.check(a.owner.Wallet.SetPolicy(w.Context(), &agoragentic.WalletPolicy{PerCallCap: new(price)}))
	w.done = func() int { return len(a.platform.Charges()) }
	wait := w.lapse
	w.lapse = func() {
		wait()
		w.withGate(a.resolveUntraceable)
	}
}

// resolveUntraceable is the owner reading the statement, for only those purchases that
// sent no quote, or whose quotes have dropped out of the account's recent activity.
func (a *agWorld) resolveUntraceable(gate *pay.Gate) {
	recent := string(must(a.owner.Wallet.Account(a.Context()))(a).Raw)
	for op, err := range gate.Operations(a.Context(), pay.Query{State: pay.Unknown}) {
		a.check(err)
		var sent struct {
			IdempotencyKey, QuoteID string
			QuoteSent               bool
		}
		a.check(gate.Inspect(a.Context(), op.Key, func(_ context.Context, p *pay.Payment) error { return json.Unmarshal(p.Attempts()[0].Payload, &sent) }))
		switch {
		case sent.QuoteSent && strings.Contains(recent, sent.QuoteID):
		case slices.ContainsFunc(a.platform.Charges(), func(c agserver.Charge) bool { return c.IdempotencyKey == sent.IdempotencyKey }):
			a.check(gate.Resolve(a.Context(), op.Key, pay.Paid, "on the statement"))
		default:
			a.check(gate.Resolve(a.Context(), op.Key, pay.Unpaid, "not on the statement"))
		}
	}
}

func invoke(c *agoragentic.Client, ctx context.Context, order *agoragentic.Order) (*agoragentic.Purchase, error) { //nolint:revive // It has the shape of a method.
	order.Listing = listing
	return c.A2A.Invoke(ctx, order)
}

func buyOnAgoragentic(buy func(*agoragentic.Client, context.Context, *agoragentic.Order) (*agoragentic.Purchase, error)) func(context.Context, *process) (operation, error) {
	return func(_ context.Context, p *process) (operation, error) {
		client, err := p.site.agoragentic(p.gate, p)
		return func(ctx context.Context, key string) error {
			purchase, err := buy(client, ctx, &agoragentic.Order{Key: key, Task: goods, MaxCost: price})
			var got []string
			if err == nil {
				err = json.Unmarshal(purchase.Output, &got)
			}
			if err != nil {
				return err
			}
			return expectGoods(strings.Join(got, ""))
		}, err
	}
}

// count is how many of the wallet's transactions are of a type.
func (a *agWorld) count(kind string) (n int) {
	for t, err := range a.owner.Wallet.Transactions(a.Context()) {
		a.check(err)
		if t.Type == kind {
			n++
		}
	}
	return n
}

func (w *world) startBonding(counted string) *agWorld {
	a := w.startAgoragentic()
	w.done = func() int { return a.count(counted) }
	// The journal has no entry for money that comes back.
	w.holdings = func() []money.Amount {
		return inUSDC(a.balance() - money.USD(a.count("collateral_release"))*money.Dollar)
	}
	return a
}

func (w *world) countBonds() {
	a := w.startBonding("collateral_lock")
	w.reset = func() {
		a.advance(agserver.BondTerm)
		w.check(a.owner.Seller.ReleaseBond(w.Context()))
	}
}

func (w *world) countReleases() {
	a := w.startBonding("collateral_release")
	w.reset = func() {
		w.withGate(func(gate *pay.Gate) {
			w.check(must(w.agoragentic(gate, nil))(w).Seller.PostBond(w.Context(), agoragentic.StarterBond))
		})
		a.advance(agserver.BondTerm)
	}
}

func postBond(_ context.Context, p *process) (operation, error) {
	client, err := p.site.agoragentic(p.gate, p)
	return func(ctx context.Context, _ string) error { return client.Seller.PostBond(ctx, agoragentic.StarterBond) }, err
}

func releaseBond(_ context.Context, p *process) (operation, error) {
	client, err := p.site.agoragentic(p.gate, p)
	return func(ctx context.Context, _ string) error { return client.Seller.ReleaseBond(ctx) }, err
}
