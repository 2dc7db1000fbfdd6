package vault

import (
	"context"

	"github.com/souk/souk/xmtp/internal/api"
)

// A Group is what is known of an MLS group without opening its record.
type Group struct {
	ID           []byte
	Conversation string
	Active       bool
	PausedFor    string // the protocol version that it last asked for in vain
	Unsettled    bool   // whether we owe it a commit or welcomes
	Cursor       api.Cursor
	LastAt       int64 // the time of its last message
}

const selectGroups = `SELECT id, conversation, active, paused_for, unsettled, read_to, last_at FROM xmtp_groups WHERE owner = $1 AND `

func (g *Group) columns() []any {
	return []any{&g.ID, &g.Conversation, &g.Active, &g.PausedFor, &g.Unsettled, &g.Cursor, &g.LastAt}
}

// Group returns one group.
func (v *Vault) Group(ctx context.Context, id []byte) (g Group, found bool, err error) {
	found, err = v.get(ctx, selectGroups+`id = $2`, []any{id}, g.columns()...)
	return g, found, err
}

// ActiveGroups returns the groups that we are in.
func (v *Vault) ActiveGroups(ctx context.Context) ([]Group, error) {
	return all(ctx, v, (*Group).columns, selectGroups+`active`)
}

// GroupsOf returns a conversation's groups, the one to write to first.
func (v *Vault) GroupsOf(ctx context.Context, conversation string) ([]Group, error) {
	return all(ctx, v, (*Group).columns, selectGroups+`conversation = $2 ORDER BY active DESC, paused_for = '' DESC, last_at DESC`, conversation)
}

// Unsettled returns the ids of the groups with something of ours still to publish or to read back.
func (v *Vault) Unsettled(ctx context.Context) ([][]byte, error) {
	return all(ctx, v, column[[]byte], `SELECT id FROM xmtp_groups WHERE owner = $1 AND unsettled = $2
		UNION SELECT group_id FROM xmtp_outbox WHERE owner = $1`, true)
}

// PutGroup adds or replaces a group.
func (b *Batch) PutGroup(g Group) {
	b.exec(`INSERT INTO xmtp_groups (owner, id, conversation, active, paused_for, unsettled, read_to, last_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (owner, id) DO UPDATE SET active = excluded.active,
		paused_for = excluded.paused_for, unsettled = excluded.unsettled, read_to = excluded.read_to, last_at = excluded.last_at`,
		g.ID, g.Conversation, g.Active, g.PausedFor, g.Unsettled, g.Cursor.String(), g.LastAt)
}

// Advance is [Batch.PutGroup] for only the cursor and the time, which no index holds.
func (b *Batch) Advance(g Group) {
	b.exec(`UPDATE xmtp_groups SET read_to = $3, last_at = $4 WHERE owner = $1 AND id = $2`, g.ID, g.Cursor.String(), g.LastAt)
}

// Denied is the consent of a conversation whose messages are kept but do not wait for a handler.
const Denied = "denied"

// Conversations returns up to limit ids that follow after.
func (v *Vault) Conversations(ctx context.Context, after string, limit int) ([]string, error) {
	return all(ctx, v, column[string], `SELECT id FROM xmtp_conversations WHERE owner = $1 AND id > $2 ORDER BY id LIMIT $3`, after, limit)
}

// Consent returns a conversation's consent, and whether there is such a conversation.
func (v *Vault) Consent(ctx context.Context, conversation string) (consent string, found bool, err error) {
	found, err = v.get(ctx, `SELECT consent FROM xmtp_conversations WHERE owner = $1 AND id = $2`, []any{conversation}, &consent)
	return consent, found, err
}

// AddConversation leaves one that exists as it is.
func (b *Batch) AddConversation(id, consent string) {
	b.exec(`INSERT INTO xmtp_conversations (owner, id, consent) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, id, consent)
}

// SetConsent changes a conversation's consent.
func (b *Batch) SetConsent(id, consent string) {
	b.exec(`UPDATE xmtp_conversations SET consent = $3 WHERE owner = $1 AND id = $2 AND consent <> $3`, id, consent)
	if consent == Denied {
		b.exec(`DELETE FROM xmtp_waiting WHERE owner = $1 AND conversation = $2`, id)
	}
}
