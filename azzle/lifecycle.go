package azzle

import (
	"cmp"
	"context"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

// Claim takes a posted task (TaskRegistryV2.claim) and pays the access fee from
// the deposit. A worker cannot leave, and should start only once the task is [Active].
//
// The gate is asked for the task's worst case: the fee, a lost dispute and the gas
// of every later step.
func (c *Client) Claim(ctx context.Context, id TaskID) (*evm.Receipt, error) {
	return c.claim(ctx, id, claimTerms{})
}

// claim reads the terms again unless they are fresh.
func (c *Client) claim(ctx context.Context, id TaskID, t claimTerms) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "claim", to: c.manifest.TaskRegistry, data: c.registry.PackClaim(core.Big(id)),
		build: func(ctx context.Context, call *evm.Call) (err error) {
			if !t.rehearsal.Fresh() {
				if t, err = c.claimTerms(ctx, new(evm.Batch), id, withoutScope); err != nil {
					return err
				}
			}
			call.Rehearsal, call.Intent = t.rehearsal, pay.Intent{
				Charges: []pay.Charge{t.price.charge(pay.Spend, t.fees.access)},
				Later:   []pay.Charge{t.price.charge(pay.Spend, t.fees.exit), {Class: pay.Gas, Amount: t.gasCost(workerGas)}},
			}
			return nil
		},
		requires: func(s standing) error { return cmp.Or(s.claimable(), s.collateral.covers(s.fees, s.price)) },
	})
}

func (s standing) claimable() error {
	return cmp.Or(
		s.is(Posted),
		unless(s.me != s.Poster, ErrNotAllowed, "a poster cannot claim its own task; use another wallet"),
		s.by("the deadline", s.Deadline, "find another task"),
	)
}

// ClaimSent reports whether the journal has a claim of a task that landed, or still may.
func (c *Client) ClaimSent(ctx context.Context, id TaskID) (bool, error) {
	const op = "look up the claim of"
	if err := cmp.Or(c.writer.Writable(), c.validateID(id)); err != nil {
		return false, fail(op, id, err)
	}
	sent, err := c.writer.Sent(ctx, c.writer.Commitment(id)+"/claim")
	return sent, fail(op, id, err)
}

// Fund moves the rest of a claimed task's reward from the wallet into escrow
// (TaskRegistryV2.fund), which makes the task [Active]. It first approves exactly that amount.
func (c *Client) Fund(ctx context.Context, id TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "fund", to: c.manifest.TaskRegistry, spender: c.manifest.EscrowVault,
		build: func(ctx context.Context, call *evm.Call) error {
			s, err := c.standing(ctx, new(evm.Batch), id)
			if err != nil {
				return err
			}
			rest := s.Total.Sub(s.Funded)
			call.Data, call.Intent.Charges = c.registry.PackFund(core.Big(id), rest.Units()), []pay.Charge{s.price.charge(pay.Spend, rest)}
			return s.fundable()
		},
		requires: func(s standing) error { return cmp.Or(s.fundable(), c.fitsCaps(ctx, s)) },
	})
}

func (s standing) fundable() error {
	const tooLate = "expire the task, which pays the worker a fee"
	return cmp.Or(s.iAmPoster(), s.is(Claimed), s.by("the funding deadline", s.ExpiresAfter(), tooLate))
}

// fitsCaps says which limit a task's funding would pass.
func (c *Client) fitsCaps(ctx context.Context, s standing) error {
	var b evm.Batch
	funding := c.readFunding(&b).of(s.ID, s.Poster)
	if _, err := c.chain.Do(ctx, &b); err != nil {
		return err
	}
	return funding(s.Task)
}

// MarkDelivered records that the work is done (TaskRegistryV2.markDelivered). It
// pays nothing: a worker who stays unpaid must dispute by [Task.ExpiresAfter].
func (c *Client) MarkDelivered(ctx context.Context, id TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "deliver", to: c.manifest.TaskRegistry, data: c.registry.PackMarkDelivered(core.Big(id)), essential: true,
		requires: func(s standing) error {
			return cmp.Or(
				s.is(Active),
				s.iAm("worker", s.Worker),
				unless(s.DeliveredAt.IsZero(), ErrWrongState, "it was delivered at %s; wait for payment, or dispute", core.Stamp(s.DeliveredAt)),
				s.by("the deadline", s.Deadline, "ask the poster to pay, or dispute"),
			)
		},
	})
}

// Complete pays the worker all that is left in escrow and ends the task (TaskRegistryV2.complete).
func (c *Client) Complete(ctx context.Context, id TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "complete", to: c.manifest.TaskRegistry, data: c.registry.PackComplete(core.Big(id)), mayEnd: true,
		requires: func(s standing) error { return cmp.Or(s.iAmPoster(), s.is(Active)) },
	})
}

// Cancel ends a task that has no funding (TaskRegistryV2.cancel). If it was
// claimed, the worker is paid one access fee from the poster's deposit.
func (c *Client) Cancel(ctx context.Context, id TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "cancel", to: c.manifest.TaskRegistry, data: c.registry.PackCancel(core.Big(id)), mayEnd: true,
		// A commitment counts that fee when it ends. A task posted by other means has none.
		build: func(ctx context.Context, call *evm.Call) error {
			if committed, err := c.Gate().Commitment(ctx, call.Intent.Under); committed != nil || err != nil {
				return err
			}
			s, err := c.standing(ctx, new(evm.Batch), id)
			if err == nil && s.State == Claimed {
				call.Intent.Charges = []pay.Charge{s.price.charge(pay.Spend, s.fees.access)}
			}
			return err
		},
		requires: func(s standing) error {
			return cmp.Or(
				s.iAmPoster(),
				s.is(Posted, Claimed),
				unless(s.Funded.IsZero(), ErrWrongState, "%s is in escrow already; expire the task after %s", s.Funded, core.Stamp(s.ExpiresAfter())),
			)
		},
	})
}

// Expire ends a task after [Task.ExpiresAfter] and refunds its escrow to the poster
// (TaskRegistryV2.expire). Anyone can. A poster who left a claim unfunded or a
// delivery unpaid pays the worker one access fee.
func (c *Client) Expire(ctx context.Context, id TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "expire", to: c.manifest.TaskRegistry, data: c.registry.PackExpire(core.Big(id)), essential: true, mayEnd: true,
		requires: func(s standing) error {
			return cmp.Or(s.is(Posted, Claimed, Active), s.after("the task", s.ExpiresAfter()))
		},
	})
}
