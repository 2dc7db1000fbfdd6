package pay_test

import (
	"errors"
	"testing"
	"time"

	"github.com/souk/souk/settlement/pay"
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
