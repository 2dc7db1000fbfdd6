// Package postgres opens a store in a PostgreSQL database.
//
//	db, err := postgres.Open(ctx, "postgres://souk:password@db.internal/souk?sslmode=verify-full")
//
// Importing it, even for its side effect alone, lets a config name such a URL as its store.
//
// Processes on any number of machines may share the store, and its bots then share their
// work through River. Each process keeps up to nine connections, and replaces one that
// drops. The tables go in the first schema of the search path, so one database can hold
// several stores: add search_path=NAME to the URL. What the URL leaves out comes from
// libpq's PG variables and files.
package postgres
