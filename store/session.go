package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"time"
)

// Dialect is what differs between the databases that can hold a store.
type Dialect struct {
	// Name is the database's name in goose, which runs the migrations.
	Name string
	// BeginWrite starts a transaction that shuts out every other writer and sees all that they committed.
	BeginWrite string
	// BeginRead starts a transaction that sees one snapshot.
	BeginRead string
	// Timeout bounds each statement, where a network could swallow its answer. Zero means no bound.
	Timeout time.Duration
	// Now is an expression for the database's clock, in Unix milliseconds.
	Now string
	// Queue is nil for a database that has none.
	Queue Queue
}

// A session is one connection with its prepared statements. It connects when it
// is needed, and is for one goroutine at a time.
type session struct {
	store   *Store
	opening string

	conn       *sql.Conn
	statements map[string]*sql.Stmt
}

// begin starts a transaction, on a new connection if the old one has died since its last use.
func (s *session) begin() error {
	if s.conn != nil {
		if s.control(s.opening) == nil {
			return nil
		}
		s.disconnect()
	}
	ctx, cancel := s.context()
	defer cancel()
	conn, err := s.store.db.Conn(ctx)
	if err != nil {
		return err
	}
	s.conn, s.statements = conn, map[string]*sql.Stmt{}
	if err = s.control(s.opening); err != nil {
		s.disconnect()
	}
	return err
}

// run fails if one of fn's statements did, whatever fn made of that.
func (s *session) run(fn func(*Tx) error) error {
	tx := &Tx{session: s}
	if err := fn(tx); err != nil {
		return err
	}
	return tx.err
}

func (s *session) view(fn func(*Tx) error) error {
	if err := s.begin(); err != nil {
		return failed(err)
	}
	defer s.rollback()
	return s.run(fn)
}

func (s *session) rollback() {
	if s.control(`ROLLBACK`) != nil {
		s.disconnect()
	}
}

// disconnect closes the connection itself, so that no transaction can outlive it in the pool.
func (s *session) disconnect() {
	if s.conn == nil {
		return
	}
	for _, stmt := range s.statements {
		_ = stmt.Close()
	}
	_ = s.conn.Raw(func(any) error { return driver.ErrBadConn })
	s.conn, s.statements = nil, nil
}

// context is never the caller's, since other callers may share the transaction.
func (s *session) context() (context.Context, context.CancelFunc) {
	timeout := s.store.dialect.Timeout
	if timeout == 0 {
		return context.Background(), func() {}
	}
	return context.WithTimeout(context.Background(), timeout)
}

// control runs statements that begin or end a transaction.
func (s *session) control(statements string) error {
	ctx, cancel := s.context()
	defer cancel()
	_, err := s.conn.ExecContext(ctx, statements)
	return err
}

func (s *session) prepare(ctx context.Context, query string) (stmt *sql.Stmt, err error) {
	if stmt = s.statements[query]; stmt == nil {
		if stmt, err = s.conn.PrepareContext(ctx, query); err == nil {
			s.statements[query] = stmt
		}
	}
	return stmt, err
}

func (s *session) exec(query string, args ...any) error {
	ctx, cancel := s.context()
	defer cancel()
	stmt, err := s.prepare(ctx, query)
	if err == nil {
		_, err = stmt.ExecContext(ctx, args...)
	}
	return err
}

func (s *session) query(query string, args []any, read func(*sql.Rows) error) error {
	ctx, cancel := s.context()
	defer cancel()
	stmt, err := s.prepare(ctx, query)
	if err != nil {
		return err
	}
	rows, err := stmt.QueryContext(ctx, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	if err := read(rows); err != nil {
		return err
	}
	if err := rows.Close(); err != nil {
		return err
	}
	return rows.Err()
}
