package xmtptest

import (
	"context"
	"slices"
	"sync/atomic"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	"github.com/souk/souk/xmtp/internal/pb"
)

// A stream is an open subscription, as faults see it.
type stream struct {
	end    context.CancelCauseFunc
	silent atomic.Bool
}

func checkWelcomeFilters(filters []*pb.SubscribeRequest_Filter) error {
	if len(filters) == 0 || slices.ContainsFunc(filters, func(f *pb.SubscribeRequest_Filter) bool { return len(f.Topic) == 0 }) {
		return invalid("a subscription to welcomes needs installation keys")
	}
	return nil
}

func subscription[T any](n *Node, f *feed[T], check func([]*pb.SubscribeRequest_Filter) error) grpc.StreamHandler {
	return func(_ any, out grpc.ServerStream) error {
		var request pb.SubscribeRequest
		if err := out.RecvMsg(&request); err != nil {
			return err
		}
		ctx, end := context.WithCancelCause(out.Context())
		defer end(nil)
		// It is listed before it is admitted, so that a cutover cannot slip in between.
		s := &stream{end: end}
		defer n.faults.track(s)()
		after, err := n.admit(ctx, &request)
		if err == nil {
			err = after()
		}
		if err == nil {
			err = n.intercept(ctx, func() {})
		}
		if err == nil && check != nil {
			err = check(request.Filters)
		}
		if err != nil {
			return err
		}
		// The official SDK waits for headers before it reads on.
		if err := out.SendHeader(metadata.Pairs("subscribed", "true")); err != nil {
			return err
		}
		return f.follow(ctx, request.Filters, func(item T) error {
			if ctx.Err() != nil || s.silent.Load() {
				return context.Cause(ctx)
			}
			return out.SendMsg(item)
		})
	}
}

// follow sends what follows each filter's cursor, and then all that is added.
func (f *feed[T]) follow(ctx context.Context, filters []*pb.SubscribeRequest_Filter, send func(T) error) error {
	w, cursors := newWatcher(), map[string]uint64{}
	for _, filter := range filters {
		cursors[string(filter.Topic)] = filter.Cursor
	}
	for topic := range cursors {
		defer f.watch(topic, w)()
		w.notify(topic)
	}
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-w.wake:
		}
		for topic := range w.take() {
			_, news := split(f.records(topic), cursors[topic])
			for _, r := range news {
				if err := send(r.item); err != nil {
					return err
				}
				cursors[topic] = r.id
			}
		}
	}
}
