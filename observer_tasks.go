package souk

import (
	"context"
	"slices"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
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

// Tasks lists the open tasks of the agent's roles, most urgent first.
func (o *Observer) Tasks(ctx context.Context) (tasks []OpenTask, err error) {
	if !o.Config.usesAzzle() {
		return nil, ErrNotConfigured
	}
	chain, err := o.chain(ctx)
	if err != nil {
		return nil, err
	}
	var markets []roles.Client
	if chain.v1 != nil {
		markets = append(markets, chain.v1)
	}
	for _, market := range chain.markets {
		markets = append(markets, market)
	}
	for _, market := range markets {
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
