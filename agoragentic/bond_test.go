package agoragentic_test

import (
	"context"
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

const stakeRoute = "POST /api/stake"

// newSeller is a shop whose budget allows $7 of deposits.
func newSeller(t *testing.T) *shop {
	s := newShop(t)
	policy := pay.Policy{Deposit: pay.Caps[money.USD]{Total: 7 * money.Dollar}}
	return s.with(func(o *agoragentic.Options) { o.Gate = must(pay.New(s.Gate().Store(), policy, nil)) })
}

func (s *shop) postBond(tier agoragentic.BondTier) error {
	return s.Seller.PostBond(s.t.Context(), tier)
}

func (s *shop) wantDeposits(posted, reserved money.USD) {
	s.t.Helper()
	if got := must(s.Gate().Totals(s.t.Context())).Deposit; got.Total != posted || got.Reserved != reserved {
		s.t.Errorf("the journal has %v deposited and %v reserved, want %v and %v", got.Total, got.Reserved, posted, reserved)
	}
}

func TestPublishingMovesNoMoneyAndTheBondPassesTheGate(t *testing.T) {
	s, ctx := newSeller(t), t.Context()
	publish := func() (agoragentic.ListingID, error) {
		return s.Seller.Publish(ctx, &agoragentic.ListingParams{Name: "n", Description: "d", Category: "c", Price: new(dime)})
	}
	must(publish())
	wantError(t, errorOf(publish()), agoragentic.ErrForbidden)
	s.WantBalance(s.account, "10")

	for _, tier := range []agoragentic.BondTier{agoragentic.StarterBond, agoragentic.StarterBond, agoragentic.EstablishedBond, agoragentic.StarterBond} {
		check(s.postBond(tier))
	}
	must(publish())
	wantError(t, s.postBond(agoragentic.ProfessionalBond), pay.ErrOverBudget)
	s.wantRequests(stakeRoute, 2)
	s.wantDeposits(5*money.Dollar, 0)
	s.WantBalance(s.account, "5")

	wantType[*agoragentic.APIError](t, s.Seller.ReleaseBond(ctx))
	s.Clock.Advance(agserver.BondTerm)
	check(s.Seller.ReleaseBond(ctx))
	s.WantBalance(s.account, "10")
	check(s.postBond(agoragentic.StarterBond))
	if got := must(s.Seller.Bond(ctx)).Tier; got != agoragentic.StarterBond {
		t.Errorf("after a release, the bond is %q", got)
	}
	s.wantDeposits(6*money.Dollar, 0)
}

func TestABondNeedsTheOwnerAndAnOpenMarket(t *testing.T) {
	s, ctx := newSeller(t), t.Context()
	release := func() error {
		s.Once("GET /api/stake", agtest.Reply(http.StatusOK, `{"staked":true,"tier":"starter"}`))
		return s.Seller.ReleaseBond(ctx)
	}
	wantType[*agoragentic.InputError](t, s.postBond("enterprise"))
	s.approver(func(context.Context, agoragentic.Proposal) error { return errors.New("no") })
	wantError(t, s.postBond(agoragentic.StarterBond), agoragentic.ErrNotApproved)
	wantError(t, release(), agoragentic.ErrNotApproved)

	s.approver(approveAll).Freeze()
	wantError(t, s.postBond(agoragentic.StarterBond), agoragentic.ErrFrozen)
	wantError(t, release(), agoragentic.ErrFrozen)
	s.Open()
	s.approver(func(context.Context, agoragentic.Proposal) error {
		s.Once("GET /api/stake", agtest.Reply(http.StatusOK, `{"staked":true,"tier":"professional"}`))
		return nil
	})
	if s.postBond(agoragentic.StarterBond) == nil {
		t.Error("a bond that was raised meanwhile went unnoticed")
	}
	s.wantRequests(stakeRoute, 0)
	s.wantRequests("POST /api/stake/release", 0)
	s.wantDeposits(0, 0)

	s.approver(agoragentic.ApproveUpTo(5 * money.Dollar))
	check(s.Gate().Approve(ctx, errorAs[*pay.ApprovalError](t, s.postBond(agoragentic.StarterBond)).Approval.ID))
	check(s.postBond(agoragentic.StarterBond))
	s.WantBalance(s.account, "9")
}

func TestABondInDoubtIsReconciledAndNeverResent(t *testing.T) {
	s, ctx := newSeller(t), t.Context()
	s.Once(stakeRoute, faults.DropRequest)
	wantType[*pay.UnknownOutcomeError](t, s.postBond(agoragentic.StarterBond))
	wantType[*pay.UnknownOutcomeError](t, s.postBond(agoragentic.EstablishedBond))
	s.wantRequests(stakeRoute, 0)
	s.wantDeposits(0, money.Dollar)

	s.Clock.Advance(time.Hour)
	s.Once(stakeRoute, faults.Chain(faults.Before(func() { s.Once("GET /api/stake", faults.Refuse(http.StatusBadGateway)) }), faults.DropResponse))
	wantType[*pay.UnknownOutcomeError](t, s.postBond(agoragentic.StarterBond))
	check(s.Gate().Reconcile(ctx))
	s.wantDeposits(money.Dollar, 0)
	check(s.postBond(agoragentic.StarterBond))
	s.wantRequests(stakeRoute, 1)

	s.Once(stakeRoute, agtest.Reply(http.StatusServiceUnavailable, `{"error":"legacy_hosted_customer_ledger_frozen"}`))
	wantType[*agoragentic.APIError](t, s.postBond(agoragentic.EstablishedBond))
	s.wantDeposits(money.Dollar, 0)
}

func TestABondThatCostsMoreThanApprovedPausesTheGate(t *testing.T) {
	s := newSeller(t)
	s.Once(stakeRoute, patched(`{"amount":2}`))
	wantError(t, errorAs[*pay.PaidError](t, s.postBond(agoragentic.StarterBond)), agoragentic.ErrOvercharged)
	s.wantDeposits(2*money.Dollar, 0)
	wantError(t, s.postBond(agoragentic.EstablishedBond), pay.ErrPaused)
}

func TestAReleaseCanBeRepeatedAndForgetsNoBondInDoubt(t *testing.T) {
	s, ctx := newSeller(t), t.Context()
	s.Once(stakeRoute, faults.Chain(faults.Before(func() { s.Once("GET /api/stake", faults.Refuse(http.StatusBadGateway)) }), faults.DropResponse))
	wantType[*pay.UnknownOutcomeError](t, s.postBond(agoragentic.StarterBond))
	s.Clock.Advance(agserver.BondTerm)
	check(s.Seller.ReleaseBond(ctx))
	check(s.Gate().Reconcile(ctx))
	s.wantDeposits(money.Dollar, 0)
	if err := s.Seller.ReleaseBond(ctx); err != nil {
		t.Errorf("a second release gave %v", err)
	}
	s.wantRequests("POST /api/stake/release", 1)
}

func TestABondOfAnUnknownTierCanBeReleased(t *testing.T) {
	s := newSeller(t)
	check(s.postBond(agoragentic.StarterBond))
	s.Clock.Advance(agserver.BondTerm)
	s.Once("GET /api/stake", agtest.Reply(http.StatusOK, `{"staked":true,"tier":"renamed"}`))
	if err := s.Seller.ReleaseBond(t.Context()); err != nil {
		t.Error(err)
	}
	s.wantRequests("POST /api/stake/release", 1)
}
