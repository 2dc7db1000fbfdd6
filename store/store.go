package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// maxReaders bounds the connections that one process opens besides its writer's.
const maxReaders = 4

// Store is an open database at the current schema. It is safe for concurrent
// use, and several processes may share one database.
type Store struct {
	db      *sql.DB
	dialect Dialect
	// reading has a token for each View under way, and idle the sessions of earlier ones.
	reading chan struct{}
	idle    chan *session

	// turn queues this process's writes in order of arrival, and guards the fields below.
	turn   chan struct{}
	writer *session
	batch  *batch
}

// New takes over an open database and migrates it. Programs call sqlite.Open or
// postgres.Open instead, which also apply the settings that make commits durable.
func New(ctx context.Context, db *sql.DB, dialect Dialect) (*Store, error) {
	if err := migrate(ctx, db, dialect); err != nil {
		return nil, err
	}
	return takeOver(ctx, db, dialect)
}

func takeOver(ctx context.Context, db *sql.DB, dialect Dialect) (*Store, error) {
	if err := checkHandover(ctx, db); err != nil {
		return nil, err
	}
	s := &Store{
		db:      db,
		dialect: dialect,
		reading: make(chan struct{}, maxReaders),
		idle:    make(chan *session, maxReaders),
		turn:    make(chan struct{}, 1),
	}
	s.writer = &session{store: s, opening: dialect.BeginWrite}
	if dialect.Pipeline != nil {
		// A connection to a server takes round trips, so the writer keeps the one that the checks have made.
		if err := s.writer.connect(); err != nil {
			return nil, failed(err)
		}
	}
	return s, nil
}

// Close finishes the reads and writes under way, and closes the database.
func (s *Store) Close() error {
	if queue := s.Queue(); queue != nil {
		queue.Close()
	}
	s.turn <- struct{}{}
	defer s.endTurn()
	s.commit(s.batch)
	s.writer.disconnect()
	for range maxReaders {
		s.reading <- struct{}{}
		defer s.endReading()
	}
	for len(s.idle) > 0 {
		(<-s.idle).disconnect()
	}
	return s.db.Close()
}

// View runs fn on one consistent snapshot. It must not write. Like [Store.Update], it
// fails under a lease that is lost.
func (s *Store) View(ctx context.Context, fn func(*Tx) error) error {
	return s.withReader(ctx, func(reader *session) error { return reader.view(s.fenced(ctx, fn)) })
}

// Peek is [Store.View] for a single query, in one round trip instead of two. It checks
// no lease, and runs fn again if the connection turns out to have died.
func (s *Store) Peek(ctx context.Context, fn func(*Tx) error) error {
	return s.withReader(ctx, func(reader *session) error {
		if reader.conn != nil {
			if err := reader.run(fn); !errors.Is(err, ErrFailed) {
				return err
			}
		}
		return reader.view(fn)
	})
}

func (s *Store) withReader(ctx context.Context, read func(*session) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case s.reading <- struct{}{}:
		defer s.endReading()
	case <-ctx.Done():
		return ctx.Err()
	}
	// Connecting and preparing take round trips, so reads that follow each other keep to one session.
	var reader *session
	select {
	case reader = <-s.idle:
	default:
		reader = &session{store: s, opening: s.dialect.BeginRead}
	}
	defer func() { s.idle <- reader }()
	return read(reader)
}

func (s *Store) endReading() { <-s.reading }

var (
	// ErrFailed is wrapped by every error of the database itself, such as a full
	// disk, a damaged file or a lost connection.
	ErrFailed = errors.New("the store cannot be read or written")
	// ErrUncertain is the [ErrFailed] of a commit, which may have taken effect all
	// the same. After any other error, an update has changed nothing.
	ErrUncertain = fmt.Errorf("%w, and its last write may or may not have lasted", ErrFailed)
)

func failed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrFailed, err)
}
