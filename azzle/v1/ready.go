package v1

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/internal/ahead"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

const maxReadyTasks = 100_000

// ReadyParams says what a wallet should be ready for. Nil means one task.
type ReadyParams struct {
	// Tasks is how many more access fees it should be able to pay. Zero means one, or none if Bond or Direct is set.
	Tasks int
	// Direct asks for the entry deposit alone, which is all that a direct hire or an arbitrator needs.
	Direct bool
	// Escrow is the USDC that it should hold for rewards.
	Escrow money.Amount
	// Bond is the ether that it should have bonded as a verifier, in all.
	Bond money.Amount
	// Account is the wallet to plan for. The default is the client's own.
	Account common.Address
}

// Plan is what stands between a wallet and being ready.
type Plan struct {
	Account common.Address
	// Available is the deposit, and Needed is what it must be.
	Available, Needed money.Amount
	// TopUp is the USDC to deposit, and Bond the ether to add to the bond.
	TopUp, Bond money.Amount
	// Gas is the ether needed for these steps and for entering the tasks.
	Gas money.Amount
	// Missing is what the wallet must be sent first. V1 sells no AZL.
	Missing []azzle.Shortfall
}

// Ready reports whether there is nothing to do.
func (p *Plan) Ready() bool { return p.TopUp.IsZero() && p.Bond.IsZero() && len(p.Missing) == 0 }

// String describes the plan for the wallet's owner, a line for each step.
func (p *Plan) String() string {
	lines := []string{fmt.Sprintf("the deposit has %s and needs %s", p.Available, p.Needed)}
	for _, s := range p.Missing {
		lines = append(lines, "send the wallet "+s.String())
	}
	if !p.TopUp.IsZero() {
		lines = append(lines, fmt.Sprintf("deposit %s", p.TopUp))
	}
	if !p.Bond.IsZero() {
		lines = append(lines, fmt.Sprintf("bond %s", p.Bond))
	}
	return strings.Join(lines, "\n")
}

func (p *Plan) require(have, need money.Amount, purpose string) {
	if have.Cmp(need) < 0 {
		p.Missing = append(p.Missing, azzle.Shortfall{Have: have, Need: need, For: purpose})
	}
}

// PlanReady says what [Client.Ready] would do, and signs nothing.
func (c *Client) PlanReady(ctx context.Context, params *ReadyParams) (*Plan, error) {
	plan, err := c.plan(ctx, params)
	return plan, fail("plan to get ready", noTask, err)
}

func (c *Client) validateReady(p *ReadyParams) error {
	optional := func(field string, amount money.Amount, asset money.Asset) error {
		if amount.IsZero() {
			return nil
		}
		return core.ValidateAmount(field, amount, asset)
	}
	return cmp.Or(
		unless(p.Tasks >= 0 && p.Tasks <= maxReadyTasks, azzle.ErrInvalid, "Tasks is %d; give 0 to %d", p.Tasks, maxReadyTasks),
		unless(p.Account != nobody, azzle.ErrInvalid, "the client has no wallet; name one in Account"),
		optional("Escrow", p.Escrow, c.USDC()), optional("Bond", p.Bond, c.ETH()),
	)
}

func (c *Client) plan(ctx context.Context, params *ReadyParams) (*Plan, error) {
	p := *cmp.Or(params, &ReadyParams{})
	p.Account = cmp.Or(p.Account, c.Address())
	if err := c.validateReady(&p); err != nil {
		return nil, err
	}
	if p.Tasks == 0 && !p.Direct && p.Bond.IsZero() {
		p.Tasks = 1
	}
	readFees := ahead.Start(func() (Fees, error) { return c.fees(ctx) })
	readGas := ahead.Start(func() (money.Amount, error) { return c.chain.GasCost(ctx, paymentGas) })
	a, err := c.account(ctx, p.Account)
	fees, feesErr := readFees()
	gas, gasErr := readGas()
	if err := cmp.Or(feesErr, err, gasErr); err != nil {
		return nil, err
	}
	times := func(n int, cost money.Amount) money.Amount {
		return cost.Asset().Units(new(big.Int).Mul(cost.Units(), word(n)))
	}
	plan := &Plan{Account: p.Account, Available: a.Deposit, Needed: fees.EntryDeposit.Add(times(p.Tasks, fees.Access))}
	plan.TopUp, plan.Bond = core.Lack(a.Deposit, plan.Needed), core.Lack(a.Bond, p.Bond)
	plan.Gas = times(max(p.Tasks, 1)+plan.TopUp.Sign()+plan.Bond.Sign(), gas)
	plan.require(a.ETH, plan.Gas.Add(plan.Bond), "gas and any bond")
	plan.require(a.USDC, plan.TopUp.Add(p.Escrow), "the deposit and any escrow")
	plan.require(a.AZL, times(p.Tasks, fees.AccessAZL), "fees")
	return plan, a.unblocked()
}

// Ready tops up the deposit and the bond as far as params need, and returns the plan that it carried
// out. If the wallet lacks anything, nothing is sent, and the plan comes with an
// [azzle.ErrInsufficientFunds] that says what to send it.
//
// Calls that overlap, or that follow a crash, never take the same step twice.
func (c *Client) Ready(ctx context.Context, params *ReadyParams) (*Plan, error) {
	const op = "get ready"
	if err := cmp.Or(c.writer.Writable(), c.mayPayIn()); err != nil {
		return nil, fail(op, noTask, err)
	}
	feasible := func(ctx context.Context) (*Plan, error) {
		plan, err := c.plan(ctx, params)
		if err != nil {
			return plan, err
		}
		return plan, cmp.Or(
			unless(plan.Account == c.Address(), azzle.ErrInvalid, "Account is %s, but only this wallet can be topped up; leave it out", plan.Account),
			unless(len(plan.Missing) == 0, azzle.ErrInsufficientFunds, "the wallet lacks funds; send %s %s", plan.Account, plan.Missing),
		)
	}
	first, err := feasible(ctx)
	if err != nil || first.Ready() {
		return first, fail(op, noTask, err)
	}
	// Each step is built from a new plan, since another caller may have taken it.
	if _, err := c.writer.Converge(ctx, core.Series(c.writer.Key("top-up")), core.Write{
		Op: op, Spender: c.manifest.DepositVault, Prepare: func(ctx context.Context) (*evm.Call, error) {
			plan, err := feasible(ctx)
			if err != nil || plan.TopUp.IsZero() {
				return nil, cmp.Or(err, core.ErrDone)
			}
			return c.depositCall(plan.TopUp), nil
		},
	}); err != nil || first.Bond.IsZero() {
		return first, err
	}
	_, err = c.writer.Converge(ctx, core.Series(c.writer.Key("bond")), core.Write{Op: op, Prepare: func(ctx context.Context) (*evm.Call, error) {
		plan, err := feasible(ctx)
		if err != nil || plan.Bond.IsZero() {
			return nil, cmp.Or(err, core.ErrDone)
		}
		return c.bondCall(ctx, plan.Bond)
	}})
	return first, err
}
