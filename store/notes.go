package store

import (
	"context"
	"slices"
)

// Notes is what one bot remembers about each item it works on, such as a task or
// a match. T is stored as JSON.
type Notes[T any] struct {
	store *Store
	scope string
}

// Note is the memory of one item.
type Note[T any] struct {
	Body T
	// Done means that the bot has seen the item through.
	Done bool
}

// NewNotes returns the notes kept under scope, which names the bot, its wallet
// and its market.
func NewNotes[T any](s *Store, scope string) *Notes[T] {
	return &Notes[T]{store: s, scope: scope}
}

// Get returns an item's note, and whether it has one.
func (n *Notes[T]) Get(ctx context.Context, item string) (note Note[T], found bool, err error) {
	err = n.store.Peek(ctx, func(tx *Tx) error {
		note, found, err = n.get(tx, item)
		return err
	})
	return note, found, err
}

// Update applies change to an item's note, which starts empty, in one durable
// step. If change fails, nothing is stored.
func (n *Notes[T]) Update(ctx context.Context, item string, change func(*Note[T]) error) error {
	return n.store.Update(ctx, func(tx *Tx) error { return n.UpdateIn(tx, item, change) })
}

// UpdateIn is [Notes.Update] as part of a larger write.
func (n *Notes[T]) UpdateIn(tx *Tx, item string, change func(*Note[T]) error) error {
	note, _, err := n.get(tx, item)
	if err != nil {
		return err
	}
	if err := change(&note); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO notes (scope, item, done, body) VALUES ($1, $2, $3, $4)
		ON CONFLICT (scope, item) DO UPDATE SET done = excluded.done, body = excluded.body`,
		n.scope, item, note.Done, JSON(&note.Body))
}

// Delete forgets an item, so that it counts as neither open nor done.
func (n *Notes[T]) Delete(ctx context.Context, item string) error {
	return n.store.Update(ctx, func(tx *Tx) error { return n.DeleteIn(tx, item) })
}

// DeleteIn is [Notes.Delete] as part of a larger write.
func (n *Notes[T]) DeleteIn(tx *Tx, item string) error {
	return tx.Exec(`DELETE FROM notes WHERE scope = $1 AND item = $2`, n.scope, item)
}

// Open lists the items that are not done.
func (n *Notes[T]) Open(ctx context.Context) (items []string, err error) {
	err = n.store.View(ctx, func(tx *Tx) error {
		items, err = All(tx, func(item *string) []any { return []any{item} },
			`SELECT item FROM notes WHERE scope = $1 AND done = $2`, n.scope, false)
		return err
	})
	slices.Sort(items) // a database's own order depends on its locale
	return items, err
}

// Count returns how many items are open and how many are done.
func (n *Notes[T]) Count(ctx context.Context) (open, done int, err error) {
	err = n.store.View(ctx, func(tx *Tx) error {
		_, err := tx.Get(`SELECT COUNT(*) FILTER (WHERE NOT done), COUNT(*) FILTER (WHERE done)
			FROM notes WHERE scope = $1`, []any{n.scope}, &open, &done)
		return err
	})
	return open, done, err
}

func (n *Notes[T]) get(tx *Tx, item string) (note Note[T], found bool, err error) {
	found, err = tx.Get(`SELECT done, body FROM notes WHERE scope = $1 AND item = $2`,
		[]any{n.scope, item}, &note.Done, JSON(&note.Body))
	return note, found, err
}
