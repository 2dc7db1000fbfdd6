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

// An Addition is a message on its way into the history.
type Addition struct {
	Conversation string
	Name         []byte
	SentAt       int64
	Body         any
	// Waits is for one that a handler must see, and Transient for one that [Vault.Prune] may delete.
	Waits, Transient bool
}

// AddMessage adds to the history, unless it has or had a message of that name already.
func (b *Batch) AddMessage(a Addition) {
	owner, m := b.v.owner, Message{Conversation: a.Conversation, fingerprint: b.v.fingerprint(a.Name)}
	m.sealed = b.sealJSON(m.place(), a.Body)
	var transientSince int64
	if a.Transient {
		transientSince = b.v.now().UnixNano()
	}
	b.steps = append(b.steps, func(tx *store.Tx) error {
		// Numbered in the writer's turn, so that a reader never sees a number before a lower one.
		m.Number = b.v.numbers.Add(1)
		err := tx.Exec(`INSERT INTO xmtp_messages (owner, fingerprint, conversation, sent_at, number, sealed, transient_since)
			SELECT $1, $2, $3, $4, $5, $6, $7 WHERE NOT EXISTS (SELECT 1 FROM xmtp_pruned WHERE owner = $1 AND fingerprint = $2)
			ON CONFLICT DO NOTHING`, owner, m.fingerprint, a.Conversation, a.SentAt, m.Number, m.sealed, transientSince)
		if !a.Waits {
			return err
		}
		// Only a message that was just added has this number.
		return tx.Exec(`INSERT INTO xmtp_waiting (owner, number, conversation, fingerprint)
			SELECT m.owner, m.number, m.conversation, m.fingerprint FROM xmtp_messages m WHERE m.owner = $1 AND m.fingerprint = $2 AND m.number = $3
			AND (SELECT consent FROM xmtp_conversations WHERE owner = $1 AND id = $4) <> $5`, owner, m.fingerprint, m.Number, a.Conversation, Denied)
	})
}

// History returns up to limit messages that follow after in its conversation.
func (v *Vault) History(ctx context.Context, after Message, limit int) ([]Message, error) {
	return all(ctx, v, (*Message).columns, `SELECT conversation, sent_at, number, fingerprint, sealed FROM xmtp_messages
		WHERE owner = $1 AND conversation = $2 AND (sent_at, number) > ($3, $4) ORDER BY sent_at, number LIMIT $5`,
		after.Conversation, after.SentAt, after.Number, limit)
}

// Earlier returns up to limit messages that precede before in its conversation, newest first.
func (v *Vault) Earlier(ctx context.Context, before Message, limit int) ([]Message, error) {
	return all(ctx, v, (*Message).columns, `SELECT conversation, sent_at, number, fingerprint, sealed FROM xmtp_messages
		WHERE owner = $1 AND conversation = $2 AND (sent_at, number) < ($3, $4) ORDER BY sent_at DESC, number DESC LIMIT $5`,
		before.Conversation, before.SentAt, before.Number, limit)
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
