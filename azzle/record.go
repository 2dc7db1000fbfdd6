package azzle

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
)

// PosterRecord is how a poster has treated its workers. The market's own counters
// miss a claim left unfunded, and lump the other failures together.
type PosterRecord struct {
	// Paid counts tasks that were paid in full without a dispute.
	Paid int
	// Unfunded counts claims that ended before they were fully funded.
	Unfunded int
	// Unpaid counts deliveries that were left to expire.
	Unpaid int
	// Disputes counts those that have ended, and LostDisputes those of them that the worker won.
	Disputes, LostDisputes int
	// Splits counts disputes that awarded the worker a share.
	Splits int
	// Open counts tasks that have not ended.
	Open int
}

// PosterRecord tallies all of a poster's tasks in this market. It needs no logs, but
// reads every task's row, 2,000 in two round trips, so keep the answer for a while.
// Package reputation adds time decay, and rates workers too.
func (c *Client) PosterRecord(ctx context.Context, poster common.Address) (*PosterRecord, error) {
	if poster == (common.Address{}) {
		return nil, fail("read a poster's record", TaskID{}, problem(ErrInvalid, "the poster is the zero address; give a task's Poster"))
	}
	var r PosterRecord
	for t, err := range c.Tasks(ctx, &Filter{Poster: poster}) {
		if err != nil {
			return nil, err
		}
		r.Add(t)
	}
	return &r, nil
}

// Add counts one more of the poster's tasks.
func (r *PosterRecord) Add(t *Task) {
	switch {
	case !t.State.Ended():
		r.Open++
	case t.State == Completed:
		r.Paid++
	case t.State == Resolved:
		r.Disputes++
		if t.Outcome == WorkerWins {
			r.LostDisputes++
		}
		if t.Outcome == Split {
			r.Splits++
		}
	case !t.DeliveredAt.IsZero():
		r.Unpaid++
	case t.Worker != common.Address{} && t.Funded.Cmp(t.Total) < 0:
		r.Unfunded++
	}
}
