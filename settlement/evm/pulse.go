package evm

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// silentPolls is how many poll intervals a subscription may go without a block.
const silentPolls = 5

// pulse says when to look at the chain again: at each block that a subscription
// announces, or else at intervals. Nothing but that timing is taken from a subscription.
type pulse struct {
	interval time.Duration
	beats    chan struct{}
	// subscribed holds from a subscription's first block to its end.
	subscribed atomic.Bool
}

func (c *Client) startPulse(ctx context.Context, interval time.Duration, log *slog.Logger) (p *pulse, stop func()) {
	p = &pulse{interval: interval, beats: make(chan struct{}, 1)}
	ctx, cancel := context.WithCancel(ctx)
	var wg sync.WaitGroup
	if nodes := slices.DeleteFunc(slices.Clone(c.nodes), func(n *node) bool { return n.sockets == nil }); len(nodes) > 0 {
		wg.Go(func() { p.listen(ctx, nodes, log) })
	}
	return p, func() { cancel(); wg.Wait() }
}

func (p *pulse) listen(ctx context.Context, nodes []*node, log *slog.Logger) {
	pace := &backoff.ExponentialBackOff{InitialInterval: p.interval, Multiplier: 2, MaxInterval: 30 * p.interval}
	for i := 0; ; i++ {
		err := nodes[i%len(nodes)].subscribe(ctx, silentPolls*p.interval, func() {
			pace.Reset()
			p.subscribed.Store(true)
			p.beat()
		})
		if ctx.Err() != nil {
			return
		}
		if p.subscribed.Swap(false) || i == 0 {
			log.WarnContext(ctx, "no subscription to new blocks; polling until there is one", "error", err)
			p.beat()
		}
		select {
		case <-time.After(pace.NextBackOff()):
		case <-ctx.Done():
			return
		}
	}
}

func (p *pulse) beat() {
	select {
	case p.beats <- struct{}{}:
	default:
	}
}

func (p *pulse) wait(ctx context.Context) error {
	var poll <-chan time.Time
	if !p.subscribed.Load() {
		poll = time.After(p.interval)
	}
	select {
	case <-p.beats:
	case <-poll:
	case <-ctx.Done():
	}
	return ctx.Err()
}
