package agoragentic_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/settlement/money"
)

func TestPublicReadsNeedNoKey(t *testing.T) {
	s, ctx := newShop(t), t.Context()
	c := must(agoragentic.New(agoragentic.APIKey{}, &s.opts))
	for name, ok := range map[string]bool{
		"health":       must(c.Discovery.Health(ctx)).Status == "healthy",
		"unhealthy":    must(answering(http.StatusServiceUnavailable, `{"status":"unhealthy"}`).Discovery.Health(ctx)).Status == "unhealthy",
		"echo":         must(c.Discovery.Echo(ctx, "a&b=c é")) == "a&b=c é",
		"market":       must(c.Discovery.Market(ctx)).Check(agoragentic.WalletRail) == nil,
		"catalog":      slices.ContainsFunc(must(c.Discovery.Catalog(ctx)), func(e *agoragentic.Endpoint) bool { return e.ID == "router.execute" && *e.SpendPossible }),
		"card":         must(c.Discovery.AgentCard(ctx)).ProtocolVersion == "0.3.0",
		"listing card": must(c.Discovery.ListingCard(ctx, agserver.EchoID)).Name != "",
		"registration": bytes.Contains(must(c.Discovery.Registration(ctx)), []byte("create_agent")),
		"document":     strings.Contains(must(c.Discovery.Document(ctx, agoragentic.SkillDocument)), "market.json"),
		"preview":      must(c.Listings.Quote(ctx, agserver.SummarizerID)).Status == "preview",
		"agent":        must(c.Agents.Get(ctx, agoragentic.AgentID(s.account.ID))).Name == "buyer",
		"receipt":      must(c.Receipts.Public(ctx, must(s.buy()).Evidence.ID)).Settlement() == agoragentic.SettlementSettled,
	} {
		if !ok {
			t.Errorf("%s is wrong", name)
		}
	}
	s.wantRequests(registerRoute, 0)
}

func TestTheWalletAndTheAgent(t *testing.T) {
	s, ctx := newShop(t), t.Context()
	me, p := agoragentic.AgentID(s.account.ID), must(s.buy())
	check(s.Wallet.SetPolicy(ctx, &agoragentic.WalletPolicy{PerCallCap: new(money.Cent)}))
	check(s.Reviews.Post(ctx, &agoragentic.Review{Listing: p.Listing, Rating: 4}))
	check(s.Agents.ClaimURI(ctx, me, "agent://buyer"))
	wantError(t, errorOf(s.Buy(ctx, &agoragentic.Order{Task: "summarize", Input: summary().Input, MaxCost: dime})), agoragentic.ErrForbidden)
	for name, ok := range map[string]bool{
		"balance":        must(s.Wallet.Balance(ctx)) == money.MustUSD("9.90"),
		"transactions":   must(count(s.Wallet.Transactions(ctx))) > 0,
		"account":        len(must(s.Wallet.Account(ctx)).RecentReceipts) == 1,
		"policy":         *must(s.Wallet.Policy(ctx)).PerCallCap == money.Cent,
		"procurement":    !must(s.Wallet.CheckProcurement(ctx, p.Listing, dime)).Allowed && must(s.Wallet.CheckProcurement(ctx, p.Listing, money.Cent)).Allowed,
		"reviews":        must(s.Reviews.Of(ctx, p.Listing))[0].Rating == 4,
		"resolve":        must(s.Agents.Resolve(ctx, "agent://buyer")).ID == me,
		"supervised":     must(count(s.Approvals.Supervised(ctx))) == 0,
		"reconciliation": fieldIn(must(s.Wallet.Reconciliation(ctx)), "reconciliation"),
		"pending":        fieldIn(must(s.Reviews.Pending(ctx)), "pending"),
		"identity":       fieldIn(must(s.Agents.Identity(ctx)), "identity"),
		"counterparty":   fieldIn(must(s.Agents.CheckIdentity(ctx, s.account.ID)), "counterparty_check"),
		"reputation":     fieldIn(must(s.Agents.Reputation(ctx, me)), "reputation"),
		"status":         fieldIn(must(s.Seller.Status(ctx)), "live_listings"),
		"health":         fieldIn(must(s.Seller.Health(ctx)), "listings"),
		"demand":         fieldIn(must(s.Seller.Demand(ctx)), "calls_by_category"),
		"activity":       fieldIn(must(s.Seller.Activity(ctx)), "invocations"),
	} {
		if !ok {
			t.Errorf("%s is wrong", name)
		}
	}
}

func fieldIn(raw json.RawMessage, name string) bool {
	return bytes.Contains(raw, []byte(`"`+name+`":`))
}

