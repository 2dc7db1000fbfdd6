package store

import (
	"context"
	"errors"
	"fmt"
	"runtime"
)

// A batch is one transaction that several updates share, so that they share its sync.
//
// The update that opens a batch then goes to the back of the queue, and commits
// when its turn comes again. Those that were waiting join on their way through,
// each behind a savepoint. So a lone update waits for nobody, and a batch is never
// longer than the queue.
type batch struct {
	ended chan struct{}
	err   error
}

// Update runs fn once, as the only writer of any process, and returns when its
// changes are on disk. If fn fails, nothing changes. Cancelling ctx stops only the
// wait for a turn: a write that has begun is finished.
// If ctx carries a [Lease], the same transaction checks it.
//
// Concurrent updates share a commit, so fn must be quick, and must not call the store.
// Other processes are shut out from its first query on.
func (s *Store) Update(ctx context.Context, fn func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	fn = s.fenced(ctx, fn)
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	if b := s.batch; b != nil {
		if err := s.join(b, fn); err != nil {
			return err
		}
		<-b.ended
		return b.err
	}
	b, err := s.lead(fn)
	if err != nil {
		return err
	}
	runtime.Gosched() // lets goroutines that are about to write reach the queue
	s.turn <- struct{}{}
	defer s.endTurn()
	s.commit(b)
	return b.err
}

func (s *Store) endTurn() { <-s.turn }

// lead opens a batch with fn's changes, and ends the turn even if fn panics.
func (s *Store) lead(fn func(*Tx) error) (*batch, error) {
	defer s.endTurn()
	if err := s.writer.begin(); err != nil {
		return nil, failed(err)
	}
	defer func() {
		if s.batch == nil {
			s.writer.rollback()
		}
	}()
	if err := s.writer.run(fn); err != nil {
		return nil, err
	}
	s.batch = &batch{ended: make(chan struct{})}
	return s.batch, nil
}

var errPanicked = errors.New("the update panicked")

// join adds fn's changes to a batch, and ends the turn even if fn panics.
func (s *Store) join(b *batch, fn func(*Tx) error) (err error) {
	defer s.endTurn()
	if err := s.writer.mark(); err != nil {
		s.abort(b, err)
		return b.err
	}
	err = errPanicked
	defer func() {
		// A full disk or a lost connection can take the whole transaction with it.
		if err != nil && s.writer.undo() != nil {
			s.abort(b, fmt.Errorf("a write beside this one failed: %v", err)) //nolint:errorlint // the other's error is not this one's to match
		}
	}()
	return s.writer.run(fn)
}

// commit does nothing if the batch has ended already.
func (s *Store) commit(b *batch) {
	if b == nil || b != s.batch {
		return
	}
	if err := s.writer.control(`COMMIT`); err != nil {
		s.writer.disconnect()
		b.err = fmt.Errorf("%w: %w", ErrUncertain, err)
	}
	s.batch = nil
	close(b.ended)
}

func (s *Store) abort(b *batch, cause error) {
	s.writer.rollback()
	s.batch, b.err = nil, failed(cause)
	close(b.ended)
}
