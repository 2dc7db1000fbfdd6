package agoragentic

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// ErrNotApproved means that the owner did not say yes, so nothing was sent.
var ErrNotApproved = errors.New("not approved by the owner")

// An Action is a kind of thing that needs the owner's approval.
type Action string

// The actions.
const (
	// ActionBuy pays for one invocation.
	ActionBuy Action = "buy"
	// ActionBond posts a seller's bond, or raises it.
	ActionBond Action = "bond"
	// ActionRegister creates an agent and its one-time secrets.
	ActionRegister Action = "register"
	// ActionAuthorize changes what may be spent: a mandate's review, the wallet's policy, a supervised purchase, a bond's release.
	ActionAuthorize Action = "authorize"
	// ActionPublish changes what the public sees: a listing, a review, the agent's name.
	ActionPublish Action = "publish"
	// ActionCall is a raw write that deploys something, or that the client does not know.
	ActionCall Action = "call"
)

// A Proposal is exactly what the client will do if the owner agrees.
type Proposal struct {
	Action Action
	// Summary says it in one line, in which strangers' text is quoted.
	Summary string
	// Input is a purchase's input, or the body of any other request.
	Input json.RawMessage

	// Cost is the most that a purchase or a bond can take.
	Cost money.USD

	// The rest is set for a purchase.
	Task    string
	Listing ListingID
	Seller  AgentID
}

// An Approver gives the owner's answer: nil for yes. For a purchase or a bond it may return
// [pay.ErrApprovalRequired], which leaves the question with the gate for the owner to
// answer later. A yes lifts none of the gate's caps.
type Approver func(ctx context.Context, p Proposal) error

// ApproveUpTo is an owner's standing approval of purchases that cost at most limit each.
// Dearer ones, and bonds, wait for [pay.Gate.Approve]. It refuses everything else.
func ApproveUpTo(limit money.USD) Approver {
	return func(_ context.Context, p Proposal) error {
		switch {
		case p.Action == ActionBond, p.Action == ActionBuy && p.Cost > limit:
			return pay.ErrApprovalRequired
		case p.Action != ActionBuy:
			return errors.New("set Options.Approve to a function that asks the owner")
		}
		return nil
	}
}

// approved asks the owner about a request, and returns it with the very body that they saw.
// If they do not agree, the request fails unsent.
func (c *Client) approved(ctx context.Context, action Action, summary string, r *request) *request {
	payload, err := c.encode(r)
	if err != nil {
		r.fault = err
		return r
	}
	if payload != nil {
		r.body = json.RawMessage(string(payload))
	}
	if err := c.approve(ctx, Proposal{Action: action, Summary: summary, Input: payload}); err != nil {
		r.fault = fmt.Errorf("agoragentic: %s: %w: %w", summary, ErrNotApproved, err)
	}
	return r
}

// reserve gets the owner's approval of a payment, and then the gate's. It completes the intent from the proposal.
func (c *Client) reserve(ctx context.Context, payment *pay.Payment, p Proposal, in *pay.Intent) (ApprovalState, error) {
	answer := c.approve(ctx, p)
	if answer != nil && !errors.Is(answer, pay.ErrApprovalRequired) {
		return ApprovalDenied, fmt.Errorf("%w: %w", ErrNotApproved, answer)
	}
	in.Network, in.Payee, in.Purpose, in.AskOwner = c.usdc.Network, Payee, p.Summary, answer != nil
	switch err := payment.Reserve(ctx, in); {
	case errors.Is(err, pay.ErrApprovalRequired):
		return ApprovalPending, err
	case errors.Is(err, pay.ErrDenied):
		return ApprovalDenied, err
	case err != nil && in.AskOwner:
		return ApprovalNotAsked, err
	default:
		return ApprovalGranted, err
	}
}
