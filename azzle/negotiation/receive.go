package negotiation

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/souk/souk/settlement"
	"github.com/souk/souk/store"
)

// A Message is an envelope that has passed every check that needs no chain.
type Message struct {
	*Envelope
	// Thread's Peer is the author, for whom the transport has vouched.
	Thread Thread
	Order  Order
	// Deal is the thread's bargaining with this message counted in, or nil if there is none.
	Deal *Deal
}

// Receive hands over the messages that are waiting, and returns without waiting
// for more. Identity links are dealt with inside; what is refused goes to
// [Options.Refused].
//
// If handle fails, or the process dies first, the message comes again. Once it
// has returned nil, repeats are dropped: so return nil to decline a message, but
// not before storing what must last. It may call the endpoint's other methods.
// Only one Receive should run at a time.
func (e *Endpoint) Receive(ctx context.Context, handle func(*Message) error) error {
	return e.transport.Receive(ctx, func(from Sender, text []byte) error {
		m, err := e.check(ctx, from, text)
		if isRefusal(err) {
			if e.opts.Refused != nil {
				e.opts.Refused(from, err)
			}
			return nil
		}
		if m == nil {
			return err
		}
		envelope, thread, s := *m.Envelope, m.Thread, sighting(m.Envelope)
		if err := handle(m); err != nil {
			return err
		}
		return e.update(ctx, thread, func(_ *store.Tx, r *record) error {
			r.Theirs.advance(&envelope, s)
			return nil
		})
	})
}

// check returns neither a message nor an error for a sound link.
func (e *Endpoint) check(ctx context.Context, from Sender, text []byte) (*Message, error) {
	if slices.Contains(from.Addresses, e.signer.Address()) {
		return nil, refuse(ErrRepeated, "it is our own")
	}
	tree, err := parseTree(text)
	if err != nil {
		return nil, err
	}
	if tag, _ := tree["type"].(string); strings.HasPrefix(tag, "azzle/identity-link/") {
		return nil, e.hearLink(ctx, from, tree)
	}
	envelope, err := e.protocol.envelope(bytes.Clone(text), tree)
	if err != nil {
		return nil, err
	}
	if err := from.vouch(envelope.Sender.Address, envelope.Sender.Key); err != nil {
		return nil, err
	}
	if err := e.checkValues(envelope); err != nil {
		return nil, err
	}
	m := &Message{Envelope: envelope, Thread: Thread{envelope.Sender.Address, envelope.NegotiationID}}
	if err := e.update(ctx, m.Thread, func(tx *store.Tx, r *record) error { return e.hear(tx, r, m) }); err != nil {
		return nil, err
	}
	if m.Order == Restart {
		e.links.introduced.Remove(m.Thread.Peer)
	}
	return m, nil
}

// checkValues is stricter than the schemas about what money depends on.
func (e *Endpoint) checkValues(envelope *Envelope) error {
	if e.protocol.version == settlement.V2 && envelope.Market != e.market.Name {
		return refuse(ErrInvalid, "it is for market %s, not %s", envelope.Market, e.market.Name)
	}
	_, named := envelope.body()["taskId"]
	if number := strings.TrimPrefix(envelope.TaskID, "v2:"+envelope.Market+":"); (named || number != "") && !decimal.MatchString(number) {
		return refuse(ErrInvalid, "taskId %.40q has no plain task number", envelope.TaskID)
	}
	if request, ok := envelope.Payload.(*PaymentRequest); ok && request.Amount != "" {
		_, err := request.Amount.Int()
		return err
	}
	return nil
}

// hear stores what m says of the thread and its deal, which is the same however
// often it comes. The chain moves on only after the handler.
func (e *Endpoint) hear(tx *store.Tx, r *record, m *Message) (err error) {
	if m.Order, err = r.Theirs.place(m.Envelope, sighting(m.Envelope)); err != nil {
		return err
	}
	if e.opts.Strict && (m.Order == Fork || m.Order == Restart) {
		return refuse(ErrOutOfPlace, "sequence %d is a %s of its sender's chain", m.Sequence, m.Order)
	}
	if err := r.admit(m.Envelope, false); err != nil {
		return err
	}
	if isBargaining(m.Payload) {
		if r.Deal == nil {
			r.Deal = e.newDeal(m.Thread, Worker)
		}
		ours := r.Deal.Ours
		if err := r.Deal.hear(m.Envelope, e.opts.Now()); err != nil {
			return err
		}
		if lapsed := ours != nil && r.Deal.Ours == nil; lapsed {
			if err := tx.Exec(freeDigest, e.scope, ours.Digest.Hex(), m.Thread.holder()); err != nil {
				return err
			}
		}
		if r.Side == Poster && r.Deal.Side == Worker {
			return refuse(ErrOutOfPlace, "we are this negotiation's poster, and have proposed nothing")
		}
		r.Side = r.Deal.Side
		if err := e.spend(tx, r); err != nil {
			return err
		}
	}
	m.Deal = r.Deal
	return nil
}