func TestOnlyTheOwnerGrantsAuthorityOrPublishes(t *testing.T) {
	s, ctx, yes := newShop(t).approver(agoragentic.ApproveUpTo(money.Dollar)), t.Context(), agoragentic.Decision{Approve: true}
	listing := &agoragentic.ListingParams{Name: "a", Description: "a", Category: "a", Price: new(dime)}
	for _, err := range []error{
		s.Mandates.Review(ctx, "a", yes), s.Approvals.Resolve(ctx, "a", yes), s.Wallet.SetPolicy(ctx, &agoragentic.WalletPolicy{}),
		errorOf(s.Seller.Publish(ctx, listing)), s.Seller.Update(ctx, "a", listing), s.Seller.Withdraw(ctx, "a"),
		s.Agents.ClaimURI(ctx, "a", "agent://a"), s.Reviews.Post(ctx, &agoragentic.Review{Listing: "a", Rating: 1}),
	} {
		wantError(t, err, agoragentic.ErrNotApproved)
	}
	if n := s.TotalRequests(); n != 0 {
		t.Errorf("%d requests were made", n)
	}
}

func TestAPlanCarriesAPurchaseToAReceiptThatAnyoneCanVerify(t *testing.T) {
	s, ctx := newShop(t), t.Context()
	terms := &agoragentic.MandateParams{Key: "one", Buyer: agoragentic.AgentID(s.account.ID), Deployment: "bot", MaxPerCall: dime, MaxDaily: money.Dollar}
	wantType[*agoragentic.InputError](t, errorOf(s.Mandates.Create(ctx, terms)))
	terms.MaxTotal = money.MustUSD("2.000001")
	mandate := must(s.Mandates.Create(ctx, terms))
	if again := must(s.Mandates.Create(ctx, terms)); again.ID != mandate.ID || mandate.Status != "draft" {
		t.Errorf("got %+v and then %+v", mandate, again)
	}
	check(s.Mandates.Review(ctx, mandate.ID, agoragentic.Decision{Approve: true}))
	card := must(s.Plans.Card(ctx, must(s.Plans.CreateCard(ctx, agserver.SummarizerID)).ID))
	plan := must(s.Plans.Create(ctx, &agoragentic.PlanParams{Card: card.ID, Mandate: mandate.ID, MaxAmount: dime}))
	for plan.State != agoragentic.PlanPaymentPrepared {
		plan = must(s.Plans.Advance(ctx, plan.ID, ""))
	}
	s.WantCharges(0)
	plan = must(s.Plans.Advance(ctx, plan.ID, must(s.buy()).InvocationID))
	for plan.State != agoragentic.PlanReceipted {
		plan = must(s.Plans.Advance(ctx, plan.ID, ""))
	}
	if left := must(s.Mandates.SpendStatus(ctx, mandate.ID)).Amounts["remaining_total"]; left != money.MustUSD("1.900001") {
		t.Errorf("%v remains", left)
	}
	receipt := must(s.Receipts.Get(ctx, must(s.Plans.Get(ctx, plan.ID)).Receipt))
	got := []agoragentic.Verdict{
		must(s.Receipts.Verify(ctx, receipt.ID)).Verdict, must(s.Receipts.VerifyPresented(ctx, receipt.Raw)).Verdict,
		must(s.Receipts.VerifyPresented(ctx, bytes.Replace(receipt.Raw, []byte(`"0.1"`), []byte(`"0.2"`), 1))).Verdict,
		must(s.Receipts.Verify(ctx, "areceipt2_none")).Verdict,
	}
	if want := []agoragentic.Verdict{agoragentic.Verified, agoragentic.Verified, agoragentic.Tampered, agoragentic.NotFound}; !slices.Equal(got, want) {
		t.Errorf("the verdicts are %v, want %v", got, want)
	}
	check(s.Plans.Dispute(ctx, plan.ID, "too short"))
	check(s.Mandates.Suspend(ctx, mandate.ID))
	if status := must(s.Mandates.Get(ctx, mandate.ID)).Status; status != "suspended" {
		t.Errorf("the mandate is %s", status)
	}
}

func TestAReceiptIsVerifiedOnlyIfNothingSaysOtherwise(t *testing.T) {
	for body, want := range map[string]agoragentic.Verdict{
		`{"tamper_detected":false}`: agoragentic.Verified, `{"verification":{"tamper_detected":false,"checks":{"hash":true}}}`: agoragentic.Verified,
		`{"verified":true}`: agoragentic.Undetermined, `{"tamper_detected":"false"}`: agoragentic.Undetermined,
		`{"tamper_detected":false,"valid":false}`:                agoragentic.Undetermined,
		`{"tamper_detected":false,"signature_present":false}`:    agoragentic.Undetermined,
		`{"tamper_detected":false,"checks":[{"passed":false}]}`:  agoragentic.Undetermined,
		`{"tamper_detected":false,"evidence":{"hash_ok":false}}`: agoragentic.Undetermined,
		`{"verified":true,"tamper_detected":true}`:               agoragentic.Tampered,
	} {
		if got := must(answering(http.StatusOK, body).Receipts.Verify(t.Context(), "a")).Verdict; got != want {
			t.Errorf("%s is %s, want %s", body, got, want)
		}
	}
}

