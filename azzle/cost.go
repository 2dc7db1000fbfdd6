package azzle

import (
	"cmp"
	"context"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

// PostCost returns the most that [Client.Post] would cost and commit to, and sends nothing.
// It refuses what Post would, except a deposit that [Client.Ready] has yet to top up.
func (c *Client) PostCost(ctx context.Context, params *PostParams) (*pay.Intent, error) {
	p := *cmp.Or(params, &PostParams{})
	var call *evm.Call
	gas, err := c.gasChargeDuring(ctx, entryGas, func() (err error) {
		if err = p.validate(c.AZL()); err == nil {
			call, err = c.preparePost(ctx, p)
		}
		return err
	})
	if err != nil {
		return nil, fail("post", TaskID{}, c.writer.Explain(err))
	}
	return c.cost(call.Intent.Purpose, append(call.Intent.Charges, gas), call.Intent.Later), nil
}

// ClaimCost is [Client.PostCost] for [Client.Claim].
func (c *Client) ClaimCost(ctx context.Context, id TaskID) (*pay.Intent, error) {
	s, gas, err := c.priceStep(ctx, id, entryGas, standing.claimable)
	if err != nil {
		return nil, fail("claim", id, err)
	}
	return c.cost("claim "+id.String(),
		[]pay.Charge{s.price.charge(pay.Spend, s.fees.access), gas},
		[]pay.Charge{s.price.charge(pay.Spend, s.fees.exit), {Class: pay.Gas, Amount: scaleGas(gas.Amount, workerGas)}},
	), nil
}

// ClearPost gets the gate's word on a post before [Client.Ready] buys AZL for it. One that needs the
// owner's approval asks for it, and the answer then serves [Client.Post]. It reserves and sends nothing.
func (c *Client) ClearPost(ctx context.Context, params *PostParams) error {
	cost, err := c.PostCost(ctx, params)
	if err != nil {
		return err
	}
	return fail("post", TaskID{}, c.clear(ctx, params.Key, c.postTerms(*params), cost))
}

// ClearClaim is [Client.ClearPost] for [Client.Claim].
func (c *Client) ClearClaim(ctx context.Context, id TaskID) error {
	cost, err := c.ClaimCost(ctx, id)
	if err != nil {
		return err
	}
	key := c.writer.Commitment(id) + "/claim"
	return fail("claim", id, c.clear(ctx, key, key, cost))
}

func (c *Client) clear(ctx context.Context, key, terms string, cost *pay.Intent) error {
	if err := c.writer.Writable(); err != nil {
		return err
	}
	return c.Gate().Clear(ctx, key, terms, cost)
}

// FundCost returns the most that [Client.Fund] would cost, its approval included, and sends nothing.
func (c *Client) FundCost(ctx context.Context, id TaskID) (*pay.Intent, error) {
	s, gas, err := c.priceStep(ctx, id, approvalGas+paymentGas, standing.fundable)
	if err != nil {
		return nil, fail("fund", id, err)
	}
	return c.cost("fund "+id.String(), []pay.Charge{s.price.charge(pay.Spend, s.Total.Sub(s.Funded)), gas}, nil), nil
}

func (c *Client) priceStep(ctx context.Context, id TaskID, gas uint64, requires func(standing) error) (s standing, charge pay.Charge, err error) {
	if err := c.validateID(id); err != nil {
		return s, charge, err
	}
	charge, err = c.gasChargeDuring(ctx, gas, func() (err error) {
		if s, err = c.standing(ctx, new(evm.Batch), id); err != nil {
			return err
		}
		return requires(s)
	})
	return s, charge, err
}

func (c *Client) cost(purpose string, charges, later []pay.Charge) *pay.Intent {
	return &pay.Intent{
		Rail: c.writer.Rail, Network: c.AZL().Network, Payee: c.manifest.TaskRegistry.Hex(),
		Purpose: purpose, Charges: charges, Later: later,
	}
}
