package negotiation

import (
	"context"

	"github.com/souk/souk/store"
)

// LatestDeals lists up to limit deals of every endpoint on a store, most recently used
// first. It needs no signer and no transport, and changes nothing.
func LatestDeals(ctx context.Context, db *store.Store, limit int) (deals []*Deal, err error) {
	err = db.View(ctx, func(tx *store.Tx) error {
		records, err := store.All(tx, func(r *record) []any { return []any{store.JSON(r)} },
			`SELECT record FROM negotiations WHERE record LIKE '%"deal":{%' ORDER BY used_at DESC LIMIT $1`, max(limit, 0))
		for _, r := range records {
			if r.Deal != nil && r.Deal.Proposed != nil {
				deals = append(deals, r.Deal)
			}
		}
		return err
	})
	return deals, err
}
