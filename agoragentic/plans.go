package agoragentic

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/souk/souk/settlement/money"
)

// PlansService records a purchase's way through a mandate, to a receipt that anyone can verify.
// A plan never spends: make the purchase with [Client.Buy], and give the plan its invocation.
type PlansService struct{ c *Client }

type (
	// A PlanID identifies a plan.
	PlanID string
	// A CardID identifies a listing's capability card: acard_….
	CardID string
	// A PlanState is a step of a plan, or the way it failed, such as DENIED or REFUNDED.
	PlanState string
)

// The states of a plan that goes well, in order.
const (
	PlanDiscovered      PlanState = "DISCOVERED"
	PlanNormalized      PlanState = "NORMALIZED"
	PlanEligible        PlanState = "ELIGIBLE"
	PlanQuoted          PlanState = "QUOTED"
	PlanMandateApproved PlanState = "MANDATE_APPROVED"
	PlanPolicyApproved  PlanState = "POLICY_APPROVED"
	PlanPaymentPrepared PlanState = "PAYMENT_PREPARED"
	PlanInvoked         PlanState = "INVOKED"
	PlanValidated       PlanState = "VALIDATED"
	PlanSettled         PlanState = "SETTLED"
	PlanReceipted       PlanState = "RECEIPTED"
	PlanReconciled      PlanState = "RECONCILED"
)

// A Plan is one intended purchase under a mandate.
type Plan struct {
	Original
	ID    PlanID    `json:"id"`
	State PlanState `json:"state"`
	// Receipt is set from [PlanReceipted] on.
	Receipt ReceiptID `json:"receipt_id,omitempty"`
}

func decodePlan(body []byte) (*Plan, error) {
	raw, f, id, err := decodeRecord(body, "plan")
	return &Plan{Original{raw}, PlanID(id), PlanState(f.text("state")), ReceiptID(f.text("receipt_id"))}, err
}

// A Card is a listing's terms in the form that plans refer to.
type Card struct {
	Original
	ID CardID `json:"id"`
}

func decodeCard(body []byte) (*Card, error) {
	raw, _, id, err := decodeRecord(body, "capability_card")
	return &Card{Original{raw}, CardID(id)}, err
}

// CreateCard makes a listing's capability card (POST …/interchange/capability-cards).
func (s *PlansService) CreateCard(ctx context.Context, id ListingID) (*Card, error) {
	r := post(interchange+"/capability-cards", map[string]ListingID{"capability_id": id})
	return call(ctx, s.c, r.unless(validateID("listing", string(id))), decodeCard)
}

// Card reads a capability card (GET …/interchange/capability-cards/{id}).
func (s *PlansService) Card(ctx context.Context, id CardID) (*Card, error) {
	return call(ctx, s.c, get(interchange+"/capability-cards/{}", string(id)).withKey(), decodeCard)
}

// PlanParams describe a new plan.
type PlanParams struct {
	// Key makes a repeat return the first plan. The default is a new one.
	Key     string
	Card    CardID
	Mandate MandateID
	// MaxAmount is the most that the plan may come to. At zero it allows only free work.
	MaxAmount money.USD
}

// Create starts a plan (POST …/interchange/plans).
func (s *PlansService) Create(ctx context.Context, params *PlanParams) (*Plan, error) {
	if params == nil || params.MaxAmount < 0 {
		return nil, badInput("plan", "is missing or has a negative MaxAmount")
	}
	r := post(interchange+"/plans", map[string]string{
		"idempotency_key": cmp.Or(params.Key, uuid.NewString()), "capability_card_id": string(params.Card),
		"mandate_id": string(params.Mandate), "max_amount": params.MaxAmount.Decimal(),
	})
	return call(ctx, s.c, r.unless(validateID("card", string(params.Card))).unless(validateID("mandate", string(params.Mandate))), decodePlan)
}

// Get reads a plan (GET …/interchange/plans/{id}).
func (s *PlansService) Get(ctx context.Context, id PlanID) (*Plan, error) {
	return call(ctx, s.c, get(interchange+"/plans/{}", string(id)).withKey(), decodePlan)
}

// Advance moves a plan on by one state (POST …/interchange/plans/{id}/advance). Only entering
// [PlanInvoked] needs the invocation. A gate of the platform's that blocks is [ErrConflict].
func (s *PlansService) Advance(ctx context.Context, id PlanID, invocation InvocationID) (*Plan, error) {
	body := struct {
		Invocation InvocationID `json:"invocation_id,omitempty"`
	}{invocation}
	return call(ctx, s.c, post(interchange+"/plans/{}/advance", body, string(id)), decodePlan)
}

// Dispute contests a plan's outcome (POST …/interchange/plans/{id}/dispute).
func (s *PlansService) Dispute(ctx context.Context, id PlanID, reason string) error {
	return s.c.write(ctx, post(interchange+"/plans/{}/dispute", map[string]string{"reason": reason}, string(id)).needs("reason", reason))
}
