package main

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/settlement/money"
)

const dime = 10 * money.Cent

var approve = agoragentic.Decision{Approve: true}

// A marketplace is an Agoragentic of its own, since the devnet's has neither a clock to move nor supervisors.
type marketplace struct {
	*agserver.Server
	site  *httptest.Server
	ahead atomic.Int64
}

func (t *trial) openMarketplace() *marketplace {
	m := &marketplace{}
	m.Server = agserver.New(&agserver.Options{Open: true, Now: func() time.Time { return time.Now().Add(time.Duration(m.ahead.Load())) }})
	m.site = httptest.NewServer(m.Server)
	t.settings["agoragentic.url"] = t.far(m.site.URL)
	return m
}

// join gives an agent $10, and an owner who approves everything.
func (m *marketplace) join(ctx context.Context, t *trial, name string) (*agoragentic.Client, agoragentic.AgentID) {
	account, config := m.AddAgent(name, 10*money.Dollar), t.config(ctx, name)
	config.Agoragentic.Key = must(agoragentic.ParseAPIKey(account.Key))
	agent := must(souk.Open(ctx, config, &souk.Options{Approve: func(context.Context, agoragentic.Proposal) error { return nil }}))
	t.agents = append(t.agents, agent)
	return agent.Agoragentic, agoragentic.AgentID(account.ID)
}

func order(task string) *agoragentic.Order {
	return &agoragentic.Order{Task: task, Input: map[string]string{"text": scope}, MaxCost: dime}
}

func shouter() http.Handler {
	return must(agoragentic.NewHandler(func(_ context.Context, in struct{ Text string }) (map[string]string, error) {
		return map[string]string{"loud": strings.ToUpper(in.Text)}, nil
	}, nil))
}

func sellOnAgoragentic(ctx context.Context, t *trial) {
	m, endpoint := t.openMarketplace(), httptest.NewServer(shouter())
	defer m.site.Close()
	defer endpoint.Close()
	buyer, _ := m.join(ctx, t, "buyer")
	shop, _ := m.join(ctx, t, "worker")
	seller := shop.Seller
	t.step("Agoragentic PostBond", func() { check(seller.PostBond(ctx, agoragentic.StarterBond)) })
	want(must(seller.Bond(ctx)).Tier, agoragentic.StarterBond)
	var id agoragentic.ListingID
	t.step("Agoragentic Publish", func() {
		id = must(seller.Publish(ctx, &agoragentic.ListingParams{Name: "shout", Description: "Shouts.", Category: "text", Price: new(dime), Endpoint: endpoint.URL}))
	})
	sale := must(buyer.Buy(ctx, order("shout")))
	t.step("Agoragentic VerifySale", func() { want(must(seller.VerifySale(ctx, sale.Evidence.ID, id)).Verified, true) })
	t.step("Agoragentic Withdraw, of a listing", func() { check(seller.Withdraw(ctx, id)) })
	m.ahead.Store(int64(agserver.BondTerm))
	t.step("Agoragentic ReleaseBond", func() { check(seller.ReleaseBond(ctx)) }) // refused while a listing is live
	want(must(seller.Bond(ctx)).Tier, "")
}

func followPlan(ctx context.Context, t *trial) {
	m := t.openMarketplace()
	defer m.site.Close()
	c, me := m.join(ctx, t, "buyer")
	var mandate agoragentic.MandateID
	var plan *agoragentic.Plan
	advance := func(to agoragentic.PlanState) {
		for plan.State != to {
			plan = must(c.Plans.Advance(ctx, plan.ID, ""))
		}
	}
	t.step("Agoragentic mandate, created and approved", func() {
		mandate = must(c.Mandates.Create(ctx, &agoragentic.MandateParams{Buyer: me, Deployment: "bot", MaxPerCall: dime, MaxDaily: money.Dollar, MaxTotal: money.Dollar})).ID
		check(c.Mandates.Review(ctx, mandate, approve))
	})
	t.step("Agoragentic plan, from its card until it can be paid", func() {
		card := must(c.Plans.CreateCard(ctx, agserver.SummarizerID))
		plan = must(c.Plans.Create(ctx, &agoragentic.PlanParams{Card: card.ID, Mandate: mandate, MaxAmount: dime}))
		advance(agoragentic.PlanPaymentPrepared)
	})
	purchase := must(c.Buy(ctx, order("summarize")))
	t.calls("Agoragentic", []call{
		{"plan, from its purchase to its receipt", func() {
			plan = must(c.Plans.Advance(ctx, plan.ID, purchase.InvocationID))
			advance(agoragentic.PlanReceipted)
		}},
		{"Mandates.SpendStatus", func() { want(must(c.Mandates.SpendStatus(ctx, mandate)).Amounts["remaining_total"], 9*dime) }},
		{"Receipts.Get", func() { want(must(c.Receipts.Get(ctx, purchase.Evidence.ID)).InvocationID, purchase.InvocationID) }},
		{"Receipts.Verify", func() { want(must(c.Receipts.Verify(ctx, plan.Receipt)).Verdict, agoragentic.Verified) }},
		{"Reviews.Post", func() { check(c.Reviews.Post(ctx, &agoragentic.Review{Listing: purchase.Listing, Rating: 4})) }},
		{"Reviews.Of", func() { want(must(c.Reviews.Of(ctx, purchase.Listing))[0].Rating, 4) }},
	})
}

func superviseWallet(ctx context.Context, t *trial) {
	m := t.openMarketplace()
	defer m.site.Close()
	c, me := m.join(ctx, t, "buyer")
	m.RequireApproval(string(me))
	summary := order("summarize")
	summary.Key = "supervised"
	var held *agoragentic.SupervisorError
	t.calls("Agoragentic", []call{
		{"Buy, held for a supervisor", func() {
			_, err := c.Buy(ctx, summary)
			want(errors.As(err, &held), true)
		}},
		{"Approvals.Supervised", func() { want(length(c.Approvals.Supervised(ctx)), 1) }},
		{"Approvals.Resolve", func() { check(c.Approvals.Resolve(ctx, held.ApprovalID, approve)) }},
		{"Buy, once it is approved", func() { want(must(c.Buy(ctx, summary)).Cost, dime) }},
		{"Wallet.Balance", func() { want(must(c.Wallet.Balance(ctx)), 99*dime) }},
		{"Wallet.Transactions", func() { want(length(c.Wallet.Transactions(ctx)) > 0, true) }},
		{"Wallet.SetPolicy", func() { check(c.Wallet.SetPolicy(ctx, &agoragentic.WalletPolicy{PerCallCap: new(money.Cent)})) }},
		{"Wallet.CheckProcurement", func() { want(must(c.Wallet.CheckProcurement(ctx, agserver.SummarizerID, dime)).Allowed, false) }},
	})
}
