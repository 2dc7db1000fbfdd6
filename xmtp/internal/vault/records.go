package vault

import (
	"context"
	"fmt"

	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/mls"
)

// A Kind is a family of records, each stored as sealed JSON.
type Kind string

// The kinds of record.
const (
	KindInstallation Kind = "installation"
	KindGroup        Kind = "group"
	KindWelcome      Kind = "welcome"
)

func recordPlace(kind Kind, id []byte) string { return fmt.Sprintf("record %s %x", kind, id) }

// Record reads a record, if there is one.
func (v *Vault) Record(ctx context.Context, kind Kind, id []byte, into any) (found bool, err error) {
	var sealed []byte
	if found, err = v.get(ctx, `SELECT sealed FROM xmtp_records WHERE owner = $1 AND kind = $2 AND id = $3`, []any{string(kind), id}, &sealed); !found {
		return false, err
	}
	return true, v.openJSON(recordPlace(kind, id), sealed, into)
}

// RecordIDs lists the records of a kind.
func (v *Vault) RecordIDs(ctx context.Context, kind Kind) ([][]byte, error) {
	return all(ctx, v, column[[]byte], `SELECT id FROM xmtp_records WHERE owner = $1 AND kind = $2`, string(kind))
}

// PutRecord adds or replaces a record.
func (b *Batch) PutRecord(kind Kind, id []byte, value any) {
	b.exec(`INSERT INTO xmtp_records (owner, kind, id, sealed) VALUES ($1, $2, $3, $4)
		ON CONFLICT (owner, kind, id) DO UPDATE SET sealed = excluded.sealed`, string(kind), id, b.sealJSON(recordPlace(kind, id), value))
}

// DeleteRecord deletes a record, if there is one.
func (b *Batch) DeleteRecord(kind Kind, id []byte) {
	b.exec(`DELETE FROM xmtp_records WHERE owner = $1 AND kind = $2 AND id = $3`, string(kind), id)
}

// WelcomeCursor returns how far the installation's welcomes have been read.
func (v *Vault) WelcomeCursor(ctx context.Context) (cursor api.Cursor, err error) {
	_, err = v.get(ctx, `SELECT read_to FROM xmtp_installations WHERE owner = $1`, nil, &cursor)
	return cursor, err
}

// SetWelcomeCursor moves [Vault.WelcomeCursor].
func (b *Batch) SetWelcomeCursor(cursor api.Cursor) {
	b.exec(`UPDATE xmtp_installations SET read_to = $2 WHERE owner = $1`, cursor.String())
}

func ratchetPlace(group []byte, id mls.RatchetID) string {
	return fmt.Sprintf("ratchet %x %d %d", group, id.Epoch, id.Node)
}

// Ratchet returns a ratchet record, or nil.
func (v *Vault) Ratchet(ctx context.Context, group []byte, id mls.RatchetID) ([]byte, error) {
	var sealed []byte
	found, err := v.get(ctx, `SELECT sealed FROM xmtp_ratchets WHERE owner = $1 AND group_id = $2 AND epoch = $3 AND node = $4`,
		[]any{group, int64(id.Epoch), int64(id.Node)}, &sealed)
	if !found {
		return nil, err
	}
	return v.open(ratchetPlace(group, id), sealed)
}

// PutRatchet replaces a ratchet record, or deletes it if record is nil.
func (b *Batch) PutRatchet(group []byte, id mls.RatchetID, record []byte) {
	if record == nil {
		b.exec(`DELETE FROM xmtp_ratchets WHERE owner = $1 AND group_id = $2 AND epoch = $3 AND node = $4`, group, int64(id.Epoch), int64(id.Node))
		return
	}
	b.exec(`INSERT INTO xmtp_ratchets (owner, group_id, epoch, node, sealed) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (owner, group_id, epoch, node) DO UPDATE SET sealed = excluded.sealed`,
		group, int64(id.Epoch), int64(id.Node), b.v.seal(ratchetPlace(group, id), record))
}

// DropRatchets deletes the records of earlier epochs.
func (b *Batch) DropRatchets(group []byte, before uint64) {
	b.exec(`DELETE FROM xmtp_ratchets WHERE owner = $1 AND group_id = $2 AND epoch < $3`, group, int64(before))
}
