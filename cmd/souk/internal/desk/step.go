package desk

import (
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

type (
	liveMove = func(context.Context, *azzle.Client, *azzle.Task) (*evm.Receipt, error)
	oldMove  = func(context.Context, *v1.Client, *v1.Task) (*evm.Receipt, error)
)

// stepOn takes a step on a task. The journal keys each by its task, so repeating one is free.
func stepOn[Client interface {
	Address() common.Address
	Task(context.Context, azzle.TaskID) (T, error)
}, T any](ctx context.Context, d *Desk, market Client, view func(T, common.Address) *Task, id azzle.TaskID,
	take func(context.Context, Client, T) (*evm.Receipt, error),
) (*Task, error) {
	t, err := market.Task(ctx, id)
	if err != nil {
		return nil, err
	}
	receipt, err := take(context.WithValue(ctx, subjectKey{}, &subject{unchanged: func(ctx context.Context) error {
		now, err := market.Task(ctx, id)
		if err != nil {
			return err
		}
		return view(t, market.Address()).checkSame(view(now, market.Address()))
	}}), market, t)
	return d.taskAfter(ctx, id, receipt, err)
}

// checkSame keeps a yes from serving other terms, as when a claim has made a free cancellation dear.
func (t *Task) checkSame(now *Task) error {
	if t.State == now.State && t.Worker == now.Worker && t.InEscrow == now.InEscrow && t.DeliveredAt.Equal(now.DeliveredAt) {
		return nil
	}
	return fmt.Errorf("%s changed while the question was open, and is now %s; look at it again", t.ID, now.State)
}

func (d *Desk) ownID(ctx context.Context, r TaskRef) (azzle.TaskID, error) {
	id, err := azzle.ParseTaskID(r.Task)
	if err != nil {
		return id, err
	}
	return id, d.checkOwn(ctx, ownTask, id.String())
}

func (d *Desk) ownStep(ctx context.Context, r TaskRef, take liveMove) (*Task, error) {
	market, err := d.live()
	if err != nil {
		return nil, err
	}
	id, err := d.ownID(ctx, r)
	if err != nil {
		return nil, err
	}
	return stepOn(ctx, d, market, viewTask, id, take)
}

func (d *Desk) oldStep(ctx context.Context, r TaskRef, take oldMove) (*Task, error) {
	id, err := d.ownID(ctx, r)
	if err != nil {
		return nil, err
	}
	return stepOn(ctx, d, d.agent.AzzleV1, viewV1Task, id, take)
}

func (d *Desk) taskAfter(ctx context.Context, id azzle.TaskID, receipt *evm.Receipt, err error) (*Task, error) {
	if err != nil {
		return nil, err
	}
	t, err := d.Task(ctx, TaskRef{id.String()})
	if err != nil {
		return nil, unread(err)
	}
	t.Transaction = hashOf(receipt)
	return t, nil
}

// saying puts in the question what a step does with money that the gate has counted already.
func saying(ctx context.Context, format string, args ...any) context.Context {
	return withTab(ctx, func(in pay.Intent) pay.Intent {
		in.Purpose = fmt.Sprintf(format, args...)
		return in
	})
}

// withCompensation adds to the question the fee that a poster owes a worker it lets down.
func withCompensation(ctx context.Context, market *azzle.Client, t *azzle.Task) (context.Context, error) {
	if t.Poster != market.Address() || t.State != azzle.Claimed && t.DeliveredAt.IsZero() {
		return ctx, nil
	}
	fees, err := market.TaskQuote(ctx, t.ID)
	return withTab(ctx, func(in pay.Intent) pay.Intent {
		if !slices.ContainsFunc(in.Charges, func(c pay.Charge) bool { return c.Class == pay.Spend }) {
			in.Charges = total(spend(fees.Access), in.Charges)
		}
		return in
	}), err
}

func spend(fee azzle.Priced) []pay.Charge {
	return []pay.Charge{{Class: pay.Spend, Amount: fee.Amount, Value: fee.Value}}
}

// ScopeRequest describes a task that has no scope yet.
type ScopeRequest struct {
	TaskRef
	Scope string `json:"scope" jsonschema:"What is to be done, in at most 8192 bytes. It is public and can never change."`
}

// PublishScope finishes a post that was cut short.
func (d *Desk) PublishScope(ctx context.Context, r ScopeRequest) (*Task, error) {
	if err := checkScope(r.Scope); err != nil {
		return nil, err
	}
	return d.ownStep(ctx, r.TaskRef, func(ctx context.Context, market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		return market.PublishScope(ctx, t.ID, r.Scope)
	})
}

// Fund moves a claimed task's reward into escrow.
func (d *Desk) Fund(ctx context.Context, r TaskRef) (*Task, error) {
	if err := d.checkUnpaused(ctx); err != nil {
		return nil, err
	}
	return d.ownStep(ctx, r, func(ctx context.Context, market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		if t.State != azzle.Claimed { // a repeat, or a mistake that Fund will name
			return market.Fund(ctx, t.ID)
		}
		cost, err := market.FundCost(ctx, t.ID)
		if err != nil {
			return nil, err
		}
		return market.Fund(withCost(ctx, cost), t.ID)
	})
}

// Pay gives the worker all that is in escrow, and ends the task.
func (d *Desk) Pay(ctx context.Context, r TaskRef) (*Task, error) {
	if err := d.checkUnpaused(ctx); err != nil {
		return nil, err
	}
	const format = "pay the %s in the escrow of %s to its worker, %s,%s"
	if d.agent.AzzleV1 != nil {
		return d.oldStep(ctx, r, func(ctx context.Context, old *v1.Client, t *v1.Task) (*evm.Receipt, error) {
			return old.Complete(saying(ctx, format, t.Locked, t.ID, t.Worker, ""), t.ID)
		})
	}
	return d.ownStep(ctx, r, func(ctx context.Context, market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		warning := ""
		if t.DeliveredAt.IsZero() {
			warning = " who has not delivered,"
		}
		return market.Complete(saying(ctx, format, t.Funded.Sub(t.Released), t.ID, t.Worker, warning), t.ID)
	})
}

// Cancel ends a task that has no funding.
func (d *Desk) Cancel(ctx context.Context, r TaskRef) (*Task, error) {
	if err := d.checkUnpaused(ctx); err != nil {
		return nil, err
	}
	return d.endUnpaid(ctx, r, (*azzle.Client).Cancel)
}

// Expire ends a task that has run out of time, and refunds its poster.
func (d *Desk) Expire(ctx context.Context, r TaskRef) (*Task, error) {
	if d.agent.AzzleV1 != nil {
		return d.oldStep(ctx, r, func(ctx context.Context, old *v1.Client, t *v1.Task) (*evm.Receipt, error) {
			return old.Expire(ctx, t.ID)
		})
	}
	return d.endUnpaid(ctx, r, (*azzle.Client).Expire)
}

func (d *Desk) endUnpaid(ctx context.Context, r TaskRef, end func(*azzle.Client, context.Context, azzle.TaskID) (*evm.Receipt, error)) (*Task, error) {
	return d.ownStep(ctx, r, func(ctx context.Context, market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		ctx, err := withCompensation(ctx, market, t)
		if err != nil {
			return nil, err
		}
		return end(market, ctx, t.ID)
	})
}

// Timeout ends a dispute that got no ruling.
func (d *Desk) Timeout(ctx context.Context, r TaskRef) (*Task, error) {
	if d.agent.AzzleV1 != nil {
		return d.oldStep(ctx, r, func(ctx context.Context, old *v1.Client, t *v1.Task) (*evm.Receipt, error) {
			return old.Timeout(ctx, t.ID)
		})
	}
	return d.ownStep(ctx, r, func(ctx context.Context, market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		return market.Timeout(ctx, t.ID)
	})
}
