package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
)

// Store is an open database at the current schema. It is safe for concurrent
// use, and several processes may share one database.
type Store struct {
	db *sql.DB
	// writer queues this process's writes, which is cheaper and fairer than
	// having them poll the database's own lock.
	writer     chan struct{}
	statements sync.Map // query text → *sql.Stmt
}

// New takes over an open SQLite database and migrates it. Programs call
// sqlite.Open instead, which also applies the settings that make commits durable.
func New(ctx context.Context, db *sql.DB) (*Store, error) {
	if err := migrate(ctx, db); err != nil {
		return nil, err
	}
	return &Store{db: db, writer: make(chan struct{}, 1)}, nil
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

// Update runs fn as the only writer of any process, and returns once its changes
// are on disk. If fn fails, nothing changes. Cancelling ctx stops only the wait
// for a turn: a write that has begun is finished.
func (s *Store) Update(ctx context.Context, fn func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case s.writer <- struct{}{}:
		defer func() { <-s.writer }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return s.transact(ctx, nil, fn)
}

// View runs fn on one consistent snapshot.
func (s *Store) View(ctx context.Context, fn func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.transact(ctx, &sql.TxOptions{ReadOnly: true}, fn)
}

func (s *Store) transact(ctx context.Context, opts *sql.TxOptions, fn func(*Tx) error) error {
	ctx = context.WithoutCancel(ctx)
	tx, err := s.db.BeginTx(ctx, opts)
	if err != nil {
		return failed(err)
	}
	defer tx.Rollback() //nolint:errcheck // it has nothing to undo after a commit
	err = fn(&Tx{statement: func(query string) (*sql.Stmt, error) {
		stmt, err := s.prepare(ctx, query)
		if err != nil {
			return nil, err
		}
		return tx.StmtContext(ctx, stmt), nil
	}})
	if err != nil {
		return err
	}
	return failed(tx.Commit())
}

func (s *Store) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if stmt, ok := s.statements.Load(query); ok {
		return stmt.(*sql.Stmt), nil
	}
	stmt, err := s.db.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	s.statements.Store(query, stmt)
	return stmt, nil
}

// ErrFailed is wrapped by every error of the database itself, such as a full
// disk or a damaged file.
var ErrFailed = errors.New("the store cannot be read or written")

func failed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrFailed, err)
}
