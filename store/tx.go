package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
)

// Tx runs queries inside [Store.Update] or [Store.View]. Placeholders are $1, $2
// and so on. Queries are prepared once and kept, so their text must be constant.
type Tx struct {
	statement func(query string) (*sql.Stmt, error)
}

// Exec runs a statement that returns no rows.
func (tx *Tx) Exec(query string, args ...any) error {
	stmt, err := tx.statement(query)
	if err == nil {
		_, err = stmt.Exec(args...) //nolint:noctx // a transaction that has begun is not cancelled
	}
	return failed(err)
}

// Get scans the first row of a query into dest, and reports whether there was one.
func (tx *Tx) Get(query string, args []any, dest ...any) (found bool, err error) {
	stmt, err := tx.statement(query)
	if err == nil {
		err = stmt.QueryRow(args...).Scan(dest...) //nolint:noctx // as in Exec
	}
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, failed(err)
}

// All returns every row of a query. For each, columns names the fields of a new T to scan into.
func All[T any](tx *Tx, columns func(*T) []any, query string, args ...any) ([]T, error) {
	stmt, err := tx.statement(query)
	if err != nil {
		return nil, failed(err)
	}
	rows, err := stmt.Query(args...) //nolint:noctx // as in Exec
	if err != nil {
		return nil, failed(err)
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var item T
		if err := rows.Scan(columns(&item)...); err != nil {
			return nil, failed(err)
		}
		all = append(all, item)
	}
	return all, failed(rows.Err())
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