func TestSpendStatusTakesMoneyOnlyAsStrings(t *testing.T) {
	status := must(answering(http.StatusOK, `{"mandate_id":"7","committed_plan_count":2,"remaining":{"daily":"0.30","total":null}}`).Mandates.SpendStatus(t.Context(), "a"))
	if want := map[string]money.USD{"remaining.daily": 3 * dime}; !maps.Equal(status.Amounts, want) {
		t.Errorf("got %v, want %v", status.Amounts, want)
	}
	for _, amount := range []string{`0.3`, `"1e3"`, `"1,000"`, `"0.0000001"`, `"99999999999999999999"`} {
		_, err := answering(http.StatusOK, `{"committed":"1","remaining":`+amount+`}`).Mandates.SpendStatus(t.Context(), "a")
		wantType[*agoragentic.ReplyError](t, err)
	}
}

const textSchema = `{"type":"object","required":["text"],"properties":{"text":{"type":"string"}}}`

func shout(_ context.Context, in struct{ Text string }) (map[string]string, error) {
	if in.Text == "fail" {
		return nil, errors.New("the database password is wrong")
	}
	return map[string]string{"loud": strings.ToUpper(in.Text)}, nil
}

func TestASellerPassesTheProbeAndIsPaid(t *testing.T) {
	s, ctx := newShop(t), t.Context()
	endpoint := httptest.NewServer(must(agoragentic.NewHandler(shout, &agoragentic.HandlerOptions{InputSchema: []byte(textSchema)})))
	defer endpoint.Close()
	account, opts := s.Agent("seller"), s.opts
	opts.Gate = nil
	seller := must(agoragentic.New(must(agoragentic.ParseAPIKey(account.Key)), &opts)).Seller
	params := agoragentic.ListingParams{Name: "shout", Description: "Shouts.", Category: "text", Price: new(dime), Endpoint: endpoint.URL, InputSchema: []byte(textSchema)}
	for _, bad := range []agoragentic.ListingParams{
		{Price: new(money.Cent - 1)}, {Endpoint: "http://example.com"}, {InputSchema: []byte(`{"type":7}`)},
		{InputSchema: params.InputSchema, ProbeInput: []byte(`{"text":7}`)},
	} {
		wantType[*agoragentic.InputError](t, seller.Update(ctx, "a", &bad))
	}
	id := must(seller.Publish(ctx, &params))
	check(seller.Update(ctx, id, &agoragentic.ListingParams{Price: new(money.Dollar)}))

	order := &agoragentic.Order{Task: "shout", Input: map[string]string{"text": "hi"}, MaxCost: money.Dollar}
	p := must(s.Buy(ctx, order))
	if string(p.Output) != `{"loud":"HI"}` || !must(seller.VerifySale(ctx, p.Evidence.ID, id)).Verified {
		t.Errorf("got %s, or the sale is not verified", p.Output)
	}
	s.WantBalance(account, "10.97")
	check(seller.Withdraw(ctx, id))
	wantError(t, errorOf(s.Buy(ctx, order)), agoragentic.ErrNoProvider)
}

func TestTheHandlerAnswersEachKindOfCall(t *testing.T) {
	handler := must(agoragentic.NewHandler(shout, &agoragentic.HandlerOptions{InputSchema: []byte(textSchema)}))
	for _, c := range []struct {
		method, body string
		status       int
		reply        string
	}{
		{"HEAD", ``, 200, ``}, {"POST", ``, 200, `"ok"`}, {"POST", `{}`, 200, `"ok"`}, {"POST", `{"input":{}}`, 200, `"ok"`},
		{"POST", `{"text":"a"}`, 200, `"A"`}, {"POST", `{"input":{"text":"a"},"paid":true}`, 200, `"A"`},
		{"POST", `{"text":7}`, 422, `/text`}, {"POST", `[`, 422, `invalid_input`}, {"POST", `{"text":"fail"}`, 500, `"The work failed."`},
		{"POST", strings.Repeat(" ", agoragentic.MaxRequestBytes+1), 413, `too_large`}, {"PUT", ``, 405, `POST`},
	} {
		recorder := httptest.NewRecorder()
		handler.ServeHTTP(recorder, httptest.NewRequestWithContext(t.Context(), c.method, "/", strings.NewReader(c.body)))
		if reply := string(must(io.ReadAll(recorder.Body))); recorder.Code != c.status || !strings.Contains(reply, c.reply) || strings.Contains(reply, "password") {
			t.Errorf("%s %.40s: got %d %s", c.method, c.body, recorder.Code, reply)
		}
	}
}
