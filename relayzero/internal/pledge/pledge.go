package pledge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/solana"
)

// rail has no check, since RelayZero cannot be asked about a request: the owner resolves what is unknown.
const rail = "relayzero"

// A Book keeps pledges to one server.
type Book struct {
	gate    *pay.Gate
	node    *solana.Client
	network money.Network
	payee   string
}

// NewBook returns a book that counts in the USDC of network, or if that is empty, of the node's.
func NewBook(gate *pay.Gate, rpcURL string, network money.Network, payee string) (*Book, error) {
	node, err := solana.NewClient(rpcURL, nil)
	return &Book{gate: gate, node: node, network: network, payee: payee}, err
}

// A Pledge is one request that commits Amount. Without one it releases what was committed earlier, which no cap or pause holds up.
type Pledge struct {
	Key, Terms, Purpose string
	Amount              money.USD
	// Send makes the request. After an error, inDoubt says that it may have taken effect.
	Send func() (reply []byte, inDoubt bool, err error)
	// Trace, if set, looks for the effect of a request that is in doubt. It returns what stands for the reply, or nil.
	Trace func() []byte
}

// Stated returns the amount in a field of a JSON object, or zero if it has no such field.
// It goes by the exact name, as the server does: a struct would match one in any case.
func Stated(body []byte, field string) (amount money.USD, err error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(body, &fields) != nil || fields[field] != nil && json.Unmarshal(fields[field], &amount) != nil {
		return 0, fmt.Errorf("cannot be read; give a JSON object whose %s is a number of dollars", field)
	}
	return amount, nil
}

// Make sends a pledge, unless an earlier one with its key took effect or may have.
// RelayZero has no idempotency key, so a second copy would be a second commitment.
func (b *Book) Make(ctx context.Context, p *Pledge) ([]byte, error) {
	payment, err := b.gate.Begin(ctx, p.Key, fmt.Sprintf("%s %q %s %s", rail, b.payee, p.Amount, p.Terms))
	if err != nil {
		return nil, err
	}
	defer payment.Close()
	op := payment.Operation()
	switch {
	case op.State == pay.Unknown:
		return p.trace(ctx, payment, errors.New("an earlier call with this key got no clear answer"))
	case op.State == pay.Paid && len(op.Result) == 0:
		return nil, &pay.PaidError{Key: op.Key, Err: errors.New("an earlier call with this key took effect, and left no reply")}
	case op.State == pay.Paid:
		return op.Result, nil
	}
	if err := b.reserve(ctx, payment, p); err != nil {
		return nil, err
	}
	reply, inDoubt, err := p.Send()
	switch {
	case err != nil && inDoubt:
		return p.trace(ctx, payment, err)
	case err != nil:
		return nil, errors.Join(err, payment.Settle(ctx, pay.Outcome{State: pay.Unpaid, Detail: "not accepted by the server"}))
	}
	return reply, payment.Settle(ctx, accepted(reply))
}

func accepted(reply []byte) pay.Outcome {
	return pay.Outcome{State: pay.Paid, Detail: "accepted by the server; no transfer was signed", Result: reply}
}

// trace fails with an unknown outcome unless it finds the request's effect. Not finding it proves nothing.
func (p *Pledge) trace(ctx context.Context, payment *pay.Payment, doubt error) ([]byte, error) {
	if p.Trace != nil {
		if reply := p.Trace(); reply != nil {
			return reply, payment.Settle(ctx, accepted(reply))
		}
	}
	return nil, &pay.UnknownOutcomeError{Key: payment.Operation().Key, Err: fmt.Errorf("%w; look for it on RelayZero, then tell Gate.Resolve", doubt)}
}

// Try is [pay.Gate.Try] for an amount of the book's USDC.
func (b *Book) Try(ctx context.Context, amount money.USD) error {
	charge, err := b.charge(ctx, amount)
	if err != nil {
		return err
	}
	return b.gate.Try(ctx, charge)
}

func (b *Book) charge(ctx context.Context, amount money.USD) (_ pay.Charge, err error) {
	network := b.network
	if network == "" {
		if network, err = b.node.Network(ctx); err != nil {
			return pay.Charge{}, err
		}
	}
	usdc, ok := money.USDC(network)
	if !ok {
		return pay.Charge{}, fmt.Errorf("no USDC is known on %q; check SolanaRPC", network)
	}
	return pay.Charge{Class: pay.Spend, Amount: usdc.Units(amount.Units()), Value: amount}, nil
}

func (b *Book) reserve(ctx context.Context, payment *pay.Payment, p *Pledge) error {
	charge, err := b.charge(ctx, p.Amount)
	if err != nil {
		return err
	}
	intent := &pay.Intent{Rail: rail, Network: charge.Amount.Asset().Network, Payee: b.payee, Purpose: p.Purpose, Essential: p.Amount == 0}
	if p.Amount > 0 {
		intent.Charges = []pay.Charge{charge}
	}
	if err := payment.Reserve(ctx, intent); err != nil {
		return err
	}
	// The body stays out of the journal: it is never resent, and may hold a token.
	return payment.Record(ctx, pay.Attempt{Payload: []byte(p.Purpose)})
}
