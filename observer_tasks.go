package souk

import (
	"context"
	"slices"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/money"
)

// An OpenTask is an AZZLE task in which the agent has something at stake.
type OpenTask struct {
	ID azzle.TaskID
	// Role is "poster", "worker" or "verifier".
	Role, State string
	// Deadline is the chain time by which the role must act, and Left how far off that is.
	Deadline time.Time
	Left     time.Duration
	// AtRisk is what missing it can cost.
	AtRisk money.Amount
}

// Tasks lists the open tasks of the agent's roles, most urgent first. On V1 it lists
// those that the wallet has posted or claimed, with what their escrow holds.
func (o *Observer) Tasks(ctx context.Context) (tasks []OpenTask, err error) {
	if !o.Config.usesAzzle() {
		return nil, ErrNotConfigured
	}
	chain, err := o.chain(ctx)
	if err != nil {
		return nil, err
	}
	if chain.v1 != nil {
		if tasks, err = openV1Tasks(ctx, chain.v1); err != nil {
			return nil, err
		}
	}
	for _, market := range chain.markets {
		holdings, err := roles.Holdings(ctx, market)
		if err != nil {
			return nil, err
		}
		for _, h := range holdings {
			tasks = append(tasks, OpenTask{h.Task.ID, h.Role, h.Task.State.String(), h.Deadline, h.Deadline.Sub(h.Task.Block.Time), h.AtRisk})
		}
	}
	slices.SortStableFunc(tasks, func(a, b OpenTask) int { return a.Deadline.Compare(b.Deadline) })
	return tasks, nil
}

func openV1Tasks(ctx context.Context, client *v1.Client) (tasks []OpenTask, err error) {
	for t, err := range client.Tasks(ctx, &v1.Filter{Party: client.Address()}) {
		if err != nil {
			return nil, err
		}
		role, deadline := "worker", t.Deadline
		if t.Poster == client.Address() {
			role = "poster"
		}
		switch {
		case t.State.Ended():
			continue
		case t.Pause != nil:
			deadline = t.Pause.EndsAt
		case t.Dispute != nil:
			deadline = t.Dispute.RulingDeadline
		}
		tasks = append(tasks, OpenTask{t.ID, role, t.State.String(), deadline, deadline.Sub(t.Block.Time), t.Locked})
	}
	return tasks, nil
}
