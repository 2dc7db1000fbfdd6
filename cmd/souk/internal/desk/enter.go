package desk

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// entering is the lock of posts and claims. Without it, a retry that overlaps
// its first try would top up the deposit for one task more.
const entering = "desk/enter a task"

// DefaultDuration is how long a task lasts unless its poster says.
const DefaultDuration = "24h"

// PostRequest describes a new task.
type PostRequest struct {
	Scope    string `json:"scope" jsonschema:"What is to be done, in at most 8192 bytes. It is public and can never change."`
	Reward   string `json:"reward" jsonschema:"Dollars, such as 5, or tokens, such as 120 AZL."`
	Duration string `json:"duration,omitempty" jsonschema:"The time to claim, fund and deliver it, such as 90m, 12h or 3d. The default is 24h, and the most is 30d."`
	Once
}

func checkScope(scope string) error {
	if len(scope) > azzle.MaxScopeBytes {
		return badInput("scope", fmt.Errorf("it has %d bytes; give at most %d, and a link to the rest", len(scope), azzle.MaxScopeBytes))
	}
	return required("scope", scope)
}

// Post tops up the deposit and buys the reward if need be, posts a task, and publishes its scope.
func (d *Desk) Post(ctx context.Context, r PostRequest) (*Task, error) {
	market, err := d.live()
	if err != nil {
		return nil, err
	}
	params := &azzle.PostParams{Key: r.Key}
	params.Duration, err = duration("duration", cmp.Or(r.Duration, DefaultDuration))
	if err := cmp.Or(checkScope(r.Scope), required("reward", r.Reward), err); err != nil {
		return nil, err
	}
	var id azzle.TaskID
	var receipt *evm.Receipt
	err = d.agent.Gate.Exclusively(ctx, entering, func(ctx context.Context) (err error) {
		if params.Amount, err = d.pin(ctx, r.Key, r.Reward, func() (money.Amount, error) { return azl(ctx, market, "reward", r.Reward) }); err != nil {
			return err
		}
		if ctx, err = d.readyToPost(ctx, market, params); err != nil {
			return err
		}
		if id, err = market.Post(ctx, params); err != nil {
			return err
		}
		if receipt, err = market.PublishScope(ctx, id, r.Scope); err != nil {
			return fmt.Errorf("%s is posted and paid for, but may lack its scope; publish that, or cancel the task: %w", id, err)
		}
		return nil
	})
	return d.taskAfter(ctx, id, receipt, err)
}

func (d *Desk) readyToPost(ctx context.Context, market *azzle.Client, params *azzle.PostParams) (context.Context, error) {
	if sent, err := d.sent(ctx, params.Key); sent || err != nil {
		return ctx, err
	}
	cost, err := market.PostCost(ctx, params)
	if err != nil {
		return ctx, err
	}
	// The wallet's AZL may be owed to tasks that are posted already.
	escrow := params.Amount
	for t, err := range market.Tasks(ctx, &azzle.Filter{Poster: market.Address(), States: []azzle.State{azzle.Posted, azzle.Claimed}}) {
		if err != nil {
			return ctx, err
		}
		if !t.Block.Time.After(t.ExpiresAfter()) {
			escrow = escrow.Add(t.Total.Sub(t.Funded))
		}
	}
	return d.ready(ctx, market, &azzle.ReadyParams{Escrow: escrow}, cost)
}

// ready tops up what a step needs. It returns a context in which the step is covered by the same question.
func (d *Desk) ready(ctx context.Context, market *azzle.Client, params *azzle.ReadyParams, step *pay.Intent) (context.Context, error) {
	plan, err := market.PlanReady(ctx, params)
	if err != nil || plan.Ready() {
		return withTab(ctx, asIs), err
	}
	whole := *step
	whole.Purpose = "take the reward out of the deposit, then " + step.Purpose
	var topUps []pay.Charge
	for _, t := range plan.TopUps {
		whole.Purpose = "top up the deposit, then " + step.Purpose
		topUps = append(topUps, pay.Charge{Class: pay.Deposit, Amount: t.Amount, Value: t.Value})
	}
	// The plan's gas covers the step as well.
	fees := slices.DeleteFunc(slices.Clone(step.Charges), func(c pay.Charge) bool { return c.Class == pay.Gas })
	whole.Charges = total(topUps, fees, []pay.Charge{{Class: pay.Gas, Amount: plan.Gas}})
	if err := d.try(ctx, &whole); err != nil {
		return ctx, fmt.Errorf("%s: %w", whole.Purpose, err)
	}
	ctx = withCost(ctx, &whole)
	_, err = market.Ready(ctx, params)
	return ctx, err
}

// Claim tops up the deposit if need be, and takes a task.
func (d *Desk) Claim(ctx context.Context, r TaskRef) (*Task, error) {
	return d.liveStep(ctx, r, func(market *azzle.Client, t *azzle.Task) (receipt *evm.Receipt, err error) {
		err = d.agent.Gate.Exclusively(ctx, entering, func(ctx context.Context) (err error) {
			if ctx, err = d.readyToClaim(ctx, market, t.ID); err == nil {
				receipt, err = market.Claim(ctx, t.ID)
			}
			return err
		})
		return receipt, err
	})
}

func (d *Desk) readyToClaim(ctx context.Context, market *azzle.Client, id azzle.TaskID) (context.Context, error) {
	if sent, err := market.ClaimSent(ctx, id); sent || err != nil {
		return ctx, err
	}
	cost, err := market.ClaimCost(ctx, id)
	if err != nil {
		return ctx, err
	}
	return d.ready(ctx, market, &azzle.ReadyParams{Claim: id}, cost)
}
