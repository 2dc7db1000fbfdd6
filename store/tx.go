package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
)

// Tx runs queries inside [Store.Update] or [Store.View]. Placeholders are $1, $2
// and so on. Queries are prepared once and kept, so they must be few, and they
// must suit both SQLite and PostgreSQL. Once one has failed, so do the rest.
type Tx struct {
	session *session
	// err keeps statements from running after the database has ended the transaction by itself.
	err error
}

// Exec runs a statement that returns no rows.
func (tx *Tx) Exec(query string, args ...any) error {
	if tx.err == nil {
		tx.err = failed(tx.session.exec(query, args...))
	}
	return tx.err
}

func (tx *Tx) query(query string, args []any, read func(*sql.Rows) error) error {
	if tx.err == nil {
		tx.err = failed(tx.session.query(query, args, read))
	}
	return tx.err
}

// Get scans the first row of a query into dest, and reports whether there was one.
func (tx *Tx) Get(query string, args []any, dest ...any) (found bool, err error) {
	err = tx.query(query, args, func(rows *sql.Rows) error {
		if found = rows.Next(); !found {
			return nil
		}
		return rows.Scan(dest...)
	})
	return found && err == nil, err
}

// All returns every row of a query. For each, columns names the fields of a new T to scan into.
func All[T any](tx *Tx, columns func(*T) []any, query string, args ...any) ([]T, error) {
	var all []T
	err := tx.query(query, args, func(rows *sql.Rows) error {
		for rows.Next() {
			var item T
			if err := rows.Scan(columns(&item)...); err != nil {
				return err
			}
			all = append(all, item)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// JSON adapts *v to a text column that holds it as JSON, as an argument or a destination.
func JSON[T any](v *T) interface {
	sql.Scanner
	driver.Valuer
} {
	return jsonColumn[T]{v}
}

type jsonColumn[T any] struct{ v *T }

func (c jsonColumn[T]) Value() (driver.Value, error) {
	b, err := json.Marshal(c.v)
	return string(b), err
}

func (c jsonColumn[T]) Scan(src any) error {
	text, ok := src.(string)
	if !ok {
		return fmt.Errorf("expected JSON text, found %T", src)
	}
	return json.Unmarshal([]byte(text), c.v)
}
