package azzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// outcome reads from a receipt what left the wallet or the deposit, and which
// commitment the transaction opens. Paying out escrow is not counted: funding was.
func (c *Client) outcome(op pay.Operation, r *evm.Receipt) (spent []pay.Charge, commitment string, err error) {
	if len(op.Later) > 0 {
		if commitment, err = c.commitmentOpenedBy(r); err != nil {
			return nil, "", err
		}
	}
	if !slices.ContainsFunc(op.Charges, func(c pay.Charge) bool { return c.Class == pay.Spend }) {
		return nil, commitment, nil
	}
	// An Action Credit waives the fee, and a new price changes it.
	total := c.azl(nil)
	for _, fee := range core.Events(r.Logs, c.manifest.DepositVault, c.deposits.UnpackAccessFeeDebitedEvent) {
		if fee.Account == c.Address() {
			total = total.Add(c.azl(fee.Amount))
		}
	}
	for _, funding := range core.Events(r.Logs, c.manifest.EscrowVault, c.escrow.UnpackFundedEvent) {
		total = total.Add(c.azl(funding.Amount))
	}
	return []pay.Charge{{Class: pay.Spend, Amount: total}}, commitment, nil
}

func (c *Client) commitmentOpenedBy(r *evm.Receipt) (string, error) {
	if id, ok := c.enteredTask(r); ok {
		return c.writer.Commitment(id), nil
	}
	return c.writer.AllowanceOpenedBy(r, c.manifest.AZL, c.manifest.USDC)
}

// enteredTask returns the task that a receipt posted or claimed.
func (c *Client) enteredTask(r *evm.Receipt) (TaskID, bool) {
	reserved := core.Events(r.Logs, c.manifest.DepositVault, c.deposits.UnpackReservedEvent)
	if len(reserved) == 0 {
		return TaskID{}, false
	}
	return c.TaskID(reserved[0].TaskId.Uint64()), true
}

// CloseOut releases the budget that is still held for a task that has ended, and
// counts the penalty if this wallet paid one. It sends nothing, and repeating it
// is free. The gate does the same by itself when it reconciles, which is also
// when an ending that is not yet confirmed is closed out.
func (c *Client) CloseOut(ctx context.Context, id TaskID) error {
	const op = "close out"
	if err := cmp.Or(c.writer.Writable(), c.validateID(id)); err != nil {
		return fail(op, id, err)
	}
	closed, err := c.closeOut(ctx, id)
	if closed || err != nil {
		return fail(op, id, err)
	}
	t, err := c.taskWith(ctx, new(evm.Batch), id, withoutScope)
	if err == nil && !t.State.Ended() {
		err = problem(ErrWrongState, "the task is %s; wait until it has ended", t.State)
	}
	return fail(op, id, err)
}

// closeOut reports whether the task is left without a commitment.
func (c *Client) closeOut(ctx context.Context, id TaskID) (bool, error) {
	open, err := c.Gate().Commitment(ctx, c.writer.Commitment(id))
	if open == nil || err != nil {
		return err == nil, err
	}
	closed, err := c.closeEnded(ctx, []TaskID{id})
	return closed == 1, err
}

func (c *Client) checkCommitments(ctx context.Context, open []pay.Commitment) error {
	ids, errs := c.writer.CommittedTasks(ctx, c.manifest.Market, open)
	for page := range slices.Chunk(ids, taskPage) {
		_, err := c.closeEnded(ctx, page)
		errs = append(errs, err)
	}
	return fail("check open tasks", TaskID{}, errors.Join(errs...))
}

// closeEnded ends the commitments of those tasks whose ending is confirmed, and counts them.
func (c *Client) closeEnded(ctx context.Context, ids []TaskID) (closed int, err error) {
	var b evm.Batch
	if ok, err := c.writer.AtConfirmed(ctx, &b); !ok {
		return 0, err
	}
	tasks := c.readTasks(&b, withoutScope, ids...)
	taskFees := make([]func() fees, len(ids))
	for i, id := range ids {
		taskFees[i] = c.readTaskFees(&b, id)
	}
	head, err := c.chain.Do(ctx, &b)
	if err != nil {
		return 0, err
	}
	var errs []error
	for i, t := range tasks(head) {
		if !t.State.Ended() {
			continue
		}
		if err := c.endCommitment(ctx, t, taskFees[i]()); err != nil {
			errs = append(errs, err)
			continue
		}
		closed++
	}
	return closed, errors.Join(errs...)
}

func (c *Client) endCommitment(ctx context.Context, t *Task, f fees) error {
	penalty, why, err := c.penalty(ctx, t, f)
	if err != nil {
		return err
	}
	charges := []pay.Charge{t.recordedPrice().charge(pay.Spend, penalty)}
	return c.Gate().EndCommitment(ctx, c.writer.Commitment(t.ID), charges, fmt.Sprintf("%s %s", why, t.ID))
}

// penalty returns what a task's ending took from this wallet's deposit.
func (c *Client) penalty(ctx context.Context, t *Task, f fees) (_ money.Amount, why string, _ error) {
	poster := t.Poster == c.Address()
	switch {
	case t.Outcome == WorkerWins && poster, t.Outcome == PosterWins && !poster:
		return f.exit, "exit fee for the lost dispute over", nil
	case t.State != Cancelled || !poster || t.Worker == common.Address{}:
	case !t.DeliveredAt.IsZero():
		return f.access, "compensation for the unpaid delivery of", nil
	case t.Funded.Cmp(t.Total) < 0:
		if waived, err := c.claimedWithCredit(ctx, t); waived || err != nil {
			return money.Amount{}, "", err
		}
		return f.access, "compensation for the unfunded claim of", nil
	}
	return money.Amount{}, "", nil
}

// claimedWithCredit reports whether the worker paid with an Action Credit, and so
// gets credits back in place of compensation. An ending clears the registry's
// flag for that, so it takes the events of the claim's block.
func (c *Client) claimedWithCredit(ctx context.Context, t *Task) (bool, error) {
	var b evm.Batch
	everSpent := evm.Read(&b, c.manifest.StakingVault, c.staking.PackTotalCreditsSpent(), c.staking.UnpackTotalCreditsSpent)
	if _, err := c.chain.Do(ctx, &b); err != nil || everSpent.Value.Sign() == 0 {
		return false, err
	}
	for log, err := range c.logsFromClaim(ctx, t, c.manifest.TaskRegistry) {
		if err != nil {
			return false, err
		}
		if credit, err := c.registry.UnpackActionCreditUsedEvent(&log); err == nil && !credit.Post {
			return true, nil
		}
		if _, err := c.registry.UnpackTaskClaimedEvent(&log); err == nil {
			return false, nil
		}
	}
	return false, noClaimEvent(t)
}
