package agoragentic_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/internal/devnet/agserver/agtest"
	"github.com/souk/souk/internal/devnet/faults"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func TestAnUnknownOutcomeIsReconciledAndNeverResent(t *testing.T) {
	for name, effect := range map[string]faults.Effect{
		"lost":           faults.DropResponse,
		"not JSON":       replaced(http.StatusOK, `<html>`),
		"empty":          replaced(http.StatusOK, `{}`),
		"bare success":   replaced(http.StatusOK, `{"success":true}`),
		"unknown status": replaced(http.StatusOK, `{"success":true,"status":"parked","output":{}}`),
		"500":            replaced(http.StatusInternalServerError, `{"error":"internal"}`),
		"safe to retry":  replaced(http.StatusBadGateway, `{"safe_to_retry":true}`),
		"bare 503":       replaced(http.StatusServiceUnavailable, ``),
		"409":            replaced(http.StatusConflict, `{"error":"sold_out"}`),
		"redirect":       replaced(http.StatusTemporaryRedirect, ``),
		"doubted 402":    replaced(http.StatusPaymentRequired, `{"payment_settlement_unknown":true}`),
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			s.Always(accountRoute, faults.Refuse(http.StatusInternalServerError))
			s.Once(executeRoute, effect)
			for range 2 {
				p, err := s.buy()
				wantType[*pay.UnknownOutcomeError](t, err)
				wantStates(t, p, "granted unknown none unknown")
				s.wantJournal(0, dime)
			}
			s.Heal()
			s.Freeze()
			check(s.with(func(*agoragentic.Options) {}).Gate().Reconcile(t.Context()))
			s.wantJournal(dime, 0)
			if p := must(s.buy()); string(p.Output) != `{"summary":"One."}` {
				t.Errorf("the output is %s", p.Output)
			}
			s.wantRequests(executeRoute, 1)
		})
	}
}

func TestARequestThatNeverArrivedIsBoughtAnewOnlyOnProof(t *testing.T) {
	s := newShop(t)
	s.Once(executeRoute, faults.DropRequest)
	wantType[*pay.UnknownOutcomeError](t, errorOf(s.buy()))
	wantType[*pay.UnknownOutcomeError](t, errorOf(s.buy()))

	s.Once(accountRoute, patched(`{"account":{"quotes":{"recent":[]}}}`))
	s.Clock.Advance(time.Hour)
	wantType[*pay.UnknownOutcomeError](t, errorOf(s.buy()))
	s.wantJournal(0, dime)
	s.wantRequests(executeRoute, 0)

	must(s.buy())
	s.wantRequests(marketRoute, 2)
	s.wantJournal(dime, 0)
	s.WantCharges(1)
}

func TestARefusalBeforeTheChargeFreesTheBudget(t *testing.T) {
	s := newShop(t)
	for status, code := range map[int]string{
		400: "bad", 401: "unauthorized", 402: "insufficient_funds", 403: "agent_trap_blocked", 404: "no_providers",
		409: "capability_version_invalid", 422: "bad", 429: "rate_limited", 503: "governance_unavailable",
	} {
		s.Once(executeRoute, agtest.Reply(status, `{"error":"`+code+`","retry_after_ms":1}`))
		p, err := s.buy()
		if errorAs[*agoragentic.APIError](t, err).Code != code || pay.StateOf(err) != pay.Unpaid {
			t.Errorf("%d: got %v", status, err)
		}
		wantStates(t, p, "granted not_run none none")
	}
	s.wantNothingBought()
}

