package xmtp

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"strings"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/internal/vault"
)

// A Conversation is a group, or all the DMs with one inbox. Two inboxes may have started several;
// their messages are merged, and we write to the one that was used last. It is safe for concurrent use.
type Conversation struct {
	c  *Client
	id string
	// sole spares each send a query, for as long as no group has been joined.
	sole atomic.Pointer[soleGroup]
}

type soleGroup struct {
	id    []byte
	joins uint64
}

// ID returns a group's id in hex, or for a DM "dm:" and the two inbox ids. It is the same for every member.
func (v *Conversation) ID() string { return v.id }

// Peer returns the other inbox of a DM, or "" for a group.
func (v *Conversation) Peer() InboxID { return peerOf(v.id, v.c.self.Inbox) }

func dmID(a, b InboxID) string { return fmt.Sprintf("dm:%s:%s", min(a, b), max(a, b)) }

func isDM(conversation string) bool { return strings.HasPrefix(conversation, "dm:") }

func peerOf(conversation string, self InboxID) InboxID {
	if !isDM(conversation) {
		return ""
	}
	one, two, _ := strings.Cut(strings.TrimPrefix(conversation, "dm:"), ":")
	if InboxID(one) == self {
		return InboxID(two)
	}
	return InboxID(one)
}

// DM returns the conversation with a wallet's inbox, and starts it if there is none.
// It fails with [ErrNoInbox] if the wallet has not joined XMTP. Each call asks the node, so keep the result.
func (c *Client) DM(ctx context.Context, address common.Address) (*Conversation, error) {
	peer, err := c.InboxOf(ctx, address)
	if err != nil {
		return nil, err
	}
	return c.DMWithInbox(ctx, peer)
}

// DMWithInbox is [Client.DM] for an inbox.
func (c *Client) DMWithInbox(ctx context.Context, peer InboxID) (_ *Conversation, err error) {
	defer explain(&err, "start DM")
	if err := checkInboxIDs(peer); err != nil {
		return nil, err
	}
	if peer == c.self.Inbox {
		return nil, errors.New("the peer is our own inbox; a DM needs two")
	}
	v := &Conversation{c: c, id: dmID(c.self.Inbox, peer)}
	exists := func() (bool, error) {
		rows, err := c.vault.GroupsOf(ctx, v.id)
		return len(rows) > 0 && rows[0].Active, err
	}
	if ok, err := exists(); ok {
		return v, nil
	} else if err != nil {
		return nil, err
	}
	err = c.creating.with(ctx, func() error {
		// The peer may have started one.
		if err := c.door.with(ctx, func() error { return c.readWelcomes(ctx) }); err != nil {
			return err
		}
		if ok, err := exists(); ok || err != nil {
			return err
		}
		extensions, err := rules.NewDM(string(c.self.Inbox), string(peer))
		if err != nil {
			return err
		}
		return c.create(ctx, randomBytes(groupIDSize), v.id, extensions, []InboxID{peer})
	})
	if err != nil {
		return nil, err
	}
	return v, nil
}

// create saves nothing unless the first commit can be made.
func (c *Client) create(ctx context.Context, id []byte, conversation string, extensions mls.Extensions, members []InboxID) error {
	leaf, err := c.leaf(string(c.self.Inbox))
	if err != nil {
		return err
	}
	first, update, err := mls.Create(c.signingKey, id, leaf, extensions)
	if err != nil {
		return err
	}
	return c.withGroup(ctx, id, func(g *group) error {
		if err := g.begin(conversation, first, update); err != nil {
			return err
		}
		g.batch.AddConversation(conversation, string(ConsentAllowed))
		began := c.now()
		if err := g.commit(ctx, adding(members), true); err != nil {
			return err
		}
		g.checked = began
		return nil
	})
}

// Conversation returns a conversation in the store by its ID, or [ErrNotFound].
func (c *Client) Conversation(ctx context.Context, id string) (*Conversation, error) {
	v := &Conversation{c: c, id: id}
	if _, err := v.Consent(ctx); err != nil {
		return nil, err
	}
	return v, nil
}

// Conversations lists the conversations in the store, those that we have left included.
func (c *Client) Conversations(ctx context.Context) iter.Seq2[*Conversation, error] {
	return paged("list conversations", "",
		func(after string) ([]string, error) { return c.vault.Conversations(ctx, after, pageSize) },
		func(id string) (*Conversation, error) { return &Conversation{c: c, id: id}, nil })
}

