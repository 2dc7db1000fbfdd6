package roles

import (
	"cmp"
	"context"
	"errors"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

// claim makes a task ours once its claim is sent. Until then the task keeps no
// seat between tries, so one that cannot be claimed holds up no other.
func (w *Worker) claim(ctx context.Context, a *appraisal, terms notes) error {
	id := a.ID
	alone, err := w.beginClaim(ctx, a, terms)
	if err != nil {
		return err
	}
	if !alone {
		err = a.claim(ctx)
	}
	// Another of the wallet's roles may have used the deposit meanwhile.
	if alone || errors.Is(err, azzle.ErrDepositTooLow) {
		err = w.commit(ctx, needs{claim: id}, a.claim)
	}
	if err == nil {
		w.log.InfoContext(ctx, string(claim), "task", id)
	}
	if sent, unknown := w.client.ClaimSent(ctx, id); sent || unknown != nil {
		return w.keepClaim(ctx, a, terms)
	}
	switch {
	case barred(err):
		w.takeNoMore(ctx, err)
		err = nil
	case errors.Is(err, pay.ErrDenied):
		err = w.decline(ctx, id)
	case errors.Is(err, azzle.ErrWrongState):
		w.log.DebugContext(ctx, "the task was gone before it could be claimed", "task", id)
		err = nil
	}
	return errors.Join(err, w.db.Update(ctx, func(tx *store.Tx) error {
		return cmp.Or(w.notes.DeleteIn(tx, id.String()), w.endDraw(tx, id, 0))
	}))
}

// beginClaim writes the task's note first, so that a restart finds a claim that was cut short.
// It reports whether the claim must go alone, as all do in V1, where a deposit that runs low pauses the open tasks.
func (w *Worker) beginClaim(ctx context.Context, a *appraisal, terms notes) (alone bool, err error) {
	err = w.db.Update(ctx, func(tx *store.Tx) error {
		if alone = w.v1 != nil; !alone {
			if err := w.changeDraws(tx, func(d *draws) (err error) {
				alone, err = d.add(a.Appraisal)
				return err
			}); err != nil {
				return err
			}
		}
		return w.notes.UpdateIn(tx, a.ID.String(), func(n *store.Note[notes]) error {
			n.Body = terms
			return nil
		})
	})
	return alone, err
}

func (w *Worker) keepClaim(ctx context.Context, a *appraisal, terms notes) error {
	err := w.book.note(ctx, a.ID, func(*notes) {}, func(tx *store.Tx) error {
		if a.landed == 0 {
			return nil // It may land yet.
		}
		return w.endDraw(tx, a.ID, a.landed)
	})
	if err != nil || terms.Thread.ID != "" {
		return err
	}
	// A proposal that came while the claim was on its way has found no task to belong to.
	thread, proposed, err := w.inbox.named.get(ctx, naming{a.ID, a.Poster})
	if proposed {
		w.loop.Poke(item{activity: answering, thread: thread})
	}
	return err
}

func (w *Worker) endDraw(tx *store.Tx, id azzle.TaskID, landed uint64) error {
	return w.changeDraws(tx, func(d *draws) error {
		d.end(id.Number, landed)
		return nil
	})
}
