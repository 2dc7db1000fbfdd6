package roles

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/store"
)

// credit rations the seats of V1 hires that are not funded yet. Signing one is free, creating it costs only
// gas, and so does a new wallet, so all posters share it. They get half of the seats, or a lone seat half of the time.
type credit struct {
	// Loans go by the number of the hire's seat.
	Loans map[uint64]loan `json:"loans,omitempty"`
	// Waiting has what to consider again once a loan ends early.
	Waiting []azzle.TaskID `json:"waiting,omitempty"`
}

// maxWaiting bounds the looks that the end of a loan causes. Any others come back by the clock.
const maxWaiting = 32

type loan struct {
	From  time.Time `json:"from"`
	Until time.Time `json:"until"`
}

// ends is when a loan that comes to nothing makes way for the next.
func (l loan) ends(seats int) time.Time {
	if seats == 1 {
		return l.Until.Add(l.Until.Sub(l.From))
	}
	return l.Until
}

// nextFree forgets the loans that have ended, and returns zero if there is room for another.
func (c *credit) nextFree(seats int, now time.Time) (at time.Time) {
	maps.DeleteFunc(c.Loans, func(_ uint64, l loan) bool { return !now.Before(l.ends(seats)) })
	if len(c.Loans) < max(1, seats/2) {
		return time.Time{}
	}
	for _, l := range c.Loans {
		at = sooner(at, l.ends(seats))
	}
	return at
}

func (b *bot) changeCredit(ctx context.Context, change func(*credit)) error {
	const item = "credit"
	return store.NewNotes[credit](b.db, b.scope+"/"+item).Update(ctx, item, func(n *store.Note[credit]) error {
		if n.Body.Loans == nil {
			n.Body.Loans = map[uint64]loan{}
		}
		change(&n.Body)
		return nil
	})
}

// lend makes or extends a hire's loan and returns zero, or else has the asker wait and returns until when at most.
func (b *bot) lend(ctx context.Context, seat, asker azzle.TaskID, until time.Time) (retry time.Time, err error) {
	count, now := b.book.lastCount(), b.watch.now()
	err = b.changeCredit(ctx, func(c *credit) {
		retry = c.nextFree(count.room()+count.open, now)
		if l, lent := c.Loans[seat.Number]; lent {
			c.Loans[seat.Number], retry = loan{l.From, until}, time.Time{}
		} else if retry.IsZero() {
			c.Loans[seat.Number] = loan{now, until}
		} else if !slices.Contains(c.Waiting, asker) {
			c.Waiting = append(c.Waiting[max(0, len(c.Waiting)+1-maxWaiting):], asker)
		}
	})
	return retry, err
}

// endLoan ends a hire's loan ahead of its time. Unless it was wasted, it leaves no trace.
func (b *bot) endLoan(ctx context.Context, seat azzle.TaskID, wasted bool) error {
	var waiting []azzle.TaskID
	err := b.changeCredit(ctx, func(c *credit) {
		if l, lent := c.Loans[seat.Number]; lent && wasted {
			c.Loans[seat.Number] = loan{l.From, earlier(l.Until, b.watch.now())}
		} else {
			delete(c.Loans, seat.Number)
		}
		waiting, c.Waiting = c.Waiting, nil
	})
	for _, id := range waiting {
		b.loop.Poke(item{activity: considering, id: id})
	}
	return err
}

// closeCredit is for a task that has been funded, or never will be.
func (b *bot) closeCredit(ctx context.Context, v *view) error {
	if err := b.endLoan(ctx, b.seatFor(v.v1.Digest), !v.fullyFunded()); err != nil {
		return err
	}
	return b.note(ctx, v.ID, func(n *notes) { n.V1.OnCredit = false })
}
