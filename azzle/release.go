package azzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Release pays the worker from escrow (TaskRegistryV2.release) until total has been
// released in all. Calls that repeat or overlap, in any process on the store, release
// no more than the largest of their totals. Reaching the reward completes the task.
//
// The receipt is that of the task's latest release, or nil if the journal has none.
func (c *Client) Release(ctx context.Context, id TaskID, total money.Amount) (*evm.Receipt, error) {
	const op = "release"
	if err := cmp.Or(c.writer.Writable(), c.validateID(id), core.ValidateAmount("the total", total, c.AZL())); err != nil {
		return nil, fail(op, id, err)
	}
	// The contract takes an increment. So releases are numbered, and each is sized
	// after all before it have landed: the journal gives a number to one caller only.
	name := func(n uint64) string { return fmt.Sprintf("release/%d", n) }
	n, err := c.writer.NewestNumber(ctx, 1, func(n uint64) string { return c.writer.Commitment(id) + "/" + name(n) })
	var latest *evm.Receipt
	for err == nil {
		resumed := true
		var sized *Task
		var receipt *evm.Receipt
		receipt, err = c.take(ctx, id, step{
			op: op, name: name(n), to: c.manifest.TaskRegistry, mayEnd: true,
			build: func(ctx context.Context, call *evm.Call) (err error) {
				resumed = false
				if sized, err = c.taskWith(ctx, new(evm.Batch), id, withoutScope); err == nil {
					call.Data, err = c.packRelease(sized, total)
				}
				return err
			},
			requires: func(s standing) error { return cmp.Or(s.iAmPoster(), s.is(Active)) },
		})
		switch {
		case receipt != nil:
			latest, n = receipt, n+1
		case err == nil:
			return latest, nil
		case errors.Is(err, pay.ErrConflict), resumed && core.FailedOnChain(err):
			err = nil // that was another call's try
		case sized != nil && pay.StateOf(err) == pay.Unpaid && c.releasedSince(ctx, sized):
			err = nil // another process paid between the sizing and the simulation
		}
	}
	return nil, fail(op, id, err)
}

// packRelease returns the call that brings what is released up to total, or core.ErrDone.
func (c *Client) packRelease(t *Task, total money.Amount) ([]byte, error) {
	switch {
	case total.Cmp(t.Total) > 0:
		return nil, problem(ErrInvalid, "the total is %s, but the reward is %s; release no more than that", total, t.Total)
	case total.Cmp(t.Released) <= 0:
		return nil, core.ErrDone
	}
	return c.registry.PackRelease(core.Big(t.ID), total.Sub(t.Released).Units()), nil
}

func (c *Client) releasedSince(ctx context.Context, then *Task) bool {
	now, err := c.taskWith(ctx, new(evm.Batch), then.ID, withoutScope)
	return err == nil && now.Released.Cmp(then.Released) > 0
}
