// Package sqlite opens a store in one file.
//
//	db, err := sqlite.Open(ctx, "agent.db")
//
// The file has mode 0600 and every commit is synced. Processes on one machine may
// share it; a network file system cannot hold it safely.
package sqlite
