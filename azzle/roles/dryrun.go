package roles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// maxRehearsedJobs ends a dry run whose keyed jobs never do.
const maxRehearsedJobs = 1000

func (b *bot) dryRun() bool { return b.client.Gate().DryRun() }

// rehearse is look in a dry run. A task is logged once and then counts as seen through,
// so nothing gets as far as the author's Work, Check or Judge.
func (b *bot) rehearse(ctx context.Context, it item) (wake time.Time, err error) {
	if note, _, err := b.notes.Get(ctx, it.id.String()); err != nil || note.Done {
		return time.Time{}, err
	}
	switch it.activity {
	case considering:
		return b.role.consider(ctx, it.id)
	case acting:
		return time.Time{}, b.rehearseOwn(ctx, it.id)
	case tending:
		if wake, err = b.role.tend(ctx); !errors.Is(err, pay.ErrDryRun) {
			return wake, err
		}
		if _, mayBeLeaving := b.role.(*Verifier); mayBeLeaving {
			b.book.pin(false)
		}
	}
	return time.Time{}, nil
}

// rehearseOwn is for a task that the wallet has already, such as a verifier's case.
func (b *bot) rehearseOwn(ctx context.Context, id azzle.TaskID) error {
	if ours, err := b.book.has(ctx, id); !ours {
		return err
	}
	task, err := b.read(ctx, id)
	if err != nil {
		return err
	}
	message, stake := "dry run: would see this wallet's task through", b.role.stake(task.Task)
	if _, rules := b.role.(*Verifier); rules {
		message = "dry run: would hear both sides, and rule"
	}
	b.log.InfoContext(ctx, message, "task", id, "state", task.State, "cost", "gas", "deadline", stake.Deadline.UTC(), "at_risk", stake.AtRisk)
	return b.rehearsed(ctx, id)
}

func (b *bot) rehearsed(ctx context.Context, id azzle.TaskID) error {
	return b.book.finish(ctx, id, func() {})
}

func (w *Worker) rehearseClaim(ctx context.Context, task *azzle.Task) error {
	bill, err := w.billFor(ctx, task.ID, money.Amount{})
	if err != nil {
		return err
	}
	w.log.With("task", task.ID, "reward", task.Value.String()).InfoContext(ctx, "dry run: would claim", w.itemize(ctx, bill)...)
	return w.rehearsed(ctx, task.ID)
}

// rehearsePost goes through a list of keyed jobs, but of others only as many as would be open at once.
func (p *Poster) rehearsePost(ctx context.Context, d desk) error {
	job := d.Pending
	bill, err := p.billFor(ctx, nextTask, job.Reward)
	if err != nil {
		return err
	}
	log, message := p.log.With("job", d.Posted+1, "reward", job.Reward), "dry run: would post"
	if job.Hire != nil {
		message = "dry run: would bargain with a worker, and post for at most this"
	}
	log.InfoContext(ctx, message, p.itemize(ctx, bill)...)
	if err := errors.Join(p.notePosted(ctx, job.Key, nextTask), p.setDesk(ctx, desk{Posted: d.Posted + 1})); err != nil {
		return err
	}
	if posted := d.Posted + 1; p.opts.Limit == 0 && (job.Key == "" && posted >= p.opts.MaxOpen || posted >= maxRehearsedJobs) {
		p.log.InfoContext(ctx, "dry run: would post more as these end")
		p.book.refuse(ErrNoMoreJobs)
	}
	p.loop.Poke(item{activity: considering, id: nextTask})
	return p.rehearsed(ctx, p.client.TaskID(uint64(d.Posted+1)))
}

