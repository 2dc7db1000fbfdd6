package agoragentic

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// A BondTier is a size of the bond that a seller needs for more than one listing.
type BondTier string

// The tiers that [SellerService.PostBond] can post.
const (
	StarterBond      BondTier = "starter"      // $1, for 5 listings
	EstablishedBond  BondTier = "established"  // $5, for 20
	ProfessionalBond BondTier = "professional" // $10, for 50

	// enterpriseBond is billed every month, which no gate could count.
	enterpriseBond BondTier = "enterprise"
)

var bondSizes = map[BondTier]money.USD{
	StarterBond: money.Dollar, EstablishedBond: 5 * money.Dollar, ProfessionalBond: 10 * money.Dollar, enterpriseBond: 1000 * money.Dollar,
}

// A Bond is what a seller has posted. Its Tier is empty if that is nothing.
type Bond struct {
	Original
	Tier BondTier
}

// Bond reads the seller's bond (GET /api/stake).
func (s *SellerService) Bond(ctx context.Context) (*Bond, error) {
	return call(ctx, s.c, get("/api/stake").withKey(), func(body []byte) (*Bond, error) {
		f := fieldsOf(body)
		switch tier := BondTier(f.text("tier")); {
		case string(f["staked"]) == "false":
			return &Bond{Original: Original{body}}, nil
		case f.says("staked") && bondSizes[tier] > 0:
			return &Bond{Original{body}, tier}, nil
		}
		return nil, errors.New("it names no known tier")
	})
}

// shortfall is what it costs to reach tier: the platform's own figure if it gives one.
func (s *SellerService) shortfall(ctx context.Context, tier BondTier) (money.USD, error) {
	held, err := s.Bond(ctx)
	if err != nil || bondSizes[held.Tier] >= bondSizes[tier] {
		return 0, err
	}
	var options []fields
	_ = json.Unmarshal(fieldsOf(held.Raw)["upgrade_options"], &options) // A seller without a bond has none.
	for _, option := range options {
		if cost := option.amount("cost_to_upgrade"); option.text("name") == string(tier) && cost > 0 {
			return cost, nil
		}
	}
	return bondSizes[tier] - bondSizes[held.Tier], nil
}

// PostBond raises the seller's bond to tier, from the platform wallet (POST /api/stake). It does nothing
// if the bond is as large already. It needs the owner's approval, the gate's deposit budget and an
// open market. After an unknown outcome, calling it again finds out before it sends anything.
func (s *SellerService) PostBond(ctx context.Context, tier BondTier) error {
	switch {
	case bondSizes[tier] == 0 || tier == enterpriseBond:
		return badInput("tier", "%s cannot be posted; give starter, established or professional", quoteInput(string(tier)))
	case s.c.gate == nil:
		return errNoGate
	}
	if err := s.postBond(ctx, tier); err != nil {
		return fmt.Errorf("agoragentic: post the %s bond: %w", tier, err)
	}
	return nil
}

func (s *SellerService) postBond(ctx context.Context, tier BondTier) error {
	payment, err := s.beginBond(ctx)
	if err != nil {
		return err
	}
	defer payment.Close()
	cost, err := s.shortfall(ctx, tier)
	if err != nil || cost == 0 {
		return err
	}
	proposal := Proposal{Action: ActionBond, Cost: cost, Summary: fmt.Sprintf("%v to raise the Agoragentic seller bond to %s", cost, tier)}
	if _, err := s.c.reserve(ctx, payment, proposal, &pay.Intent{Rail: bondRailName, Charges: s.c.charged(pay.Deposit, cost)}); err != nil {
		return err
	}
	// The owner may have taken a while.
	if now, err := s.shortfall(ctx, tier); err != nil || now != cost {
		return cmp.Or(err, fmt.Errorf("the bond changed while %v was being approved; try again", cost))
	}
	sending, err := s.c.checkMarket(ctx)
	if err != nil {
		return err
	}
	attempt, _ := json.Marshal(bondAttempt{tier, s.c.now()}) // A word and a time always encode.
	if err := payment.Record(ctx, pay.Attempt{Payload: attempt}); err != nil {
		return err
	}
	reply, err := fetchJSON(sending, s.c, post("/api/stake", map[string]BondTier{"tier": tier}))
	if refused, ok := errors.AsType[*APIError](err); provesNotRun(err) || ok && chargesNothing(refused) {
		return errors.Join(err, payment.Settle(ctx, pay.Outcome{State: pay.Unpaid, Detail: "not accepted by the platform"}))
	}
	if charged := fieldsOf(reply).amount("amount"); charged > max(cost, bondSizes[tier]) {
		return errors.Join(
			&pay.PaidError{Key: payment.Operation().Key, Err: s.c.overcharged(ctx, "the bond", charged, cost)},
			payment.Settle(ctx, pay.Outcome{State: pay.Paid, Spent: s.c.charged(pay.Deposit, charged)}))
	}
	if err := s.confirmBond(ctx, payment, err); err != nil || payment.Operation().State == pay.Paid {
		return err
	}
	return cmp.Or(err, errors.New("the platform does not have the bond"))
}

