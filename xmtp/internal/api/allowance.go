package api

import (
	"context"
	"sync"
	"time"
)

// refillPause is the node's minute, with room for a request that is slow to arrive.
const refillPause = 62 * time.Second

// An allowance mirrors one of the node's token buckets. The node counts only whole minutes between
// two requests, refused ones included, so a steady trickle earns nothing and only a pause refills it.
// A nil allowance is endless.
type allowance struct {
	burst, perMinute int

	mu     sync.Mutex
	tokens int
	last   time.Time
}

func newAllowance(burst, perMinute int) *allowance {
	return &allowance{burst: burst, perMinute: perMinute, tokens: burst, last: time.Now()}
}

// wait takes cost tokens. It fails at once if ctx would expire first.
func (a *allowance) wait(ctx context.Context, cost int) error {
	if a == nil {
		return nil
	}
	for {
		refill, ok := a.take(cost)
		if ok {
			return nil
		}
		if deadline, ok := ctx.Deadline(); ok && deadline.Before(refill) {
			return ErrRateLimited
		}
		if err := sleep(ctx, time.Until(refill)); err != nil {
			return err
		}
	}
}

func (a *allowance) take(cost int) (refill time.Time, ok bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	tokens := min(a.burst, a.tokens+a.perMinute*int(time.Since(a.last)/refillPause))
	if tokens < cost {
		return a.last.Add(refillPause), false
	}
	a.tokens, a.last = tokens-cost, time.Now()
	return time.Time{}, true
}

// drain records a refusal: others at the same IP address have spent the tokens.
func (a *allowance) drain() {
	if a == nil {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.tokens, a.last = 0, time.Now()
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
