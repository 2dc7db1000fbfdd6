package pay_test

import (
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

func requestOf(t *testing.T, err error) string {
	t.Helper()
	request, ok := errors.AsType[*pay.ApprovalError](err)
	if !ok || !errors.Is(err, pay.ErrApprovalRequired) || !errors.Is(err, pay.ErrRefused) {
		t.Fatalf("got %v, want a request for approval", err)
	}
	return request.Approval.ID
}

func TestApprovalIsExactSingleUseAndExpiring(t *testing.T) {
	policy := daily("100")
	policy.ApproveAbove = usd("5")
	o, ctx := newOwner(t, policy), t.Context()
	bot, console := o.start(), o.start()
	order := intent(dollars("6"))
	must(t, buy(ctx, bot, intent(dollars("5"))))

	id := requestOf(t, buy(ctx, bot, order))
	if again := requestOf(t, buy(ctx, bot, order)); again != id {
		t.Errorf("a retry made request %s beside %s", again, id)
	}
	if list, err := console.Approvals(ctx); err != nil || len(list) != 1 || list[0].ID != id {
		t.Errorf("Approvals = %v, %v", list, err)
	}
	must(t, console.Approve(ctx, id))
	elsewhere := intent(dollars("6"))
	elsewhere.Payee = "thief"
	requestOf(t, buy(ctx, bot, elsewhere))
	requestOf(t, settle(ctx, bot, "another key", order, pay.Outcome{State: pay.Paid}))
	must(t, buy(ctx, bot, order))

	id = requestOf(t, buy(ctx, bot, order))
	must(t, console.Approve(ctx, id))
	o.advance(time.Hour)
	id = requestOf(t, buy(ctx, bot, order))

	dearer := requestOf(t, buy(ctx, bot, intent(dollars("6.01"))))
	wantError(t, console.Approve(ctx, id), pay.ErrNotFound)
	must(t, console.Deny(ctx, dearer))
	wantError(t, buy(ctx, bot, order), pay.ErrDenied)
	wantSpend(t, bot, "11", "0")
}

func asking(t *testing.T) *owner {
	policy := daily("1000")
	policy.ApproveAbove = usd("5")
	return newOwner(t, policy)
}

func TestAnApprovalDoesNotFollowAPriceUp(t *testing.T) {
	gate, ctx := asking(t).start(), t.Context()
	must(t, gate.Approve(ctx, requestOf(t, buy(ctx, gate, intent(escrow("100", "10"))))))
	must(t, buy(ctx, gate, intent(escrow("100", "11"))))
	must(t, gate.Approve(ctx, requestOf(t, buy(ctx, gate, intent(escrow("100", "10"))))))
	requestOf(t, buy(ctx, gate, intent(escrow("100", "11.01"))))
}

func TestTheOwnerIsShownTheMostThatAnApprovalAllows(t *testing.T) {
	for most, in := range map[string]*pay.Intent{
		"6":  intent(dollars("6")),
		"11": intent(escrow("100", "10")),
		"17": intent(dollars("6"), escrow("100", "10")),
	} {
		err := buy(t.Context(), asking(t).start(), in)
		request, ok := errors.AsType[*pay.ApprovalError](err)
		if !ok || request.Approval.MaxValue != usd(most) || !strings.Contains(err.Error(), "up to "+usd(most).String()) {
			t.Errorf("got %v, want a request for up to $%s", err, most)
		}
	}
	gate, ctx := asking(t).start(), t.Context()
	must(t, gate.Approve(ctx, requestOf(t, buy(ctx, gate, intent(escrow("100", "10"))))))
	requestOf(t, buy(ctx, gate, intent(escrow("100.000000000000000001", "9"))))
}

func TestAnApprovalIsGoneAfterACrash(t *testing.T) {
	o, ctx := asking(t), t.Context()
	gate, order, paid := o.start(), intent(dollars("6")), pay.Outcome{State: pay.Paid}
	must(t, gate.Approve(ctx, requestOf(t, settle(ctx, gate, "order", order, paid))))
	p, err := o.start().Begin(ctx, "order", "terms")
	must(t, err)
	must(t, p.Reserve(ctx, order)) // the process dies here
	must(t, gate.Approve(ctx, requestOf(t, settle(ctx, gate, "order", order, paid))))
	must(t, settle(ctx, gate, "order", order, paid))
	wantSpend(t, gate, "6", "0")
}

// atOnce has n purchases wait for the store together. It must run in a synctest bubble.
func atOnce(t *testing.T, gate *pay.Gate, n int, in *pay.Intent) []error {
	errs := make([]error, n)
	var buyers sync.WaitGroup
	must(t, gate.Store().Update(t.Context(), func(*store.Tx) error {
		for i := range errs {
			buyers.Go(func() { errs[i] = buy(t.Context(), gate, in) })
		}
		synctest.Wait()
		return nil
	}))
	buyers.Wait()
	return errs
}

func TestPurchasesThatRaceShareOneRequestAndOneApproval(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate, order := asking(t).start(), intent(dollars("6"))
		for _, err := range atOnce(t, gate, 8, order) {
			must(t, gate.Approve(t.Context(), requestOf(t, err)))
		}
		atOnce(t, gate, 8, order)
		wantSpend(t, gate, "6", "0")
	})
}

func TestOutsideTextCannotDressUpARequest(t *testing.T) {
	gate, ctx := asking(t).start(), t.Context()
	order := intent(dollars("600"))
	order.Purpose = "tea\x1b[2K\r\nworth $0.01\u202e\x00" + strings.Repeat("é", 1e5)
	requestOf(t, buy(ctx, gate, order))
	list, err := gate.Approvals(ctx)
	must(t, err)
	if got := list[0].Purpose; !strings.HasPrefix(got, "tea [2K  worth $0.01  é") || len(got) > 1000 {
		t.Errorf("the owner is shown %.60q, in %d bytes", got, len(got))
	}
	order.Payee = "thief\rfriend"
	if err := buy(ctx, gate, order); err == nil || errors.Is(err, pay.ErrApprovalRequired) {
		t.Errorf("a payee that rewrites its line gave %v", err)
	}
	must(t, gate.Pause(ctx, "a reason with \x00 and \xff"))
}

func TestNoStepSlipsPastAnOwnerWhoIsToBeAsked(t *testing.T) {
	o, ctx := newOwner(t, daily("100")), t.Context()
	gate, order := o.start(), intent(dollars("1"))
	order.AskOwner = true
	must(t, gate.Approve(ctx, requestOf(t, buy(ctx, gate, order))))
	other := *order
	other.Purpose = "something else"
	requestOf(t, buy(ctx, gate, &other))
	must(t, buy(ctx, gate, order))

	essential := intent()
	essential.AskOwner, essential.Essential = true, true
	if buy(ctx, gate, essential) == nil {
		t.Error("an essential step went ahead unasked")
	}
}
