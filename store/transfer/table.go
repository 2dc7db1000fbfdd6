package transfer

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A table is described by the databases themselves, so that no migration can be forgotten here.
type table struct {
	name    string
	columns []column
}

type column struct{ Name, Type string }

// describe lists the source's tables, each after those that it refers to.
func describe(ctx context.Context, source *sql.DB, target pgx.Tx) (tables []table, err error) {
	var owner string
	var c column
	columns := map[string][]column{}
	found, _ := target.Query(ctx, `SELECT table_name, column_name, data_type FROM information_schema.columns
		WHERE table_schema = current_schema() ORDER BY ordinal_position`) // ForEachRow reports a failure
	if _, err := pgx.ForEachRow(found, []any{&owner, &c.Name, &c.Type}, func() error {
		columns[owner] = append(columns[owner], c)
		return nil
	}); err != nil {
		return nil, err
	}
	rows, err := source.QueryContext(ctx, `WITH RECURSIVE ranked (name, depth) AS (
			SELECT name, 0 FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name <> 'goose_db_version'
			UNION SELECT child.name, depth + 1 FROM ranked, sqlite_schema child, pragma_foreign_key_list(child.name) link
			WHERE child.type = 'table' AND link."table" = ranked.name AND child.name <> ranked.name AND depth < 100)
		SELECT name, (SELECT COUNT(*) FROM pragma_table_info(ranked.name)) FROM ranked GROUP BY name ORDER BY MAX(depth), name`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var t table
		var width int
		if err := rows.Scan(&t.name, &width); err != nil {
			return nil, err
		}
		if t.columns = columns[t.name]; len(t.columns) != width {
			return nil, fmt.Errorf("table %q has %d columns in SQLite and %d in PostgreSQL; if it is your own, create it there too", t.name, width, len(t.columns))
		}
		tables = append(tables, t)
	}
	return tables, rows.Err()
}

func quote(name string) string { return pgx.Identifier{name}.Sanitize() }

// query asks which values are NULL, since drivers differ on whether an empty blob is.
func (t table) query() string {
	var fields []string
	for _, c := range t.columns {
		name := quote(t.name) + "." + quote(c.Name)
		fields = append(fields, name, name+" IS NULL")
	}
	return `SELECT ` + strings.Join(fields, ", ") + ` FROM ` + quote(t.name)
}

// copy streams the rows across, and then reads them back.
func (t table) copy(ctx context.Context, source *sql.DB, target pgx.Tx) (count int64, err error) {
	var used bool
	if err := source.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM `+quote(t.name)+`)`).Scan(&used); !used {
		return 0, err
	}
	var names []string
	for _, c := range t.columns {
		names = append(names, c.Name)
	}
	originals, err := source.QueryContext(ctx, t.query()) //nolint:rowserrcheck // the reader does
	if err != nil {
		return 0, err
	}
	defer originals.Close()
	sent := &reader{table: t, rows: originals}
	if count, err = target.CopyFrom(ctx, pgx.Identifier{t.name}, names, pgx.CopyFromFunc(sent.next)); err != nil {
		return 0, err
	}
	copies, err := target.Query(ctx, t.query())
	if err != nil {
		return 0, err
	}
	defer copies.Close()
	kept := &reader{table: t, rows: copies}
	for {
		row, err := kept.next()
		switch {
		case err != nil:
			return 0, err
		case row != nil:
		case kept.sum.Cmp(&sent.sum) != 0:
			return 0, errors.New("what PostgreSQL holds differs from what it was sent")
		default:
			return count, nil
		}
	}
}

// A reader gives either database's rows the same Go types, and sums their hashes, which needs no order.
type reader struct {
	table
	rows interface {
		Next() bool
		Scan(...any) error
		Err() error
	}
	sum big.Int
}

// next returns nil after the last row.
func (r *reader) next() ([]any, error) {
	if !r.rows.Next() {
		return nil, r.rows.Err()
	}
	cells := make([]cell, len(r.columns))
	var dest []any
	for i, c := range r.columns {
		dest = append(dest, cells[i].field(c.Type), &cells[i].null)
	}
	if err := r.rows.Scan(dest...); err != nil {
		return nil, err
	}
	row, hash := make([]any, len(cells)), sha256.New()
	for i, c := range cells {
		row[i] = c.value()
		fmt.Fprintf(hash, "%t %v %v %d:%s %d:%s\n", c.null, c.number, c.truth, len(c.text.String), c.text.String, len(c.bytes), c.bytes)
	}
	r.sum.Add(&r.sum, new(big.Int).SetBytes(hash.Sum(nil)))
	return row, nil
}

type cell struct {
	null   bool
	number sql.NullInt64
	truth  sql.NullBool
	text   sql.NullString
	bytes  []byte
}

func (c *cell) field(sqlType string) any {
	switch sqlType {
	case "bigint", "integer":
		return &c.number
	case "boolean":
		return &c.truth
	case "bytea":
		return &c.bytes
	}
	return &c.text
}

func (c *cell) value() any {
	switch {
	case c.null:
		return nil
	case c.number.Valid:
		return c.number.Int64
	case c.truth.Valid:
		return c.truth.Bool
	case c.text.Valid:
		return c.text.String
	}
	return append([]byte{}, c.bytes...)
}
