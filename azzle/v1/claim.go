package v1

import (
	"cmp"
	"context"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/internal/ahead"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

// Claim takes a posted task (TaskRegistry.claimTask) and pays the access fee. Work should start
// only once the task is [Active] and funded. A wallet that has left the task or been dismissed from
// it is refused, so that a retry never pays twice; see [Client.ClaimAgain].
//
// The gate is asked for the task's worst case: the fee, that of leaving, and the gas of every later step.
func (c *Client) Claim(ctx context.Context, id azzle.TaskID) (*evm.Receipt, error) {
	return c.claim(ctx, id, false)
}

// ClaimAgain is [Client.Claim] for a task that this wallet may have had before. It pays the fee anew.
func (c *Client) ClaimAgain(ctx context.Context, id azzle.TaskID) (*evm.Receipt, error) {
	return c.claim(ctx, id, true)
}

func (c *Client) claim(ctx context.Context, id azzle.TaskID, again bool) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "claim", data: c.registry.PackClaimTask(core.Big(id)), spender: c.manifest.TreasuryRouter, paysIn: true,
		done: func(s standing) bool { return s.Worker == s.me.Address },
		requires: func(s standing) error {
			return cmp.Or(
				s.is(Posted),
				unless(s.me.Address != s.Poster, azzle.ErrNotAllowed, "a poster cannot claim its own task; use another wallet"),
				s.inTime("find another task"), c.sound(s.Task), s.me.canPay(s.fees),
			)
		},
		build: func(ctx context.Context, s standing, call *evm.Call) error {
			claimed, err := c.claimSent(ctx, id)
			if err := cmp.Or(err, unless(again || !claimed, azzle.ErrWrongState,
				"this wallet claimed the task before, and left or was dismissed; ClaimAgain pays the fee anew")); err != nil {
				return err
			}
			// What the earlier claim still holds would be taken for this one's.
			endErr := c.Gate().EndCommitment(ctx, call.Intent.Under, nil, "")
			readFee := ahead.Start(func() ([]pay.Charge, error) { return c.feeCharges(ctx, s.fees) })
			gas, err := c.taskGas(ctx, len(s.Milestones), 0)
			fee, feeErr := readFee()
			call.Intent = pay.Intent{Charges: fee, Later: append([]pay.Charge{gas}, fee...)}
			return cmp.Or(endErr, feeErr, err)
		},
	})
}

// sound refuses a task that could not pay what it declares. The contracts check none of this.
func (c *Client) sound(t *Task) error {
	return cmp.Or(
		unless(t.Total.Asset().Is(c.USDC()), ErrTerms, "the task pays in the token at %s, not in USDC; keep away from it", t.Total.Asset().Address),
		unless(t.Total.Sign() > 0, ErrTerms, "the task pays nothing; keep away from it"),
		unless(t.Mode != settlement.EscrowMilestone || t.milestoneSum().Equal(t.Total), ErrTerms,
			"the task's milestones add up to %s, but it declares %s; keep away from it", t.milestoneSum(), t.Total),
	)
}

// ClaimSent reports whether the journal has a claim of a task that landed, or still may.
func (c *Client) ClaimSent(ctx context.Context, id azzle.TaskID) (bool, error) {
	const op = "look up the claim of"
	if err := cmp.Or(c.writer.Writable(), validateID(id)); err != nil {
		return false, fail(op, id, err)
	}
	sent, err := c.claimSent(ctx, id)
	return sent, fail(op, id, err)
}

func (c *Client) claimSent(ctx context.Context, id azzle.TaskID) (bool, error) {
	return c.writer.Sent(ctx, core.Series(c.writer.Commitment(id)+"/claim").Key(1))
}

// Start makes a claimed task [Active] (TaskRegistry.startWork). From then on neither party can
// walk away, and no arbitrator can register for it.
func (c *Client) Start(ctx context.Context, id azzle.TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "start", data: c.registry.PackStartWork(core.Big(id)),
		requires: func(s standing) error { return cmp.Or(s.iAmPoster(), s.is(Claimed), s.answered()) },
	})
}

func (s standing) canQuit() error {
	return cmp.Or(s.inTime("expire the task, which costs no fee"), s.me.canPay(s.fees))
}

// Dismiss takes the given worker off a claimed task, which is then posted again (TaskRegistry.dismissWorker).
// It costs an access fee, half of whose USDC goes to the worker. That is new spending, which the budget may refuse.
func (c *Client) Dismiss(ctx context.Context, id azzle.TaskID, worker common.Address) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "dismiss the worker of", name: dismissal(worker), data: c.registry.PackDismissWorker(core.Big(id)),
		spender: c.manifest.TreasuryRouter, paysIn: true,
		done: func(s standing) bool { return s.Worker != worker },
		requires: func(s standing) error {
			return cmp.Or(
				s.iAmPoster(), s.is(Claimed), s.answered(),
				unless(s.Worker == worker, azzle.ErrWrongState, "its worker is %s, not %s; read the task again", s.Worker, worker),
				s.canQuit(),
			)
		},
		build: func(ctx context.Context, s standing, call *evm.Call) (err error) {
			call.Intent.Under = "" // the commitment holds the reward, which the next worker needs
			call.Intent.Charges, err = c.feeCharges(ctx, s.fees)
			return err
		},
	})
}

func dismissal(worker common.Address) string { return "dismiss/" + worker.Hex() }

// DismissalsSent counts the journal's dismissals of a worker from a task that landed, or still may.
func (c *Client) DismissalsSent(ctx context.Context, id azzle.TaskID, worker common.Address) (count int, _ error) {
	const op = "count the dismissals from"
	if err := cmp.Or(c.writer.Writable(), validateID(id)); err != nil {
		return 0, fail(op, id, err)
	}
	series := core.Series(c.writer.Commitment(id) + "/" + dismissal(worker))
	n, err := c.writer.Newest(ctx, series)
	for ; n > 0 && err == nil; n-- {
		var sent bool
		if sent, err = c.writer.Sent(ctx, series.Key(n)); sent {
			count++
		}
	}
	return count, fail(op, id, err)
}

// Leave gives up a claimed task, which is then posted again (TaskRegistry.leaveTask).
// It costs an access fee, half of whose USDC goes to the poster.
func (c *Client) Leave(ctx context.Context, id azzle.TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "leave", data: c.registry.PackLeaveTask(core.Big(id)), spender: c.manifest.TreasuryRouter, paysIn: true, mayEnd: true,
		done:     func(s standing) bool { return s.Worker != s.me.Address },
		requires: func(s standing) error { return cmp.Or(s.is(Claimed), s.iAmWorker(), s.answered(), s.canQuit()) },
		build: func(ctx context.Context, s standing, call *evm.Call) (err error) {
			call.Intent.Charges, err = c.feeCharges(ctx, s.fees)
			return err
		},
	})
}
