package store

import "context"

// A Queue hands jobs to whichever process of a fleet is free. It is the bots' own
// plumbing: a job only says "look now", so it may be lost or come twice.
type Queue interface {
	// Add offers jobs to the processes that serve their queues.
	Add(ctx context.Context, jobs []Job) error
	// Serve calls work for the items of one queue, up to limit at once. It returns
	// nil once ctx has ended and work has returned, or an error if it cannot start.
	Serve(ctx context.Context, queue string, limit int, work func(item string)) error
	// Close is called by [Store.Close].
	Close()
}

// A Job names an item in a queue. A queue's name is made of lower-case letters and digits.
type Job struct{ Queue, Item string }

// Fleet reports whether the processes on the store share their work, as they do on PostgreSQL.
func (s *Store) Fleet() bool { return s.Queue() != nil }

// Queue returns nil unless the database has a queue, as PostgreSQL does.
func (s *Store) Queue() Queue { return s.dialect.Queue }
