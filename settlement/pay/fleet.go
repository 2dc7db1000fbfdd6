package pay

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/souk/souk/internal/reconcile"
	"github.com/souk/souk/store"
)

// wholeRound is no operation's key. Its look asks for one at each that is open.
const wholeRound = ""

// runShared divides the checks among the processes that have the same rails, since no other could make them.
func (g *Gate) runShared(ctx context.Context) error {
	for ctx.Err() == nil {
		rails := g.railNames()
		running, stop := context.WithCancel(g.forChecks(ctx))
		go func() {
			defer stop()
			for running.Err() == nil && g.railNames() == rails {
				select {
				case <-running.Done():
				case <-time.After(g.checkInterval):
				}
			}
		}()
		g.sharedChecks("gate/" + rails).Run(running)
	}
	return ctx.Err()
}

func (g *Gate) sharedChecks(name string) (loop *reconcile.Loop[string]) {
	loop = reconcile.NewOn(g.store, name, func(ctx context.Context, key string) (wake time.Time, _ error) {
		if key != wholeRound {
			g.logChecks(ctx, g.checkOperation(ctx, key)) // the next round tries again
			return time.Time{}, nil
		}
		g.logChecks(ctx, g.round(ctx, func(key string) error {
			loop.Poke(key)
			return nil
		}))
		return time.Now().Add(g.checkInterval), nil
	}, &reconcile.Options[string]{WallClock: true, Logger: g.log})
	loop.Poke(wholeRound)
	return loop
}

func (g *Gate) railNames() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return strings.Join(slices.Sorted(maps.Keys(g.rails)), " ")
}

func leaseName(name string) string { return "gate/" + digest(name) }

// Exclusively runs fn while no other call with that name runs on this gate, or in any
// process of its fleet. It is for steps that must not interleave, such as a token approval
// and its payment. The name must be no operation's key, and the lock is not re-entrant.
//
// In a fleet it is [store.Store.Hold], so fn must use the context that it is given. An error of
// the wait is an [*UnknownOutcomeError], since the holder may be making the very same payment.
func (g *Gate) Exclusively(ctx context.Context, name string, fn func(context.Context) error) error {
	notEntered := func(err error) error {
		return &UnknownOutcomeError{Key: name, Err: fmt.Errorf("pay: waiting for a turn: %w", err)}
	}
	if err := g.locks.lock(ctx, name); err != nil {
		return notEntered(err)
	}
	defer g.locks.unlock(name)
	if !g.store.Fleet() {
		return fn(ctx)
	}
	entered := false
	err := g.store.Hold(ctx, leaseName(name), func(ctx context.Context) error {
		entered = true
		return fn(ctx)
	})
	if !entered {
		return notEntered(err)
	}
	return err
}

// UnlessBusy is [Gate.Exclusively] for a chore: it does nothing rather than wait. Another
// process may begin while fn runs, so fn must be quick.
func (g *Gate) UnlessBusy(ctx context.Context, name string, fn func() error) error {
	if busy := g.locks.try(name); busy != nil {
		return nil
	}
	defer g.locks.unlock(name)
	var held bool
	err := g.store.View(ctx, func(tx *store.Tx) (err error) {
		held, err = tx.Held(leaseName(name))
		return err
	})
	if held || err != nil {
		return err
	}
	return fn()
}
