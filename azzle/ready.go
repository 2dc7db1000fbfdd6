package azzle

import (
	"cmp"
	"context"

	"github.com/souk/souk/settlement/evm"
)

// Ready tops up the deposit so that the wallet can post or claim, and returns the
// plan that it carried out; see [Client.PlanReady]. A wallet that is ready costs one
// round trip. If the wallet lacks anything, nothing is sent, and the plan comes
// with an [ErrInsufficientFunds] that says what to send it.
//
// Calls that overlap, or that follow a crash, never make the same top-up twice.
func (c *Client) Ready(ctx context.Context, params *ReadyParams) (*Plan, error) {
	const op = "get ready"
	if err := c.writable(); err != nil {
		return nil, fail(op, TaskID{}, err)
	}
	plan, _, err := c.plan(ctx, params)
	if err != nil {
		return nil, fail(op, TaskID{}, explain(err))
	}
	if plan.Account != c.Address() {
		return nil, fail(op, TaskID{}, problem(ErrInvalid, "Account is %s, but only this wallet can be topped up; leave it out", plan.Account))
	}
	if len(plan.TopUps) == 0 {
		return plan, fail(op, TaskID{}, plan.shortage())
	}
	plan, err = c.topUp(ctx, op, params)
	return plan, fail(op, TaskID{}, err)
}

// topUp deposits until the wallet is ready, and returns its first plan. Top-ups
// are numbered in the journal. Each is planned while its number is held and after
// all before it have landed, so two callers cannot fill the same gap.
func (c *Client) topUp(ctx context.Context, op string, params *ReadyParams) (first *Plan, err error) {
	var resumed bool
	prepare := func(ctx context.Context) (*evm.Call, error) {
		resumed = false
		plan, s, err := c.plan(ctx, params)
		if err != nil {
			return nil, err
		}
		first = cmp.Or(first, plan)
		if len(plan.TopUps) == 0 || len(plan.Missing) > 0 {
			return nil, cmp.Or(plan.shortage(), errDone)
		}
		return c.depositCall(s, plan.TopUps[0].Amount)
	}
	n, err := c.newestNumber(ctx, max(1, c.lastTopUp.Load()), c.topUpKey)
	c.lastTopUp.Store(n)
	for err == nil {
		resumed = true
		key := c.topUpKey(n)
		var receipt *evm.Receipt
		receipt, err = c.send(ctx, write{op: op, key: key, terms: key, spender: c.manifest.PaymentGateway, prepare: prepare})
		switch {
		case receipt != nil:
			n++
		case resumed && failedOnChain(err):
			err = nil // a swap that was signed before a crash has usually expired
		case err == nil:
			return first, nil
		}
	}
	return first, err
}

func (c *Client) topUpKey(n uint64) string { return c.key("top-up/%d", n) }
