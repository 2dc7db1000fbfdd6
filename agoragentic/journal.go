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

// An attempt is what the journal keeps of a paid request: enough to ask about it, and too little to resend it.
type attempt struct {
	IdempotencyKey string       `json:"idempotencyKey"`
	Listing        ListingID    `json:"listing"`
	QuoteID        string       `json:"quoteId"`
	QuoteSent      bool         `json:"quoteSent"`
	Price          money.USD    `json:"price"`
	Ceiling        money.USD    `json:"ceiling,omitzero"`
	SentAt         time.Time    `json:"sentAt"`
	InvocationID   InvocationID `json:"invocationId,omitempty"`
}

// record may be repeated to add the invocation's id: the journal takes attempts that share a lane as one.
func (a *attempt) record(ctx context.Context, payment *pay.Payment) error {
	payload, err := json.Marshal(a)
	if err != nil {
		return err
	}
	return payment.Record(ctx, pay.Attempt{
		Payload: payload, Reference: cmp.Or(string(a.InvocationID), a.QuoteID), Lane: "agoragentic/" + a.IdempotencyKey,
	})
}

// note records the invocation's id once it is known, since the account soon forgets it.
func (a *attempt) note(ctx context.Context, payment *pay.Payment, id InvocationID) error {
	if id == "" || a.InvocationID != "" {
		return nil
	}
	a.InvocationID = id
	return a.record(context.WithoutCancel(ctx), payment)
}

func latestAttempt(payment *pay.Payment) (*attempt, error) {
	attempts := payment.Attempts()
	if len(attempts) == 0 {
		return nil, errors.New("the journal has no attempt for it")
	}
	return decodeItem[attempt](attempts[len(attempts)-1].Payload)
}

func (a *attempt) purchase(key string) *Purchase {
	p := &Purchase{
		Key: key, Approval: ApprovalGranted, Invocation: InvocationUnknown, Receipt: ReceiptNone, Settlement: SettlementUnknown,
		Listing: a.Listing, QuoteID: a.QuoteID, InvocationID: a.InvocationID, Price: a.Price, Ceiling: a.Ceiling,
	}
	if p.most() == 0 {
		p.Approval = ApprovalNotAsked
	}
	return p
}

// take copies a report into the purchase.
func (p *Purchase) take(rep *report) {
	p.InvocationID, p.Output = cmp.Or(rep.id, p.InvocationID), rep.output
	p.Invocation, p.Settlement = cmp.Or(rep.invocation, InvocationUnknown), cmp.Or(rep.settlement, SettlementUnknown)
	switch {
	case !rep.conclusive() || p.Settlement == SettlementRefunded:
		p.Cost = 0
	case p.Settlement == SettlementNone && (rep.cost == nil || p.Invocation != InvocationSucceeded):
		p.Cost = 0
	case rep.cost == nil:
		p.Cost = p.most()
	case p.Settlement == SettlementUnknown && *rep.cost < p.Price:
		p.Cost = p.Price
	default:
		p.Cost = *rep.cost
	}
	// The platform calls free work settled too.
	if p.Cost == 0 && (p.Price == 0 && (p.Ceiling == 0 || rep.conclusive()) || p.Settlement == SettlementSettled) {
		p.Settlement = SettlementNone
	}
}

// settle closes the operation on a conclusive report. Work that succeeded is paid
// even at no cost, so that its key never buys it again.
func (c *Client) settle(ctx context.Context, payment *pay.Payment, a *attempt, rep *report) (*Purchase, error) {
	p := a.purchase(payment.Operation().Key)
	p.take(rep)
	outcome := pay.Outcome{
		State: pay.Unpaid, Reference: string(p.InvocationID),
		Detail: fmt.Sprintf("invocation %s, settlement %s", p.Invocation, p.Settlement),
	}
	if p.Invocation == InvocationSucceeded || p.Cost > 0 {
		result, err := marshal(p)
		if err != nil {
			return p, &pay.UnknownOutcomeError{Key: p.Key, Err: err}
		}
		outcome.State, outcome.Spent, outcome.Result = pay.Paid, []pay.Charge{}, result
		if p.Cost > 0 {
			outcome.Spent = c.charges(p.Cost)
		}
	}
	var excess error
	if p.Cost > p.most() {
		excess = &pay.PaidError{Key: p.Key, Reference: outcome.Reference, Err: c.overcharged(ctx, "listing "+string(p.Listing), p.Cost, p.most())}
	}
	return p, errors.Join(payment.Settle(ctx, outcome), excess)
}

func (b *buying) conclude(ctx context.Context, a *attempt, rep *report) (err error) {
	b.purchase, err = b.settle(ctx, b.payment, a, rep)
	switch {
	case err != nil:
		return err
	case b.payment.Operation().State == pay.Paid:
		return b.purchase.paidError()
	case rep.invocation == InvocationFailed:
		return rep.failed()
	}
	return errors.New("the request never ran, and its quote has lapsed")
}

// paidError says what is wrong with a purchase that the journal has as paid, if anything is.
func (p *Purchase) paidError() error {
	var err error
	switch {
	case p.Cost > p.most():
		err = ErrOvercharged
	case p.Invocation == InvocationFailed:
		err = ErrFailed
	case p.Output == nil:
		err = ErrOutputLost
	default:
		return nil
	}
	return &pay.PaidError{Key: p.Key, Reference: string(p.InvocationID), Err: err}
}
