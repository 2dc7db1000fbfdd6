package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"strings"
	"time"
)

// Dialect is what differs between the databases that can hold a store.
type Dialect struct {
	// Name is the database's name in goose, which runs the migrations.
	Name string
	// BeginWrite starts a transaction that shuts out every other writer and sees all that they committed.
	// A semicolon parts its statements.
	BeginWrite string
	// BeginRead starts a transaction that sees one snapshot.
	BeginRead string
	// Timeout bounds each statement, where a network could swallow its answer. Zero means no bound.
	Timeout time.Duration
	// Now is an expression for the database's clock, in Unix milliseconds.
	Now string
	// Queue is nil for a database that has none.
	Queue Queue
	// Pipeline runs statements in order and in one round trip, up to the first that fails.
	// It is nil for a database in this process, where each runs as it comes.
	Pipeline func(context.Context, *sql.Conn, []Statement) error
}

// A Statement is one step of a transaction. Its arguments are each a [driver.Value].
type Statement struct {
	Query string
	Args  []any
	// Read is nil if the rows are not wanted.
	Read func(Rows) error
}

// size is about how many bytes a prepared statement takes to send.
func (st Statement) size() int {
	const framing, perArgument = 100, 16
	size := framing + perArgument*len(st.Args)
	for _, arg := range st.Args {
		switch arg := arg.(type) {
		case string:
			size += len(arg)
		case []byte:
			size += len(arg)
		}
	}
	return size
}

// Rows is the part of [sql.Rows] that reads a result.
type Rows interface {
	Next() bool
	Scan(dest ...any) error
	Err() error
}

// A session is one connection with its prepared statements. It connects when it
// is needed, and is for one goroutine at a time.
type session struct {
	store   *Store
	opening string

	conn       *sql.Conn
	statements map[string]*sql.Stmt
	// parsed holds the queries that a pipeline on this connection need not prepare.
	parsed map[string]bool
	// unopened means that the opening waits to leave with the transaction's first statements.
	unopened  bool
	savepoint savepoint
}

// begin starts a transaction, on a new connection if the old one has died since its last use.
func (s *session) begin() error {
	s.savepoint = savepoint{}
	if s.conn != nil && s.store.dialect.Pipeline != nil {
		s.unopened = true
		return nil
	}
	if s.conn != nil && s.control(s.opening) == nil {
		return nil
	}
	return s.beginAfresh()
}

func (s *session) beginAfresh() error {
	s.disconnect()
	err := s.connect()
	if err == nil {
		err = s.control(s.opening)
	}
	if err != nil {
		s.disconnect()
	}
	return err
}

func (s *session) connect() (err error) {
	ctx, cancel := s.context()
	defer cancel()
	s.conn, err = s.store.db.Conn(ctx)
	s.statements, s.parsed = map[string]*sql.Stmt{}, map[string]bool{}
	return err
}

// run fails if one of fn's statements did, whatever fn made of that.
func (s *session) run(fn func(*Tx) error) error {
	tx := &Tx{session: s}
	err := fn(tx)
	if tx.err != nil {
		return cmp.Or(err, tx.err)
	}
	// A statement that is still waiting came before fn's error, and so does its failure.
	return cmp.Or(tx.Flush(), err)
}

func (s *session) view(fn func(*Tx) error) error {
	if err := s.begin(); err != nil {
		return failed(err)
	}
	defer s.rollback()
	return s.run(fn)
}

func (s *session) rollback() {
	s.unopened = false
	if s.conn != nil && s.control(`ROLLBACK`) != nil {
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

// send runs statements in one round trip, after the opening or the savepoint if that is still due.
func (s *session) send(statements []Statement) error {
	switch {
	case s.unopened:
		return s.sendOpened(statements)
	case s.savepoint.due && len(statements) > 0:
		return s.sendMarked(statements)
	}
	return s.pipeline(statements)
}

func (s *session) sendOpened(statements []Statement) error {
	s.unopened = false
	var opening []Statement
	for query := range strings.SplitSeq(s.opening, ";") {
		opening = append(opening, Statement{Query: query})
	}
	opened := false
	opening[len(opening)-1].Read = noteSuccess(&opened)
	if err := s.pipeline(append(opening, statements...)); opened {
		return err
	}
	// Nothing has been read or committed, so all of it can be sent again.
	if err := s.beginAfresh(); err != nil {
		return err
	}
	return s.pipeline(statements)
}

// noteSuccess tells how far a pipeline came.
func noteSuccess(ran *bool) func(Rows) error {
	return func(rows Rows) error {
		for rows.Next() { // an error comes after the rows
		}
		*ran = rows.Err() == nil
		return nil
	}
}

func (s *session) pipeline(statements []Statement) error {
	if len(statements) == 0 {
		return nil
	}
	ctx, cancel := s.context()
	defer cancel()
	err := s.store.dialect.Pipeline(ctx, s.conn, statements)
	for _, st := range statements {
		s.parsed[st.Query] = err == nil // the driver forgets those of a pipeline that fails
	}
	return err
}

// execute runs one statement at once.
func (s *session) execute(st Statement) error {
	ctx, cancel := s.context()
	defer cancel()
	stmt, err := s.prepare(ctx, st.Query)
	if err != nil {
		return err
	}
	if st.Read == nil {
		_, err = stmt.ExecContext(ctx, st.Args...)
		return err
	}
	rows, err := stmt.QueryContext(ctx, st.Args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	if err := st.Read(rows); err != nil {
		return err
	}
	if err := rows.Close(); err != nil {
		return err
	}
	return rows.Err()
}