// History lists the messages in the store, oldest first. Ours are among them once they
// have been read back from the node, by [Conversation.Sync], a stream, or within seconds.
func (v *Conversation) History(ctx context.Context) iter.Seq2[Message, error] {
	return paged("read history", vault.Message{Conversation: v.id, SentAt: math.MinInt64},
		func(after vault.Message) ([]vault.Message, error) { return v.c.vault.History(ctx, after, pageSize) },
		v.c.message)
}

// Latest is [Conversation.History], newest first.
func (v *Conversation) Latest(ctx context.Context) iter.Seq2[Message, error] {
	return paged("read history", vault.Message{Conversation: v.id, SentAt: math.MaxInt64, Number: math.MaxInt64},
		func(before vault.Message) ([]vault.Message, error) { return v.c.vault.Earlier(ctx, before, pageSize) },
		v.c.message)
}

func paged[Row, T any](operation string, start Row, fetch func(after Row) ([]Row, error), convert func(Row) (T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for after := start; ; {
			var item T
			rows, err := fetch(after)
			for _, after = range rows {
				if item, err = convert(after); err != nil {
					break
				}
				if !yield(item, nil) {
					return
				}
			}
			if explain(&err, operation); err != nil {
				yield(item, err)
			}
			if err != nil || len(rows) < pageSize {
				return
			}
		}
	}
}

// with runs fn on the group that the conversation is written to.
func (v *Conversation) with(ctx context.Context, fn func(*group) error) error {
	joins := v.c.groups.joins.Load()
	if sole := v.sole.Load(); sole != nil && sole.joins == joins {
		return v.c.withGroup(ctx, sole.id, fn)
	}
	rows, err := v.c.vault.GroupsOf(ctx, v.id)
	switch {
	case err != nil:
		return err
	case len(rows) == 0:
		return ErrNotFound
	case len(rows) == 1:
		v.sole.Store(&soleGroup{rows[0].ID, joins})
	}
	return v.c.withGroup(ctx, rows[0].ID, fn)
}

// Send returns once the node has the message. If the last look was over five seconds ago, it first
// reads the group and adds or drops members' installations. Sending allows the conversation.
//
// After [ErrQueued], which comes with the id, the message will still be sent. After any other error
// it will not, unless that is also a store.ErrUncertain.
func (v *Conversation) Send(ctx context.Context, content Content) (id MessageID, err error) {
	defer explain(&err, "send")
	envelope, err := content.envelope()
	if err != nil {
		return "", err
	}
	err = v.with(ctx, func(g *group) error {
		if err := g.refresh(ctx); errors.Is(err, ErrQueued) {
			// It is a commit that was queued, not the message.
			return errors.Unwrap(err)
		} else if err != nil {
			return err
		}
		err := g.send(ctx, envelope)
		if err == nil || errors.Is(err, ErrQueued) {
			id, _, _ = openEnvelope(g.id, envelope)
		}
		return err
	})
	return id, err
}

// Sync stores the conversation's new messages, and makes the next send look for new installations.
// Unlike [Client.Sync], it does not look for new conversations.
func (v *Conversation) Sync(ctx context.Context) (err error) {
	defer explain(&err, "sync conversation")
	rows, err := v.c.vault.GroupsOf(ctx, v.id)
	for _, row := range rows {
		err = errors.Join(err, v.c.withGroup(ctx, row.ID, func(g *group) error {
			g.checked = time.Time{}
			if err := g.settle(ctx); err != nil || !g.row.Active {
				return err
			}
			return g.writable()
		}))
	}
	return err
}

// Consent is our own verdict on a conversation. It never leaves the store.
type Consent string

// A conversation that somebody else started is unknown until we send in it or decide.
const (
	ConsentUnknown Consent = "unknown"
	ConsentAllowed Consent = "allowed"
	// ConsentDenied keeps messages from the handler. They still enter the history.
	ConsentDenied Consent = vault.Denied
)

// Consent returns the conversation's consent.
func (v *Conversation) Consent(ctx context.Context) (_ Consent, err error) {
	defer explain(&err, "look up conversation")
	consent, found, err := v.c.vault.Consent(ctx, v.id)
	if err == nil && !found {
		err = ErrNotFound
	}
	return Consent(consent), err
}

// SetConsent changes the conversation's consent.
func (v *Conversation) SetConsent(ctx context.Context, consent Consent) (err error) {
	defer explain(&err, "set consent")
	if consent != ConsentUnknown && consent != ConsentAllowed && consent != ConsentDenied {
		return fmt.Errorf("%.40q is not unknown, allowed or denied", consent)
	}
	batch := v.c.vault.Batch()
	batch.SetConsent(v.id, string(consent))
	return v.c.save(ctx, batch)
}
