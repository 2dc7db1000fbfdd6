package negotiation

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/store"
)

// outboxSize is how many of our latest envelopes a thread can repeat.
const outboxSize = 8

// Send stores an envelope and then sends it, after our link if the peer may lack that.
//
// The same key and payload again repeat the same bytes, which a peer that has
// handled them drops: so call again after an error or a crash. Another key makes
// an equal payload a new message. A [PaymentRequest] for less than everything
// leaves at most once, since AZZLE's SDK would pay each copy.
//
// Offers and acceptances go through [Endpoint.Propose], [Endpoint.Respond] and [Endpoint.Sign].
func (e *Endpoint) Send(ctx context.Context, t Thread, key string, payload Payload) error {
	if isBargaining(payload) {
		return refuse(ErrOutOfPlace, "a %T is sent by Propose, Respond or Sign", payload)
	}
	self, err := e.transport.Installation(ctx)
	if err != nil {
		return err
	}
	var sequence int64
	err = e.update(ctx, t, func(tx *store.Tx, r *record) (err error) {
		sequence, err = e.enqueue(tx, r, self, key, payload)
		return err
	})
	if err != nil {
		return err
	}
	return e.flush(ctx, t, sequence)
}

// Resend sends whatever a crash or an error left unsent in a thread, and repeats
// our last message, unless a peer might act on it twice. Call it when an answer is overdue.
func (e *Endpoint) Resend(ctx context.Context, t Thread) error {
	var r *record
	err := e.store.View(ctx, func(tx *store.Tx) (err error) {
		r, err = e.load(tx, t)
		return err
	})
	if err != nil {
		return err
	}
	return e.flush(ctx, t, r.Ours.Sequence)
}

// enqueue puts payload next in our chain, unless it is in the outbox already.
func (e *Endpoint) enqueue(tx *store.Tx, r *record, self Installation, key string, payload Payload) (sequence int64, err error) {
	t := r.thread
	if t.Peer == (common.Address{}) || t.Peer == e.signer.Address() {
		return 0, refuse(ErrInvalid, "the peer is %s; name another wallet", t.Peer)
	}
	header := Header{
		NegotiationID: t.ID, Sequence: r.Ours.Sequence + 1, PreviousHash: r.Ours.Hash, Timestamp: e.opts.Now(),
		Sender: Author{e.signer.Address(), self.String()},
	}
	if e.protocol.version == settlement.V2 {
		header.Market = e.market.Name
	}
	envelope, err := Compose(header, payload, e.protocol.version)
	if err != nil {
		return 0, err
	}
	if err := e.checkValues(envelope); err != nil {
		return 0, err
	}
	once := e.costlyTwice(r, payload)
	if !once {
		key += self.String() // Peers refuse an envelope that names an installation we have given up.
	}
	name := crypto.Keccak256Hash(jsjson.Sorted(envelope.body()), []byte(key)).Hex()
	queued, err := tx.Get(`SELECT sequence FROM negotiation_outbox WHERE scope = $1 AND peer = $2 AND id = $3 AND name = $4`,
		e.key(t, name), &sequence)
	if queued || err != nil {
		return sequence, err
	}
	if err := r.admit(envelope, true); err != nil {
		return 0, err
	}
	r.Ours = chain{envelope.Sequence, envelope.Hash}
	r.kept = r.kept || !r.stored || !answersStrangers(payload)
	if err := tx.Exec(`DELETE FROM negotiation_outbox WHERE scope = $1 AND peer = $2 AND id = $3 AND sequence <= $4 AND NOT once`,
		e.key(t, envelope.Sequence-outboxSize)...); err != nil {
		return 0, err
	}
	return envelope.Sequence, tx.Exec(`INSERT INTO negotiation_outbox (scope, peer, id, sequence, name, once, sent, body)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`, e.key(t, envelope.Sequence, name, once, false, envelope.Text)...)
}

// answersStrangers reports whether a bot may send payload with nothing at stake.
func answersStrangers(payload Payload) bool {
	switch payload.(type) {
	case *TaskCounterOffer, *CapabilityProof:
		return true
	}
	return false
}

// costlyTwice reports whether a poster on AZZLE's SDK would spend money on each copy of payload.
func (e *Endpoint) costlyTwice(r *record, payload Payload) bool {
	switch p := payload.(type) {
	case *PaymentRequest:
		return p.Release != ReleaseFull
	case *TaskAcceptance:
		return e.protocol.version == settlement.V1 && r.Side == Worker && p.PosterSignature != unsigned &&
			(e.opts.CreatesOnce == nil || !e.opts.CreatesOnce(r.Deal))
	}
	return false
}

type outgoing struct {
	sequence   int64
	once, sent bool
	text       []byte
}

// flush sends a thread's unsent envelopes in order, and the one numbered again even
// if it has been sent. It returns the last one's error, so that an earlier
// envelope that the transport will never take holds up nothing.
func (e *Endpoint) flush(ctx context.Context, t Thread, again int64) error {
	var due []outgoing
	err := e.store.View(ctx, func(tx *store.Tx) (err error) {
		due, err = store.All(tx, func(o *outgoing) []any { return []any{&o.sequence, &o.once, &o.sent, &o.text} },
			`SELECT sequence, once, sent, body FROM negotiation_outbox WHERE scope = $1 AND peer = $2 AND id = $3
			AND sequence <= $4 AND (NOT sent OR sequence = $4 AND NOT once) ORDER BY sequence`, e.key(t, again)...)
		return err
	})
	for _, o := range due {
		if err = e.transmit(ctx, t, o); err != nil {
			err = fmt.Errorf("negotiation: send to %s: %w", t.Peer, err)
		}
	}
	return err
}

func (e *Endpoint) transmit(ctx context.Context, t Thread, o outgoing) error {
	// A peer that needs a repeat may have missed our link, and one with a single chance must not have.
	at, introduced := e.links.introduced.Get(t.Peer)
	if !introduced || o.sent || o.once || o.sequence == 1 && e.opts.Now().Sub(at) >= linkServes {
		if err := e.Introduce(ctx, t.Peer); err != nil {
			return err
		}
	}
	if o.once {
		if first, err := e.markSent(ctx, t, o); !first || err != nil {
			return err
		}
	}
	err := e.transport.Send(ctx, t.Peer, o.text)
	if err == nil && !o.once && !o.sent {
		_, err = e.markSent(ctx, t, o)
	}
	return err
}

func (e *Endpoint) markSent(ctx context.Context, t Thread, o outgoing) (first bool, err error) {
	err = e.store.Update(ctx, func(tx *store.Tx) error {
		first, err = tx.Get(`UPDATE negotiation_outbox SET sent = TRUE WHERE scope = $1 AND peer = $2 AND id = $3
			AND sequence = $4 AND NOT sent RETURNING sequence`, e.key(t, o.sequence), new(int64))
		return err
	})
	return first, err
}
