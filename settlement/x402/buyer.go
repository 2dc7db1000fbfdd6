package x402

import (
	"context"
	"errors"

	"github.com/souk/souk/internal/paidhttp"
	"github.com/souk/souk/settlement/pay"
)

// Buyer makes purchases through a gate, over any [Carrier]. [Buyer.Transport] is
// the one for HTTP, and package x402mcp has the one for MCP. It is safe for concurrent use.
type Buyer struct {
	gate  *pay.Gate
	payer *Payer
	rail  *rail

	unserved unserved
}

// NewBuyer returns a buyer that spends within gate's policy, and gives the gate
// the means to settle its unknown outcomes. It does no I/O.
func NewBuyer(gate *pay.Gate, opts *Options) (*Buyer, error) {
	if gate == nil {
		return nil, errors.New("x402: a gate is required; localgate.Open makes one")
	}
	payer, err := NewPayer(opts)
	if err != nil {
		return nil, err
	}
	if opts.EVM != nil && len(opts.EVMRPC) == 0 {
		return nil, errors.New("x402: Options.EVMRPC is missing; only a node can say what became of a payment")
	}
	rail, err := joinRail(gate, payer)
	if err != nil {
		return nil, err
	}
	return &Buyer{gate: gate, payer: payer, rail: rail}, nil
}

// Buy sends the carrier's request, and pays if the seller asks. The receipt is nil if
// it did not ask. A purchase is signed once, however often it has to be sent.
// [WithKey], [WithMaxPrice] and [WithResend] apply, and [pay.StateOf] reads the error.
func (b *Buyer) Buy(ctx context.Context, carrier Carrier) (*Receipt, error) {
	c := &call{buyer: b, carrier: carrier}
	defer c.close()
	receipt, recalled := c.recall(ctx)
	if receipt != nil || (recalled != nil && !errors.Is(recalled, paidhttp.ErrOtherRail)) {
		return receipt, recalled
	}
	c.close()
	challenge, note, err := carrier.Ask(ctx)
	if err != nil || challenge == nil {
		return nil, paidhttp.OwnUp(err, recalled)
	}
	if receipt, err := c.recall(ctx); receipt != nil || err != nil {
		return receipt, err
	}
	q, err := b.payer.choose(ctx, challenge, true)
	if err != nil {
		return nil, unsent(err)
	}
	if c.purchase == nil {
		if err := c.begin(ctx, ""); err != nil {
			return nil, err
		}
	}
	if err := c.authorize(ctx, q, carrier.Purpose(), note); err != nil {
		return nil, err
	}
	return c.deliver(ctx)
}

// call is one request's way through a [Buyer].
type call struct {
	// purchase is nil until there is a key to look up or a price to pay.
	*purchase
	keyed bool

	buyer   *Buyer
	carrier Carrier
}

func (c *call) begin(ctx context.Context, key string) error {
	terms, err := c.carrier.Terms()
	if err != nil {
		return unsent(err)
	}
	entry, err := c.buyer.gate.Begin(ctx, key, terms)
	if err == nil {
		c.purchase, c.keyed = &purchase{rail: c.buyer.rail, entry: entry}, key != ""
	}
	return err
}

// recall takes hold of the caller's key, if there is one, and resumes its purchase.
func (c *call) recall(ctx context.Context) (*Receipt, error) {
	key := paidhttp.Key(ctx)
	if key == "" {
		return nil, nil
	}
	if err := c.begin(ctx, key); err != nil {
		return nil, err
	}
	if err := paidhttp.CheckRail(c.entry.Operation(), Rail); err != nil {
		return nil, err
	}
	return c.resume(ctx)
}

func (c *call) close() {
	if c.purchase != nil {
		c.entry.Close()
	}
}

func (c *call) mayResend(ctx context.Context) bool {
	if allowed, ok := ctx.Value(resendKey{}).(bool); ok {
		return allowed
	}
	return c.carrier.Harmless()
}
