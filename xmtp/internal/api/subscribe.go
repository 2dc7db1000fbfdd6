package api

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"path"
	"sync"
	"time"

	"google.golang.org/grpc"

	"github.com/souk/souk/xmtp/internal/pb"
)

// probeTimeout bounds how long asking about a quiet stream can hold up its next message.
const probeTimeout = 10 * time.Second

// SubscribeGroups implements [Transport].
func (g *GRPC) SubscribeGroups(ctx context.Context, groups []Position) iter.Seq2[GroupMessage, error] {
	ids := each(groups, func(p Position) []byte { return p.GroupID })
	return func(yield func(GroupMessage, error) bool) {
		s := subscription[pb.GroupMessage, GroupMessage]{g: g, method: pb.SubscribeGroupMessages, cursors: map[string]Cursor{}, decode: groupMessage}
		for _, p := range groups {
			s.cursors[string(p.GroupID)] = p.After
		}
		s.behind = func(ctx context.Context) bool {
			newest, _ := g.Newest(ctx, ids)
			for i, cursor := range newest {
				if cursor.After(s.cursors[string(ids[i])]) {
					return true
				}
			}
			return false
		}
		s.run(ctx, yield)
	}
}

// SubscribeWelcomes implements [Transport].
func (g *GRPC) SubscribeWelcomes(ctx context.Context, installation []byte, after Cursor) iter.Seq2[Welcome, error] {
	return func(yield func(Welcome, error) bool) {
		topic := string(installation)
		s := subscription[pb.WelcomeMessage, Welcome]{g: g, method: pb.SubscribeWelcomeMessages, cursors: map[string]Cursor{topic: after}, decode: welcome}
		s.behind = func(ctx context.Context) bool {
			for _, err := range g.Welcomes(ctx, installation, s.cursors[topic]) {
				return err == nil
			}
			return false
		}
		s.run(ctx, yield)
	}
}

// A subscription outlives its streams.
//
// Pings show that the connection is dead, but a proxy answers them for a node that has lost the
// stream. So while a stream is quiet, the node is asked whether it holds something undelivered.
type subscription[Wire any, T item] struct {
	g       *GRPC
	method  string
	cursors map[string]Cursor // by topic, of the last item yielded
	decode  func(*Wire) T
	behind  func(context.Context) bool // false if the node cannot be asked
	// patience is the quiet period. It grows while streams are given up as silent,
	// in case a large message is on its way over a slow link.
	patience time.Duration
}

var (
	errSilent = errors.New("the stream fell silent")
	errLeft   = errors.New("the caller left the loop")
)

func (s *subscription[Wire, T]) run(ctx context.Context, yield func(T, error) bool) {
	ctx, release := s.g.untilClosed(ctx)
	defer release()
	pace := newPace()
	s.patience = s.g.quiet
	for {
		opened := time.Now()
		err := s.stream(ctx, func(item T) bool {
			pace.Reset()
			return yield(item, nil)
		})
		if errors.Is(err, errLeft) {
			return
		}
		if time.Since(opened) > slowestRetry {
			pace.Reset()
		}
		if !final(err) {
			if ctx.Err() == nil {
				s.g.log.WarnContext(ctx, "XMTP subscription broke; reconnecting", "method", path.Base(s.method), "error", err)
			}
			err = sleep(ctx, pace.NextBackOff())
		}
		if err != nil {
			var none T
			yield(none, fmt.Errorf("%s: %w", path.Base(s.method), err))
			return
		}
	}
}

// stream delivers from one stream until it fails.
func (s *subscription[Wire, T]) stream(ctx context.Context, deliver func(T) bool) error {
	if err := s.g.reads.wait(ctx, 1); err != nil {
		return err
	}
	request := &pb.SubscribeRequest{}
	for topic, cursor := range s.cursors {
		request.Filters = append(request.Filters, &pb.SubscribeRequest_Filter{Topic: []byte(topic), Cursor: cursor.id})
	}
	var reader sync.WaitGroup
	defer reader.Wait()
	streaming, cancel := context.WithCancel(ctx)
	defer cancel()
	items, failed := make(chan T), make(chan error, 1)
	reader.Go(func() { failed <- s.receive(streaming, request, items) })

	quiet := time.NewTimer(s.patience)
	defer quiet.Stop()
	for overdue := false; ; {
		wait := s.patience
		select {
		case err := <-failed:
			return s.g.explain(ctx, err, s.g.reads)
		case <-quiet.C:
			if overdue {
				s.patience = min(2*s.patience, 16*s.g.quiet)
				return errSilent
			}
			if overdue = s.owed(ctx); overdue {
				wait /= 10 // it may have been published a moment ago
			}
		case item := <-items:
			overdue, wait = false, s.g.quiet
			// The node's live feed can repeat what the cursor has passed.
			topic, cursor := item.place()
			if last, ok := s.cursors[string(topic)]; ok && cursor.After(last) {
				s.cursors[string(topic)], s.patience = cursor, s.g.quiet
				if !deliver(item) {
					return errLeft
				}
			}
		}
		quiet.Reset(wait)
	}
}

func (s *subscription[Wire, T]) owed(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return s.behind(ctx)
}

func (s *subscription[Wire, T]) receive(ctx context.Context, request *pb.SubscribeRequest, items chan<- T) error {
	stream, err := s.g.conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, s.method)
	if err != nil {
		return err
	}
	_ = stream.SendMsg(request) // RecvMsg reports a failure, with its status
	for {
		message := new(Wire)
		if err := stream.RecvMsg(message); err != nil {
			return err
		}
		select {
		case items <- s.decode(message):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
