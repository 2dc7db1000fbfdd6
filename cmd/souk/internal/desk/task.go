package desk

import (
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/program"
	"github.com/souk/souk/settlement/money"
)

// Task is a task of either generation. Its times are chain time.
type Task struct {
	ID     azzle.TaskID `json:"id"`
	State  string       `json:"state"`
	Poster string       `json:"poster"`
	Worker string       `json:"worker,omitempty"`
	Reward string       `json:"reward"`
	// Value is what the reward was worth when it was posted.
	Value       money.USD `json:"value"`
	InEscrow    string    `json:"inEscrow,omitempty"`
	Deadline    time.Time `json:"deadline"`
	DeliveredAt time.Time `json:"deliveredAt,omitzero"`
	Arbitrator  string    `json:"arbitrator,omitempty"`
	Outcome     string    `json:"outcome,omitempty"`
	Scope       string    `json:"scope,omitempty"`
	Duty
	Offer *Offer `json:"offer,omitempty"`
	// Transaction is that of the step just taken.
	Transaction string `json:"transaction,omitempty"`
}

// Offer is what a worker weighs before claiming a task.
type Offer struct {
	Fee     money.USD `json:"fee"`
	ExitFee money.USD `json:"feeForLostDispute"`
	// Margin is the reward less the fee and gas.
	Margin     money.USD `json:"margin"`
	Unfundable string    `json:"unfundable,omitempty"`
}

func viewTask(t *azzle.Task, me common.Address) *Task {
	view := &Task{
		ID: t.ID, State: t.State.String(), Poster: t.Poster.Hex(), Worker: addressText(t.Worker), Reward: t.Total.String(), Value: t.Value,
		Deadline: t.Deadline.UTC(), DeliveredAt: t.DeliveredAt.UTC(), Scope: t.Scope, Duty: dutyOf(t, me),
	}
	if !t.State.Ended() {
		view.InEscrow = unlessZero(t.Funded.Sub(t.Released))
	}
	if t.Dispute != nil {
		view.Arbitrator = addressText(t.Dispute.Arbitrator)
	}
	if t.Outcome != 0 {
		view.Outcome = t.Outcome.String()
	}
	return view
}

func viewV1Task(t *v1.Task, me common.Address) *Task {
	view := &Task{
		ID: t.ID, State: t.State.String(), Poster: t.Poster.Hex(), Worker: addressText(t.Worker), Reward: t.Total.String(), Value: t.Value,
		InEscrow: unlessZero(t.Locked), Deadline: t.Deadline.UTC(), Scope: t.Scope, Duty: dutyOfV1(t, me),
	}
	if t.Dispute != nil {
		view.Arbitrator = addressText(t.Dispute.Arbitrator)
	}
	return view
}

func unlessZero(amount money.Amount) string {
	if amount.IsZero() {
		return ""
	}
	return amount.String()
}

// live returns the client of a V2 market.
func (d *Desk) live() (*azzle.Client, error) {
	switch {
	case d.agent.AzzleV1 != nil:
		return nil, fmt.Errorf("%w: on the retired market v1 you can only read, end tasks and take money out; set azzle.market to micro or standard", program.ErrUsage)
	case d.agent.Azzle == nil:
		return nil, notConfigured("azzle")
	}
	return d.agent.Azzle, nil
}

// TaskQuery selects tasks. With neither Mine nor State, it selects those that can be claimed.
type TaskQuery struct {
	Mine     bool   `json:"mine,omitempty" jsonschema:"List this wallet's own tasks, as poster or worker, each with what is due next."`
	State    string `json:"state,omitempty" jsonschema:"Only this state: posted, claimed, active, disputed, completed, cancelled or resolved."`
	Text     string `json:"text,omitempty" jsonschema:"Only tasks whose scope has this text."`
	MinValue string `json:"minValue,omitempty" jsonschema:"Only rewards of at least so many dollars, such as 2.50."`
	Paging
}

func (q TaskQuery) open() bool { return !q.Mine && q.State == "" }

func (q TaskQuery) party(me common.Address) (party common.Address) {
	if q.Mine {
		return me
	}
	return party
}

// Tasks lists tasks, newest first.
func (d *Desk) Tasks(ctx context.Context, q TaskQuery) (page Page[*Task], err error) {
	least, err := dollars("min value", q.MinValue)
	if err != nil {
		return page, err
	}
	if old := d.agent.AzzleV1; old != nil {
		filter, list := &v1.Filter{Party: q.party(old.Address()), Text: q.Text, MinValue: least}, old.Tasks
		if filter.States, err = states[v1.State](q.State); err != nil {
			return page, err
		}
		if q.open() {
			list = old.OpenTasks
		}
		return pageOf(q.Paging, list(ctx, filter), func(t *v1.Task) *Task { return viewV1Task(t, old.Address()) })
	}
	market, err := d.live()
	if err != nil {
		return page, err
	}
	filter, list := &azzle.Filter{Party: q.party(market.Address()), Text: q.Text, MinValue: least}, market.Tasks
	if filter.States, err = states[azzle.State](q.State); err != nil {
		return page, err
	}
	if q.open() {
		list = market.OpenTasks
	}
	return pageOf(q.Paging, list(ctx, filter), func(t *azzle.Task) *Task { return viewTask(t, market.Address()) })
}

// TaskRef names a task.
type TaskRef struct {
	Task string `json:"task" jsonschema:"The task's id, such as v2:micro:42."`
}

// Task reads one task. One that this wallet could claim comes with its offer.
func (d *Desk) Task(ctx context.Context, r TaskRef) (*Task, error) {
	id, err := azzle.ParseTaskID(r.Task)
	if err != nil {
		return nil, err
	}
	if old := d.agent.AzzleV1; old != nil {
		t, err := old.Task(ctx, id)
		if err != nil {
			return nil, err
		}
		return viewV1Task(t, old.Address()), nil
	}
	market, err := d.live()
	if err != nil {
		return nil, err
	}
	t, err := market.Task(ctx, id)
	if err != nil {
		return nil, err
	}
	view := viewTask(t, market.Address())
	if t.State != azzle.Posted || t.Poster == market.Address() {
		return view, nil
	}
	a, err := market.Appraise(ctx, id)
	if err != nil {
		return nil, err
	}
	view.Offer = &Offer{Fee: a.Fees.Access.Value, ExitFee: a.Fees.Exit.Value, Margin: a.Margin()}
	if a.Unfundable != nil {
		view.Offer.Unfundable = a.Unfundable.Error()
	}
	return view, nil
}
