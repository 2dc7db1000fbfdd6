package ui

import (
	"context"
	"errors"
	"sync"

	"github.com/souk/souk"
)

// A tab keeps an agent's board, and replaces it once if the page was started before the agent had a store.
type tab struct {
	name    string
	open    func(*souk.Observer) *board
	done    <-chan struct{}
	running sync.WaitGroup

	mu sync.Mutex
	// boards ends with the current one. An earlier one stays open, since a request may be reading it.
	boards []*board
}

func newTab(ctx context.Context, name string, first *souk.Observer) *tab {
	t := &tab{name: name, done: ctx.Done()}
	t.open = func(o *souk.Observer) *board { return newBoard(ctx, &t.running, name, o) }
	t.boards = []*board{t.open(first)}
	return t
}

// board returns one even with an error, which says why the agent's new store cannot be read.
func (t *tab) board(ctx context.Context) (*board, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	current := t.boards[len(t.boards)-1]
	select {
	case <-t.done:
		return current, nil
	default:
	}
	next, err := current.observer.Successor(ctx)
	if next != nil {
		current = t.open(next)
		t.boards = append(t.boards, current)
	}
	return current, err
}

// close is for once the tab's context has ended.
func (t *tab) close() (err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.running.Wait()
	for _, b := range t.boards {
		err = errors.Join(err, b.observer.Close())
	}
	return err
}
