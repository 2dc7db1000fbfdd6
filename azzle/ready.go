package azzle

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

const (
	readyOp = "get ready"
	// forBond ends the purpose of a withdrawal that a bond is to follow, so that the journal remembers it.
	forBond = ", to bond"
)

// Ready gets the wallet ready to post, claim or arbitrate, from only ETH and USDC
// if need be, and returns the plan that it carried out; see [Client.PlanReady]. It
// tops up the deposit, withdraws from it the AZL that the wallet lacks, and bonds.
// A wallet that is ready costs one round trip. If the wallet lacks anything, nothing
// is sent, and the plan comes with an [ErrInsufficientFunds] that says what to send it.
//
// Calls that overlap, or that follow a crash, never take the same step twice.
func (c *Client) Ready(ctx context.Context, params *ReadyParams) (*Plan, error) {
	if err := c.writer.Writable(); err != nil {
		return nil, fail(readyOp, TaskID{}, err)
	}
	first, _, err := c.plan(ctx, params)
	if err == nil && first.Account != c.Address() {
		first, err = nil, problem(ErrInvalid, "Account is %s, but only this wallet can be topped up; leave it out", first.Account)
	}
	for plan := first; err == nil && !plan.Ready(); {
		plan, err = c.advance(ctx, params, plan)
	}
	return first, fail(readyOp, TaskID{}, c.writer.Explain(err))
}

// advance takes all the steps of the kind that a plan starts with, and returns the plan that is left.
func (c *Client) advance(ctx context.Context, params *ReadyParams, plan *Plan) (left *Plan, _ error) {
	// Each step is built from a new plan, since another caller may have taken it.
	planned := func(build func(context.Context, *Plan, *swap) (*evm.Call, error)) func(context.Context) (*evm.Call, error) {
		return func(ctx context.Context) (*evm.Call, error) {
			now, s, err := c.plan(ctx, params)
			if err != nil {
				return nil, err
			}
			left = now
			if len(now.Missing) > 0 || now.stage() != plan.stage() {
				return nil, cmp.Or(now.shortage(), core.ErrDone)
			}
			return build(ctx, now, s)
		}
	}
	w := core.Write{Op: readyOp}
	switch plan.stage() {
	case toppingUp:
		w.Spender, w.Prepare = c.manifest.PaymentGateway, planned(func(_ context.Context, p *Plan, s *swap) (*evm.Call, error) {
			return c.depositCall(s, p.TopUps[0].Amount)
		})
	case withdrawing:
		w.Prepare = planned(func(_ context.Context, p *Plan, _ *swap) (*evm.Call, error) {
			call := c.withdrawCall(p.Withdrawal.Amount)
			if !p.Bond.Amount.IsZero() {
				call.Intent.Purpose += forBond
			}
			return call, nil
		})
	case bonding:
		// A withdrawal can be on the chain before the journal knows it.
		if _, err := c.writer.Converge(ctx, c.seriesOf(withdrawing), core.Write{Op: readyOp, Prepare: core.NothingNew}); err != nil {
			return nil, err
		}
		w.Spender, w.Prepare = c.manifest.VerifierBondVault, planned(func(ctx context.Context, p *Plan, _ *swap) (*evm.Call, error) {
			counted, err := c.withdrawnSinceBonding(ctx)
			if err != nil {
				return nil, err
			}
			return c.bondCall(ctx, p.Bond.Amount, counted)
		})
	default:
		return nil, plan.shortage()
	}
	_, err := c.writer.Converge(ctx, c.seriesOf(plan.stage()), w)
	return left, err
}

func (c *Client) seriesOf(s stage) core.Series { return core.Series(c.writer.Key("%s", s)) }

// withdrawnSinceBonding returns the AZL of Ready's last withdrawal, if that was for a bond and
// Ready has not bonded since. It counted against the deposit caps on its way into the deposit.
func (c *Client) withdrawnSinceBonding(ctx context.Context) (money.Amount, error) {
	withdrawal, withdrawalErr := c.lastReceipt(ctx, c.seriesOf(withdrawing), forBond)
	bond, err := c.lastReceipt(ctx, c.seriesOf(bonding), "")
	amount := c.azl(nil)
	if err := cmp.Or(withdrawalErr, err); err != nil || withdrawal == nil || bond != nil && bond.BlockNumber >= withdrawal.BlockNumber {
		return amount, err
	}
	for _, e := range core.Events(withdrawal.Logs, c.manifest.DepositVault, c.deposits.UnpackWithdrawnEvent) {
		amount = amount.Add(c.azl(e.Amount))
	}
	return amount, nil
}

// lastReceipt returns that of the series' last write that landed, or nil unless its purpose ends in suffix.
func (c *Client) lastReceipt(ctx context.Context, s core.Series, suffix string) (*evm.Receipt, error) {
	n, err := c.writer.Newest(ctx, s)
	for ; err == nil && n > 0; n-- {
		var op *pay.Operation
		if op, err = c.Gate().Operation(ctx, s.Key(n)); err == nil && op.State == pay.Paid {
			if !strings.HasSuffix(op.Purpose, suffix) {
				return nil, nil
			}
			receipt, err := c.sender.Send(ctx, op.Key, op.Key, core.NothingNew)
			if errors.Is(err, core.ErrDone) { // a reorg has just undone it
				return nil, nil
			}
			return receipt, err
		}
	}
	return nil, err
}