// rehearseJoin returns a chore that logs, once, all that a seat would take.
func (vr *Verifier) rehearseJoin(markets *azzle.Markets, params *azzle.PanelParams) func(context.Context) (time.Time, error) {
	logged := false
	return func(ctx context.Context) (time.Time, error) {
		if logged {
			return time.Time{}, nil
		}
		plans, planErr := markets.PlanPanel(ctx, params)
		seat, err := markets.Standard.Seat(ctx, vr.client.Address())
		if err := cmp.Or(planErr, err); err != nil {
			return time.Time{}, err
		}
		var bonds, deposits money.USD
		var missing []azzle.Shortfall
		for _, plan := range plans {
			bonds, deposits, missing = bonds+plan.Bond.Value, deposits+plan.Cost(), append(missing, plan.Missing...)
		}
		vr.log.InfoContext(ctx, "dry run: would bond in both markets, and join their panels", "bonds", bonds.String(),
			"deposit_first", deposits.String(), "pledge", seat.Pledge, "seated", seat.Seated, "wallet_lacks", fmt.Sprint(missing))
		logged = true
		return time.Time{}, nil
	}
}

// A bill is all that entering one task takes, as if it were the wallet's next.
type bill struct {
	// spent is the fee and any reward. Deposits come first, and stay the wallet's.
	spent, deposits []azzle.Priced
	gas             money.Amount
	missing         []azzle.Shortfall
}

// billFor prices a claim, or else the post of a reward.
func (b *bot) billFor(ctx context.Context, claim azzle.TaskID, reward money.Amount) (*bill, error) {
	if b.v1 != nil {
		return b.billInV1(ctx, reward)
	}
	plan, planErr := b.v2.PlanReady(ctx, &azzle.ReadyParams{Claim: claim, Escrow: reward})
	value, valueErr := b.v2.ValueOf(ctx, reward)
	var fees *azzle.Quote
	var err error
	if claim == nextTask {
		fees, err = b.v2.Quote(ctx)
	} else {
		fees, err = b.v2.TaskQuote(ctx, claim)
	}
	if err := cmp.Or(planErr, valueErr, err); err != nil {
		return nil, err
	}
	return &bill{spent: []azzle.Priced{fees.Access, {Amount: reward, Value: value}}, deposits: plan.TopUps, gas: plan.Gas, missing: plan.Missing}, nil
}

func (b *bot) billInV1(ctx context.Context, reward money.Amount) (*bill, error) {
	plan, planErr := b.v1.PlanReady(ctx, &v1.ReadyParams{Escrow: reward})
	fees, err := b.v1.Fees(ctx)
	if err := cmp.Or(b.v1.MayPayIn(), planErr, err); err != nil {
		return nil, err
	}
	atPar := func(usdc money.Amount) azzle.Priced {
		return azzle.Priced{Amount: usdc, Value: money.USDFromUnits(usdc.Units())}
	}
	return &bill{
		spent: []azzle.Priced{atPar(fees.Access), atPar(reward), {Amount: fees.AccessAZL}}, deposits: []azzle.Priced{atPar(plan.TopUp)},
		gas: plan.Gas, missing: plan.Missing,
	}, nil
}

// itemize returns a bill as attributes for the log, with what the budget would say to it.
func (b *bot) itemize(ctx context.Context, bill *bill) (attrs []any) {
	sum := func(class pay.Class, items []azzle.Priced) (charges []pay.Charge, total money.USD) {
		for _, item := range items {
			if item.Value > 0 {
				charges, total = append(charges, pay.Charge{Class: class, Amount: item.Amount, Value: item.Value}), total+item.Value
			} else if !item.Amount.IsZero() {
				attrs = append(attrs, "unpriced_fee", item.Amount)
			}
		}
		return charges, total
	}
	spent, cost := sum(pay.Spend, bill.spent)
	deposits, deposited := sum(pay.Deposit, bill.deposits)
	gate := b.client.Gate()
	tried := []error{gate.Try(ctx, deposits...), gate.Try(ctx, append(spent, pay.Charge{Class: pay.Gas, Amount: bill.gas})...)}
	if errors.Is(tried[0], pay.ErrApprovalRequired) {
		tried[0], tried[1] = tried[1], tried[0] // a refusal matters more
	}
	attrs = append(attrs, "cost", cost.String(), "deposit_first", deposited.String(), "gas", bill.gas, "budget", pay.Verdict(cmp.Or(tried...)))
	if len(bill.missing) > 0 {
		attrs = append(attrs, "wallet_lacks", fmt.Sprint(bill.missing))
	}
	return attrs
}
