package v1

import (
	"cmp"
	"context"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

// Rescue tops this wallet's deposit up to the minimum that a paused task needs, which resumes
// the task (TaskRegistry.emergencyTopUp). It is a deposit, which the budget may refuse.
func (c *Client) Rescue(ctx context.Context, id azzle.TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "rescue", spender: c.manifest.DepositVault, paysIn: true,
		done: func(s standing) bool { return s.State != Paused },
		requires: func(s standing) error {
			if err := cmp.Or(s.is(Paused), s.iAmParty(), s.me.unblocked()); err != nil {
				return err
			}
			return cmp.Or(
				unless(s.Block.Time.Before(s.Pause.EndsAt), azzle.ErrTooLate, "the pause ended at %s, and a top-up would only delete the task", core.Stamp(s.Pause.EndsAt)),
				unless(s.me.Shortfall.Sign() > 0, azzle.ErrWrongState, "this wallet's deposit is high enough; call CheckBalances once the other party's is"),
			)
		},
		build: func(_ context.Context, s standing, call *evm.Call) error {
			call.Data = c.registry.PackEmergencyTopUp(core.Big(id), s.me.Shortfall.Units())
			call.Intent.Charges = []pay.Charge{inDollars(pay.Deposit, s.me.Shortfall)}
			return nil
		},
	})
}

// CheckBalances has the registry look at the parties' deposits (TaskRegistry.checkTaskBalance). Anyone can.
// That pauses a task or resumes it; from [Pause.EndsAt] on it deletes the task, refunds the poster, and
// blocks the culprit and takes its bond. Each call is a new transaction.
func (c *Client) CheckBalances(ctx context.Context, id azzle.TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "check the deposits of", data: c.registry.PackCheckTaskBalance(core.Big(id)), essential: true, mayEnd: true,
		done:     func(standing) bool { return false },
		requires: func(s standing) error { return s.is(Posted, Claimed, Active, InReview, Paused) },
	})
}
