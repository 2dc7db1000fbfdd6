package azzle

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

const (
	maxReadyTasks = 100_000
	maxTopUps     = 100
)

// ReadyParams says what a wallet should be ready for. Nil means one task.
type ReadyParams struct {
	// Tasks is how many more tasks it should be able to have open at once. Zero means
	// one, or none if Bond is set.
	Tasks int
	// Escrow is the AZL that it should hold for rewards.
	Escrow money.Amount
	// Bond is the AZL that it should have bonded as an arbitrator, in all.
	Bond money.Amount
	// Claim, if set, sizes the deposit by that task's fees, which were fixed when it
	// was posted, and not by today's.
	Claim TaskID
	// Account is the wallet to plan for. The default is the client's own.
	Account common.Address
}

// Plan is what stands between a wallet and being ready.
type Plan struct {
	Account common.Address
	// Available is the deposit's unreserved AZL, and Needed is what it must be.
	Available, Needed Priced
	// TopUps are the deposits to make, in USDC if the wallet has enough and else in
	// ETH. They allow for the swap's worst price; what is left over stays in the deposit.
	TopUps []Priced
	// Withdrawal is the AZL that the wallet lacks for escrow and the bond. It is taken
	// from the deposit, and the top-ups include it.
	Withdrawal Priced
	// Bond is what to add to the bond.
	Bond Priced
	// Gas is the ETH needed for these steps and for posting or claiming the tasks.
	Gas money.Amount
	// Missing is what the wallet must be sent first.
	Missing []Shortfall
}

// Shortfall is an asset that a wallet has too little of.
type Shortfall struct {
	Have, Need money.Amount
	// For is "gas" or "the deposit".
	For string
}

func (s Shortfall) String() string {
	return fmt.Sprintf("%s more for %s (it has %s and needs %s)", s.Need.Sub(s.Have), s.For, s.Have, s.Need)
}

// Ready reports whether there is nothing to do.
func (p *Plan) Ready() bool { return p.stage() == "" && len(p.Missing) == 0 }

// stage is a kind of step in a plan. It names their series in the journal.
type stage string

const toppingUp, withdrawing, bonding stage = "top-up", "withdrawal", "bond"

// stage returns the kind of the first step, if there is one.
func (p *Plan) stage() stage {
	switch {
	case len(p.TopUps) > 0:
		return toppingUp
	case !p.Withdrawal.Amount.IsZero():
		return withdrawing
	case !p.Bond.Amount.IsZero():
		return bonding
	}
	return ""
}

// Cost returns the value of the top-ups, gas aside.
func (p *Plan) Cost() (total money.USD) {
	for _, t := range p.TopUps {
		total += t.Value
	}
	return total
}

// String describes the plan for the wallet's owner, a line for each step.
func (p *Plan) String() string {
	lines := []string{fmt.Sprintf("the deposit has %s available and needs %s", p.Available.Value, p.Needed.Value)}
	for _, s := range p.Missing {
		lines = append(lines, "send the wallet "+s.String())
	}
	for _, t := range p.TopUps {
		lines = append(lines, fmt.Sprintf("deposit %s (%s)", t.Amount, t.Value))
	}
	if w := p.Withdrawal; !w.Amount.IsZero() {
		lines = append(lines, fmt.Sprintf("withdraw %s (%s) to the wallet", w.Amount, w.Value))
	}
	if b := p.Bond; !b.Amount.IsZero() {
		lines = append(lines, fmt.Sprintf("bond %s (%s)", b.Amount, b.Value))
	}
	if len(p.TopUps) > 0 {
		lines = append(lines, fmt.Sprintf("the cost is %s, and gas", p.Cost()))
	}
	return strings.Join(lines, "\n")
}

func (p *Plan) shortage() error {
	if len(p.Missing) == 0 {
		return nil
	}
	lacks := make([]string, len(p.Missing))
	for i, s := range p.Missing {
		lacks[i] = s.String()
	}
	return problem(ErrInsufficientFunds, "the wallet lacks funds; send %s %s", p.Account, strings.Join(lacks, ", and "))
}

func (p *Plan) require(have, need money.Amount, purpose string) {
	if have.Cmp(need) < 0 {
		p.Missing = append(p.Missing, Shortfall{Have: have, Need: need, For: purpose})
	}
}

// PlanReady returns what [Client.Ready] would do and cost, and sends nothing. A
// read-only client can plan for any [ReadyParams.Account].
func (c *Client) PlanReady(ctx context.Context, params *ReadyParams) (*Plan, error) {
	plan, _, err := c.plan(ctx, params)
	return plan, fail("plan", TaskID{}, c.writer.Explain(err))
}

