package agoragentic

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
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
	return &Purchase{
		Key: key, Approval: ApprovalGranted, Invocation: InvocationUnknown, Receipt: ReceiptNone, Settlement: SettlementUnknown,
		Listing: a.Listing, QuoteID: a.QuoteID, InvocationID: a.InvocationID, Price: a.Price,
	}
}

const railName = "agoragentic"

// rail is the gate's check on purchases whose outcome is unknown.
type rail struct{ c *Client }

func (r rail) Check(ctx context.Context, payment *pay.Payment) error {
	a, err := latestAttempt(payment)
	if err != nil {
		return err
	}
	rep, err := r.c.findOut(ctx, a)
	if err != nil || !rep.conclusive() {
		return errors.Join(err, a.note(ctx, payment, rep.id))
	}
	_, err = r.c.settle(ctx, payment, a, rep)
	if errors.Is(err, ErrOvercharged) && pay.StateOf(err) == pay.Paid {
		return nil
	}
	return err
}

// conclusive reports whether the journal can close the operation. Work that succeeded
// counts as spent even before it is settled; work that failed waits for word of a refund.
func (r *report) conclusive() bool {
	return r.invocation == InvocationSucceeded || r.invocation == InvocationNotRun ||
		r.invocation == InvocationFailed && cmp.Or(r.settlement, SettlementUnknown) != SettlementUnknown
}

// findOut asks the platform about an attempt, by reading only.
func (c *Client) findOut(ctx context.Context, a *attempt) (*report, error) {
	id := a.InvocationID
	if id == "" {
		account, err := c.Wallet.Account(ctx)
		if err != nil {
			return &report{}, err
		}
		var unused bool
		if id, unused = account.trace(a); id == "" {
			// A request still under way may not have marked its quote yet.
			if unused && c.now().Sub(a.SentAt) > workTimeout {
				return &report{invocation: InvocationNotRun, settlement: SettlementNone}, nil
			}
			return &report{}, nil
		}
	}
	rep, err := c.status(ctx, id)
	if err != nil {
		return &report{id: id}, err
	}
	if rep.invocation == InvocationFailed && rep.settlement == SettlementUnknown {
		if receipt, err := c.receiptOf(ctx, id); err == nil {
			rep.settlement = receipt.Settlement()
		}
	}
	return rep, nil
}

// trace looks for an attempt among the account's recent receipts and quotes. It returns
// the invocation, or else whether the quote lapsed unused. Being absent proves nothing.
func (acct *Account) trace(a *attempt) (id InvocationID, unused bool) {
	mentioned := false
	for _, row := range slices.Concat(acct.Quotes.Recent, acct.RecentReceipts) {
		f := fieldsOf(row)
		quoteID := cmp.Or(f.text("quote_id"), fieldsOf(f["commerce"]).text("quote_id"), f.text("id"))
		if f.text("idempotency_key") != a.IdempotencyKey && (!a.QuoteSent || quoteID != a.QuoteID) {
			continue
		}
		if id := readReport(f).id; id != "" {
			return id, false
		}
		if status := f.text("status"); status == "expired" || status == "canceled" {
			unused = true
		} else {
			mentioned = true
		}
	}
	return "", unused && !mentioned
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
	case rep.cost == nil || p.Settlement == SettlementUnknown && *rep.cost < p.Price:
		p.Cost = p.Price
	default:
		p.Cost = *rep.cost
	}
	// The platform calls free work settled too.
	if p.Cost == 0 && (p.Price == 0 || p.Settlement == SettlementSettled) {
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
	if p.Cost > p.Price {
		excess = &pay.PaidError{Key: p.Key, Reference: outcome.Reference, Err: c.overcharged(ctx, p)}
	}
	return p, errors.Join(payment.Settle(ctx, outcome), excess)
}

// resume takes up what an earlier call with the key left, and reports whether that ends this call.
func (b *buying) resume(ctx context.Context) (over bool, err error) {
	op := b.payment.Operation()
	if op.State != pay.Paid && op.State != pay.Unknown {
		return false, nil
	}
	a, err := latestAttempt(b.payment)
	if err != nil {
		return true, &pay.UnknownOutcomeError{Key: op.Key, Err: err}
	}
	b.purchase = a.purchase(op.Key)
	if op.State == pay.Paid {
		// An outcome that the owner resolved has no result.
		if recorded, err := decodeItem[Purchase](op.Result); err == nil {
			b.purchase = recorded
		} else {
			b.purchase.Cost = a.Price
		}
		return true, b.purchase.paidError()
	}
	err = b.pursue(ctx, a, &report{id: a.InvocationID}, nil)
	if b.purchase.Invocation != InvocationNotRun || pay.StateOf(err) != pay.Unpaid {
		return true, err
	}
	b.purchase = newPurchase()
	b.purchase.Key = op.Key
	return false, nil
}

// pursue follows up a request whose reply settled nothing. Cause is why, if it failed.
func (b *buying) pursue(ctx context.Context, a *attempt, rep *report, cause error) error {
	err := a.note(ctx, b.payment, rep.id)
	if err == nil && rep.invocation != InvocationRunning {
		var found *report
		if found, err = b.findOut(ctx, a); found.id != "" && err == nil || !rep.finished() {
			rep = found
		}
	}
	if !rep.conclusive() {
		err = cmp.Or(a.note(ctx, b.payment, rep.id), err)
	}
	if err == nil {
		rep, err = b.await(ctx, rep)
	}
	if err == nil && rep.conclusive() {
		return b.conclude(ctx, a, rep)
	}
	b.purchase.take(rep)
	if rep.invocation == InvocationFailed {
		cause = rep.failed()
	}
	return &pay.UnknownOutcomeError{Key: b.purchase.Key, Err: cmp.Or(cause, err, errNoOutcome)}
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
	case p.Cost > p.Price:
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
