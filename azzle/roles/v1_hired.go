package roles

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/money"
)

// wantsHire weighs a hire as it would a listing, and makes the deposit that the task's creation needs.
func (w *Worker) wantsHire(ctx context.Context, deal *negotiation.Deal) (bool, error) {
	head, err := w.client.Head(ctx)
	a := w.readProposal(ctx, deal)
	if err != nil || a == nil {
		return false, err
	}
	usdc := w.v1.USDC()
	task := &azzle.Task{
		ID: w.client.TaskID(0), Poster: deal.Poster, Total: usdc.Units(deal.Ours.Price), Value: money.USDFromUnits(deal.Ours.Price),
		Funded: usdc.Units(nil), Released: usdc.Units(nil), Deadline: deal.Proposed.Deadline, State: azzle.Posted, Scope: a.Scope, Block: head,
	}
	if !claimable(task) {
		return false, nil
	}
	record, err := w.records.of(ctx, w.client, task)
	if err != nil {
		return false, err
	}
	prospect := &Prospect{&azzle.Appraisal{Task: task, Reward: azzle.Priced{Amount: task.Total, Value: task.Value}}, record}
	if objection, err := w.objection(ctx, prospect, offer{}, false); objection != "" || err != nil {
		w.log.InfoContext(ctx, "not signing", "poster", deal.Poster, "value", task.Value, "reason", objection)
		return false, err
	}
	if err = w.exclusively(ctx, func(ctx context.Context) error { return w.ready(ctx, needs{hire: true}) }); barred(err) {
		w.takeNoMore(ctx, err)
		return false, nil
	}
	return err == nil, err
}

// heldV1 lists the open tasks that name our wallet as their worker.
func (w *Worker) heldV1(ctx context.Context) (ids []azzle.TaskID, err error) {
	for task, err := range w.v1.Tasks(ctx, &v1.Filter{Worker: w.client.Address(), States: []v1.State{v1.Claimed, v1.Active, v1.InReview, v1.Disputed, v1.Paused}}) {
		if err != nil {
			return ids, err
		}
		ids = append(ids, task.ID)
	}
	return ids, nil
}

// takeHire makes a task ours if it was created from a deal that we signed, and reports whether it was.
// If the deal's seat has lapsed, the task waits in line for one.
func (w *Worker) takeHire(ctx context.Context, id azzle.TaskID) (hired bool, _ error) {
	if w.v1 == nil {
		return false, nil
	}
	if awaited, _, err := w.hires.Count(ctx); awaited == 0 {
		return false, err
	}
	if ours, err := w.book.has(ctx, id); ours || err != nil {
		return false, err
	}
	task, err := w.read(ctx, id)
	if errors.Is(err, azzle.ErrNoTask) {
		return false, nil // a reorg took it
	}
	if err != nil || task.Worker != w.client.Address() || task.State.Ended() {
		return false, err
	}
	seat := w.seatFor(task.v1.Digest)
	err = w.withHire(ctx, seat, func(ctx context.Context, h hire) error {
		a, err := w.agreedFor(ctx, task.v1, h.Thread)
		if hired = a != nil; !hired {
			return err
		}
		if h.SeatedUntil.IsZero() {
			if seated, err := w.book.sit(ctx, id); !seated {
				return err
			}
		}
		if task.Funded.Cmp(task.Total) < 0 {
			// Its funding leads back here, and so does each sweep.
			if retry, err := w.lend(ctx, seat, id, task.v1.CreatedAt.Add(fundingTime)); !retry.IsZero() || err != nil {
				return errors.Join(err, w.book.stand(ctx, id))
			}
		}
		if err = w.bindHire(ctx, task.v1, h.Thread, a); err == nil {
			err = w.hires.Delete(ctx, seat.String())
		}
		w.loop.Poke(item{activity: considering, id: seat})
		return errors.Join(err, w.book.stand(ctx, id))
	})
	return hired, err
}

// agreedFor returns nil unless we have signed a thread's deal, and the task is that deal's.
func (w *Worker) agreedFor(ctx context.Context, task *v1.Task, thread negotiation.Thread) (*agreement, error) {
	deal, err := w.endpoint.Deal(ctx, thread)
	if errors.Is(err, negotiation.ErrNoDeal) {
		return nil, nil
	}
	if err != nil || deal.OurSignature == "" || deal.TaskID != "" && deal.TaskID != wireID(task.ID) {
		return nil, err
	}
	terms, err := deal.Terms()
	if err != nil {
		return nil, err
	}
	a, unreadable := agreementOf(deal.Proposed)
	if err := errors.Join(task.CheckTerms(terms, ""), unreadable); err != nil {
		w.log.InfoContext(ctx, "the task is not as its poster proposed it", "task", task.ID, "reason", err)
		return nil, nil
	}
	return a, nil
}

func (w *Worker) bindHire(ctx context.Context, task *v1.Task, thread negotiation.Thread, a *agreement) error {
	if err := w.endpoint.Bind(ctx, thread, wireID(task.ID)); err != nil {
		return err
	}
	if err := w.note(ctx, task.ID, func(n *notes) { n.Thread, n.Agreement, n.V1.Hired, n.V1.OnCredit = thread, a, true, true }); err != nil {
		return err
	}
	w.log.InfoContext(ctx, "hired", "task", task.ID, "reward", task.Total)
	return nil
}

func (b *bot) acceptHire(ctx context.Context, v *view) error {
	if v.deal == nil {
		return negotiation.ErrNoDeal
	}
	signed, err := signedTerms(v.deal)
	if err != nil {
		return err
	}
	return errOf(b.v1.AcceptHire(ctx, v.ID, signed))
}

// scheduleOffered returns the parts that a proposal is paid in. In V1 the escrow goes by its
// milestones alone, so a schedule that says otherwise is a trick.
func scheduleOffered(task *negotiation.Task, a *agreement) (Schedule, error) {
	c, schedule := task.Compensation, a.schedule()
	if c.EscrowMode == "" {
		return schedule, nil
	}
	total, err := c.Amount.Int()
	if err != nil {
		return schedule, err
	}
	var paid []negotiation.Milestone
	if c.EscrowMode == settlement.EscrowMilestone {
		paid = c.Milestones
	}
	if a.Terms != "" {
		offered := milestonesOf(schedule.parts(&azzle.Task{Total: money.Asset{Symbol: "USDC"}.Units(total)}))
		if len(offered)+len(paid) > 1 && !slices.Equal(offered, paid) {
			return schedule, errors.New("its milestones are not those of its schedule")
		}
		return schedule, nil
	}
	for _, m := range paid {
		units, err := m.Amount.Int()
		if err != nil {
			return schedule, err
		}
		share := units.Quo(units.Mul(units, big.NewInt(maxShare)), total).Int64()
		schedule.Milestones = append(schedule.Milestones, Milestone{Title: clip(m.Description, maxTitleLength), Share: max(1, int(share))})
	}
	return schedule, nil
}