func (c *Client) readyDefaults(params *ReadyParams) (ReadyParams, error) {
	p := *cmp.Or(params, &ReadyParams{})
	if p.Bond.IsZero() {
		p.Tasks = cmp.Or(p.Tasks, 1)
	}
	p.Account = cmp.Or(p.Account, c.Address())
	optional := func(field string, amount *money.Amount) error {
		if amount.IsZero() {
			*amount = c.azl(nil)
			return nil
		}
		return core.ValidateAmount(field, *amount, c.AZL())
	}
	err := cmp.Or(
		unless(0 <= p.Tasks && p.Tasks <= maxReadyTasks, ErrInvalid, "Tasks is %d; give 1 to %d", p.Tasks, maxReadyTasks),
		unless(p.Account != common.Address{}, ErrInvalid, "Account is missing, and the client has no wallet; give the address to plan for"),
		optional("Escrow", &p.Escrow), optional("Bond", &p.Bond),
	)
	if err == nil && p.Claim != (TaskID{}) {
		err = c.validateID(p.Claim)
	}
	return p, err
}

// plan also returns the gateway's terms, if the plan has top-ups.
func (c *Client) plan(ctx context.Context, params *ReadyParams) (*Plan, *swap, error) {
	p, err := c.readyDefaults(params)
	if err != nil {
		return nil, nil, err
	}
	l, err := c.limits(ctx)
	if err != nil {
		return nil, nil, err
	}
	var b evm.Batch
	terms := c.readSwap(&b, l)
	eth, usdc, azl := c.readBalance(&b, c.ETH(), p.Account), c.readBalance(&b, c.USDC(), p.Account), c.readBalance(&b, c.AZL(), p.Account)
	collateral := c.readCollateral(&b, p.Account)
	bonded := c.readAZL(&b, c.manifest.VerifierBondVault, c.bonds.PackBonds(p.Account))
	var f fees
	var at price
	var head evm.Head
	entry, err := c.gasChargeDuring(ctx, entryGas, func() (err error) {
		f, at, head, err = c.feesFor(ctx, &b, p.Claim)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	available, needed := collateral().available, collateral().needed(f, p.Tasks)
	bond := core.Lack(bonded(), p.Bond)
	withdrawal := core.Lack(azl(), p.Escrow.Add(bond))
	plan := &Plan{Account: p.Account, Available: at.priced(available), Needed: at.priced(needed), Withdrawal: at.priced(withdrawal), Bond: at.priced(bond)}
	gasFor := func(topUps int) money.Amount {
		payments := topUps + withdrawal.Sign() + bond.Sign()
		return scaleGas(entry.Amount, uint64(p.Tasks*entryGas+payments*(approvalGas+paymentGas)))
	}

	var s *swap
	etherIn := c.ETH().Units(nil)
	if gap := needed.Add(withdrawal).Sub(available); gap.Sign() > 0 {
		if s, err = terms(head); err != nil {
			return nil, nil, err
		}
		var usdcIn money.Amount
		if plan.TopUps, usdcIn, err = s.topUps(c.USDC(), gap); err != nil {
			return nil, nil, err
		}
		if usdc().Cmp(usdcIn) < 0 {
			inEther, total, err := s.topUps(c.ETH(), gap)
			if err == nil && eth().Cmp(total.Add(gasFor(len(inEther)))) >= 0 {
				plan.TopUps, etherIn = inEther, total
			} else {
				plan.require(usdc(), usdcIn, "the deposit")
			}
		}
	}
	plan.Gas = gasFor(len(plan.TopUps))
	plan.require(eth().Sub(etherIn), plan.Gas, "gas")
	return plan, s, nil
}

// feesFor runs a batch with a task's fees added to it, or today's for the zero id.
func (c *Client) feesFor(ctx context.Context, b *evm.Batch, id TaskID) (fees, price, evm.Head, error) {
	if id == (TaskID{}) {
		return c.currentFees(ctx, b)
	}
	s, err := c.standing(ctx, b, id)
	if err != nil {
		return fees{}, price{}, evm.Head{}, err
	}
	return s.fees, s.price, s.Block, nil
}

// topUps returns deposits of an asset that buy gap even at the worst price, and their sum.
func (s *swap) topUps(asset money.Asset, gap money.Amount) (steps []Priced, total money.Amount, err error) {
	cents := mulDiv(s.azl.value(gap).Units(), big.NewInt(bps), big.NewInt(s.swapFloorBps*int64(money.Cent)))
	// Up to a cent more absorbs the gateway's rounding, and leaves no step worth nothing.
	left := money.USDFromUnits(times(cents.Add(cents, big.NewInt(1)), int64(money.Cent)))
	most := s.largest(asset) / money.Cent * money.Cent
	if most == 0 || (left-1)/most >= maxTopUps {
		return nil, total, problem(ErrOverCap, "the deposit needs %s, which is more than %d times the %s that the gateway takes at once; ask for fewer tasks or less AZL",
			left, maxTopUps, most)
	}
	for ; left > 0; left -= most {
		value := min(left, most)
		amount := asset.Units(s.priceOf(asset).units(value))
		steps, total = append(steps, Priced{Amount: amount, Value: value}), total.Add(amount)
	}
	return steps, total, nil
}
