// Package transfer moves a stopped bot's store from SQLite to PostgreSQL. It is what `souk store copy` runs:
//
//	tables, err := transfer.Copy(ctx, "agent.db", "postgres://souk:password@db.internal/souk")
//
// Two copies of one journal could each spend the whole budget, so at no point can both be opened.
package transfer
