package store

import (
	"bytes"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
)

// maxWaitingBytes keeps the statements of one round trip within a socket's buffers. A process that
// froze with only some of them sent would keep the writers' lock, since the server times out no such wait.
const maxWaitingBytes = 64 << 10

// Tx runs queries inside [Store.Update] or [Store.View]. Placeholders are $1, $2
// and so on. Queries are prepared once and kept, so they must be few, and they
// must suit both SQLite and PostgreSQL. Once one has failed, so do the rest.
//
// On PostgreSQL only [Tx.Get], [All] and [Tx.Flush] wait for the server. Other statements leave with
// the next of those, or at the end, so their failure may show only then. It fails the transaction all the same.
type Tx struct {
	session      *session
	waiting      []Statement
	waitingBytes int
	// err keeps statements from running after the database has ended the transaction by itself.
	err error
}

// Exec runs a statement that returns no rows.
func (tx *Tx) Exec(query string, args ...any) error { return tx.add(Statement{query, args, nil}) }

// Require fails the transaction with failure unless a query has a row.
func (tx *Tx) Require(failure error, query string, args ...any) error {
	return tx.add(Statement{query, args, func(rows Rows) error {
		if rows.Next() {
			return nil
		}
		if err := rows.Err(); err != nil {
			return err
		}
		tx.err = failure
		return failure
	}})
}

func (tx *Tx) query(query string, args []any, read func(Rows) error) error {
	_ = tx.add(Statement{query, args, read}) // the flush reports a failure
	return tx.Flush()
}

func (tx *Tx) add(st Statement) (err error) {
	switch {
	case tx.err != nil:
		return tx.err
	case tx.session.store.dialect.Pipeline == nil:
		return tx.fail(tx.session.execute(st))
	}
	if st.Args, err = snapshot(st.Args); err != nil {
		return tx.fail(err)
	}
	size := st.size()
	if tx.waitingBytes+size > maxWaitingBytes {
		if err := tx.Flush(); err != nil {
			return err
		}
	}
	tx.waiting, tx.waitingBytes = append(tx.waiting, st), tx.waitingBytes+size
	return nil
}

// Flush waits until the statements so far have run.
func (tx *Tx) Flush() error {
	if tx.err != nil {
		return tx.err
	}
	waiting := tx.waiting
	tx.waiting, tx.waitingBytes = nil, 0
	return tx.fail(tx.session.send(waiting))
}

func (tx *Tx) fail(err error) error {
	if tx.err == nil {
		tx.err = failed(err)
	}
	return tx.err
}

// snapshot takes the arguments' values, which their owner may change before they are sent.
func snapshot(args []any) ([]any, error) {
	values := make([]any, len(args))
	for i, arg := range args {
		value, err := driver.DefaultParameterConverter.ConvertValue(arg)
		if err != nil {
			return nil, err
		}
		if b, ok := value.([]byte); ok {
			value = bytes.Clone(b)
		}
		values[i] = value
	}
	return values, nil
}

// Get scans the first row of a query into dest, and reports whether there was one.
func (tx *Tx) Get(query string, args []any, dest ...any) (found bool, err error) {
	err = tx.query(query, args, func(rows Rows) error {
		if found = rows.Next(); !found {
			return nil
		}
		return rows.Scan(dest...)
	})
	return found && err == nil, err
}

// Prefetch is [Tx.Get] without the wait: dest is filled by the time that the next Get, [All] or [Tx.Flush] succeeds.
// It is left as it was if there is no row.
func (tx *Tx) Prefetch(query string, args []any, dest ...any) {
	_ = tx.add(Statement{query, args, func(rows Rows) error { // the wait reports a failure
		if !rows.Next() {
			return nil
		}
		return rows.Scan(dest...)
	}})
}

// All returns every row of a query. For each, columns names the fields of a new T to scan into.
func All[T any](tx *Tx, columns func(*T) []any, query string, args ...any) ([]T, error) {
	var all []T
	err := tx.query(query, args, func(rows Rows) error {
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
