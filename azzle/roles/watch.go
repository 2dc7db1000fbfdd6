package roles

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
)

const (
	// sweepEvery bounds how long an event lost to a reorg or a lagging node goes unseen.
	sweepEvery = 5 * time.Minute
	// maxCatchUp is the most blocks for which reading logs beats looking at everything.
	maxCatchUp = 1000
	// receiveTimeout keeps a silent transport from delaying the look at the chain.
	receiveTimeout = 20 * time.Second
)

// watch is how far a role has followed the chain.
type watch struct {
	awake time.Time
	block atomic.Uint64

	mu      sync.Mutex
	sweptAt time.Time
}

func (b *bot) pollUntilDone(ctx context.Context) {
	failing := false
	for {
		err := b.poll(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			b.log.WarnContext(ctx, "cannot keep up with the chain or the messages; still trying", "error", err)
		}
		failing = err != nil
		select {
		case <-ctx.Done():
			return
		case <-time.After(b.opts.PollInterval):
		}
	}
}

// poll turns messages, events and the passing of time into looks.
func (b *bot) poll(ctx context.Context) error {
	b.watch.mu.Lock()
	defer b.watch.mu.Unlock()
	return errors.Join(b.receive(ctx), b.follow(ctx))
}

func (b *bot) follow(ctx context.Context) error {
	head, err := b.client.Head(ctx)
	if err != nil {
		return err
	}
	b.loop.Tick(head.Time)
	w := &b.watch
	from := w.block.Load() + 1
	w.block.Store(max(from-1, head.Number))
	if time.Since(w.sweptAt) < sweepEvery && head.Number < from+maxCatchUp {
		if head.Number < from {
			return nil
		}
		if changed, err := b.client.Changed(ctx, from, head.Number); err == nil {
			b.pokeAll(changed)
			return nil
		}
	}
	w.sweptAt = time.Time{}
	b.pokeAll(b.book.list())
	found, err := b.role.discover(ctx)
	b.pokeAll(found)
	if err == nil {
		w.sweptAt = time.Now()
	}
	return err
}

func (b *bot) pokeAll(ids []azzle.TaskID) {
	for _, id := range ids {
		if b.book.has(id) {
			b.loop.Poke(item{acting, id})
		} else {
			b.loop.Poke(item{considering, id})
		}
	}
}

func (b *bot) receive(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, receiveTimeout)
	defer cancel()
	return b.transport.Receive(ctx, func(from common.Address, body []byte) error {
		err := b.hear(ctx, from, body)
		if unwanted, ok := errors.AsType[unwantedError](err); ok {
			b.log.DebugContext(ctx, "message ignored", "from", from, "reason", unwanted.error)
			return nil
		}
		return err
	})
}

// unwantedError is the reason to drop a message, as opposed to a failure to handle it.
type unwantedError struct{ error }

func (b *bot) hear(ctx context.Context, from common.Address, body []byte) error {
	m, err := parseMessage(body)
	if err != nil {
		return unwantedError{err}
	}
	// Evidence can arrive before the event that tells a verifier of its case.
	if m.TaskID != b.client.TaskID(m.TaskID.Number) || m.TaskID.Number == 0 || m.Type != disputeEvidence && !b.book.has(m.TaskID) {
		return unwantedError{errors.New("it is about no task of ours")}
	}
	v, err := b.view(ctx, m.TaskID)
	if errors.Is(err, azzle.ErrNoTask) {
		return unwantedError{err}
	}
	if err != nil {
		return err
	}
	change, err := b.role.hear(v, from, m, body)
	if err != nil {
		return unwantedError{err}
	}
	return b.note(ctx, m.TaskID, change)
}
