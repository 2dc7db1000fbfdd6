// Package vault keeps one XMTP installation in a store: sealed, and for one process at a time.
//
//	v, err := vault.Open(ctx, db, address, key, time.Now)
//	batch := v.Batch()
//	batch.PutRecord(vault.KindGroup, id, record)
//	err = batch.Commit(ctx)
//
// Each sealed value is bound to its row, so that none can stand in for another.
package vault
