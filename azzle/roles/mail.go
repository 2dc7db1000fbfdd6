package roles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

const (
	// transportTimeout keeps a silent transport from delaying a look at the chain, or a deadline.
	transportTimeout = 20 * time.Second
	// maxAside is how many failed messages are kept in memory. Any more stay with the transport.
	maxAside = 16
)

type incoming struct {
	*negotiation.Message
	arrived time.Time
}

// receive handles the waiting messages. One that fails is set aside, so that it
// holds up no other, and is tried at each poll until its sender is due to repeat it.
func (b *bot) receive(ctx context.Context) error {
	if b.db.Fleet() {
		return b.receiveForFleet(ctx)
	}
	b.crew.reading.Lock()
	defer b.crew.reading.Unlock()
	w := &b.watch
	b.retryAside(ctx)
	receiving, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	return b.endpoint.Receive(receiving, func(m *negotiation.Message) error {
		err := b.crew.handle(receiving, m)
		if err == nil || ctx.Err() != nil || len(w.aside) == maxAside {
			return err
		}
		b.log.WarnContext(ctx, "a message could not be handled, and will be tried again", "from", m.Thread.Peer, "error", err)
		w.aside = append(w.aside, incoming{m, time.Now()})
		return nil
	})
}

func (b *bot) retryAside(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	b.watch.aside = slices.DeleteFunc(b.watch.aside, func(m incoming) bool {
		return b.crew.handle(ctx, m.Message) == nil || time.Since(m.arrived) > resendAfter
	})
}

// handle returns nil for a message that is noted or unwanted.
func (b *bot) handle(ctx context.Context, m *negotiation.Message) error {
	err := b.role.hear(ctx, m)
	if unwanted, ok := errors.AsType[unwantedError](err); ok {
		b.log.DebugContext(ctx, "message ignored", "from", m.Thread.Peer, "reason", unwanted.error)
		return nil
	}
	return err
}

// unwantedError is the reason to drop a message, as opposed to a failure to handle it.
type unwantedError struct{ error }

func unwanted(format string, args ...any) error { return unwantedError{fmt.Errorf(format, args...)} }

// subject returns the task that a message is about.
func (b *bot) subject(ctx context.Context, m *negotiation.Message) (*view, error) {
	id, err := b.taskNamed(m.TaskID)
	if err != nil {
		return nil, unwantedError{err}
	}
	v, err := b.view(ctx, id)
	if errors.Is(err, azzle.ErrNoTask) {
		return nil, unwantedError{err}
	}
	return v, err
}

// ownSubject is subject for a party, to whom a message about any other task costs no read.
func (b *bot) ownSubject(ctx context.Context, m *negotiation.Message) (*view, error) {
	id, err := b.taskNamed(m.TaskID)
	if err != nil {
		return nil, unwantedError{err}
	}
	if ours, err := b.book.has(ctx, id); !ours {
		return nil, cmp.Or(err, unwanted("it is about no task of ours"))
	}
	return b.subject(ctx, m)
}
