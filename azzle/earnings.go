package azzle

import (
	"context"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement/money"
)

// earningsSpan is how many blocks are counted at a time, and so the most that a failure wastes.
const earningsSpan = 20_000

// Earnings is what a market's escrow has paid one address. Each payment is worth
// its share of the dollars that its task was posted at.
type Earnings struct {
	Address common.Address
	// Pay came to it as a worker, and Refunds as a poster.
	Pay, Refunds money.USD
	// NextBlock is the first that is not counted yet.
	NextBlock uint64
}

// UpdateEarnings brings e up to the latest confirmed block. The first call reads all the
// market's events. One that fails keeps what it has counted, and the next goes on from there.
func (c *Client) UpdateEarnings(ctx context.Context, e *Earnings) error {
	head, err := c.Head(ctx)
	if err != nil || head.Number+1 < c.Confirmations() {
		return err
	}
	last := min(head.Number, head.Number+1-c.Confirmations())
	for e.NextBlock = max(e.NextBlock, c.manifest.DeploymentBlock); e.NextBlock <= last; {
		if err := c.countEarnings(ctx, e, min(last, e.NextBlock+earningsSpan-1)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Client) countEarnings(ctx context.Context, e *Earnings, last uint64) error {
	payments := map[TaskID][]Event{}
	for event, err := range c.History(ctx, e.NextBlock, last) {
		if err != nil {
			return err
		}
		paid, isPay := event.(WorkerPaid)
		refunded, isRefund := event.(PosterRefunded)
		if id := event.Where().Task; isPay && paid.Worker == e.Address || isRefund && refunded.Poster == e.Address {
			payments[id] = append(payments[id], event)
		}
	}
	counted := *e
	for task, err := range c.TasksByID(ctx, slices.Collect(maps.Keys(payments))) {
		if err != nil {
			return err
		}
		posted := price{asset: task.Total.Units(), usd: task.Value.Units()}
		for _, payment := range payments[task.ID] {
			switch p := payment.(type) {
			case WorkerPaid:
				counted.Pay += posted.valueRoundedDown(p.Amount)
			case PosterRefunded:
				counted.Refunds += posted.valueRoundedDown(p.Amount)
			}
		}
	}
	counted.NextBlock = last + 1
	*e = counted
	return nil
}
