package xmtp

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/vault"
)

// shardSize is how many groups share a subscription. A new group reopens only one.
const shardSize = 128

// Stream hands over the waiting messages and then each new one, in all conversations, new ones
// included. It reconnects by itself and catches up from the store's cursors. With a nil handler
// it only stores the messages, which then wait for [Client.Deliver].
//
// It runs until ctx ends, handle fails, waiting messages cannot be read from the store, or
// something permanent happens, such as [ErrCutover], [ErrInUse] or [ErrClosed]. A client has one stream at a time.
func (c *Client) Stream(ctx context.Context, handle Handler) (err error) {
	defer explain(&err, "stream")
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer context.AfterFunc(c.life, func() { stop(context.Cause(c.life)) })()

	s := &stream{c: c, arrived: newSignal(), joined: newSignal()}
	if !c.stream.CompareAndSwap(nil, s) {
		return errors.New("the client is streaming already")
	}
	defer c.stream.Store(nil)
	var tasks sync.WaitGroup
	run := func(task func(context.Context) error) {
		tasks.Go(func() { stop(task(ctx)) })
	}
	run(s.followWelcomes)
	run(func(ctx context.Context) error { return s.followGroups(ctx, run) })
	if handle != nil {
		stop(s.deliver(ctx, handle))
	}
	tasks.Wait()
	return context.Cause(ctx)
}

// A signal wakes one goroutine, now or when it next waits.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

type stream struct {
	c               *Client
	arrived, joined signal

	mu      sync.Mutex
	waiting []api.Position // groups that no shard has yet
}

func (s *stream) deliver(ctx context.Context, handle Handler) error {
	for {
		if err := s.c.deliver(ctx, s.arrived, func(m Message) (bool, error) { return true, handle(m) }); err != nil {
			return err
		}
		select {
		case <-s.arrived:
		case <-ctx.Done():
			return nil
		}
	}
}

// followWelcomes takes a streamed welcome only as a sign to query, so that a gap in the stream loses nothing.
func (s *stream) followWelcomes(ctx context.Context) error {
	c := s.c
	var from api.Cursor
	if err := c.door.with(ctx, func() error { from = c.door.cursor; return nil }); err != nil {
		return err
	}
	for w, err := range c.node.SubscribeWelcomes(ctx, c.publicKey(), from) {
		if err != nil {
			return err
		}
		for pace := newPace(); ; {
			err := c.door.with(ctx, func() error {
				if !w.Cursor.After(c.door.cursor) {
					return nil
				}
				if err := c.readWelcomes(ctx); err != nil || !w.Cursor.After(c.door.cursor) {
					return err
				}
				return c.admit(ctx, w) // the replica that was queried lags
			})
			if c.warn(ctx, "read welcomes", err); err == nil || !pause(ctx, pace.NextBackOff()) {
				break
			}
		}
	}
	return nil
}

// follow adds a group to the stream, or moves it to a new cursor.
func (s *stream) follow(row vault.Group) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting = append(s.waiting, api.Position{GroupID: row.ID, After: row.Cursor})
	s.joined.raise()
}

// followGroups deals groups out to shards.
func (s *stream) followGroups(ctx context.Context, run func(func(context.Context) error)) error {
	rows, err := s.c.readableGroups(ctx)
	if err != nil {
		return err
	}
	for _, row := range rows {
		s.follow(row)
	}
	var last *shard
	shards := map[string]*shard{}
	for {
		select {
		case <-s.joined:
		case <-ctx.Done():
			return nil
		}
		s.mu.Lock()
		waiting := s.waiting
		s.waiting = nil
		s.mu.Unlock()
		touched := map[*shard]bool{}
		for _, p := range waiting {
			if shards[string(p.GroupID)] == nil {
				if len(shards)%shardSize == 0 {
					last = &shard{c: s.c, changed: newSignal(), heard: map[string]api.Cursor{}}
					run(last.run)
				}
				shards[string(p.GroupID)] = last
			} else {
				s.c.settleLater(p.GroupID) // its shard dropped what came while we were out
			}
			shards[string(p.GroupID)].set(p.GroupID, p.After)
			touched[shards[string(p.GroupID)]] = true
		}
		for sh := range touched {
			sh.changed.raise()
		}
	}
}

// A shard is one subscription.
type shard struct {
	c       *Client
	changed signal

	mu sync.Mutex
	// heard holds where each group's next subscription starts.
	heard map[string]api.Cursor
}

func (sh *shard) set(id []byte, cursor api.Cursor) {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	sh.heard[string(id)] = cursor
}

func (sh *shard) run(ctx context.Context) error {
	select {
	case <-sh.changed:
	case <-ctx.Done():
	}
	for ctx.Err() == nil {
		if err := sh.listen(ctx); err != nil {
			return err
		}
	}
	return nil
}

// listen returns nil when the shard's groups change.
func (sh *shard) listen(ctx context.Context) error {
	sh.mu.Lock()
	heard := maps.Clone(sh.heard)
	sh.mu.Unlock()
	var positions []api.Position
	for id, cursor := range heard {
		positions = append(positions, api.Position{GroupID: []byte(id), After: cursor})
	}

	var failure error
	messages := make(chan api.GroupMessage, pageSize)
	subscription, cancel := context.WithCancel(ctx)
	go func() {
		defer close(messages)
		for m, err := range sh.c.node.SubscribeGroups(subscription, positions) {
			if failure = err; err == nil {
				messages <- m
			}
		}
	}()
	defer func() {
		cancel()
		for range messages { // waits for the goroutine
		}
	}()
	for {
		select {
		case <-sh.changed:
			return nil
		case m, open := <-messages:
			if !open {
				return failure
			}
			// What has piled up shares a write.
			pages := map[string][]api.GroupMessage{string(m.GroupID): {m}}
			for range len(messages) {
				m := <-messages
				pages[string(m.GroupID)] = append(pages[string(m.GroupID)], m)
			}
			for id, page := range pages {
				sh.c.takeStreamed(ctx, heard[id], page)
				heard[id] = page[len(page)-1].Cursor
				sh.set([]byte(id), heard[id])
			}
		}
	}
}

// takeStreamed takes in messages that follow from. Whatever is not routine is left
// to a query in the background, so that one group never holds up the others.
func (c *Client) takeStreamed(ctx context.Context, from api.Cursor, page []api.GroupMessage) {
	id, routine := page[0].GroupID, false
	if !c.groups.slot(id).chore.isFailing() {
		// The query meets any error again, and reports it.
		_ = c.withGroup(ctx, id, func(g *group) error {
			if routine = !readable(g.row); routine || from.After(g.row.Cursor) {
				return nil
			}
			// Streams have been known to skip messages. To miss a commit would be a fork.
			doubt := slices.IndexFunc(page, func(m api.GroupMessage) bool {
				h, err := mls.PeekHeader(m.Data)
				return err == nil && m.Cursor.After(g.row.Cursor) && (h.Epoch > g.mls.Epoch() || h.Epoch == g.mls.Epoch() && h.Type == mls.ContentCommit)
			})
			if doubt >= 0 {
				return g.take(ctx, page[:doubt])
			}
			err := g.take(ctx, page)
			routine = err == nil && !g.owes() && !g.hasUnpublished()
			return err
		})
	}
	if !routine {
		c.settleLater(id)
	}
}
