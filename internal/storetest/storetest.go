package storetest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"database/sql/driver"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/souk/souk/store"
	"github.com/souk/souk/store/postgres"
	"github.com/souk/souk/store/sqlite"
)

// Variable names the environment variable that "interop/run postgres" sets.
const Variable = "SOUK_TEST_POSTGRES"

// Database is one store's place, which any number of "processes" can open.
type Database struct {
	// Source is the file's path, or the URL.
	Source string

	tb      testing.TB
	driver  string
	dialect store.Dialect
	open    func(context.Context, string) (*store.Store, error)
}

// New returns an empty database that lasts as long as the test.
func New(tb testing.TB) *Database {
	tb.Helper()
	if os.Getenv(Variable) == "" {
		return File(tb)
	}
	return Server(tb)
}

// File is [New] on SQLite.
func File(tb testing.TB) *Database {
	return &Database{filepath.Join(tb.TempDir(), "agent.db"), tb, "sqlite", sqlite.Dialect(), sqlite.Open}
}

// Server is [New] on PostgreSQL. It skips the test if there is no server.
func Server(tb testing.TB) *Database {
	tb.Helper()
	server := os.Getenv(Variable)
	if server == "" {
		tb.Skip("needs a server; run interop/run postgres")
	}
	source, err := url.Parse(server)
	if err != nil {
		tb.Fatalf("%s is not a URL", Variable)
	}
	schema, options := "test_"+strings.ToLower(rand.Text()), source.Query()
	options.Set("search_path", schema)
	source.RawQuery = options.Encode()
	d := &Database{source.String(), tb, "pgx", postgres.Dialect(), postgres.Open}
	d.Exec(`CREATE SCHEMA ` + schema)
	tb.Cleanup(func() { d.Exec(`DROP SCHEMA ` + schema + ` CASCADE`) })
	return d
}

// Exec runs a statement behind the store's back.
func (d *Database) Exec(statement string) {
	d.tb.Helper()
	db, err := sql.Open(d.driver, d.Source)
	d.check(err)
	defer db.Close()
	_, err = db.ExecContext(context.Background(), statement)
	d.check(err)
}

// ExpireLeases brings about at once what a holder's freezing would.
func (d *Database) ExpireLeases() {
	d.tb.Helper()
	d.Exec(`UPDATE leases SET expires_at = 0, fence = 0`)
}

// Eventually waits for what other processes bring about.
func Eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatal("gave up waiting until " + what)
		}
	}
}

// TryOpen opens the store until the test ends. Any goroutine may call it.
func (d *Database) TryOpen() (*store.Store, error) {
	s, err := d.open(d.tb.Context(), d.Source)
	if err == nil {
		d.tb.Cleanup(func() { s.Close() })
	}
	return s, err
}

// Open is [Database.TryOpen] that fails the test.
func (d *Database) Open() *store.Store {
	d.tb.Helper()
	s, err := d.TryOpen()
	d.check(err)
	return s
}

// OpenWithCommits opens a store that hands each of its commits to intercept,
// which may count it, skip it, or hide its result.
func (d *Database) OpenWithCommits(intercept func(commit func() error) error) *store.Store {
	d.tb.Helper()
	d.check(d.Open().Close())
	plain, err := sql.Open(d.driver, d.Source)
	d.check(err)
	defer plain.Close()
	s, err := store.New(d.tb.Context(), sql.OpenDB(connector{plain.Driver(), d.Source, intercept}), d.dialect)
	d.check(err)
	d.tb.Cleanup(func() { s.Close() })
	return s
}

func (d *Database) check(err error) {
	d.tb.Helper()
	if err != nil {
		d.tb.Fatal(err)
	}
}

type connector struct {
	driver    driver.Driver
	source    string
	intercept func(commit func() error) error
}

func (c connector) Driver() driver.Driver { return c.driver }

func (c connector) Connect(context.Context) (driver.Conn, error) {
	inner, err := c.driver.Open(c.source)
	return conn{inner, c.intercept}, err
}

type driverConn = driver.Conn

type conn struct {
	driverConn
	intercept func(commit func() error) error
}

// Conn serves PostgreSQL's pipeline.
func (c conn) Conn() *pgx.Conn { return c.driverConn.(*stdlib.Conn).Conn() }

func (c conn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	run := func() error {
		_, err := c.driverConn.(driver.ExecerContext).ExecContext(ctx, query, args)
		return err
	}
	if query == "COMMIT" {
		return driver.ResultNoRows, c.intercept(run)
	}
	return driver.ResultNoRows, run()
}
