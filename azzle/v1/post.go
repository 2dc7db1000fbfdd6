package v1

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/internal/ahead"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// The time from a post or a hire to its deadline is within these bounds, of which the contracts have neither.
// V1 has no cancellation, so a deadline given in milliseconds would hold an escrow for good.
const (
	MinTaskDuration = time.Minute
	MaxTaskDuration = 2 * 365 * 24 * time.Hour
)

func validateDeadline(deadline, now time.Time, tooSoon error) error {
	const found = "the deadline is %s, and chain time is %s; "
	return cmp.Or(
		unless(deadline.Sub(now) >= MinTaskDuration, tooSoon, found+"choose one at least a minute away", core.Stamp(deadline), core.Stamp(now)),
		unless(deadline.Sub(now) <= MaxTaskDuration, azzle.ErrInvalid, found+"choose one within two years, counted in seconds", core.Stamp(deadline), core.Stamp(now)),
	)
}

// PostParams describes a task for the search market.
type PostParams struct {
	// Key makes a repeated call return the same task. Without one, each call posts another.
	Key string
	// Amount is the reward in USDC.
	Amount money.Amount
	// Deadline is the chain time after which anyone can expire the task.
	Deadline time.Time
	// Duration, in place of Deadline, counts from the newest block.
	Duration time.Duration

	// Mode defaults to milestones if there are any, and else to upfront.
	Mode settlement.EscrowMode
	// Milestones must add up to Amount.
	Milestones []money.Amount
	// StreamRate is the pay per second of a stream, and HourBlockSize that per hour of hour blocks, in millionths of a dollar.
	StreamRate    money.Amount
	HourBlockSize uint64

	// Criteria is keccak256 of the acceptance criteria. It enters the task's digest, in Layout, which defaults to the V1 SDK's.
	Criteria common.Hash
	Layout   settlement.Layout
}

// termsOf leaves out the deadline, which may depend on the chain.
func (c *Client) termsOf(p *PostParams) (*settlement.Terms, error) {
	terms := &settlement.Terms{
		Poster: c.Address(), Token: c.manifest.USDC, TotalAmount: p.Amount.Units(), EscrowMode: p.Mode, ReplacementAllowed: true,
		StreamRate: p.StreamRate.Units(), HourBlockSize: word(p.HourBlockSize), AcceptanceCriteriaHash: p.Criteria,
		ChainID: word(c.manifest.ChainID), Registry: c.manifest.TaskRegistry,
	}
	err := cmp.Or(
		core.ValidateAmount("Amount", p.Amount, c.USDC()),
		unless(p.Deadline.IsZero() != (p.Duration == 0), azzle.ErrInvalid, "give either Deadline or Duration"),
	)
	if !p.StreamRate.IsZero() {
		err = cmp.Or(err, core.ValidateAmount("StreamRate", p.StreamRate, c.USDC()))
	}
	for i, amount := range p.Milestones {
		err = cmp.Or(err, core.ValidateAmount(fmt.Sprintf("milestone %d", i), amount, c.USDC()))
		terms.MilestoneAmounts, terms.EscrowMode = append(terms.MilestoneAmounts, amount.Units()), cmp.Or(p.Mode, settlement.EscrowMilestone)
	}
	terms.EscrowMode = cmp.Or(terms.EscrowMode, settlement.EscrowUpfront)
	return terms, cmp.Or(err, c.validateTerms(terms))
}

// validateTerms makes the checks that the contracts leave out.
func (c *Client) validateTerms(t *settlement.Terms) error {
	usdc, invalid := c.USDC(), azzle.ErrInvalid
	total, sum := usdc.Units(t.TotalAmount), usdc.Units(nil)
	for i, units := range t.MilestoneAmounts {
		if err := core.ValidateAmount(fmt.Sprintf("milestone %d", i), usdc.Units(units), usdc); err != nil {
			return err
		}
		sum = sum.Add(usdc.Units(units))
	}
	goesWith := func(mode settlement.EscrowMode, what string, given bool) error {
		if t.EscrowMode == mode {
			return unless(given, invalid, "escrow mode %q needs %s", mode, what)
		}
		return unless(!given, invalid, "escrow mode %q would ignore %s; use mode %q", t.EscrowMode, what, mode)
	}
	positive := func(n *big.Int) bool { return n != nil && n.Sign() > 0 }
	// AZZLE's SDK gives every mode a single milestone for the whole amount.
	hasMilestones := len(t.MilestoneAmounts) > 1 || len(t.MilestoneAmounts) == 1 && t.EscrowMode == settlement.EscrowMilestone
	return cmp.Or(
		unless(t.Token == c.manifest.USDC, invalid, "the token is %s, but this market pays in USDC, at %s", t.Token, c.manifest.USDC),
		core.ValidateAmount("the amount", total, usdc),
		unless(slices.Contains(escrowModes, t.EscrowMode), invalid, "the escrow mode is %s; write one of %q", core.Shown(string(t.EscrowMode)), escrowModes),
		unless(len(t.MilestoneAmounts) <= MaxMilestones, invalid, "there are %d milestones; give at most %d", len(t.MilestoneAmounts), MaxMilestones),
		unless(len(t.MilestoneAmounts) == 0 || sum.Equal(total), invalid, "the milestones add up to %s, but the amount is %s; make them equal", sum, total),
		goesWith(settlement.EscrowMilestone, "milestones", hasMilestones),
		goesWith(settlement.EscrowStreaming, "a stream rate", positive(t.StreamRate)),
		goesWith(settlement.EscrowHourBlocks, "an hour block size", positive(t.HourBlockSize)),
	)
}

