// Package postgres opens a store in a PostgreSQL database.
//
//	db, err := postgres.Open(ctx, "postgres://souk:password@db.internal/souk?sslmode=verify-full")
//
// Processes on any number of machines may share it. Each keeps up to five
// connections, and replaces one that drops. The tables go in the first schema of
// the search path, so one database can hold several stores: add search_path=NAME
// to the URL. What the URL leaves out comes from libpq's PG variables and files.
package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/souk/souk/store"
)

// The keys of the advisory locks spell "souk" and "soum", and each schema has its own pair.
const (
	lockWriters    = `SELECT pg_advisory_xact_lock(1936684395, hashtext(current_schema()))`
	lockMigrations = `SELECT pg_advisory_xact_lock(1936684397, hashtext(current_schema()))`
)

// settings makes every commit durable whatever the server's default, and has the
// server cut off a process that freezes while it holds a lock.
const settings = `SET idle_in_transaction_session_timeout = '20s';
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

const connectTimeout = 10 * time.Second

// Dialect describes PostgreSQL to [store.New].
func Dialect() store.Dialect {
	return store.Dialect{
		Name: "postgres",
		// A stricter level would take its snapshot before the lock, and miss the last holder's writes.
		BeginWrite: `BEGIN ISOLATION LEVEL READ COMMITTED; ` + lockWriters,
		BeginRead:  `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`,
		Timeout:    time.Minute,
	}
}

// ErrBadURL reports a URL that cannot be read. It never repeats any of it.
var ErrBadURL = errors.New("postgres: the store's URL is not valid; write postgres://user:password@host:5432/database, " +
	"with any @, /, ?, # or % in the password percent-encoded, and check its options and the files that they name")

// urlShape refuses a stray delimiter, which would pass part of the password off as a
// host or a database, and those appear in errors.
var urlShape = regexp.MustCompile(`^postgres(ql)?://([^@/?#]*@)?[^@]*$`)

// Open connects to the database at url, and creates or upgrades the store's
// tables. No error holds the password.
func Open(ctx context.Context, url string) (*store.Store, error) {
	if !urlShape.MatchString(url) {
		return nil, ErrBadURL
	}
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, ErrBadURL // pgx masks a password only where it can tell which part that is
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	db := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, settings)
		return err
	}))
	// The store keeps its own connections. One left in the pool could die unnoticed.
	db.SetMaxIdleConns(0)
	s, err := migrateAlone(ctx, db)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("postgres: open: %w", err), db.Close())
	}
	return s, nil
}

// migrateAlone has processes that start together take turns.
func migrateAlone(ctx context.Context, db *sql.DB) (*store.Store, error) {
	lock, err := db.BeginTx(ctx, nil)
	if err == nil {
		defer lock.Rollback() //nolint:errcheck // the lock ends with its connection too
		// This transaction idles for as long as a migration takes.
		_, err = lock.ExecContext(ctx, `SET LOCAL idle_in_transaction_session_timeout = '10min'; `+lockMigrations)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrFailed, err)
	}
	return store.New(ctx, db, Dialect())
}
