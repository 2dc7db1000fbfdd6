package agoragentic

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

var (
	// ErrFailed means that the seller ran and failed. [Purchase.Settlement] says what became of the money.
	ErrFailed = errors.New("the invocation failed")
	// ErrOutputLost means that the work was paid for, but its reply never came and the platform no longer has it.
	ErrOutputLost = errors.New("the output was lost")
	// ErrOvercharged means that the platform reported a cost above what was approved. The client pauses the gate.
	ErrOvercharged = errors.New("the platform charged more than was approved")
)

// Buy takes an order through match, inspection, quote, the owner's approval, the gate, a fresh
// read of market.json, POST /api/execute and the receipt. Free work skips approval, gate and market.
//
// The Purchase is never nil, and after an error says how far things came; [pay.StateOf] says
// whether money moved. A paid request is sent once. Cancelling ctx stops the wait, not the
// work, and calling Buy again with the same key finds out what became of it.
func (c *Client) Buy(ctx context.Context, order *Order) (*Purchase, error) {
	return c.buy(ctx, order, c.overREST())
}

// buying is one call of Buy.
type buying struct {
	*Client
	order    *Order
	input    json.RawMessage
	carrier  carrier
	payment  *pay.Payment // nil without a gate
	purchase *Purchase
}

func (c *Client) buy(ctx context.Context, order *Order, via carrier) (*Purchase, error) {
	input, err := c.checkOrder(order)
	if err != nil {
		return newPurchase(), err
	}
	b := &buying{Client: c, order: order, input: input, carrier: via, purchase: newPurchase()}
	err = b.run(ctx)
	b.fetchReceipt(ctx)
	if err != nil {
		err = fmt.Errorf("agoragentic: buy %s: %w", quoteInput(order.Task), err)
		c.alert(ctx, err)
	}
	return b.purchase, err
}

func (b *buying) run(ctx context.Context) (err error) {
	if b.gate != nil {
		if b.payment, err = b.gate.Begin(ctx, b.order.Key, b.order.terms(b.carrier.name, b.input)); err != nil {
			return err
		}
		defer b.payment.Close()
		b.purchase.Key = b.payment.Operation().Key
		if over, err := b.resume(ctx); over {
			return err
		}
	}
	if b.gate.DryRun() {
		return b.rehearse(ctx)
	}
	listing, quote, err := b.offer(ctx)
	if err != nil {
		return err
	}
	d, err := b.prepare(ctx, listing, quote)
	if err != nil {
		return err
	}
	p := b.purchase
	p.Listing, p.QuoteID, p.Price, p.Ceiling = d.listing, d.quoteID, d.price, d.ceiling
	if p.most() == 0 {
		return b.runFree(ctx, listing, d)
	}
	details, _ := marshal(map[string]any{"task": d.task, "input": d.input}) // Both have been checked.
	intent := &pay.Intent{Rail: railName, Charges: b.charges(p.most()), Details: details}
	if p.Approval, err = b.reserve(ctx, b.payment, b.proposal(listing, p.most()), intent); err != nil {
		return err
	}
	return b.runPaid(ctx, quote, d)
}

// prepare fixes what will be sent, and the most that it can cost.
func (b *buying) prepare(ctx context.Context, listing *Listing, quote *Quote) (d *dispatch, err error) {
	d = &dispatch{
		task: b.order.Task, input: b.input, listing: listing.ID, idempotencyKey: uuid.NewString(),
		category: b.order.Category, maxLatency: b.order.MaxLatency,
	}
	if quote != nil {
		d.quoteID, d.price = quote.ID, *quote.Price
	}
	if !b.carrier.sendsQuote {
		d.ceiling, err = b.ceiling(ctx, d.price, b.order.MaxCost)
	}
	return d, err
}

// offer returns the listing and its quote. Free work needs one only to pin the listing.
func (b *buying) offer(ctx context.Context) (*Listing, *Quote, error) {
	if quote := b.heldQuote(); quote != nil {
		listing, err := b.inspect(ctx, quote.Listing.ID, b.order.MaxCost, b.input)
		return listing, quote, err
	}
	listing, bestFree, err := b.choose(ctx, b.order, b.input)
	if err != nil || *listing.Price == 0 && (bestFree || !b.carrier.sendsQuote) {
		return listing, nil, err
	}
	quote, err := b.Listings.Quote(ctx, listing.ID)
	if err != nil {
		return nil, nil, err
	}
	return listing, quote, quote.check(listing.ID, b.order.MaxCost, b.now())
}

// heldQuote returns the quote that a supervisor was asked about, if it still holds: their answer is for no other.
func (b *buying) heldQuote() *Quote {
	if b.payment == nil {
		return nil
	}
	quote, err := decodeItem[Quote](b.payment.Operation().Result)
	if err != nil || quote.check(quote.Listing.ID, b.order.MaxCost, b.now()) != nil {
		return nil
	}
	return quote
}

func (b *buying) proposal(listing *Listing, cost money.USD) Proposal {
	return Proposal{
		Action: ActionBuy, Input: slices.Clone(b.input), Task: b.order.Task, Listing: listing.ID, Seller: listing.SellerID, Cost: cost,
		Summary: fmt.Sprintf("Agoragentic listing %s for at most %v, with input sha256:%.16s (%d bytes), to %.120q",
			listing.ID, cost, digest(b.input), len(b.input), b.order.Task),
	}
}

