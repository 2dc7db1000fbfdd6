package azzle

import (
	"context"

	"github.com/souk/souk/settlement/evm"
)

// TaskQuote returns the fees that were fixed for both parties when a task was
// posted, valued at today's price, or at the task's own while AZL has none.
func (c *Client) TaskQuote(ctx context.Context, id TaskID) (*Quote, error) {
	if err := c.validateID(id); err != nil {
		return nil, fail("quote", id, err)
	}
	s, err := c.standing(ctx, new(evm.Batch), id)
	if err != nil {
		return nil, fail("quote", id, err)
	}
	f, p := s.fees, s.price
	return &Quote{Entry: p.priced(f.entry), Reserve: p.priced(f.reserve), Access: p.priced(f.access), Exit: p.priced(f.exit)}, nil
}

// CheckShare returns [ErrInvalid] unless a ruling can give the worker that share with this outcome.
func (o Outcome) CheckShare(workerBps uint16) error { return o.validateShare(workerBps) }
