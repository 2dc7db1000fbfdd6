// Package storetest gives a test an empty database: a SQLite file, or a schema of
// its own on the PostgreSQL server whose URL is in SOUK_TEST_POSTGRES.
package storetest
