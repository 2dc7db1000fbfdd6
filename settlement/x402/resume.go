package x402

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/souk/souk/settlement/pay"
)

var errMayHaveRun = errors.New("the request may have run, so it is not sent again while its payment can still settle; try later, or allow it with WithResend")

// resume takes up a purchase that the journal knows. It returns neither a receipt
// nor an error if nothing has been paid or can be, so that the call starts afresh.
func (c *call) resume(ctx context.Context) (*Receipt, error) {
	payment, unreadable := c.attempt()
	harmless := c.buyer.unserved.take(c.key()) || c.mayResend(ctx) || (unreadable == nil && payment.Resume != "")
	if c.state() == pay.Unknown {
		if err := c.reconcile(ctx); err != nil && !harmless {
			return nil, c.failure(err)
		}
	}
	switch op := c.entry.Operation(); {
	case op.State != pay.Paid && op.State != pay.Unknown:
		return nil, nil
	case op.Result != nil:
		return c.replay(op.Result)
	case harmless:
		return c.deliver(ctx)
	case op.State == pay.Paid:
		return nil, c.failure(ErrReplyLost)
	}
	// An upfront seller runs nothing before the payment lands, and it has not.
	if unreadable == nil && payment.Upfront {
		return c.deliver(ctx)
	}
	return nil, c.failure(errMayHaveRun)
}

func (c *call) replay(recorded []byte) (*Receipt, error) {
	if err := c.carrier.Replay(recorded); err != nil {
		return nil, c.failure(fmt.Errorf("%w: its record is damaged: %w", ErrReplyLost, err))
	}
	receipt := c.receipt()
	receipt.Replayed = true
	return &receipt, nil
}

func (c *call) markUnserved() {
	if c.keyed {
		c.buyer.unserved.add(c.key())
	}
}

const maxUnserved = 4096

// unserved has the keys whose last paid request the seller turned away, so that
// sending it again repeats nothing. Forgetting one only makes its caller wait.
type unserved struct {
	mu   sync.Mutex
	keys map[string]bool
}

func (u *unserved) add(key string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.keys == nil || len(u.keys) >= maxUnserved {
		u.keys = make(map[string]bool)
	}
	u.keys[key] = true
}

func (u *unserved) take(key string) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	defer delete(u.keys, key)
	return u.keys[key]
}
