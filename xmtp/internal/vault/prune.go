package vault

import (
	"context"
	"time"
)

// prunePage keeps each write short, since payments wait for the same turn.
const prunePage = 100

// Prune deletes the transient messages that were stored before a time and wait for no handler.
// It keeps their fingerprints.
func (v *Vault) Prune(ctx context.Context, before time.Time) error {
	for {
		page, err := all(ctx, v, column[[]byte], `SELECT fingerprint FROM xmtp_messages m
			WHERE owner = $1 AND transient_since > 0 AND transient_since < $2
			AND NOT EXISTS (SELECT 1 FROM xmtp_waiting w WHERE w.owner = m.owner AND w.number = m.number)
			ORDER BY transient_since LIMIT $3`, before.UnixNano(), prunePage)
		if err != nil {
			return err
		}
		batch := v.Batch()
		for _, fingerprint := range page {
			batch.exec(`INSERT INTO xmtp_pruned (owner, fingerprint) VALUES ($1, $2) ON CONFLICT DO NOTHING`, fingerprint)
			batch.exec(`DELETE FROM xmtp_messages WHERE owner = $1 AND fingerprint = $2`, fingerprint)
		}
		if err := batch.Commit(ctx); err != nil || len(page) < prunePage {
			return err
		}
	}
}
