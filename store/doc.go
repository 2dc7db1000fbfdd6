// Package store is the durable state of one agent: the gate's journal and the
// bots' notes. Package sqlite or postgres opens it:
//
//	db, err := sqlite.Open(ctx, "agent.db")
//	if err != nil {
//		return err
//	}
//	defer db.Close()
//
// This package owns the schema and its migrations; each package that keeps state
// has its own queries. Wallet keys are never stored.
package store
