package relayzero

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/souk/souk/settlement/pay"
)

const (
	scanLifetime = 5 * time.Minute
	cachedScans  = 1024
)

// scanCache holds the scans being bought, and those bought lately.
type scanCache struct {
	mu    sync.Mutex
	scans *simplelru.LRU[string, *scanPurchase]
}

// A scanPurchase may be read once done is closed.
type scanPurchase struct {
	done chan struct{}
	body []byte
	err  error
	// abandoned says that its caller gave up, and nothing was paid.
	abandoned bool
	// expires is zero unless the reply is worth reusing.
	expires time.Time
}

func newScanCache() *scanCache {
	scans, _ := simplelru.NewLRU[string, *scanPurchase](cachedScans, nil) // The size is positive.
	return &scanCache{scans: scans}
}

// claim returns the purchase to share, or a new one that the caller must make.
func (c *scanCache) claim(name string, now time.Time) (purchase *scanPurchase, isNew bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if known, ok := c.scans.Get(name); ok {
		select {
		case <-known.done:
			if now.Before(known.expires) {
				return known, false
			}
		default:
			return known, false
		}
	}
	purchase = &scanPurchase{done: make(chan struct{})}
	c.scans.Add(name, purchase)
	return purchase, true
}

func scanOnce[T any, P interface {
	*T
	complete() bool
}](ctx context.Context, s *IntelService, name string, req *Request) (*T, error) {
	if _, err := s.client.check(req); err != nil {
		return nil, err
	}
	// A key that the journal knows has a reply of its own, which may be of any age.
	if req.Key != "" {
		if _, err := s.client.gate.Operation(ctx, req.Key); !errors.Is(err, pay.ErrNotFound) {
			return fetch[T](ctx, s.client, req)
		}
	}
	purchase, isNew := s.scans.claim(name, s.client.now())
	if isNew {
		defer close(purchase.done)
		report, err := call(ctx, s.client, req, func(body []byte) (*T, error) {
			purchase.body = slices.Clone(body)
			return decodeItem[T](body)
		})
		purchase.err, purchase.abandoned = err, err != nil && ctx.Err() != nil && pay.StateOf(err) == pay.Unpaid
		if err == nil && P(report).complete() {
			purchase.expires = s.client.now().Add(scanLifetime)
		}
		return report, err
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-purchase.done:
	}
	switch {
	case purchase.abandoned:
		return scanOnce[T, P](ctx, s, name, req)
	case purchase.err != nil:
		return nil, purchase.err
	}
	return decodeItem[T](slices.Clone(purchase.body))
}
