package roles

import (
	"context"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/internal/reconcile"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/store"
)

// position is the newest block that the process which follows the chain for a fleet has seen.
type position struct {
	Block uint64 `json:"block"`
	Time  int64  `json:"time"`
}

const positionItem = "position"

func (b *bot) positions() *store.Notes[position] {
	return store.NewNotes[position](b.db, b.scope+"/"+positionItem)
}

// lead follows the chain and reads the messages whenever it is this process's turn.
func (b *bot) lead(ctx context.Context) {
	reconcile.Sole(ctx, b.db, b.scope, b.log, func(ctx context.Context) {
		b.log.InfoContext(ctx, "this process now follows the chain for the fleet")
		if b.recall(ctx) != nil {
			return
		}
		b.watch.mu.Lock()
		b.watch.sweptAt = time.Time{} // the last one may have died with looks still to ask for
		b.watch.mu.Unlock()
		b.watch.leading.Store(true)
		defer b.watch.leading.Store(false)
		b.pollUntilDone(ctx)
	})
}

// trail keeps this process's own clock going, for its chores, and lets go of the tasks that others have ended.
func (b *bot) trail(ctx context.Context) {
	b.loop.Poke(item{activity: tending})
	for tidied := time.Now(); ; {
		select {
		case <-time.After(max(b.opts.PollInterval, beatEvery)):
		case <-ctx.Done():
			return
		}
		if b.recall(ctx) == nil {
			b.loop.chores.Tick(b.watch.now())
		}
		if time.Since(tidied) < sweepEvery {
			continue
		}
		for id := range b.watch.seen.Range {
			if ours, err := b.book.has(ctx, id.(azzle.TaskID)); !ours && err == nil {
				b.watch.seen.Delete(id)
			}
		}
		tidied = time.Now()
	}
}

// publish tells a fleet of a block, before anything in it is looked at.
func (b *bot) publish(tx *store.Tx, head evm.Head) error {
	return b.positions().UpdateIn(tx, positionItem, func(n *store.Note[position]) error {
		n.Body = position{max(n.Body.Block, head.Number), head.Time.Unix()}
		return nil
	})
}

// recall ignores a position from before this run began, which would set its clock back.
func (b *bot) recall(ctx context.Context) error {
	note, found, err := b.positions().Get(ctx, positionItem)
	if found && note.Body.Block >= b.watch.block.Load() {
		b.watch.advance(note.Body.Block, note.Body.Time)
	}
	return err
}

// catchUp keeps reads from going back before a block or a receipt that another process has seen.
func (b *bot) catchUp(ctx context.Context) error {
	if !b.db.Fleet() {
		return nil
	}
	if !b.watch.leading.Load() {
		if err := b.recall(ctx); err != nil {
			return err
		}
	}
	return b.client.CatchUp(ctx)
}

// exclusively lets one of a role's steps at a time count on the deposit, whichever process takes it.
func (b *bot) exclusively(ctx context.Context, step func(context.Context) error) error {
	return b.client.Gate().Exclusively(ctx, b.scope+"/deposit", step)
}
