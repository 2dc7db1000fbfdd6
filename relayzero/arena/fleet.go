package arena

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/souk/souk/internal/reconcile"
	"github.com/souk/souk/store"
)

// lead gives work a new run. In a fleet one process at a time has a run, with which it pays for
// entries and watches their matches, and each move is made by whichever process has room.
// When one's work is over, the next finds that out for itself.
func (p *Player) lead(ctx context.Context, work func(context.Context, *run) error) (result error) {
	db := p.client.Gate().Store()
	if !db.Fleet() {
		return work(ctx, p.newRun())
	}
	moves := reconcile.NewOn(db, p.scope, p.moveIfCalled, &reconcile.Options[string]{
		Long: func(string) bool { return true }, MaxLong: p.opts.AtOnce + 1, WallClock: true, Logger: p.opts.Logger,
	})
	playing, stop := context.WithCancel(ctx)
	var moving sync.WaitGroup
	defer moving.Wait()
	moving.Go(func() { moves.Run(playing) })
	over := false
	reconcile.Sole(playing, db, p.scope, p.opts.Logger, func(held context.Context) {
		r := p.newRun()
		r.moves = moves
		if err := work(held, r); err == nil || held.Err() == nil && !errors.Is(err, store.ErrFailed) {
			result, over = err, true
			stop()
		}
	})
	if stop(); !over {
		return context.Cause(ctx)
	}
	return result
}

// moveIfCalled needs no wake time, since the run asks again for as long as the move is missing.
func (p *Player) moveIfCalled(ctx context.Context, item string) (never time.Time, _ error) {
	note, _, err := p.notes.Get(ctx, item)
	if err == nil && !note.Done && note.Body.Match != "" {
		// With no time standing still, a look can only move.
		err = p.newRun().look(ctx, item, &watch{entry: note.Body})
	}
	if err != nil && ctx.Err() == nil {
		p.opts.Logger.WarnContext(ctx, "arena: a move failed, and will be tried again", "error", err)
	}
	return time.Time{}, nil
}
