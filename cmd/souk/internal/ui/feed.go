package ui

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/souk/souk"
)

const (
	askTimeout = 10 * time.Second
	// maxAge keeps a page that is opened after a long while from showing old answers as current.
	maxAge = 2 * time.Minute
)

// A panel is what one source gave.
type panel[T any] struct {
	Value T
	Err   error
	// Pending means that no answer has come yet.
	Pending bool
}

func panelOf[T any](value T, err error) panel[T] { return panel[T]{Value: value, Err: err} }

func (p panel[T]) Ready() bool { return !p.Pending && p.Err == nil }
func (p panel[T]) Off() bool   { return errors.Is(p.Err, souk.ErrNotConfigured) }

// A feed keeps the latest answer of a slow source. It asks only while somebody is looking.
type feed[T any] struct {
	wanted chan struct{}
	answer atomic.Pointer[answer[T]]
}

type answer[T any] struct {
	panel[T]
	at time.Time
}

func newFeed[T any](ctx context.Context, running *sync.WaitGroup, pause time.Duration, ask func(context.Context) (T, error)) *feed[T] {
	f := &feed[T]{wanted: make(chan struct{}, 1)}
	running.Go(func() {
		for await(ctx, f.wanted) {
			asking, cancel := context.WithTimeout(ctx, askTimeout)
			f.answer.Store(&answer[T]{panelOf(ask(asking)), time.Now()})
			cancel()
			await(ctx, time.After(pause))
		}
	})
	return f
}

func await[T any](ctx context.Context, event <-chan T) bool {
	select {
	case <-event:
		return true
	case <-ctx.Done():
		return false
	}
}

func (f *feed[T]) latest() panel[T] {
	select {
	case f.wanted <- struct{}{}:
	default:
	}
	if a := f.answer.Load(); a != nil && time.Since(a.at) < maxAge {
		return a.panel
	}
	return panel[T]{Pending: true}
}
