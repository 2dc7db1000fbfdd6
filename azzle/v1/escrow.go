package v1

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Fund moves the rest of a task's reward from the wallet into escrow (TaskRegistry.fundTask), after
// approving exactly that amount. If another program has funded the task, the receipt is nil.
//
// The contract keeps for good what reaches a task that ended with an empty escrow. So Fund refuses one that
// has ended, and first sends an empty escrow a millionth of a dollar, after which a late payment only reverts.
func (c *Client) Fund(ctx context.Context, id azzle.TaskID) (*evm.Receipt, error) {
	return c.fund(ctx, id, func(t *Task) money.Amount { return t.Total })
}

// FundTo is [Client.Fund] until total has entered escrow in all, for a stream or hour blocks
// that are funded as they go. Calls that repeat or overlap fund no more than the largest total.
func (c *Client) FundTo(ctx context.Context, id azzle.TaskID, total money.Amount) (*evm.Receipt, error) {
	if err := core.ValidateAmount("the total", total, c.USDC()); err != nil {
		return nil, fail("fund", id, err)
	}
	return c.fund(ctx, id, func(*Task) money.Amount { return total })
}

func (c *Client) fund(ctx context.Context, id azzle.TaskID, total func(*Task) money.Amount) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "fund", spender: c.manifest.EscrowVault, paysIn: true, untilDone: true,
		done: func(s standing) bool { return s.Funded.Units().Cmp(total(s.Task).Units()) >= 0 },
		requires: func(s standing) error {
			if err := cmp.Or(
				s.iAmPoster(),
				unless(!s.State.Ended() || s.State == Deleted, azzle.ErrWrongState, "the task is %s, and the contract would keep the money for good; post another", s.State),
				s.is(Posted, Claimed, Active, InReview), s.answered(), c.sound(s.Task),
			); err != nil {
				return err
			}
			wanted := total(s.Task)
			rest := wanted.Sub(s.Funded)
			return cmp.Or(
				unless(wanted.Cmp(s.Total) <= 0, azzle.ErrInvalid, "the total is %s, but the reward is %s; fund no more than that", wanted, s.Total),
				unless(s.Mode != settlement.EscrowMilestone || wanted.Equal(s.Total), azzle.ErrInvalid,
					"the escrow takes nothing after its first payout, so milestones are funded all at once; use Fund"),
				unless(s.Locked.Equal(s.Funded), azzle.ErrWrongState, "the escrow takes nothing after its first payout; post another task for the rest"),
				s.safeFromExpiry(),
				unless(s.me.USDC.Cmp(rest) >= 0, azzle.ErrInsufficientFunds, "the wallet has %s, and the task needs %s; send it more", s.me.USDC, rest),
			)
		},
		build: func(ctx context.Context, s standing, call *evm.Call) error {
			rest := total(s.Task).Sub(s.Funded)
			if s.Funded.IsZero() {
				if err := c.affordable(ctx, id, rest); err != nil {
					return err
				}
				rest = c.USDC().Units(common.Big1)
			}
			call.Data, call.Intent.Charges = c.registry.PackFundTask(core.Big(id), rest.Units()), []pay.Charge{inDollars(pay.Spend, rest)}
			return nil
		},
	})
}

func (s standing) safeFromExpiry() error {
	if s.State == InReview {
		return nil
	}
	return s.inTime("expire the task")
}

// affordable keeps a task from looking funded when the budget would refuse all but its first unit.
func (c *Client) affordable(ctx context.Context, id azzle.TaskID, amount money.Amount) error {
	if held, err := c.Gate().Commitment(ctx, c.writer.Commitment(id)); held != nil || err != nil {
		return err
	}
	if err := c.Gate().Try(ctx, inDollars(pay.Spend, amount)); !errors.Is(err, pay.ErrApprovalRequired) {
		return err
	}
	return nil
}

