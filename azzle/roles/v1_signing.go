package roles

import (
	"context"
	"encoding/binary"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/store"
)

// A hire is a V1 deal that its poster has signed, and whose task the worker has yet to take.
// Anyone can create a task in a worker's name, so it does only these.
type hire struct {
	Thread negotiation.Thread `json:"thread"`
	// SeatedUntil is set while a seat is kept for the task.
	SeatedUntil time.Time `json:"seatedUntil,omitzero"`
}

// firstHireSeat is past any task's number.
const firstHireSeat = 1 << 62

// seatFor stands for the task of a digest until it has a number, as [nextTask] does for a poster's.
func (b *bot) seatFor(digest common.Hash) azzle.TaskID {
	return b.client.TaskID(firstHireSeat + binary.BigEndian.Uint64(digest[:])%firstHireSeat)
}

func isHireSeat(id azzle.TaskID) bool { return id.Market == azzle.V1 && id.Number >= firstHireSeat }

// posterHasSigned reports whether a V1 deal has gone past bargaining.
func (w *Worker) posterHasSigned(deal *negotiation.Deal) bool {
	return w.v1 != nil && deal.TheirSignature != "" && (stage(deal) == negotiation.Agreed || stage(deal) == negotiation.Signed)
}

func (w *Worker) noteHire(ctx context.Context, seat azzle.TaskID, change func(*hire)) error {
	return w.hires.Update(ctx, seat.String(), func(n *store.Note[hire]) error {
		change(&n.Body)
		return nil
	})
}

// withHire calls fn if there is such a hire. It keeps two tasks, or a task and the seat's lapse, from having it at once.
func (w *Worker) withHire(ctx context.Context, seat azzle.TaskID, fn func(context.Context, hire) error) error {
	return w.client.Gate().Exclusively(ctx, w.scope+"/hires", func(ctx context.Context) error {
		note, found, err := w.hires.Get(ctx, seat.String())
		if !found {
			return err
		}
		return fn(ctx, note.Body)
	})
}

func (w *Worker) hearHire(ctx context.Context, deal *negotiation.Deal) error {
	seat := w.seatFor(deal.Ours.Digest)
	defer w.loop.Poke(item{activity: considering, id: seat})
	return w.noteHire(ctx, seat, func(h *hire) { h.Thread = deal.Thread })
}

// reseatHires keeps the seats that an earlier run promised, since no limit can call a signature back.
func (w *Worker) reseatHires(ctx context.Context) error {
	seats, err := parseIDs(w.hires.Open(ctx))
	for _, seat := range seats {
		err = errors.Join(err, w.withHire(ctx, seat, func(ctx context.Context, h hire) error {
			if h.SeatedUntil.IsZero() {
				return nil
			}
			return w.book.seat(ctx, seat)
		}))
		w.loop.Poke(item{activity: considering, id: seat})
	}
	return err
}

// considerHire signs a hire, and then awaits its task until the deadline.
func (w *Worker) considerHire(ctx context.Context, seat azzle.TaskID) (time.Time, error) {
	note, found, err := w.hires.Get(ctx, seat.String())
	if err != nil {
		return time.Time{}, err
	}
	if !found {
		return time.Time{}, w.book.stand(ctx, seat)
	}
	deal, err := w.endpoint.Deal(ctx, note.Body.Thread)
	if errors.Is(err, negotiation.ErrNoDeal) {
		return time.Time{}, w.dropHire(ctx, seat)
	}
	if err != nil {
		return time.Time{}, err
	}
	id, _ := w.taskNamed(deal.TaskID) // zero unless it names a task
	switch ours, err := w.book.has(ctx, id); {
	case err != nil:
		return time.Time{}, err
	case ours || !w.posterHasSigned(deal):
		return time.Time{}, w.dropHire(ctx, seat)
	case !w.watch.now().Before(deal.Proposed.Deadline):
		return time.Time{}, errors.Join(w.endpoint.Forget(ctx, deal.Thread), w.dropHire(ctx, seat))
	case deal.OurSignature == "":
		return w.countersign(ctx, seat, deal)
	}
	return w.awaitTask(ctx, seat, note.Body, deal)
}

func (w *Worker) dropHire(ctx context.Context, seat azzle.TaskID) error {
	return errors.Join(w.hires.Delete(ctx, seat.String()), w.book.stand(ctx, seat))
}

// countersign asks Accept, and keeps a seat, before it signs, since the task may be active from its first block.
func (w *Worker) countersign(ctx context.Context, seat azzle.TaskID, deal *negotiation.Deal) (time.Time, error) {
	if seated, err := w.book.sit(ctx, seat); !seated {
		return deal.Proposed.Deadline, err
	}
	until := w.watch.now().Add(creationTime)
	if retry, err := w.lend(ctx, seat, seat, until); !retry.IsZero() || err != nil {
		return earlier(retry, w.watch.now().Add(nudgeAfter)), errors.Join(err, w.book.stand(ctx, seat))
	}
	wanted, err := w.wantsHire(ctx, deal)
	if err == nil && !wanted {
		return time.Time{}, errors.Join(w.endLoan(ctx, seat, false), w.endpoint.Forget(ctx, deal.Thread), w.dropHire(ctx, seat))
	}
	if err == nil {
		err = w.noteHire(ctx, seat, func(h *hire) { h.SeatedUntil = until })
	}
	if err != nil {
		return time.Time{}, errors.Join(err, w.endLoan(ctx, seat, false), w.book.stand(ctx, seat))
	}
	ctx, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	return w.watch.now().Add(nudgeAfter), errOf(w.endpoint.Sign(ctx, deal.Thread))
}

// awaitTask lets the seat lapse, since a signature costs a poster nothing. A task that came
// while we were stopped has time to be found first.
func (w *Worker) awaitTask(ctx context.Context, seat azzle.TaskID, h hire, deal *negotiation.Deal) (wake time.Time, err error) {
	now, lapses := w.watch.now(), later(h.SeatedUntil, w.watch.awake.Add(patience))
	if wake = deal.Proposed.Deadline; !h.SeatedUntil.IsZero() && now.Before(lapses) {
		wake = earlier(wake, lapses)
	} else if err := w.vacate(ctx, seat); err != nil {
		return time.Time{}, err
	}
	if time.Now().Before(deal.Ours.ExpiresAt) {
		wake = earlier(wake, now.Add(nudgeAfter))
	}
	ctx, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	return wake, w.endpoint.Resend(ctx, deal.Thread) // Our signature may have been lost.
}

func (w *Worker) vacate(ctx context.Context, seat azzle.TaskID) error {
	err := w.withHire(ctx, seat, func(ctx context.Context, _ hire) error {
		return w.noteHire(ctx, seat, func(h *hire) { h.SeatedUntil = time.Time{} })
	})
	if err != nil {
		return err
	}
	return w.book.stand(ctx, seat)
}
