package roles

import (
	"context"
	"errors"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/evm"
)

// Only what the owner must mend is logged as an error, since each error is an alert.

const (
	// dangerZone is the half of the margin that is left to the owner.
	dangerZone = margin / 2
	// longOutage leaves the owner most of the margin too.
	longOutage = 15 * time.Minute
)

func (b *bot) logFailure(ctx context.Context, it item, err error) {
	log := b.log
	if it.id.Number != 0 && !isHireSeat(it.id) {
		log = log.With("task", it.id)
	}
	var stake Stake
	if seen, ok := b.watch.seen.Load(it.id); ok {
		stake = b.role.stake(seen.(snapshot).Task)
	}
	switch left := stake.Deadline.Sub(b.watch.now()); {
	case left > 0 && left < dangerZone:
		log.ErrorContext(ctx, "a step is failing close to its deadline", "deadline", stake.Deadline.UTC(), "at_risk", stake.AtRisk, "error", err)
	case errors.Is(err, azzle.ErrInsufficientFunds) && !errors.Is(err, evm.ErrInsufficientFunds): // the sender reports ether
		// It names no task, so that many tasks make one alert.
		b.log.ErrorContext(ctx, "a step waits until the wallet is sent funds", "error", err)
	case barred(err):
		log.ErrorContext(ctx, "a step waits until the budget allows it", "error", err)
	default:
		log.WarnContext(ctx, "a step failed, and will be tried again", "error", err)
	}
}

// takeNoMore has the role see its open tasks through, and then return reason.
func (b *bot) takeNoMore(ctx context.Context, reason error) {
	b.log.ErrorContext(ctx, "taking no more tasks until the owner mends this and restarts", "reason", reason)
	b.book.refuse(reason)
}

func (b *bot) logAuthorFailure(ctx context.Context, id azzle.TaskID, failures int, err error) {
	if left := b.opts.MaxAttempts - failures; left > 0 {
		b.log.WarnContext(ctx, "your function failed", "task", id, "tries_left", left, "error", err)
	} else {
		b.log.ErrorContext(ctx, "your function failed, and is out of tries", "task", id, "error", err)
	}
}

// An outage is a run of failed polls.
type outage struct{ began, raised time.Time }

func (b *bot) logPoll(ctx context.Context, o *outage, err error) {
	switch now := time.Now(); {
	case err == nil || ctx.Err() != nil:
		*o = outage{}
	case o.began.IsZero():
		*o = outage{now, now}
		b.log.WarnContext(ctx, "cannot keep up with the chain or the messages; still trying", "error", err)
	case now.Sub(o.raised) >= longOutage:
		o.raised = now
		b.log.ErrorContext(ctx, "still cannot keep up with the chain or the messages", "since", o.began.UTC(), "open_tasks", b.book.lastCount().open, "error", err)
	}
}
