package roles

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	v1 "github.com/souk/souk/azzle/v1"
)

const (
	// unsigned stands for a signature that is still missing.
	unsigned        = "0x"
	maxCancelReason = 2000
)

// Cancel asks the other party of a V1 task to cancel it, and goes on as before unless that party agrees.
// The contracts have no cancelling: once both agree, no more is funded or done, and the poster is
// refunded when the task expires. It fails with [azzle.ErrWrongState] while work is unpaid.
func (p *Poster) Cancel(ctx context.Context, id azzle.TaskID, reason string) error {
	return p.offerCancel(ctx, id, reason)
}

// Cancel is [Poster.Cancel] for a worker.
func (w *Worker) Cancel(ctx context.Context, id azzle.TaskID, reason string) error {
	return w.offerCancel(ctx, id, reason)
}

// Leave has the worker give up a V1 task that has not started: it leaves a claim, which costs another
// access fee, or declines an invitation. If the poster starts the task first, the worker does it.
func (w *Worker) Leave(ctx context.Context, id azzle.TaskID) error {
	v, err := w.ownV1(ctx, id)
	if err != nil {
		return err
	}
	if v.v1.State != v1.Claimed {
		return fmt.Errorf("roles: leave %s: %w: it is %s, and only a claimed task can be left; ask to Cancel", id, azzle.ErrWrongState, v.v1.State)
	}
	return w.note(ctx, id, func(n *notes) { n.V1.Parting = true })
}

func (b *bot) ownV1(ctx context.Context, id azzle.TaskID) (*view, error) {
	note, found, err := b.notes.Get(ctx, id.String())
	switch {
	case err != nil:
		return nil, err
	case b.v1 == nil || !found || note.Done:
		return nil, fmt.Errorf("roles: %w: %s is not one of this role's open V1 tasks", azzle.ErrInvalid, id)
	}
	return b.view(ctx, id)
}

func (b *bot) offerCancel(ctx context.Context, id azzle.TaskID, reason string) error {
	v, err := b.ownV1(ctx, id)
	if err != nil {
		return err
	}
	if !v.cancellable() {
		return fmt.Errorf("roles: cancel %s: %w: it is %s, and must be claimed or active with no work unpaid", id, azzle.ErrWrongState, v.v1.State)
	}
	ours, err := b.signCancel(ctx, v, reason)
	if err != nil {
		return err
	}
	return b.note(ctx, id, func(n *notes) { n.V1.OurCancel = ours })
}

func (b *bot) signCancel(ctx context.Context, v *view, reason string) (m *negotiation.MutualCancel, err error) {
	m = &negotiation.MutualCancel{TaskID: wireID(v.ID), Reason: clip(reason, maxCancelReason)}
	ours := &m.WorkerSignature
	if v.me == v.Poster {
		ours = &m.PosterSignature
	}
	*ours, err = assert(b.market, "Cancel", v.ID, common.Hash{}).sign(ctx, b.client.Signer())
	return m, err
}

// cancellable is false in review, from which no task can expire.
func (v *view) cancellable() bool {
	return (v.v1.State == v1.Claimed || v.v1.State == v1.Active) && !v.owed()
}

func (v *view) cancelled() bool { return v.V1.OurCancel != nil && v.V1.TheirCancel.Message != nil }

func (v *view) cancelLetters() []letter {
	if v.V1.OurCancel == nil || !v.cancellable() {
		return nil
	}
	m, theirs, name := *v.V1.OurCancel, cmp.Or(v.V1.TheirCancel.Message, &negotiation.MutualCancel{}), "cancel"
	m.PosterSignature = cmp.Or(m.PosterSignature, theirs.PosterSignature, unsigned)
	m.WorkerSignature = cmp.Or(m.WorkerSignature, theirs.WorkerSignature, unsigned)
	if v.cancelled() {
		name = "cancelled"
	}
	return []letter{{name: name, thread: v.threadWith(v.peer()), every: resendAfter, payload: &m}}
}

// peer is the other party.
func (v *view) peer() common.Address {
	if v.me == v.Poster {
		return v.Worker
	}
	return v.Poster
}
