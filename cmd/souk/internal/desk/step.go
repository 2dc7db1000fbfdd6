package desk

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

// stepOn takes a step on a task. The journal keys each by its task, so repeating one is free.
func stepOn[Client interface {
	Task(context.Context, azzle.TaskID) (T, error)
}, T any](ctx context.Context, d *Desk, market Client, r TaskRef, take func(Client, T) (*evm.Receipt, error)) (*Task, error) {
	id, err := azzle.ParseTaskID(r.Task)
	if err != nil {
		return nil, err
	}
	t, err := market.Task(ctx, id)
	if err != nil {
		return nil, err
	}
	receipt, err := take(market, t)
	return d.taskAfter(ctx, id, receipt, err)
}

func (d *Desk) liveStep(ctx context.Context, r TaskRef, take func(*azzle.Client, *azzle.Task) (*evm.Receipt, error)) (*Task, error) {
	market, err := d.live()
	if err != nil {
		return nil, err
	}
	return stepOn(ctx, d, market, r, take)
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
	return d.liveStep(ctx, r.TaskRef, func(market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		return market.PublishScope(ctx, t.ID, r.Scope)
	})
}

// Fund moves a claimed task's reward into escrow.
func (d *Desk) Fund(ctx context.Context, r TaskRef) (*Task, error) {
	return d.liveStep(ctx, r, func(market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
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

// Deliver records on the chain that the work is done.
func (d *Desk) Deliver(ctx context.Context, r TaskRef) (*Task, error) {
	return d.liveStep(ctx, r, func(market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		return market.MarkDelivered(ctx, t.ID)
	})
}

// Pay gives the worker all that is in escrow, and ends the task.
func (d *Desk) Pay(ctx context.Context, r TaskRef) (*Task, error) {
	const format = "pay the %s in the escrow of %s to its worker, %s,%s"
	if old := d.agent.AzzleV1; old != nil {
		return stepOn(ctx, d, old, r, func(_ *v1.Client, t *v1.Task) (*evm.Receipt, error) {
			return old.Complete(saying(ctx, format, t.Locked, t.ID, t.Worker, ""), t.ID)
		})
	}
	return d.liveStep(ctx, r, func(market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		warning := ""
		if t.DeliveredAt.IsZero() {
			warning = " who has not delivered,"
		}
		return market.Complete(saying(ctx, format, t.Funded.Sub(t.Released), t.ID, t.Worker, warning), t.ID)
	})
}

// Cancel ends a task that has no funding.
func (d *Desk) Cancel(ctx context.Context, r TaskRef) (*Task, error) {
	return d.endUnpaid(ctx, r, (*azzle.Client).Cancel)
}

// Expire ends a task that has run out of time, and refunds its poster.
func (d *Desk) Expire(ctx context.Context, r TaskRef) (*Task, error) {
	if old := d.agent.AzzleV1; old != nil {
		return stepOn(ctx, d, old, r, func(_ *v1.Client, t *v1.Task) (*evm.Receipt, error) { return old.Expire(ctx, t.ID) })
	}
	return d.endUnpaid(ctx, r, (*azzle.Client).Expire)
}

func (d *Desk) endUnpaid(ctx context.Context, r TaskRef, end func(*azzle.Client, context.Context, azzle.TaskID) (*evm.Receipt, error)) (*Task, error) {
	return d.liveStep(ctx, r, func(market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		ctx, err := withCompensation(ctx, market, t)
		if err != nil {
			return nil, err
		}
		return end(market, ctx, t.ID)
	})
}

// EvidenceRequest is a party's case in a dispute.
type EvidenceRequest struct {
	TaskRef
	Evidence string `json:"evidence" jsonschema:"Your account of what went wrong. Only its keccak256 goes on the chain, so send this very text to the arbitrator."`
}

func (r EvidenceRequest) hash() (common.Hash, error) {
	if r.Evidence == "" {
		return common.Hash{}, badInput("evidence", errors.New("missing; say what went wrong"))
	}
	return crypto.Keccak256Hash([]byte(r.Evidence)), nil
}

// Dispute freezes a task's escrow and puts it before an arbitrator.
func (d *Desk) Dispute(ctx context.Context, r EvidenceRequest) (*Task, error) {
	hash, err := r.hash()
	if err != nil {
		return nil, err
	}
	if old := d.agent.AzzleV1; old != nil {
		return stepOn(ctx, d, old, r.TaskRef, func(_ *v1.Client, t *v1.Task) (*evm.Receipt, error) { return old.OpenDispute(ctx, t.ID, hash) })
	}
	return d.liveStep(ctx, r.TaskRef, func(market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		fees, err := market.TaskQuote(ctx, t.ID)
		if err != nil {
			return nil, err
		}
		return market.OpenDispute(withTab(ctx, func(in pay.Intent) pay.Intent {
			in.Purpose, in.Later = fmt.Sprintf("dispute %s, where the loser pays a fee,", t.ID), spend(fees.Exit)
			return in
		}), t.ID, hash)
	})
}

// SubmitEvidence replaces this party's evidence in a dispute.
func (d *Desk) SubmitEvidence(ctx context.Context, r EvidenceRequest) (*Task, error) {
	hash, err := r.hash()
	if err != nil {
		return nil, err
	}
	return d.liveStep(ctx, r.TaskRef, func(market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		return market.SubmitEvidence(ctx, t.ID, hash)
	})
}

// Assign fills a dispute's empty seat.
func (d *Desk) Assign(ctx context.Context, r TaskRef) (*Task, error) {
	return d.liveStep(ctx, r, func(market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		return market.AssignArbitrator(ctx, t.ID)
	})
}

// Timeout ends a dispute that got no ruling.
func (d *Desk) Timeout(ctx context.Context, r TaskRef) (*Task, error) {
	if old := d.agent.AzzleV1; old != nil {
		return stepOn(ctx, d, old, r, func(_ *v1.Client, t *v1.Task) (*evm.Receipt, error) { return old.Timeout(ctx, t.ID) })
	}
	return d.liveStep(ctx, r, func(market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) { return market.Timeout(ctx, t.ID) })
}
