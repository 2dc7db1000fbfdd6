package v1

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

// Gas that is budgeted ahead of the calls that use it. A step under a commitment is never refused for passing it.
const (
	// scopeGas covers a scope of azzle.MaxScopeBytes.
	scopeGas = 6_200_000
	// milestoneGas covers a proof or an acceptance.
	milestoneGas = 200_000
	// disputeGas covers opening a dispute, consents, escalations and the timeout.
	disputeGas = 2_000_000
	// paymentGas covers an approval and the call that follows it.
	paymentGas = 100_000 + core.PaymentGas
)

// taskGas prices all that a party may have to send for a task, and extra.
func (c *Client) taskGas(ctx context.Context, milestones int, extra uint64) (pay.Charge, error) {
	return core.GasCharge(ctx, c.chain, uint64(milestones+1)*milestoneGas+paymentGas+disputeGas+extra)
}

// outcome says which commitment a transaction opens. V1's fees are fixed, so each spends just what it was charged.
func (c *Client) outcome(op pay.Operation, r *evm.Receipt) (_ []pay.Charge, commitment string, err error) {
	if len(op.Later) == 0 {
		return nil, "", nil
	}
	if id, ok := c.enteredTask(r); ok {
		return nil, c.writer.Commitment(id), nil
	}
	commitment, err = c.writer.AllowanceOpenedBy(r, c.manifest.AZL, c.manifest.USDC)
	return nil, commitment, err
}

// enteredTask returns the task whose state a receipt changed.
func (c *Client) enteredTask(r *evm.Receipt) (azzle.TaskID, bool) {
	changes := core.Events(r.Logs, c.manifest.TaskRegistry, c.registry.UnpackTaskStateChangedEvent)
	if len(changes) == 0 {
		return noTask, false
	}
	return taskID(changes[0].TaskId.Uint64()), true
}

// CloseOut releases the budget that is still held for a task that has ended, or that this
// wallet has no more part in. It sends nothing. The gate does the same when it reconciles.
func (c *Client) CloseOut(ctx context.Context, id azzle.TaskID) error {
	const op = "close out"
	if err := cmp.Or(c.writer.Writable(), validateID(id)); err != nil {
		return fail(op, id, err)
	}
	closed, err := c.closeOut(ctx, id)
	if closed || err != nil {
		return fail(op, id, err)
	}
	t, err := c.task(ctx, new(evm.Batch), id)
	if err == nil && !c.isOver(t) {
		err = problem(azzle.ErrWrongState, "the task is %s; wait until it has ended", t.State)
	}
	return fail(op, id, err)
}

func (c *Client) isOver(t *Task) bool {
	return t.State.Ended() || t.State != 0 && !slices.Contains([]common.Address{t.Poster, t.Worker}, c.Address())
}

// closeOut reports whether the task is left without a commitment.
func (c *Client) closeOut(ctx context.Context, id azzle.TaskID) (bool, error) {
	open, err := c.Gate().Commitment(ctx, c.writer.Commitment(id))
	if open == nil || err != nil {
		return err == nil, err
	}
	closed, err := c.closeOver(ctx, []azzle.TaskID{id})
	return closed == 1, err
}

func (c *Client) checkCommitments(ctx context.Context, open []pay.Commitment) error {
	ids, errs := c.writer.CommittedTasks(ctx, azzle.V1, open)
	for page := range slices.Chunk(ids, rowPage) {
		_, err := c.closeOver(ctx, page)
		errs = append(errs, err)
	}
	return fail("check open tasks", noTask, errors.Join(errs...))
}

// closeOver ends the commitments of those tasks that are over, and counts them. They must be
// so at the newest block as well as the confirmed one, which may be older than this wallet's claim.
func (c *Client) closeOver(ctx context.Context, ids []azzle.TaskID) (closed int, err error) {
	var confirmed, newest evm.Batch
	if ok, err := c.writer.AtConfirmed(ctx, &confirmed); !ok {
		return 0, err
	}
	blocks := []*evm.Batch{&confirmed}
	if c.Confirmations() > 1 {
		blocks = append(blocks, &newest)
	}
	for _, b := range blocks {
		rows := map[azzle.TaskID]func(evm.Head) *Task{}
		for _, id := range ids {
			rows[id] = c.readRow(b, id.Number)
		}
		head, err := c.chain.Do(ctx, b)
		if err != nil {
			return 0, err
		}
		if ids = slices.DeleteFunc(ids, func(id azzle.TaskID) bool { return !c.isOver(rows[id](head)) }); len(ids) == 0 {
			return 0, nil
		}
	}
	for _, id := range ids {
		if err := c.Gate().EndCommitment(ctx, c.writer.Commitment(id), nil, ""); err != nil {
			return closed, err
		}
		closed++
	}
	return closed, nil
}