func TestNoStateProvesAnother(t *testing.T) {
	const failed = `{"success":false,"status":"failed","output":null,`
	for name, c := range map[string]struct {
		route, patch, states string
		err                  error
		spent                money.USD
	}{
		"unsettled":          {executeRoute, `{"cost":0,"commerce":{"settlement_status":"queued"}}`, "granted succeeded fetched unknown", nil, dime},
		"float noise":        {executeRoute, `{"cost":0.10000000000000003}`, "granted succeeded fetched settled", nil, dime},
		"entitlement":        {executeRoute, `{"cost":0,"commerce":{"settlement_status":"covered_by_entitlement"}}`, "granted succeeded fetched none", nil, 0},
		"another's receipt":  {receiptRoute, `{"receipt":{"invocation_id":"other"}}`, "granted succeeded missing settled", nil, dime},
		"failed but charged": {executeRoute, failed + `"cost":0.1}`, "granted failed fetched settled", agoragentic.ErrFailed, dime},
		"no output":          {executeRoute, `{"output":null}`, "granted succeeded fetched settled", agoragentic.ErrOutputLost, dime},
		"overcharged":        {executeRoute, `{"cost":2}`, "granted succeeded fetched settled", agoragentic.ErrOvercharged, 2 * money.Dollar},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			s.Always(c.route, patched(c.patch))
			for range 2 {
				p, err := s.buy()
				if wantError(t, err, c.err); err != nil && pay.StateOf(err) != pay.Paid {
					t.Errorf("%v does not say that money moved", err)
				}
				wantStates(t, p, c.states)
			}
			s.wantJournal(c.spent, 0)
			s.wantRequests(executeRoute, 1)
			if paused := must(s.Gate().Paused(t.Context())) != ""; paused != errors.Is(c.err, agoragentic.ErrOvercharged) {
				t.Errorf("paused is %v", paused)
			}
		})
	}
}

func TestAFailureHoldsItsBudgetUntilTheRefundIsKnown(t *testing.T) {
	s := newShop(t)
	s.AddListing(agserver.Listing{ID: agserver.SummarizerID, Name: "summarize", Price: dime, Run: func(json.RawMessage) (any, error) {
		return nil, errors.New("down")
	}})
	s.Once(executeRoute, patched(`{"refund_applied":null,"commerce":null}`))
	s.Once(statusRoute, faults.Refuse(http.StatusInternalServerError))
	p, err := s.buy()
	wantError(t, errorAs[*pay.UnknownOutcomeError](t, err), agoragentic.ErrFailed)
	wantStates(t, p, "granted failed none unknown")
	s.wantJournal(0, dime)

	p, err = s.buy()
	wantError(t, err, agoragentic.ErrFailed)
	wantStates(t, p, "granted failed none refunded")
	s.wantJournal(0, 0)
	s.wantRequests(executeRoute, 1)
}

func TestWorkThatIsStillRunningIsPolledAndSurvivesACancel(t *testing.T) {
	s := newShop(t)
	ctx, cancel := context.WithCancel(t.Context())
	s.Once(executeRoute, patched(`{"status":"processing","output":null,"poll_url":"/api/wallet"}`))
	s.Once(statusRoute, faults.Chain(faults.Before(cancel), patched(`{"status":"processing","output":null}`)))
	p, err := s.Buy(ctx, summary())
	wantError(t, errorAs[*pay.UnknownOutcomeError](t, err), context.Canceled)
	if p.Invocation != agoragentic.InvocationRunning {
		t.Errorf("the invocation is %s", p.Invocation)
	}
	wantStates(t, must(s.buy()), "granted succeeded fetched settled")
	s.wantRequests(accountRoute, 0)
	s.wantRequests("GET /api/wallet", 0)
	s.WantCharges(1)
}

func TestFreeWorkThatIsChargedForPausesTheGate(t *testing.T) {
	s := newShop(t)
	s.Once(executeRoute, patched(`{"cost":1}`))
	_, err := s.Buy(t.Context(), &agoragentic.Order{Task: "echo"})
	wantError(t, errorAs[*pay.PaidError](t, err), agoragentic.ErrOvercharged)
	wantError(t, errorOf(s.buy()), pay.ErrPaused)
	s.wantJournal(money.Dollar, 0)
}

func TestARoundOfChecksReadsTheAccountOnce(t *testing.T) {
	s, now := newShop(t), time.Now()
	s.with(func(o *agoragentic.Options) { o.Now = func() time.Time { return now } })
	s.Always(executeRoute, faults.DropRequest)
	order := summary()
	for _, order.Key = range []string{"a", "b", "c"} {
		wantType[*pay.UnknownOutcomeError](t, errorOf(s.Buy(t.Context(), order)))
	}
	s.Clock.Advance(time.Hour)
	now = now.Add(time.Hour)
	check(s.Gate().Reconcile(t.Context()))
	s.wantRequests(accountRoute, 3+1)
	s.wantNothingBought()
}
