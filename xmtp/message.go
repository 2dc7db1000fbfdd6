package xmtp

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/vault"
)

// A MessageID is the same for every client, in hex. It covers the group and the content, but not the sender.
type MessageID string

// A Message has been decrypted, and its sender verified.
type Message struct {
	ID           MessageID
	Conversation *Conversation
	Sender       Sender
	// Sent is when the node says that it received the message.
	Sent    time.Time
	Content Content
}

// A Sender is proven by the message's signature and by the inbox's signed log.
type Sender struct {
	Inbox        InboxID
	Installation InstallationID
	// Addresses are the inbox's wallets as the group knew them when the message was sent, oldest first.
	Addresses []common.Address
}

// Has reports whether a wallet is one of the sender's.
func (s Sender) Has(address common.Address) bool { return slices.Contains(s.Addresses, address) }

func senderOf(inbox *identity.State, installation []byte) Sender {
	return Sender{InboxID(inbox.InboxID), installationID(installation), inbox.Addresses()}
}

type messageRecord struct {
	Group    []byte
	Sender   Sender
	Envelope []byte
}

func (c *Client) message(row vault.Message) (Message, error) {
	var record messageRecord
	if err := c.vault.Body(row, &record); err != nil {
		return Message{}, err
	}
	id, content, err := openEnvelope(record.Group, record.Envelope)
	return Message{id, &Conversation{c: c, id: row.Conversation}, record.Sender, time.Unix(0, row.SentAt), content}, err
}

// A Handler is given each message that this installation did not send, in each conversation's
// order, unless the conversation is denied. The message waits until the handler has returned nil,
// so after a crash it may be handled again: use its ID to tell. A handler may send, and
// do anything else but call [Client.Receive], [Client.Deliver] or [Client.Stream].
type Handler func(Message) error

const (
	pageSize = 64
	// acknowledgeEvery lets quick handlers share a synced write, and bounds what a crash repeats.
	acknowledgeEvery = 20 * time.Millisecond
)

// Receive syncs, hands over the messages that are waiting, and returns without waiting for more.
// If handle fails, the rest of that conversation waits for the next call, and the others go on.
func (c *Client) Receive(ctx context.Context, handle Handler) error {
	return errors.Join(c.Sync(ctx), c.Deliver(ctx, handle))
}

// Deliver is [Client.Receive] without the sync, so it makes no request. It lets a program
// that polls take its messages from a [Client.Stream] without a handler.
func (c *Client) Deliver(ctx context.Context, handle Handler) error {
	var first error
	held := map[string]bool{}
	err := c.deliver(ctx, nil, func(m Message) (bool, error) {
		if held[m.Conversation.id] {
			return false, nil
		}
		err := handle(m)
		if err != nil {
			held[m.Conversation.id], first = true, cmp.Or(first, err)
		}
		return err == nil, nil
	})
	explain(&err, "receive")
	return errors.Join(first, err)
}

// deliver offers each waiting message once. An error from offer ends it. Until its
// acknowledgements are due it also takes the messages that more announces, if that is not nil.
func (c *Client) deliver(ctx context.Context, more signal, offer func(Message) (handled bool, _ error)) error {
	return c.delivering.with(ctx, func() (err error) {
		batch, saved := c.vault.Batch(), time.Now()
		// What was handled is recorded even if the handler ended the context.
		acknowledge := func() error { return c.save(context.WithoutCancel(ctx), batch) }
		defer func() {
			if failure := acknowledge(); failure != nil {
				err = errors.Join(err, failure)
			}
		}()
		for after := int64(0); ; {
			rows, err := c.vault.Waiting(ctx, after, pageSize)
			if err != nil {
				return err
			}
			for _, row := range rows {
				if err := cmp.Or(context.Cause(c.life), ctx.Err()); err != nil {
					return err
				}
				after = row.Number
				m, err := c.message(row)
				if err != nil {
					c.counters.skippedMessages.Add(1)
					c.warn(ctx, "read a stored message", err)
					batch.Handled(row)
					continue
				}
				if handled, err := offer(m); err != nil {
					return err
				} else if handled {
					batch.Handled(row)
				}
				if time.Since(saved) > acknowledgeEvery {
					if err := acknowledge(); err != nil {
						return err
					}
					saved = time.Now()
				}
			}
			if len(rows) == pageSize {
				continue
			}
			if more == nil || batch.Empty() {
				return nil
			}
			select {
			case <-more:
			case <-time.After(acknowledgeEvery - time.Since(saved)):
				return nil
			}
		}
	})
}
