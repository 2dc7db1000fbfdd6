package api

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"time"

	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/wrap"
)

const pageSize = 100

// An item is a group message or a welcome.
type item interface {
	place() (topic []byte, cursor Cursor)
}

func (m GroupMessage) place() ([]byte, Cursor) { return m.GroupID, m.Cursor }
func (w Welcome) place() ([]byte, Cursor)      { return w.Installation, w.Cursor }

func groupMessage(message *pb.GroupMessage) GroupMessage {
	m := message.GetV1()
	return GroupMessage{Cursor: Cursor{m.GetId()}, Time: time.Unix(0, int64(m.GetCreatedNs())), GroupID: m.GetGroupId(), Data: m.GetData()}
}

func welcome(message *pb.WelcomeMessage) Welcome {
	w := message.Body()
	return Welcome{
		Cursor: Cursor{w.GetId()}, Time: time.Unix(0, int64(w.GetCreatedNs())), Installation: w.GetInstallationKey(),
		Pointer: message.GetPointer() != nil, RecipientKey: w.GetHpkePublicKey(), Algorithm: wrap.Algorithm(w.GetAlgorithm()),
		Sealed: wrap.Welcome{Data: w.GetData(), Metadata: w.GetMetadata()},
	}
}

// GroupMessages implements [Transport].
func (g *GRPC) GroupMessages(ctx context.Context, groupID []byte, after Cursor) iter.Seq2[[]GroupMessage, error] {
	return pages(groupID, after, func(query *pb.Query) ([]GroupMessage, *pb.Paging, error) {
		var reply pb.QueryGroupMessagesResponse
		err := g.read(ctx, pb.QueryGroupMessages, query, &reply)
		return each(reply.Messages, groupMessage), reply.Paging, err
	})
}

// Welcomes implements [Transport].
func (g *GRPC) Welcomes(ctx context.Context, installation []byte, after Cursor) iter.Seq2[[]Welcome, error] {
	return pages(installation, after, func(query *pb.Query) ([]Welcome, *pb.Paging, error) {
		var reply pb.QueryWelcomeMessagesResponse
		err := g.read(ctx, pb.QueryWelcomeMessages, query, &reply)
		return each(reply.Messages, welcome), reply.Paging, err
	})
}

var errDisorder = errors.New("the node's page is out of order")

func pages[T item](topic []byte, start Cursor, fetch func(*pb.Query) ([]T, *pb.Paging, error)) iter.Seq2[[]T, error] {
	return func(yield func([]T, error) bool) {
		after, limit := start, uint32(pageSize)
		for {
			items, paging, err := fetch(&pb.Query{Topic: topic, Paging: &pb.Paging{Direction: pb.Direction_DIRECTION_ASCENDING, Limit: limit, Cursor: after.id}})
			// Anyone can fill a topic with large messages.
			if errors.Is(err, errTooLarge) && limit > 1 {
				limit = max(limit/4, 1)
				continue
			}
			var page []T
			if err == nil {
				page, err = checkPage(items, topic, after)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if len(page) > 0 && !yield(page, nil) || paging.GetCursor() == 0 {
				return
			}
			if paging.GetCursor() <= after.id {
				yield(nil, errDisorder)
				return
			}
			after, limit = Cursor{paging.GetCursor()}, min(limit*2, pageSize)
		}
	}
}

// checkPage drops items of a version that we cannot read, which show no topic.
func checkPage[T item](items []T, topic []byte, after Cursor) ([]T, error) {
	page := items[:0]
	for _, item := range items {
		of, cursor := item.place()
		if !bytes.Equal(of, topic) {
			continue
		}
		if !cursor.After(after) {
			return nil, errDisorder
		}
		page, after = append(page, item), cursor
	}
	return page, nil
}
