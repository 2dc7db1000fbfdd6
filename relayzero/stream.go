package relayzero

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tmaxmax/go-sse"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
)

// ErrStreamBudget means that a match's stream broke off, and its budget allows no further connection.
var ErrStreamBudget = errors.New("the stream's budget allows no further connection")

// EventType names an event of a match. Values not listed here are kept as they came.
type EventType string

// The documented events.
const (
	EventMatchState EventType = "match_state"
	EventMove       EventType = "move"
	EventMatchEnd   EventType = "match_end"
	EventPing       EventType = "ping"
)

// An Event is something that happened in a match. The shape of Data is undocumented.
type Event struct {
	Type EventType
	Data json.RawMessage
}

// StreamParams bound what watching a match may cost. Nil means one connection at the list price.
type StreamParams struct {
	// MaxPrice replaces the list price as the most to pay for a connection.
	MaxPrice money.USD
	// Budget is the most to pay in all, with each connection counted at its most. Zero allows one.
	Budget money.USD
}

const (
	maxEventBytes  = 1 << 20
	reconnectPause = 500 * time.Millisecond
)

// Stream watches a match, paying for each connection (GET /v1/arena/matches/{id}/stream).
// Players should poll [ArenaService.Match], which is free.
//
// It ends after [EventMatchEnd]. A connection that drops, or is silent for four minutes, is
// replaced while the budget lasts, and the events in between are missed. Nothing is paid
// for a match that is over: its one event is then an EventMatchEnd with the match's JSON.
func (s *ArenaService) Stream(ctx context.Context, id MatchID, params *StreamParams) iter.Seq2[Event, error] {
	params = cmp.Or(params, &StreamParams{})
	req := route("GET /v1/arena/matches/{id}/stream", id).priced(&Terms{MaxPrice: params.MaxPrice})
	budget := cmp.Or(params.Budget, req.MaxPrice)
	if budget < req.MaxPrice {
		req.unless(badInput("budget", "is %v; one connection may cost %v", budget, req.MaxPrice))
	}
	// The budget is for the sequence, however often it is walked.
	var left atomic.Int64
	left.Store(int64(budget))
	return func(yield func(Event, error) bool) {
		if _, err := s.client.check(req); err != nil {
			yield(Event{}, err)
		} else if err := s.watch(ctx, id, req, &left, yield); err != nil {
			yield(Event{}, fmt.Errorf("relayzero: watch match %s: %w", id, err))
		}
	}
}

func (s *ArenaService) watch(ctx context.Context, id MatchID, req *Request, left *atomic.Int64, yield func(Event, error) bool) (err error) {
	var last *x402.Receipt
	defer func() {
		if last != nil {
			err = s.client.withPayment(ctx, last.Key, err)
		}
	}()
	for {
		match, err := s.Match(ctx, id)
		switch {
		case err != nil:
			return err
		case match.State.Ended():
			yield(Event{Type: EventMatchEnd, Data: match.Raw}, nil)
			return nil
		case left.Add(-int64(req.MaxPrice)) < 0:
			return ErrStreamBudget
		}
		receipt, dropped, err := s.connect(ctx, req, yield)
		if last = cmp.Or(receipt, last); !dropped {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(reconnectPause):
		}
	}
}

// connect yields the events of one connection. Only one that dropped is worth replacing.
func (s *ArenaService) connect(ctx context.Context, req *Request, yield func(Event, error) bool) (paid *x402.Receipt, dropped bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(paidTimeout, cancel)
	defer silence.Stop()
	// The request has no key, since a keyed reply is read whole for the journal.
	resp, err := s.client.open(ctx, req, nil, "text/event-stream")
	if err != nil {
		return nil, false, err
	}
	defer resp.Body.Close()
	if receipt, ok := x402.ReceiptOf(resp); ok {
		paid = &receipt
	}
	if resp.StatusCode/100 != 2 {
		body, _ := httpx.ReadAll(resp.Body, MaxReplyBytes)
		return paid, false, s.client.refusal(resp, body)
	}
	if kind := resp.Header.Get("Content-Type"); !strings.HasPrefix(strings.ToLower(kind), "text/event-stream") {
		return paid, false, &ReplyError{Err: fmt.Errorf("%s is not an event stream", httpx.Quote(kind))}
	}
	for event, err := range sse.Read(resp.Body, &sse.ReadConfig{MaxEventSize: maxEventBytes}) {
		if errors.Is(err, bufio.ErrTooLong) {
			return paid, false, &ReplyError{Err: fmt.Errorf("an event is over %d bytes", maxEventBytes)}
		}
		if err != nil {
			break
		}
		silence.Stop() // A slow reader is not a silent server.
		if kind := EventType(event.Type); !yield(Event{Type: kind, Data: json.RawMessage(event.Data)}, nil) || kind == EventMatchEnd {
			return paid, false, nil
		}
		silence.Reset(paidTimeout)
	}
	return paid, true, nil
}
