package agoragentic

import (
	"context"
	"slices"
	"time"
)

const (
	platformRequestsPerMinute = 60
	// The platform counts over a minute and over five seconds. The rest allows for uneven latency.
	longWindow  = time.Minute + time.Second
	shortWindow = 5*time.Second + 250*time.Millisecond
)

// A pacer keeps requests within two sliding windows. A token bucket that fits
// both would waste a sixth of the minute and a third of the burst.
type pacer struct {
	perMinute, burst int
	// turn is a lock that serves waiters in order, and that they can give up on.
	turn chan struct{}
	sent []time.Time // the latest perMinute, oldest first
}

// newPacer returns nil, which never waits, for a negative rate.
func newPacer(perMinute int) *pacer {
	if perMinute < 0 {
		return nil
	}
	return &pacer{perMinute: perMinute, burst: max(perMinute/4, 1), turn: make(chan struct{}, 1)}
}

type pacedKey struct{}

// admit waits until n requests may go at once, and returns a context in which they do not wait again.
func (p *pacer) admit(ctx context.Context, n int) (context.Context, error) {
	if p == nil || ctx.Value(pacedKey{}) != nil {
		return ctx, nil
	}
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return ctx, ctx.Err()
	}
	if err := sleep(ctx, max(p.untilRoom(n, p.perMinute, longWindow), p.untilRoom(n, p.burst, shortWindow))); err != nil {
		return ctx, err
	}
	p.sent = append(p.sent, slices.Repeat([]time.Time{time.Now()}, n)...)
	p.sent = p.sent[max(len(p.sent)-p.perMinute, 0):]
	return context.WithValue(ctx, pacedKey{}, true), nil
}

func (p *pacer) untilRoom(n, limit int, window time.Duration) time.Duration {
	mustLeave := min(len(p.sent)+n-limit, len(p.sent))
	if mustLeave <= 0 {
		return 0
	}
	return time.Until(p.sent[mustLeave-1].Add(window))
}

func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