func modeNumber(mode settlement.EscrowMode) uint8 { return uint8(slices.Index(escrowModes, mode)) }

// Post lists a task on the search market (TaskRegistry.postTask) and pays the access
// fee. The reward stays in the wallet until [Client.Fund].
//
// The gate is asked for the task's worst case: the fee, the reward and the gas of every later step.
func (c *Client) Post(ctx context.Context, params *PostParams) (azzle.TaskID, error) {
	const op = "post"
	p := *cmp.Or(params, &PostParams{})
	terms, err := c.termsOf(&p)
	if err := cmp.Or(c.writer.Writable(), c.mayPayIn(), err); err != nil {
		return noTask, fail(op, noTask, err)
	}
	undated, err := digestOf(terms, p.Layout)
	if err != nil {
		return noTask, fail(op, noTask, err)
	}
	return c.create(ctx, core.Write{
		Op: op, Key: p.Key, Spender: c.manifest.TreasuryRouter,
		Terms:   c.writer.Key("post/%s/%s/%s/%d/%s", undated, terms.StreamRate, terms.HourBlockSize, p.Deadline.Unix(), p.Duration),
		Prepare: func(ctx context.Context) (*evm.Call, error) { return c.preparePost(ctx, &p, terms) },
	})
}

func (c *Client) preparePost(ctx context.Context, p *PostParams, terms *settlement.Terms) (*evm.Call, error) {
	fees, err := c.fees(ctx)
	if err != nil {
		return nil, err
	}
	readCharges := ahead.Start(func() ([]pay.Charge, error) { return c.feeCharges(ctx, fees) })
	readLater := ahead.Start(func() ([]pay.Charge, error) { return c.posterCharges(ctx, terms) })
	me, err := c.account(ctx, c.Address())
	if err != nil {
		return nil, err
	}
	deadline := p.Deadline
	if deadline.IsZero() {
		deadline = me.Block.Time.Add(p.Duration)
	}
	if err := cmp.Or(validateDeadline(deadline, me.Block.Time, azzle.ErrInvalid), me.canPay(fees)); err != nil {
		return nil, err
	}
	terms.Deadline = uint64(deadline.Unix())
	digest, digestErr := digestOf(terms, p.Layout)
	charges, chargesErr := readCharges()
	later, err := readLater()
	return &evm.Call{
		To: c.manifest.TaskRegistry,
		Data: c.registry.PackPostTask(terms.Token, terms.TotalAmount, modeNumber(terms.EscrowMode), digest, word(terms.Deadline),
			terms.MilestoneAmounts, terms.StreamRate, terms.HourBlockSize),
		Intent: pay.Intent{Purpose: fmt.Sprintf("post a v1 task for %s", p.Amount), Charges: charges, Later: later},
	}, cmp.Or(digestErr, chargesErr, err)
}

func (c *Client) posterCharges(ctx context.Context, terms *settlement.Terms) ([]pay.Charge, error) {
	gas, err := c.taskGas(ctx, len(terms.MilestoneAmounts), scopeGas+paymentGas)
	return []pay.Charge{inDollars(pay.Spend, c.USDC().Units(terms.TotalAmount)), gas}, err
}

// create makes a write that adds a task, and returns its id.
func (c *Client) create(ctx context.Context, w core.Write) (azzle.TaskID, error) {
	receipt, err := c.writer.Send(ctx, w)
	if err != nil {
		return noTask, err
	}
	id, ok := c.enteredTask(receipt)
	if !ok {
		err := fmt.Errorf("transaction %s names no new task; find it with Client.Tasks", receipt.Hash)
		return noTask, fail(w.Op, noTask, &pay.PaidError{Key: w.Key, Reference: receipt.Hash.Hex(), Err: err})
	}
	return id, nil
}

// PublishScope sets a task's public description (TaskScopeRegistry.setScope), in place of any earlier one.
func (c *Client) PublishScope(ctx context.Context, id azzle.TaskID, scope string) (*evm.Receipt, error) {
	const op = "publish the scope of"
	if err := cmp.Or(
		unless(scope != "" && len(scope) <= azzle.MaxScopeBytes, azzle.ErrInvalid,
			"the scope has %d bytes; give 1 to %d, and a link to the rest", len(scope), azzle.MaxScopeBytes),
		unless(c.manifest.TaskScopeRegistry != nobody, azzle.ErrManifest, "the manifest has no TaskScopeRegistry; add it, or send the scope in a message"),
	); err != nil {
		return nil, fail(op, id, err)
	}
	return c.take(ctx, id, step{
		op: op, name: "scope/" + crypto.Keccak256Hash([]byte(scope)).Hex(), to: c.manifest.TaskScopeRegistry, data: c.scopes.PackSetScope(core.Big(id), scope),
		requires: standing.iAmPoster, done: func(s standing) bool { return s.Scope == scope },
	})
}