// SubmitProof records a receipt's hash and puts the task [InReview], where it cannot be expired
// (TaskRegistry.submitProof). The index is a milestone's, and in other modes counts from 0.
//
// Milestones are proven one at a time: accepting one ends the review of all. An index
// just past the last milestone pays nothing, and starts a review of what is proven but unpaid.
func (c *Client) SubmitProof(ctx context.Context, id azzle.TaskID, index int, receipt common.Hash) (*evm.Receipt, error) {
	const op = "submit a proof for"
	if err := cmp.Or(validateIndex(index), unless(receipt != common.Hash{}, azzle.ErrInvalid, "the receipt's hash is zero")); err != nil {
		return nil, fail(op, id, err)
	}
	return c.take(ctx, id, step{
		op: op, name: fmt.Sprintf("proof/%d/%s", index, receipt), data: c.registry.PackSubmitProof(core.Big(id), word(index), receipt), essential: true,
		requires: func(s standing) error {
			_, taken := s.Proofs[index]
			_, follows := s.Proofs[index-1]
			return cmp.Or(
				s.is(Active, InReview), s.iAmWorker(),
				unless(!taken, azzle.ErrWrongState, "index %d has a proof already, which cannot change", index),
				unless(index <= len(s.Milestones) || follows, azzle.ErrInvalid,
					"index %d is neither one of its %d milestones nor the next free one", index, len(s.Milestones)),
				unless(s.Mode != settlement.EscrowMilestone || s.State == Active, azzle.ErrWrongState,
					"another proof is in review, and accepting it would leave this one open to expiry; wait for the poster, or dispute"),
				unless(s.Locked.Sign() > 0, azzle.ErrWrongState, "nothing is in escrow; wait for the poster to fund the task"),
			)
		},
	})
}

func validateIndex(index int) error {
	return unless(index >= 0 && index < MaxProofs, azzle.ErrInvalid, "the index is %d; give one from 0 to %d", index, MaxProofs-1)
}

// AcceptMilestone pays a proven milestone (TaskRegistry.acceptMilestone). The task is
// then [Active] again, even after the last one: [Client.Complete] ends it.
func (c *Client) AcceptMilestone(ctx context.Context, id azzle.TaskID, index int) (*evm.Receipt, error) {
	const op = "accept a milestone of"
	if err := validateIndex(index); err != nil {
		return nil, fail(op, id, err)
	}
	return c.take(ctx, id, step{
		op: op, name: fmt.Sprintf("milestone/%d", index), data: c.registry.PackAcceptMilestone(core.Big(id), word(index)),
		requires: func(s standing) error {
			if err := cmp.Or(
				s.iAmPoster(), s.is(InReview),
				unless(s.Mode == settlement.EscrowMilestone, azzle.ErrInvalid, "escrow mode %q has no milestones; pay with Complete", s.Mode),
				unless(index < len(s.Milestones), azzle.ErrInvalid, "there is no milestone %d; the task has %d, counted from 0", index, len(s.Milestones)),
			); err != nil {
				return err
			}
			_, proven := s.Proofs[index]
			m := s.Milestones[index]
			return cmp.Or(
				unless(!m.Paid, azzle.ErrWrongState, "milestone %d is paid already", index),
				unless(proven, azzle.ErrWrongState, "milestone %d has no proof; wait for the worker", index),
				unless(m.Amount.Cmp(s.Locked) <= 0, azzle.ErrWrongState,
					"milestone %d is %s, but the task has %s in escrow, and the rest would be other tasks' money; fund it first", index, m.Amount, s.Locked),
			)
		},
	})
}

// Complete pays the worker all that is left in escrow, unproven milestones included, and ends the task (TaskRegistry.completeTask).
func (c *Client) Complete(ctx context.Context, id azzle.TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "complete", data: c.registry.PackCompleteTask(core.Big(id)), mayEnd: true,
		requires: func(s standing) error { return cmp.Or(s.iAmPoster(), s.is(Active, InReview)) },
	})
}

// Expire ends a task after its deadline and refunds its escrow to the poster (TaskRegistry.expireTask). Anyone can.
func (c *Client) Expire(ctx context.Context, id azzle.TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "expire", data: c.registry.PackExpireTask(core.Big(id)), essential: true, mayEnd: true,
		requires: func(s standing) error { return cmp.Or(s.is(Posted, Claimed, Active), s.after("the task", s.Deadline)) },
	})
}
