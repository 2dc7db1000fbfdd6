package transfer

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/souk/souk/store"
	"github.com/souk/souk/store/internal/handover"
	"github.com/souk/souk/store/internal/sqlitefile"
	"github.com/souk/souk/store/postgres"
	"github.com/souk/souk/store/sqlite"
)

// These refusals leave both stores as they were.
var (
	ErrInUse     = errors.New("a program has the SQLite store open; stop the bot first")
	ErrNotEmpty  = errors.New("the PostgreSQL store has been used already; copy into a new database, or a new schema named by search_path")
	ErrElsewhere = errors.New("the SQLite store was retired by a copy to another database; use that one")
)

// A Table is one that has been copied.
type Table struct {
	Name string `json:"name"`
	Rows int64  `json:"rows"`
}

// Copy writes every table of the SQLite store at path into the unused PostgreSQL store at url,
// reads them back to compare, retires the source and only then lets the copy be opened.
//
// If it is cut short, call it again. It returns no tables if an earlier call had retired the source.
func Copy(ctx context.Context, path, url string) (_ []Table, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("transfer: %w", err)
		}
	}()
	source, err := openSource(ctx, path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	target, err := openTarget(ctx, url)
	if err != nil {
		return nil, err
	}
	defer target.Close(context.WithoutCancel(ctx))

	var tables []Table
	name, err := setting(source.QueryRowContext(ctx, readSetting, handover.Retired))
	if err == nil && name == "" {
		if name, tables, err = fill(ctx, source, target); err == nil {
			_, err = source.ExecContext(ctx, addSetting, handover.Retired, name)
		}
	}
	if err != nil {
		return nil, err
	}
	return tables, admit(ctx, target, name)
}

const (
	readSetting = `SELECT value FROM settings WHERE name = $1`
	addSetting  = `INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO NOTHING`
)

func setting(row interface{ Scan(...any) error }) (value string, err error) {
	if err = row.Scan(&value); errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return value, err
}

// openSource brings the file up to this program's schema, and then shuts everyone else out.
func openSource(ctx context.Context, path string) (*sql.DB, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	if err := upgrade(sqlite.Open(ctx, path)); err != nil && !errors.Is(err, store.ErrRetired) {
		return nil, err
	}
	db, err := sqlitefile.OpenAlone(ctx, path)
	if errors.Is(err, sqlitefile.ErrInUse) {
		return nil, ErrInUse
	}
	return db, err
}

func openTarget(ctx context.Context, url string) (*pgx.Conn, error) {
	if err := upgrade(postgres.Open(ctx, url)); err != nil && !errors.Is(err, store.ErrUnfinishedCopy) {
		return nil, err
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, postgres.ErrBadURL
	}
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return nil, err
	}
	// The source is retired on the strength of a commit.
	if _, err := conn.Exec(ctx, `SET synchronous_commit = on`); err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return conn, nil
}

func upgrade(opened *store.Store, err error) error {
	if err != nil {
		return err
	}
	return opened.Close()
}

// fill leaves the target whole but shut, in one transaction, and returns the name of this copy.
func fill(ctx context.Context, source *sql.DB, target *pgx.Conn) (name string, copied []Table, err error) {
	if _, err := source.ExecContext(ctx, addSetting, handover.ID, rand.Text()); err != nil {
		return "", nil, err
	}
	id, err := setting(source.QueryRowContext(ctx, readSetting, handover.ID))
	if err != nil {
		return "", nil, err
	}
	name = id + "/" + rand.Text()
	err = pgx.BeginTxFunc(ctx, target, pgx.TxOptions{BeginQuery: postgres.Dialect().BeginWrite}, func(tx pgx.Tx) error {
		tables, err := describe(ctx, source, tx)
		if err != nil {
			return err
		}
		if err := makeRoom(ctx, tx, tables, id); err != nil {
			return err
		}
		for _, t := range tables {
			rows, err := t.copy(ctx, source, tx)
			if err != nil {
				return fmt.Errorf("table %s: %w", t.name, err)
			}
			copied = append(copied, Table{t.name, rows})
		}
		_, err = tx.Exec(ctx, addSetting, handover.Incoming, name)
		return err
	})
	return name, copied, err
}

// makeRoom drops an unfinished copy of the same source, which may have spent since. It drops nothing else.
func makeRoom(ctx context.Context, tx pgx.Tx, tables []table, id string) error {
	incoming, err := setting(tx.QueryRow(ctx, readSetting, handover.Incoming))
	if err != nil {
		return err
	}
	var batch pgx.Batch
	for _, t := range slices.Backward(tables) {
		if strings.HasPrefix(incoming, id+"/") {
			batch.Queue(`DELETE FROM ` + quote(t.name))
			continue
		}
		batch.Queue(`SELECT FROM ` + quote(t.name) + ` LIMIT 1`).Query(func(rows pgx.Rows) error {
			if rows.Next() {
				return ErrNotEmpty
			}
			return nil
		})
	}
	return tx.SendBatch(ctx, &batch).Close()
}

// admit opens the target, if it holds the very copy that retired the source.
func admit(ctx context.Context, target *pgx.Conn, name string) error {
	result, err := target.Exec(ctx, `UPDATE settings SET name = $1 WHERE name IN ($1, $2) AND value = $3`, handover.Arrived, handover.Incoming, name)
	if err == nil && result.RowsAffected() == 0 {
		return ErrElsewhere
	}
	return err
}
