package roles

import (
	"context"
	"errors"
	"maps"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/money"
)

// hires has the thread of each deal that a V1 worker has signed, and whose task it has yet
// to see, by digest. Anyone can create a task in a worker's name, so it does only these.
type hires struct {
	*memo[struct{}, map[common.Hash]negotiation.Thread]
}

// set removes the digest if the thread is zero.
func (h hires) set(ctx context.Context, digest common.Hash, thread negotiation.Thread) error {
	return h.update(ctx, struct{}{}, func(threads *map[common.Hash]negotiation.Thread) bool {
		next := map[common.Hash]negotiation.Thread{} // a reader may have the old one
		maps.Copy(next, *threads)
		if next[digest] = thread; thread.ID == "" {
			delete(next, digest)
		}
		*threads = next
		return true
	})
}

// posterHasSigned reports whether a V1 deal has gone past bargaining.
func (w *Worker) posterHasSigned(deal *negotiation.Deal) bool {
	return w.v1 != nil && deal.TheirSignature != "" && (stage(deal) == negotiation.Agreed || stage(deal) == negotiation.Signed)
}

// countersign signs a deal that Accept agrees to, since the task may be active from its
// first block, and then awaits that task until its deadline.
func (w *Worker) countersign(ctx context.Context, deal *negotiation.Deal) (time.Time, error) {
	digest, deadline := deal.Ours.Digest, deal.Proposed.Deadline
	wanted := w.watch.now().Before(deadline)
	if wanted && deal.OurSignature == "" {
		if w.book.lastCount().room() <= 0 {
			return w.watch.now().Add(nudgeAfter), nil
		}
		var err error
		if wanted, err = w.wantsHire(ctx, deal); err != nil {
			return time.Time{}, err
		}
	}
	if !wanted {
		return time.Time{}, errors.Join(w.hires.set(ctx, digest, negotiation.Thread{}), w.endpoint.Forget(ctx, deal.Thread))
	}
	if err := w.hires.set(ctx, digest, deal.Thread); err != nil {
		return time.Time{}, err
	}
	sending, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	wake := deadline
	if time.Now().Before(deal.Ours.ExpiresAt) {
		wake = earlier(wake, w.watch.now().Add(nudgeAfter))
	}
	if deal.OurSignature == "" {
		return wake, errOf(w.endpoint.Sign(sending, deal.Thread))
	}
	// Our signature may have been lost, or the task may have come while we were stopped.
	unsent := w.endpoint.Resend(sending, deal.Thread)
	ids, err := w.heldV1(ctx)
	return wake, errors.Join(unsent, err, w.pokeAll(ctx, ids))
}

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
	if objection, err := w.objection(ctx, prospect, offer{}); objection != "" || err != nil {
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

// takeHire makes a task ours if it was created from a deal that we signed. It needs no
// seat, since we have promised; but an invitation is declined if none has stayed free.
func (w *Worker) takeHire(ctx context.Context, id azzle.TaskID) error {
	if w.v1 == nil {
		return nil
	}
	threads, _, err := w.hires.get(ctx, struct{}{})
	if len(threads) == 0 {
		return err
	}
	if ours, err := w.book.has(ctx, id); ours || err != nil {
		return err
	}
	task, err := w.read(ctx, id)
	if errors.Is(err, azzle.ErrNoTask) {
		return nil // a reorg took it
	}
	if err != nil || task.Worker != w.client.Address() || task.State.Ended() || threads[task.v1.Digest].ID == "" {
		return err
	}
	// Two tasks may have been made from one deal.
	return w.client.Gate().Exclusively(ctx, w.hires.scope, func(ctx context.Context) error {
		threads, _, err := w.hires.get(ctx, struct{}{})
		thread, signed := threads[task.v1.Digest]
		if !signed {
			return err
		}
		taken, err := w.bindHire(ctx, task.v1, thread)
		if taken {
			err = errors.Join(err, w.hires.set(ctx, task.v1.Digest, negotiation.Thread{}))
		}
		return err
	})
}

func (w *Worker) bindHire(ctx context.Context, task *v1.Task, thread negotiation.Thread) (bool, error) {
	deal, err := w.endpoint.Deal(ctx, thread)
	if errors.Is(err, negotiation.ErrNoDeal) || err == nil && deal.TaskID != "" && deal.TaskID != wireID(task.ID) {
		return false, nil // The deal has had its task.
	}
	if err != nil {
		return false, err
	}
	terms, err := deal.Terms()
	if err != nil {
		return false, err
	}
	a, unreadable := agreementOf(deal.Proposed)
	if err := errors.Join(task.CheckTerms(terms, ""), unreadable); err != nil {
		w.log.InfoContext(ctx, "the task is not as its poster proposed it", "task", task.ID, "reason", err)
		return false, nil
	}
	if err := w.endpoint.Bind(ctx, thread, wireID(task.ID)); err != nil {
		return false, err
	}
	decline := task.Invited && w.book.lastCount().room() <= 0
	if err := w.note(ctx, task.ID, func(n *notes) { n.Thread, n.Agreement, n.V1.Hired, n.V1.Parting = thread, a, true, decline }); err != nil {
		return false, err
	}
	w.log.InfoContext(ctx, "hired", "task", task.ID, "reward", task.Total)
	return true, nil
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
