package roles

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/store"
)

// maxMail is the most messages that wait in the store for one role.
const maxMail = 256

// An inboxes is a transport that can give each market all of a wallet's messages.
type inboxes interface {
	Reader(name string) negotiation.Transport
}

// crewOf names the roles that one endpoint's messages are for.
func crewOf(client generation) string { return scopeOf("crew", client) }

// receiveForFleet is receive where the crew is in the store. Whichever role takes a message
// leaves a copy for each of the others, and for itself if it cannot handle it yet.
func (b *bot) receiveForFleet(ctx context.Context) error {
	unread := b.readMail(ctx)
	ctx, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	return errors.Join(unread, b.endpoint.Receive(ctx, func(m *negotiation.Message) error {
		if err := b.passOn(ctx, m); err != nil {
			return err
		}
		err := b.handleForFleet(ctx, m)
		if err == nil || ctx.Err() != nil {
			return err
		}
		b.log.WarnContext(ctx, "a message could not be handled, and will be tried again", "from", m.Thread.Peer, "error", err)
		return b.db.Update(ctx, func(tx *store.Tx) error { return leaveMail(tx, addressee{b.scope, true}, maxAside, m) })
	}))
}

// handleForFleet returns once the looks that a message calls for would outlive this process.
func (b *bot) handleForFleet(ctx context.Context, m *negotiation.Message) error {
	if err := b.catchUp(ctx); err != nil {
		return err
	}
	if err := b.handle(ctx, m); err != nil {
		return err
	}
	return b.loop.Flush(ctx)
}

type addressee struct {
	scope   string
	running bool
}

func (b *bot) passOn(ctx context.Context, m *negotiation.Message) error {
	var others []addressee
	err := b.db.Peek(ctx, func(tx *store.Tx) (err error) {
		now, _ := tx.Now() // the next statement reports a failure
		others, err = store.All(tx, func(a *addressee) []any { return []any{&a.scope, &a.running} },
			`SELECT scope, MAX(expires_at) > $3 FROM role_members WHERE crew = $1 AND scope <> $2 AND expires_at > $4 GROUP BY scope`,
			crewOf(b.client), b.scope, now.UnixMilli(), now.Add(-resendAfter).UnixMilli())
		return err
	})
	if len(others) == 0 {
		return err
	}
	return b.db.Update(ctx, func(tx *store.Tx) error {
		for _, to := range others {
			if err := leaveMail(tx, to, maxMail, m); err != nil {
				return err
			}
		}
		return nil
	})
}

// leaveMail stores a message for a role. If that has no room, the message stays with the
// transport, unless the role has stopped and would hold up the others.
func leaveMail(tx *store.Tx, to addressee, room int, m *negotiation.Message) error {
	var waiting int
	if _, err := tx.Get(`SELECT COUNT(*) FROM role_mail WHERE scope = $1`, []any{to.scope}, &waiting); err != nil || waiting >= room && !to.running {
		return err
	}
	if waiting >= room {
		return fmt.Errorf("roles: %d messages are waiting for %s", waiting, to.scope)
	}
	number, _ := tx.Next("mail") // the next statement reports a failure
	return tx.Exec(`INSERT INTO role_mail (scope, id, number, body, arrived_at) VALUES ($1, $2, $3, $4, $5) ON CONFLICT (scope, id) DO NOTHING`,
		to.scope, m.ID().Hex(), number, m.Text, time.Now().UnixMilli())
}

type storedMessage struct {
	number, arrived int64
	text            []byte
}

func (b *bot) mailAfter(ctx context.Context, number int64) (m storedMessage, found bool, err error) {
	err = b.db.Peek(ctx, func(tx *store.Tx) error {
		found, err = tx.Get(`SELECT number, arrived_at, body FROM role_mail WHERE scope = $1 AND number > $2 ORDER BY number LIMIT 1`,
			[]any{b.scope, number}, &m.number, &m.arrived, &m.text)
		return err
	})
	return m, found, err
}

// readMail handles what was left for this role. What fails is tried at each poll, until its sender is due to repeat it.
func (b *bot) readMail(ctx context.Context) error {
	if _, waiting, err := b.mailAfter(ctx, 0); !waiting {
		return err
	}
	return b.db.Hold(ctx, b.scope+"/mail", func(ctx context.Context) error {
		handling, cancel := context.WithTimeout(ctx, transportTimeout)
		defer cancel()
		for last := int64(0); handling.Err() == nil; {
			stored, found, err := b.mailAfter(ctx, last)
			if !found {
				return err
			}
			last = stored.number
			if b.handleStored(handling, stored.text) != nil && time.Since(time.UnixMilli(stored.arrived)) <= resendAfter {
				continue
			}
			if err := b.db.Update(ctx, func(tx *store.Tx) error {
				return tx.Exec(`DELETE FROM role_mail WHERE scope = $1 AND number = $2`, b.scope, last)
			}); err != nil {
				return err
			}
		}
		return nil
	})
}

// handleStored trusts the envelope's sender, for whom the transport vouched when it arrived.
func (b *bot) handleStored(ctx context.Context, text []byte) error {
	envelope, err := negotiation.Parse(text, b.market.Version())
	if err != nil {
		return err
	}
	return b.handleForFleet(ctx, &negotiation.Message{
		Envelope: envelope, Thread: negotiation.Thread{Peer: envelope.Sender.Address, ID: envelope.NegotiationID},
	})
}