func (c *Client) charges(cost money.USD) []pay.Charge { return c.charged(pay.Spend, cost) }

func (c *Client) charged(class pay.Class, cost money.USD) []pay.Charge {
	return []pay.Charge{{Class: class, Amount: c.usdc.Units(cost.Units()), Value: cost}}
}

// reinspect reads the price and its cap again after the owner has decided, if no quote will hold the seller to them.
func (b *buying) reinspect(ctx context.Context, d *dispatch) error {
	if b.carrier.sendsQuote {
		return nil
	}
	_, err := b.inspect(ctx, d.listing, d.price, d.input)
	if err == nil {
		_, err = b.ceiling(ctx, d.price, d.ceiling)
	}
	return err
}

func (b *buying) attemptAt(d *dispatch) *attempt {
	return &attempt{
		IdempotencyKey: d.idempotencyKey, Listing: d.listing, QuoteID: d.quoteID, QuoteSent: b.carrier.sendsQuote,
		Price: d.price, Ceiling: d.ceiling, SentAt: b.now(),
	}
}

func (b *buying) runPaid(ctx context.Context, quote *Quote, d *dispatch) error {
	if err := b.reinspect(ctx, d); err != nil {
		return err
	}
	sending, err := b.checkMarket(ctx)
	if err != nil {
		return err
	}
	// The owner may have taken a while.
	if quote != nil {
		if err := quote.checkExpiry(b.now()); err != nil {
			return err
		}
	}
	a := b.attemptAt(d)
	if err := a.record(ctx, b.payment); err != nil {
		return err
	}
	rep, err := b.carrier.send(sending, d)
	if provesNotRun(err) {
		outcome := pay.Outcome{State: pay.Unpaid, Detail: "not accepted by the platform"}
		if _, held := errors.AsType[*SupervisorError](err); held {
			b.purchase.Approval, outcome.Detail = ApprovalPending, "held for the supervisor"
			outcome.Result = cmp.Or(quote, &Quote{}).Raw
		}
		return errors.Join(err, b.payment.Settle(ctx, outcome))
	}
	rep = cmp.Or(rep, &report{})
	if err != nil || !rep.conclusive() {
		return b.pursue(ctx, a, rep, err)
	}
	return b.conclude(ctx, a, rep)
}

func (b *buying) runFree(ctx context.Context, listing *Listing, d *dispatch) error {
	if listing.Contract.Safety.NeedsReview {
		if err := b.approve(ctx, b.proposal(listing, 0)); err != nil {
			b.purchase.Approval = ApprovalDenied
			return fmt.Errorf("%w: %w", ErrNotApproved, err)
		}
		b.purchase.Approval = ApprovalGranted
		if err := b.reinspect(ctx, d); err != nil {
			return err
		}
	}
	rep, err := b.carrier.send(ctx, d)
	if provesNotRun(err) {
		return err
	}
	if err == nil {
		rep, err = b.await(ctx, rep)
	}
	rep = cmp.Or(rep, &report{})
	b.purchase.take(rep)
	switch {
	case b.purchase.Cost > 0:
		return b.journalStrayCharge(context.WithoutCancel(ctx), d, rep)
	case err != nil || !rep.finished():
		return fmt.Errorf("%w; %w", cmp.Or(err, errNoOutcome), ErrMayHaveRun)
	case rep.invocation == InvocationFailed:
		return rep.failed()
	}
	return nil
}

// journalStrayCharge counts a charge for free work after the fact, whatever the caps.
func (b *buying) journalStrayCharge(ctx context.Context, d *dispatch, rep *report) (err error) {
	if b.payment != nil {
		a := b.attemptAt(d)
		err = b.payment.Reserve(ctx, &pay.Intent{
			Rail: railName, Network: b.usdc.Network, Payee: Payee, Essential: true,
			Purpose: fmt.Sprintf("Agoragentic listing %s, which was to be free", d.listing),
		})
		if err == nil {
			err = a.record(ctx, b.payment)
		}
		if err == nil {
			return b.conclude(ctx, a, rep)
		}
	}
	return &pay.PaidError{Key: b.purchase.Key, Reference: string(rep.id), Err: errors.Join(b.overcharged(ctx, "listing "+string(d.listing), b.purchase.Cost, 0), err)}
}

var errNoOutcome = errors.New("the platform has not said how it ended")

func (r *report) failed() error { return fmt.Errorf("%w: %s", ErrFailed, httpx.Quote(r.failure)) }

// overcharged stops all spending, since the gate's caps mean nothing if a price does not bind.
func (c *Client) overcharged(ctx context.Context, what string, cost, approved money.USD) error {
	err := fmt.Errorf("%w: %v for %s, not %v", ErrOvercharged, cost, what, approved)
	if c.gate == nil {
		return err
	}
	return errors.Join(err, c.gate.Pause(context.WithoutCancel(ctx), "Agoragentic: "+err.Error()))
}

// fetchReceipt cannot fail a purchase, whose output is in hand. Repeating the order tries again.
func (b *buying) fetchReceipt(ctx context.Context) {
	p := b.purchase
	if p.InvocationID == "" || p.Invocation != InvocationSucceeded && p.Settlement != SettlementSettled {
		return
	}
	p.Receipt = ReceiptMissing
	if receipt, err := b.receiptOf(ctx, p.InvocationID); err == nil {
		p.Receipt, p.Evidence = ReceiptFetched, receipt
	}
}
