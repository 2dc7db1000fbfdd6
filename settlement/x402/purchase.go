package x402

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

var (
	// ErrReplyLost reports a purchase that was paid, but whose reply cannot be had.
	ErrReplyLost = errors.New("the reply is lost")
	// ErrExpiredUnspent reports a payment that was sent, and that the chain proves can never be spent.
	ErrExpiredUnspent = errors.New("the payment expired unspent")
	// ErrRejected reports that the seller answered a payment with 402. The reason follows it.
	ErrRejected = errors.New("the seller did not accept the payment")
)

// How long to wait for a payment that differs from another purchase's.
const (
	twinInterval = 200 * time.Millisecond
	twinTimeout  = 30 * time.Second
)

// attempt is a signed payment as the journal keeps it.
type attempt struct {
	Delivery
	Upfront bool            `json:"upfront,omitempty"`
	Trail   json.RawMessage `json:"trail"`
}

// purchase is one operation in the journal. It knows nothing of how payments reach the seller.
type purchase struct {
	rail  *rail
	entry *pay.Payment
}

// authorize reserves the price, then signs, then puts the signature on disk. If it fails, nothing can be spent.
func (p *purchase) authorize(ctx context.Context, q *quote, purpose, note string) error {
	err := p.entry.Reserve(ctx, &pay.Intent{
		Rail: Rail, Network: q.amount.Asset().Network, Payee: q.offer.PayTo, Purpose: purpose,
		Charges: []pay.Charge{{Class: pay.Spend, Amount: q.amount, Value: q.value}},
	})
	if err != nil {
		return err
	}
	// A payment that was signed in vain would hold its budget until it expired.
	if err := q.order.checkFunds(ctx); err != nil {
		return unsent(err)
	}
	// With a seller's memo, equal purchases under one blockhash are one transaction.
	_, err = backoff.Retry(ctx, func() (struct{}, error) {
		err := p.signAndRecord(ctx, q, note)
		if !errors.Is(err, pay.ErrSequenceTaken) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(backoff.NewConstantBackOff(twinInterval)), backoff.WithMaxElapsedTime(twinTimeout))
	switch {
	case err == nil || pay.StateOf(err) == pay.Unknown:
		return err
	case errors.Is(err, pay.ErrSequenceTaken):
		err = errors.New("the payment would be identical to an earlier one, and the node has no newer blockhash")
	}
	return unsent(err)
}

func (p *purchase) signAndRecord(ctx context.Context, q *quote, note string) error {
	payment, signed, err := q.payer.sign(ctx, q, true)
	if err != nil {
		return err
	}
	a := &attempt{Delivery: Delivery{Version: payment.Version, Note: note}, Upfront: q.upfront(), Trail: signed.trail}
	if a.Payment, err = json.Marshal(payment); err != nil {
		return err
	}
	return p.record(ctx, a, signed.id)
}

func (p *purchase) record(ctx context.Context, a *attempt, id string) error {
	payload, err := json.Marshal(a)
	if err != nil {
		return err
	}
	// A lane of its own makes the journal refuse a twin, from whichever process.
	return p.entry.Record(ctx, pay.Attempt{Payload: payload, Reference: id, Lane: Rail + "/" + id})
}

func (p *purchase) attempt() (*attempt, error) {
	var a attempt
	attempts := p.entry.Attempts()
	if len(attempts) == 0 || json.Unmarshal(attempts[len(attempts)-1].Payload, &a) != nil {
		return nil, fmt.Errorf("the journal has no readable payment for operation %q", p.key())
	}
	return &a, nil
}

func (p *purchase) key() string      { return p.entry.Operation().Key }
func (p *purchase) state() pay.State { return p.entry.Operation().State }

// ask puts a question about the payment's trail to a chain that can answer it.
func (p *purchase) ask(ctx context.Context, question func(c chain, trail json.RawMessage) error) error {
	a, err := p.attempt()
	if err != nil {
		return err
	}
	return p.rail.ask(ctx, p.entry.Operation().Network, func(c chain) error { return question(c, a.Trail) })
}

// trace asks the chain what became of the payment.
func (p *purchase) trace(ctx context.Context) (pay.Outcome, error) {
	outcome := pay.Outcome{State: pay.Unknown}
	err := p.ask(ctx, func(c chain, trail json.RawMessage) (err error) {
		outcome.State, outcome.Reference, err = c.trace(ctx, trail)
		return err
	})
	if outcome.State == pay.Unpaid {
		outcome.Detail = "expired unspent"
	}
	return outcome, err
}

// reconcile settles the purchase if the chain knows its outcome.
func (p *purchase) reconcile(ctx context.Context) error {
	outcome, err := p.trace(ctx)
	if err != nil || outcome.State == pay.Unknown {
		return err
	}
	return p.entry.Settle(ctx, outcome)
}

// conclude ends a purchase that brought no reply. Whatever the seller said, only the chain can call it unpaid.
func (p *purchase) conclude(ctx context.Context, cause error) error {
	if p.state() == pay.Unknown {
		_ = p.reconcile(ctx) // The outcome stays unknown, and the gate asks again.
	}
	if p.state() == pay.Paid {
		return p.failure(fmt.Errorf("%w: %w", ErrReplyLost, cause))
	}
	if errors.Is(cause, ErrRejected) {
		_ = p.ask(ctx, func(c chain, trail json.RawMessage) error { // The seller's own reason will do.
			if why := c.explain(ctx, trail); why != nil {
				cause = fmt.Errorf("%w: %w", cause, why)
			}
			return nil
		})
	}
	return p.failure(cause)
}

func (p *purchase) failure(err error) error { return outcomeError(p.receipt(), err) }

// outcomeError makes err say whether money moved.
func outcomeError(r Receipt, err error) error {
	err = fmt.Errorf("x402: %w", err)
	switch r.State {
	case pay.Paid:
		return &pay.PaidError{Key: r.Key, Reference: r.Transaction, Err: err}
	case pay.Unknown:
		return &pay.UnknownOutcomeError{Key: r.Key, Err: err}
	default:
		return fmt.Errorf("%w (no money moved: %w)", err, ErrExpiredUnspent)
	}
}

func unsent(err error) error { return fmt.Errorf("x402: %w (no payment was sent)", err) }

// Receipt says what a response cost.
type Receipt struct {
	// Key is the operation's key in the journal, made up if the caller gave none.
	Key    string
	Amount money.Amount
	PayTo  string
	// State is [pay.Paid] on the seller's settlement or the chain's word. It is
	// [pay.Unknown] if the seller holds the payment and has not been seen to spend it.
	State pay.State
	// Transaction is the settlement's id, if it is known.
	Transaction string
	// Replayed marks a response that came from the journal, and cost nothing this time.
	Replayed bool
}

// detailUnconfirmed marks a purchase that is counted as spent without evidence.
const detailUnconfirmed = "delivered without a settlement; counted as spent"

func (p *purchase) receipt() Receipt {
	op := p.entry.Operation()
	r := Receipt{Key: op.Key, PayTo: op.Payee, State: op.State, Transaction: op.Reference}
	if len(op.Charges) > 0 {
		r.Amount = op.Charges[0].Amount
	}
	if op.Detail == detailUnconfirmed {
		r.State = pay.Unknown
	}
	return r
}
