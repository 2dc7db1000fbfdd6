package negotiation

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/store"
)

// Match finds the proposal that a task on chain came from, for a worker whose poster does not
// [Endpoint.Announce]: AZZLE's SDK proposes before it posts, and cannot propose again afterwards.
// The deal is then about that task, and awaits our answer unless we have agreed to its price.
//
// Only deals that eligible allows are looked at. Match sends nothing. It fails with [ErrNoDeal] unless
// exactly one open proposal has the task's poster, price and deadline, since a guess could be the wrong work.
func (e *Endpoint) Match(ctx context.Context, task OnChain, eligible func(*Deal) bool) (*Deal, error) {
	threads, err := e.Threads(ctx)
	if err != nil {
		return nil, err
	}
	var matches []*Deal
	for _, t := range threads {
		if t.Peer != task.Poster {
			continue
		}
		switch d, err := e.Deal(ctx, t); {
		case errors.Is(err, ErrNoDeal):
		case err != nil:
			return nil, err
		case e.describes(d, task) && eligible(d):
			matches = append(matches, d)
		}
	}
	if len(matches) != 1 {
		return nil, ErrNoDeal
	}
	var deal *Deal
	err = e.update(ctx, matches[0].Thread, func(_ *store.Tx, r *record) error {
		if deal = r.Deal; deal == nil || !e.describes(deal, task) {
			return ErrNoDeal
		}
		if deal.TaskID = task.ID; !deal.agreed() {
			deal.Answered = common.Hash{} // Posting is the poster's answer to any counter-offer.
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return deal, nil
}

func (e *Endpoint) describes(d *Deal, task OnChain) bool {
	deadline := d.Proposed.Deadline
	return d.Side == Worker && d.TaskID == "" && d.Stage(e.opts.Now()) != Ended &&
		task.Total != nil && d.Theirs.Price.Cmp(task.Total) == 0 && (deadline.IsZero() || deadline.Unix() == task.Deadline.Unix())
}