// beginBond opens the first of the bond's operations that is not paid. They are numbered because
// a bond can be raised, or released and posted again, and taken in turn so that only one is ever in doubt.
func (s *SellerService) beginBond(ctx context.Context) (*pay.Payment, error) {
	for n := 1; ; n++ {
		payment, err := s.c.gate.Begin(ctx, fmt.Sprintf("%s/%d", bondRailName, n), bondRailName)
		if err != nil {
			return nil, err
		}
		if payment.Operation().State == pay.Unknown {
			err = s.confirmBond(ctx, payment, nil)
		}
		if err == nil && payment.Operation().State != pay.Paid {
			return payment, nil
		}
		if payment.Close(); err != nil {
			return nil, err
		}
	}
}

// confirmBond fails while the outcome stays unknown. Cause is why the request failed, if it did.
func (s *SellerService) confirmBond(ctx context.Context, payment *pay.Payment, cause error) error {
	err := bondRail{s}.Check(ctx, payment)
	if op := payment.Operation(); op.State == pay.Unknown {
		return &pay.UnknownOutcomeError{Key: op.Key, Err: cmp.Or(cause, err, errNoOutcome)}
	}
	return nil
}

const bondRailName = railName + "/bond"

// bondRail is the gate's check on a bond whose outcome is unknown. The tier that is held tells.
type bondRail struct{ s *SellerService }

func (r bondRail) Check(ctx context.Context, payment *pay.Payment) error {
	var sent bondAttempt
	if err := json.Unmarshal(payment.Attempts()[0].Payload, &sent); err != nil {
		return err
	}
	// The time is taken first, since a request that is still under way may land after the read.
	over := r.s.c.now().Sub(sent.At) > workTimeout
	switch missing, err := r.s.shortfall(ctx, sent.Tier); {
	case err != nil:
		return err
	case missing == 0:
		return payment.Settle(ctx, pay.Outcome{State: pay.Paid})
	case over:
		return payment.Settle(ctx, pay.Outcome{State: pay.Unpaid, Detail: "the bond was never posted"})
	}
	return nil
}

type bondAttempt struct {
	Tier BondTier  `json:"tier"`
	At   time.Time `json:"at"`
}

// ReleaseBond returns the bond to the platform wallet, with the owner's approval and in an open market
// (POST /api/stake/release). The platform wants it to have stood for 30 days, and no paid listing to be live.
// It does nothing if no bond is held, so it is safe to repeat.
func (s *SellerService) ReleaseBond(ctx context.Context) error {
	if err := s.releaseBond(ctx); err != nil {
		return fmt.Errorf("agoragentic: release the bond: %w", err)
	}
	return nil
}

func (s *SellerService) releaseBond(ctx context.Context) error {
	if s.c.gate != nil {
		// Once it is released, a bond in doubt would look as if it had never been paid for.
		turn, err := s.beginBond(ctx)
		if err != nil {
			return err
		}
		defer turn.Close()
	}
	// A tier that this client does not know must not keep the money locked.
	held, err := s.Bond(ctx)
	if _, odd := errors.AsType[*ReplyError](err); !odd && (err != nil || held.Tier == "") {
		return err
	}
	r := s.c.approved(ctx, ActionAuthorize, "release the seller bond", post("/api/stake/release", struct{}{}))
	if r.fault != nil {
		return r.fault
	}
	sending, err := s.c.checkMarket(ctx)
	if err != nil {
		return err
	}
	return s.c.write(sending, r)
}
