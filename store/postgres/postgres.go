package postgres

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/souk/souk/store"
)

// The keys of the advisory locks spell "souk" and "soum", and each schema has its own pair.
const (
	lockWriters    = `SELECT pg_advisory_xact_lock(1936684395, hashtext(current_schema()))`
	lockMigrations = `SELECT pg_advisory_xact_lock(1936684397, hashtext(current_schema()))`
)

// settings makes every commit durable whatever the server's default, and has the
// server cut off a process that freezes while it holds a lock, before the others' leases expire.
// A host that vanishes in the middle of a pipeline leaves no idle transaction, so only TCP can notice it.
const settings = `SET idle_in_transaction_session_timeout = '10s';
	SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 5; SET tcp_user_timeout = '10s';
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

const connectTimeout = 10 * time.Second

func init() {
	store.Register("postgres", Open, OpenReadOnly)
	store.Register("postgresql", Open, OpenReadOnly)
}

// Dialect describes PostgreSQL to [store.New].
func Dialect() store.Dialect {
	return store.Dialect{
		Name: "postgres",
		// A stricter level would take its snapshot before the lock, and miss the last holder's writes.
		BeginWrite: `BEGIN ISOLATION LEVEL READ COMMITTED; ` + lockWriters,
		BeginRead:  `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`,
		Timeout:    time.Minute,
		Now:        `CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)`,
		Pipeline:   pipeline,
	}
}

// ErrBadURL reports a URL that cannot be read. It never repeats any of it.
var ErrBadURL = fmt.Errorf("%w: write postgres://user:password@host:5432/database, "+
	"with any @, /, ?, # or %% in the password percent-encoded, and check its options and the files that they name", store.ErrBadURL)

// urlShape refuses a stray delimiter, which would pass part of the password off as a
// host or a database, and those appear in errors.
var urlShape = regexp.MustCompile(`^postgres(ql)?://([^@/?#]*@)?[^@]*$`)

// Open connects to the database at url, and creates or upgrades the store's
// tables and River's. No error holds the password.
func Open(ctx context.Context, url string) (*store.Store, error) {
	config, err := parse(url)
	if err != nil {
		return nil, err
	}
	q, err := newQueue(ctx, config.Copy())
	if err != nil {
		return nil, fmt.Errorf("postgres: open: %w", err)
	}
	db := stdlib.OpenDB(*config.ConnConfig, stdlib.OptionAfterConnect(applySettings))
	// The store keeps its own connections. One left in the pool could die unnoticed.
	defer db.SetMaxIdleConns(0)
	if q.store, err = attach(ctx, db, q); err != nil {
		q.Close()
		return nil, errors.Join(fmt.Errorf("postgres: open: %w", explain(err)), db.Close())
	}
	return q.store, nil
}

func parse(url string) (*pgxpool.Config, error) {
	if !urlShape.MatchString(url) {
		return nil, ErrBadURL
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, ErrBadURL // pgx masks a password only where it can tell which part that is
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, connectTimeout)
	return config, nil
}

func applySettings(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, settings)
	return err
}

// remedies is for the server's refusals that no retry will cure, by SQLSTATE.
var remedies = map[string]string{
	"28P01": "check its user and password",
	"28000": "check its user and sslmode, and that the server's pg_hba.conf admits them",
	"3D000": "create the database that it names",
	"3F000": "create the schema that its search_path names",
	"42501": "grant its user the right to create and use tables in the schema",
}

func explain(err error) error {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && remedies[refusal.Code] != "" {
		return fmt.Errorf("%w: %w; %s", store.ErrBadURL, refusal, remedies[refusal.Code])
	}
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return fmt.Errorf("%w; check the URL's host, port and sslmode, and that the server is running", err)
	}
	return err
}

// attach spares a store that is up to date the lock and the connections of a migration.
func attach(ctx context.Context, db *sql.DB, q *queue) (*store.Store, error) {
	dialect := Dialect()
	dialect.Queue = q
	current, err := q.migrated(ctx, db)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrFailed, err)
	}
	if current {
		if s, err := store.NewReadOnly(ctx, db, dialect); !errors.Is(err, store.ErrOlderSchema) {
			return s, err
		}
	}
	return migrateAlone(ctx, db, q, dialect)
}

// migrateAlone has processes that start together take turns.
func migrateAlone(ctx context.Context, db *sql.DB, q *queue, dialect store.Dialect) (*store.Store, error) {
	lock, err := db.BeginTx(ctx, nil)
	if err == nil {
		defer lock.Rollback() //nolint:errcheck // the lock ends with its connection too
		// This transaction idles for as long as a migration takes.
		_, err = lock.ExecContext(ctx, `SET LOCAL idle_in_transaction_session_timeout = '10min'; `+lockMigrations)
	}
	if err == nil {
		err = q.migrate(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrFailed, err)
	}
	return store.New(ctx, db, dialect)
}
