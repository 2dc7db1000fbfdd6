package store

import (
	"errors"
	"slices"
)

// A savepoint lets an update that has joined a batch fail alone. All writers wait while
// the batch is open, so its statements take no round trip of their own.
type savepoint struct {
	// due means that the latest update has sent nothing yet.
	due bool
	// set means that the transaction has a savepoint. While one is due, it is an earlier update's.
	set bool
}

var errNoSavepoint = errors.New("the savepoint was not set")

// mark begins what undo takes back.
func (s *session) mark() error {
	s.savepoint.due = true
	if s.store.dialect.Pipeline != nil {
		return nil
	}
	for _, st := range s.takeMarks() {
		if err := s.execute(st); err != nil {
			return err
		}
	}
	return nil
}

// takeMarks returns the statements that put a new savepoint in the place of the last.
func (s *session) takeMarks() (marks []Statement) {
	if s.savepoint.set {
		marks = []Statement{{Query: `RELEASE one`}}
	}
	s.savepoint = savepoint{}
	return append(marks, Statement{Query: `SAVEPOINT one`, Read: noteSuccess(&s.savepoint.set)})
}

func (s *session) sendMarked(statements []Statement) error {
	marks := s.takeMarks()
	if !slices.ContainsFunc(statements, func(st Statement) bool { return !s.parsed[st.Query] }) {
		return s.pipeline(append(marks, statements...))
	}
	// A pipeline's new queries are parsed before any runs, so a bad one would fail ahead of the savepoint.
	if err := s.pipeline(marks); err != nil {
		return err
	}
	return s.pipeline(statements)
}

func (s *session) undo() error {
	switch {
	case s.savepoint.due:
		return nil
	case !s.savepoint.set:
		return errNoSavepoint
	}
	return s.execute(Statement{Query: `ROLLBACK TO one`})
}
