package xmtp

import (
	"context"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/souk/souk/store"
	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/vault"
)

// An outgoing message stays in the store until it has been read back, since
// only then is it known to have landed in time.
type outgoing struct {
	vault.Outgoing
	published bool
	// body is held until it has been published.
	body *outgoingRecord
}

type outgoingRecord struct{ Ciphertext, Envelope []byte }

// send costs one synced write and one request.
func (g *group) send(ctx context.Context, envelope []byte) error {
	if err := g.enqueue(ctx, envelope); err != nil {
		return err
	}
	g.batch.SetConsent(g.row.Conversation, string(ConsentAllowed))
	if err := g.save(ctx); errors.Is(err, store.ErrUncertain) {
		return fmt.Errorf("it may still be published: %w", err)
	} else if err != nil {
		return err
	}
	ours := g.outbox[len(g.outbox)-1]
	err := g.publishOutbox(ctx)
	switch {
	case ours.published:
		return nil
	case slices.Contains(g.outbox, ours) || g.spoiled:
		return queuedError{err}
	}
	return err
}

// queuedError is an [ErrQueued] that unwraps to its cause alone.
type queuedError struct{ why error }

func (e queuedError) Error() string        { return ErrQueued.Error() + ": " + e.why.Error() }
func (e queuedError) Is(target error) bool { return target == ErrQueued }
func (e queuedError) Unwrap() error        { return e.why }

func (g *group) enqueue(ctx context.Context, envelope []byte) error {
	ciphertext, update, err := g.mls.Encrypt(g.saved(ctx), g.c.signingKey, envelope)
	if err != nil {
		return err
	}
	g.applyRatchets(update)
	hash, body := sha256.Sum256(ciphertext), &outgoingRecord{ciphertext, envelope}
	g.outbox = append(g.outbox, &outgoing{Outgoing: g.batch.AddOutgoing(g.id, hash[:], body), body: body})
	return nil
}

func (g *group) body(ctx context.Context, o *outgoing) (*outgoingRecord, error) {
	if o.body != nil {
		return o.body, nil
	}
	body := new(outgoingRecord)
	return body, g.c.vault.Outgoing(ctx, g.id, o.Outgoing, body)
}

func (g *group) discard(i int) {
	g.batch.DeleteOutgoing(g.id, g.outbox[i].Outgoing)
	g.outbox = slices.Delete(g.outbox, i, i+1)
}

// publishOutbox goes one at a time and in order, since peers drop a message that five have overtaken.
// The published ones are always at the front.
func (g *group) publishOutbox(ctx context.Context) (refusals error) {
	i := len(g.outbox)
	for i > 0 && !g.outbox[i-1].published {
		i--
	}
	for i < len(g.outbox) {
		o := g.outbox[i]
		body, err := g.body(ctx, o)
		if o.body = nil; err == nil {
			err = g.publish(ctx, body.Ciphertext, true)
		}
		switch {
		case errors.Is(err, api.ErrRefused):
			g.c.log.WarnContext(ctx, "xmtp: the node refused a message", "conversation", g.row.Conversation, "why", err)
			g.discard(i)
			if refusals = errors.Join(err, g.save(ctx)); g.spoiled {
				return refusals
			}
		case err != nil:
			return err
		default:
			o.published = true
			i++
		}
	}
	return refusals
}

// publish adds the code by which a push server knows an inbox's own messages.
func (g *group) publish(ctx context.Context, ciphertext []byte, push bool) error {
	period := uint64(g.c.now().Unix() / int64(30*day/time.Second))
	info := binary.LittleEndian.AppendUint64(slices.Clone(g.id), period)
	key, err := hkdf.Key(sha256.New, slices.Concat(g.c.pushKey, g.id), []byte("libXMTP HKDF salt!"), string(info), 42)
	if err != nil {
		return err
	}
	mac := hmac.New(sha256.New, key)
	mac.Write(ciphertext)
	return g.c.node.SendGroupMessage(ctx, api.Outgoing{Data: ciphertext, SenderHMAC: mac.Sum(nil), ShouldPush: push})
}

// landed handles our own message as it comes back. If commits got so far ahead
// of it that some member could not read it, it is encrypted again. The others drop the copy.
func (g *group) landed(ctx context.Context, i int, m api.GroupMessage, epoch uint64) error {
	body, err := g.body(ctx, g.outbox[i])
	if err != nil {
		return err
	}
	_, legible := g.record.Past[epoch]
	legible = legible || epoch == g.mls.Epoch()
	// libxmtp finds the sender of a past epoch by counting members, so a blank leaf makes it check the wrong key.
	if !legible || g.mls.BlankBefore(epoch) {
		if err := g.enqueue(ctx, body.Envelope); err != nil {
			return err
		}
		g.c.counters.resent.Add(1)
	}
	if g.discard(i); !legible {
		return nil
	}
	return g.keep(m, g.c.self, body.Envelope)
}

func (g *group) hasUnpublished() bool {
	return len(g.outbox) > 0 && !g.outbox[len(g.outbox)-1].published
}
