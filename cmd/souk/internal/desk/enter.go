package desk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/internal/ahead"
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
		verifyAhead(ctx, market)
		owed := ahead.Start(func() (money.Amount, error) { return owedToTasks(ctx, market) })
		if params.Amount, err = d.pin(ctx, r.Key, r.Reward, func() (money.Amount, error) { return azl(ctx, market, "reward", r.Reward) }); err != nil {
			return err
		}
		return d.readyToPost(ctx, market, params, owed, func(ctx context.Context) (err error) {
			if id, err = market.Post(ctx, params); err != nil {
				return err
			}
			if err = d.adopt(ctx, ownTask, id.String()); err != nil {
				return err
			}
			// A bot passes over a task whose poster it cannot reach, and looks when the scope comes.
			if err := d.openInbox(ctx); err != nil {
				d.agent.Logger.WarnContext(ctx, "this wallet could not join XMTP, so no bot will claim its task until `souk xmtp read` works", "reason", err)
			}
			if receipt, err = market.PublishScope(ctx, id, r.Scope); err != nil {
				return fmt.Errorf("%s is posted and paid for, but may lack its scope; repeat this to publish it: %w", id, err)
			}
			return nil
		})
	})
	return d.taskAfter(ctx, id, receipt, err)
}

func (d *Desk) readyToPost(ctx context.Context, market *azzle.Client, params *azzle.PostParams, owed func() (money.Amount, error),
	post func(context.Context) error,
) error {
	switch sent, err := d.Sent(ctx, params.Key); {
	case err != nil:
		return err
	case sent:
		return post(ctx)
	}
	readCost := ahead.Start(func() (*pay.Intent, error) { return market.PostCost(ctx, params) })
	escrow, owedErr := owed()
	ready := readyAhead(ctx, market, &azzle.ReadyParams{Escrow: params.Amount.Add(escrow)})
	cost, err := readCost()
	if err := cmp.Or(err, owedErr); err != nil {
		return err
	}
	return d.readyThen(ctx, market, ready, cost, func() error { return market.ClearPost(ctx, params) }, post)
}

// owedToTasks returns the part of the wallet's AZL that tasks which are posted already will need.
func owedToTasks(ctx context.Context, market *azzle.Client) (owed money.Amount, _ error) {
	for t, err := range market.Tasks(ctx, &azzle.Filter{Poster: market.Address(), States: []azzle.State{azzle.Posted, azzle.Claimed}}) {
		if err != nil {
			return owed, err
		}
		if !t.Block.Time.After(t.ExpiresAfter()) {
			owed = owed.Add(t.Total.Sub(t.Funded))
		}
	}
	return owed, nil
}

// verifyAhead saves the first plan or signature a round trip. They report a failure.
func verifyAhead(ctx context.Context, market *azzle.Client) {
	go func() { _ = market.Verify(ctx) }()
}

// readiness is what a step needs, with the plan for it on its way.
type readiness struct {
	params *azzle.ReadyParams
	plan   func() (*azzle.Plan, error)
}

func readyAhead(ctx context.Context, market *azzle.Client, params *azzle.ReadyParams) readiness {
	return readiness{params, ahead.Start(func() (*azzle.Plan, error) { return market.PlanReady(ctx, params) })}
}

// readyThen tops up what a step needs and then takes it, all under one question. A swap cannot be
// undone, so none is made before the caps have allowed the whole, and the owner has approved the step.
func (d *Desk) readyThen(ctx context.Context, market *azzle.Client, ready readiness, cost *pay.Intent,
	clearStep func() error, step func(context.Context) error,
) error {
	plan, err := ready.plan()
	switch {
	case err != nil:
		return err
	case plan.Ready():
		return step(withTab(ctx, asIs))
	}
	first, done := "top up the deposit", "the deposit was topped up before that, and keeps the money"
	if len(plan.TopUps) == 0 {
		first, done = "take the reward out of the deposit", "the reward was moved to the wallet before that"
	}
	// The plan's gas covers the step as well.
	fees := slices.DeleteFunc(slices.Clone(cost.Charges), func(c pay.Charge) bool { return c.Class == pay.Gas })
	var topUps []pay.Charge
	for _, t := range plan.TopUps {
		topUps = append(topUps, pay.Charge{Class: pay.Deposit, Amount: t.Amount, Value: t.Value})
	}
	whole := *cost
	whole.Purpose, whole.Charges = first+", then "+cost.Purpose, total(topUps, fees, []pay.Charge{{Class: pay.Gas, Amount: plan.Gas}})
	if err := d.agent.Gate.Try(ctx, slices.Concat(whole.Charges, whole.Later)...); err != nil && !errors.Is(err, pay.ErrApprovalRequired) {
		return fmt.Errorf("%s: %w", whole.Purpose, err)
	}
	if ctx, err = d.agreeAhead(ctx, whole); err != nil {
		return err
	}
	if err := clearStep(); err != nil {
		return err
	}
	if _, err := market.Ready(ctx, ready.params); err != nil {
		return err
	}
	if err := step(ctx); err != nil {
		return fmt.Errorf("%w\n%s", err, done)
	}
	return nil
}

// Claim tops up the deposit if need be, and takes a task.
func (d *Desk) Claim(ctx context.Context, r TaskRef) (*Task, error) {
	market, err := d.live()
	if err != nil {
		return nil, err
	}
	id, err := azzle.ParseTaskID(r.Task)
	if err != nil {
		return nil, err
	}
	verifyAhead(ctx, market)
	return stepOn(ctx, d, market, viewTask, id, func(ctx context.Context, _ *azzle.Client, _ *azzle.Task) (receipt *evm.Receipt, err error) {
		err = d.agent.Gate.Exclusively(ctx, entering, func(ctx context.Context) error {
			return d.readyToClaim(ctx, market, id, func(ctx context.Context) (err error) {
				if err := d.adopt(ctx, ownClaim, id.String()); err != nil {
					return err
				}
				if receipt, err = market.Claim(ctx, id); err == nil {
					return d.adopt(ctx, ownTask, id.String())
				}
				if sent, unsure := market.ClaimSent(ctx, id); !sent && unsure == nil {
					err = errors.Join(err, d.disown(ctx, ownClaim, id.String()))
				}
				return err
			})
		})
		return receipt, err
	})
}

func (d *Desk) readyToClaim(ctx context.Context, market *azzle.Client, id azzle.TaskID, claim func(context.Context) error) error {
	switch sent, err := market.ClaimSent(ctx, id); {
	case err != nil:
		return err
	case sent:
		if err := d.checkOwn(ctx, ownClaim, id.String()); err != nil {
			return err
		}
		return claim(ctx)
	}
	ready := readyAhead(ctx, market, &azzle.ReadyParams{Claim: id})
	appraisal := ahead.Start(func() (*azzle.Appraisal, error) { return market.Appraise(ctx, id) })
	cost, err := market.ClaimCost(ctx, id)
	if err != nil {
		return err
	}
	a, err := appraisal()
	switch {
	case err != nil:
		return err
	case a.Unfundable != nil:
		caution(ctx, ", which its poster cannot fund now,")
	case a.Scope == "":
		caution(ctx, ", which has no scope,")
	case a.Margin() <= 0:
		caution(ctx, ", whose reward does not cover the fee,")
	}
	return d.readyThen(ctx, market, ready, cost, func() error { return market.ClearClaim(ctx, id) }, claim)
}
