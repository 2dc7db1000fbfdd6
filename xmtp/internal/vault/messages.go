package vault

import (
	"context"
	"fmt"

	"github.com/souk/souk/store"
)

// A Message is a row of the history.
type Message struct {
	Conversation        string
	SentAt, Number      int64
	fingerprint, sealed []byte
}

func (m *Message) columns() []any {
	return []any{&m.Conversation, &m.SentAt, &m.Number, &m.fingerprint, &m.sealed}
}

func (m *Message) place() string { return fmt.Sprintf("message %s %x", m.Conversation, m.fingerprint) }

// Body reads what was given to [Batch.AddMessage].
func (v *Vault) Body(m Message, into any) error { return v.openJSON(m.place(), m.sealed, into) }

// AddMessage adds to the history, unless it has a message of that name already.
func (b *Batch) AddMessage(conversation string, name []byte, sentAt int64, body any, waits bool) {
	owner, m := b.v.owner, Message{Conversation: conversation, fingerprint: b.v.fingerprint(name)}
	m.sealed = b.sealJSON(m.place(), body)
	b.steps = append(b.steps, func(tx *store.Tx) error {
		// Numbered in the writer's turn, so that a reader never sees a number before a lower one.
		m.Number = b.v.numbers.Add(1)
		added, err := tx.Get(`INSERT INTO xmtp_messages (owner, fingerprint, conversation, sent_at, number, sealed)
			VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING RETURNING number`,
			[]any{owner, m.fingerprint, conversation, sentAt, m.Number, m.sealed}, new(int64))
		if !added || !waits {
			return err
		}
		return tx.Exec(`INSERT INTO xmtp_waiting (owner, number, conversation, fingerprint)
			SELECT owner, $3, id, $4 FROM xmtp_conversations WHERE owner = $1 AND id = $2 AND consent <> $5`,
			owner, conversation, m.Number, m.fingerprint, Denied)
	})
}

// History returns up to limit messages that follow after in its conversation.
func (v *Vault) History(ctx context.Context, after Message, limit int) ([]Message, error) {
	return all(ctx, v, (*Message).columns, `SELECT conversation, sent_at, number, fingerprint, sealed FROM xmtp_messages
		WHERE owner = $1 AND conversation = $2 AND (sent_at, number) > ($3, $4) ORDER BY sent_at, number LIMIT $5`,
		after.Conversation, after.SentAt, after.Number, limit)
}

// Waiting returns up to limit unhandled messages with numbers above after. The cross join
// keeps SQLite from starting at the history.
func (v *Vault) Waiting(ctx context.Context, after int64, limit int) ([]Message, error) {
	return all(ctx, v, (*Message).columns, `SELECT m.conversation, m.sent_at, w.number, m.fingerprint, m.sealed
		FROM xmtp_waiting w CROSS JOIN xmtp_messages m
		WHERE w.owner = $1 AND w.number > $2 AND m.owner = w.owner AND m.fingerprint = w.fingerprint ORDER BY w.number LIMIT $3`, after, limit)
}

// Handled ends a message's wait.
func (b *Batch) Handled(m Message) {
	b.exec(`DELETE FROM xmtp_waiting WHERE owner = $1 AND number = $2`, m.Number)
}

// An Outgoing names a message of ours that has not been read back.
type Outgoing struct {
	Number int64
	Hash   []byte
}

func outgoingPlace(group []byte, o Outgoing) string {
	return fmt.Sprintf("outbox %x %x", group, o.Hash)
}

// Outbox lists a group's outgoing messages, oldest first.
func (v *Vault) Outbox(ctx context.Context, group []byte) ([]Outgoing, error) {
	return all(ctx, v, func(o *Outgoing) []any { return []any{&o.Number, &o.Hash} },
		`SELECT number, hash FROM xmtp_outbox WHERE owner = $1 AND group_id = $2 ORDER BY number`, group)
}

// Outgoing reads what was given to [Batch.AddOutgoing].
func (v *Vault) Outgoing(ctx context.Context, group []byte, o Outgoing, into any) error {
	var sealed []byte
	if _, err := v.get(ctx, `SELECT sealed FROM xmtp_outbox WHERE owner = $1 AND group_id = $2 AND number = $3`, []any{group, o.Number}, &sealed); err != nil {
		return err
	}
	return v.openJSON(outgoingPlace(group, o), sealed, into)
}

// AddOutgoing puts a message at the end of the outbox.
func (b *Batch) AddOutgoing(group, hash []byte, body any) Outgoing {
	o := Outgoing{b.v.numbers.Add(1), hash}
	b.exec(`INSERT INTO xmtp_outbox (owner, group_id, number, hash, sealed) VALUES ($1, $2, $3, $4, $5)`,
		group, o.Number, hash, b.sealJSON(outgoingPlace(group, o), body))
	return o
}

// DeleteOutgoing takes a message out of the outbox.
func (b *Batch) DeleteOutgoing(group []byte, o Outgoing) {
	b.exec(`DELETE FROM xmtp_outbox WHERE owner = $1 AND group_id = $2 AND number = $3`, group, o.Number)
}
