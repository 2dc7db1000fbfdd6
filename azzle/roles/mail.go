package roles

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
)

const (
	// transportTimeout keeps a silent transport from delaying a look at the chain, or a deadline.
	transportTimeout = 20 * time.Second
	// maxAside is how many failed messages are kept in memory. Any more stay with the transport.
	maxAside = 16
)

type incoming struct {
	from    common.Address
	body    []byte
	arrived time.Time
}

func (b *bot) send(ctx context.Context, v *view, s step) error {
	sending, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	if err := b.transport.Send(sending, s.to, s.letter); err != nil {
		return err
	}
	return b.note(ctx, v.ID, func(n *notes) { n.Sent = sent{To: s.to, Hash: s.letter.hash(), At: v.now()} })
}

// receive handles the waiting messages. One that fails is set aside, so that it
// holds up no other, and is tried at each poll until its sender is due to repeat it.
func (b *bot) receive(ctx context.Context) error {
	w := &b.watch
	b.retryAside(ctx)
	receiving, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	return b.transport.Receive(receiving, func(from common.Address, body []byte) error {
		err := b.handle(receiving, from, body)
		if err == nil || ctx.Err() != nil || len(w.aside) == maxAside {
			return err
		}
		b.log.WarnContext(ctx, "a message could not be handled, and will be tried again", "from", from, "error", err)
		w.aside = append(w.aside, incoming{from, bytes.Clone(body), time.Now()})
		return nil
	})
}

func (b *bot) retryAside(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	b.watch.aside = slices.DeleteFunc(b.watch.aside, func(m incoming) bool {
		return b.handle(ctx, m.from, m.body) == nil || time.Since(m.arrived) > resendAfter
	})
}

// handle returns nil for a message that is noted or unwanted.
func (b *bot) handle(ctx context.Context, from common.Address, body []byte) error {
	err := b.hear(ctx, from, body)
	if unwanted, ok := errors.AsType[unwantedError](err); ok {
		b.log.DebugContext(ctx, "message ignored", "from", from, "reason", unwanted.error)
		return nil
	}
	return err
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
