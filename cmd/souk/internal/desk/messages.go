package desk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/xmtp"
)

// Letter is a text for a wallet.
type Letter struct {
	To   string `json:"to" jsonschema:"The EVM address of a wallet that has joined XMTP."`
	Text string `json:"text" jsonschema:"The message."`
}

// Sent is what became of a letter.
type Sent struct {
	ID xmtp.MessageID `json:"id"`
	// Queued means that it is in the store, and goes out when the agent next reaches XMTP.
	Queued bool `json:"queued"`
}

// Send writes to a wallet, in the DM that the bots use too.
func (d *Desk) Send(ctx context.Context, l Letter) (*Sent, error) {
	to, err := address("address", l.To, common.Address{})
	if err := cmp.Or(required("address", l.To), err, required("text", l.Text)); err != nil {
		return nil, err
	}
	// A peer's bot would take one of AZZLE's messages for this wallet's word on any of its tasks.
	if d.own != nil && strings.HasPrefix(strings.TrimLeft(l.Text, " \t\r\n\ufeff"), "{") {
		return nil, badInput("text", errors.New("an assistant sends no bare JSON object; put a line of words before it"))
	}
	client, err := d.agent.XMTP(ctx)
	if err != nil {
		return nil, err
	}
	dm, err := client.DM(ctx, to)
	if err != nil {
		return nil, err
	}
	id, err := dm.Send(ctx, xmtp.Text(l.Text))
	if err != nil && !errors.Is(err, xmtp.ErrQueued) {
		return nil, err
	}
	return &Sent{ID: id, Queued: err != nil}, nil
}

// Message is one that was sent or received.
type Message struct {
	ID   xmtp.MessageID `json:"id"`
	Sent time.Time      `json:"sent"`
	// From is the sender's first wallet, or else its inbox.
	From string `json:"from"`
	Mine bool   `json:"mine"`
	Text string `json:"text"`
}

// MessageQuery selects messages.
type MessageQuery struct {
	With string `json:"with,omitempty" jsonschema:"Only the conversation with this EVM address."`
	Paging
}

// Messages lists the history, newest first. What waits for a bot still does afterwards.
func (d *Desk) Messages(ctx context.Context, q MessageQuery) (page Page[*Message], err error) {
	conversations, me, err := d.conversations(ctx, q.With)
	if err != nil {
		return page, err
	}
	newest := newestMessages{}
	if q.Limit > 0 {
		newest.keep = q.Skip + q.Limit + 1
	}
	for _, conversation := range conversations {
		for m, err := range console.First(newest.keep, conversation.Latest(ctx)) {
			if err != nil {
				return page, err
			}
			newest.add(viewMessage(m, me))
		}
	}
	newest.trim()
	return pageOf(q.Paging, console.Slice(newest.list, nil), asIs)
}

// conversations syncs, and returns the one with a wallet, or all if with is empty.
func (d *Desk) conversations(ctx context.Context, with string) (found []*xmtp.Conversation, me xmtp.InboxID, err error) {
	wallet, err := address("address", with, common.Address{})
	if err != nil {
		return nil, "", err
	}
	client, err := d.agent.XMTP(ctx)
	if err != nil {
		return nil, "", err
	}
	var peer xmtp.InboxID
	if with != "" {
		if peer, err = client.InboxOf(ctx, wallet); err != nil {
			return nil, "", err
		}
	}
	if err := client.Sync(ctx); err != nil {
		return nil, "", err
	}
	for conversation, err := range client.Conversations(ctx) {
		if err != nil {
			return nil, "", err
		}
		if peer == "" || conversation.Peer() == peer {
			found = append(found, conversation)
		}
	}
	return found, client.Inbox(), nil
}

func viewMessage(m xmtp.Message, me xmtp.InboxID) *Message {
	view := &Message{ID: m.ID, Sent: m.Sent.UTC(), From: string(m.Sender.Inbox), Mine: m.Sender.Inbox == me}
	if len(m.Sender.Addresses) > 0 {
		view.From = m.Sender.Addresses[0].Hex()
	}
	var isText bool
	if view.Text, isText = m.Content.Text(); !isText {
		view.Text = fmt.Sprintf("[%v] %s", m.Content.Type, m.Content.Fallback)
	}
	return view
}

// newestMessages holds little more than keep of them, or all if that is zero.
type newestMessages struct {
	keep uint
	list []*Message
}

func (n *newestMessages) add(m *Message) {
	if n.list = append(n.list, m); n.keep > 0 && uint(len(n.list))/2 > n.keep {
		n.trim()
	}
}

func (n *newestMessages) trim() {
	slices.SortStableFunc(n.list, func(a, b *Message) int { return b.Sent.Compare(a.Sent) })
	if n.keep > 0 && uint(len(n.list)) > n.keep {
		n.list = n.list[:n.keep]
	}
}
