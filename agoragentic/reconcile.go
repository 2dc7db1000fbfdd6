package agoragentic

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/souk/souk/settlement/pay"
)

const railName = "agoragentic"

// rail is the gate's check on purchases whose outcome is unknown.
type rail struct {
	c *Client

	mu      sync.Mutex
	account *Account
	readAt  time.Time
}

// sharedAccount lets one read serve a whole round of checks, which would otherwise use up the rate limit.
func (r *rail) sharedAccount(ctx context.Context) (_ *Account, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.account == nil || r.c.now().Sub(r.readAt).Abs() > time.Second {
		r.account, err = r.c.Wallet.Account(ctx)
		r.readAt = r.c.now()
	}
	return r.account, err
}

func (r *rail) Check(ctx context.Context, payment *pay.Payment) error {
	a, err := latestAttempt(payment)
	if err != nil {
		return err
	}
	rep, err := r.c.findOut(ctx, a, r.sharedAccount)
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
func (c *Client) findOut(ctx context.Context, a *attempt, readAccount func(context.Context) (*Account, error)) (*report, error) {
	id := a.InvocationID
	if id == "" {
		account, err := readAccount(ctx)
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
			b.purchase.Cost = b.purchase.most()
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
		if found, err = b.findOut(ctx, a, b.Wallet.Account); found.id != "" && err == nil || !rep.finished() {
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
