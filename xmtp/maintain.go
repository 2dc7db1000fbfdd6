package xmtp

import (
	"context"
	"encoding/hex"
	"errors"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/souk/souk/xmtp/internal/vault"
)

const (
	maintainEvery = 5 * time.Second
	cutoverEvery  = 6 * time.Hour
	choreTimeout  = 2 * time.Minute
)

// pause reports false if the context ended first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

func newPace() *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{InitialInterval: 100 * time.Millisecond, MaxInterval: time.Minute, Multiplier: 2, RandomizationFactor: 0.3}
}

func (c *Client) warn(ctx context.Context, doing string, err error) {
	if err != nil && ctx.Err() == nil {
		c.log.WarnContext(ctx, "xmtp: could not "+doing, "why", err)
	}
}

func (c *Client) renewLease(ctx context.Context) {
	for pause(ctx, vault.RenewEvery) {
		err := c.vault.Renew(ctx)
		c.warn(ctx, "renew the lease", err)
		if errors.Is(err, ErrInUse) {
			c.end(err)
		}
	}
}

// maintain makes no request while there is nothing to do, bar one every six hours.
func (c *Client) maintain(ctx context.Context) {
	for nextCutover := time.Now().Add(maintainEvery); ; {
		ids, err := c.vault.Unsettled(ctx)
		c.warn(ctx, "look for unpublished messages", err)
		for _, id := range ids {
			c.settleLater(id)
		}
		c.warn(ctx, "tend welcomes and key packages", c.door.with(ctx, func() error { return c.tendDoor(ctx) }))
		if time.Now().After(nextCutover) {
			nextCutover = time.Now().Add(cutoverEvery)
			if at, err := c.node.Cutover(ctx); err == nil && !at.IsZero() {
				c.log.ErrorContext(ctx, "xmtp: the network will move to a protocol that this version cannot speak; upgrade Souk before then", "at", at)
			}
		}
		if !pause(ctx, maintainEvery) {
			return
		}
	}
}

func (c *Client) prune(ctx context.Context) {
	every := min(max(c.retention/10, maintainEvery), time.Hour)
	for more := true; more; more = pause(ctx, every) {
		c.warn(ctx, "prune the history", c.vault.Prune(ctx, c.now().Add(-c.retention)))
	}
}

func (c *Client) tendDoor(ctx context.Context) error {
	return errors.Join(c.retryParked(ctx), c.tendPackages(ctx))
}

// A chore is the settling of one group in the background, tried until it succeeds.
type chore struct {
	mu                       sync.Mutex
	wanted, running, failing bool
}

func (ch *chore) isFailing() bool {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	return ch.failing
}

// settleLater has a group settled at least once from now on.
func (c *Client) settleLater(id []byte) {
	ch := &c.groups.slot(id).chore
	ch.mu.Lock()
	defer ch.mu.Unlock()
	if ch.wanted = true; ch.running {
		return
	}
	ch.running = true
	c.background(func(ctx context.Context) {
		var err error
		for pace := newPace(); c.nextRound(ch, err); {
			if err = c.settleNow(ctx, id); err == nil {
				pace.Reset()
				continue
			}
			if c.warn(ctx, "bring group "+hex.EncodeToString(id)+" up to date", err); !ch.isFailing() {
				continue // once more at once, but now marked as failing
			}
			if !pause(ctx, pace.NextBackOff()) {
				return
			}
		}
	})
}

// nextRound records how the last round went, and reports whether another is due.
func (c *Client) nextRound(ch *chore, last error) bool {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	if failing := last != nil; failing && !ch.failing {
		c.counters.failing.Add(1)
	} else if !failing && ch.failing {
		c.counters.failing.Add(-1)
	}
	ch.failing = last != nil
	ch.running, ch.wanted = ch.wanted || ch.failing, false
	return ch.running
}

func (c *Client) settleNow(ctx context.Context, id []byte) error {
	if err := c.workers.Acquire(ctx, 1); err != nil {
		return err
	}
	defer c.workers.Release(1)
	ctx, cancel := context.WithTimeout(ctx, choreTimeout)
	defer cancel()
	return c.withGroup(ctx, id, func(g *group) error { return g.settle(ctx) })
}
