package roles

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/souk/souk/azzle"
)

// listenTimeout is how long a role waits for a listener before it goes on without.
const listenTimeout = 30 * time.Second

// perform carries out a decision. Each call on the client has the step's own
// operation key, so repeating it after a crash pays nothing twice.
func (b *bot) perform(ctx context.Context, v *view, s step) (err error) {
	switch {
	case s.action == finish:
		return b.finish(ctx, v)
	case s.action == forget:
		return b.forget(ctx, v)
	case v.v1 != nil:
		err = b.sendV1(ctx, v, s)
	default:
		err = b.sendV2(ctx, v, s)
	}
	if err == nil && s.action == fund {
		err = b.note(ctx, v.ID, func(n *notes) { n.Funded = true })
	}
	if err == nil {
		b.log.InfoContext(ctx, string(s.action), "task", v.ID)
	}
	return err
}

func (b *bot) sendV2(ctx context.Context, v *view, s step) (err error) {
	c, id := b.v2, v.ID
	switch s.action {
	case claim:
		_, err = c.Claim(ctx, id)
	case publish:
		_, err = c.PublishScope(ctx, id, v.Job.Scope)
	case fund:
		_, err = c.Fund(ctx, id)
	case markDelivered:
		_, err = c.MarkDelivered(ctx, id)
	case complete:
		_, err = c.Complete(ctx, id)
	case release:
		_, err = c.Release(ctx, id, s.upTo)
	case cancel:
		_, err = c.Cancel(ctx, id)
	case expire:
		_, err = c.Expire(ctx, id)
	case openDispute:
		_, err = c.OpenDispute(ctx, id, s.evidence.hash())
	case submitEvidence:
		_, err = c.SubmitEvidence(ctx, id, s.evidence.hash())
	case fillSeat:
		_, err = c.AssignArbitrator(ctx, id)
	case rule:
		_, err = c.Rule(ctx, id, s.ruling.Outcome, s.ruling.workerBps())
	case timeOut:
		_, err = c.Timeout(ctx, id)
	default:
		err = fmt.Errorf("no way to %s", s.action)
	}
	return err
}

func (b *bot) finish(ctx context.Context, v *view) (err error) {
	if v.v1 != nil && v.State == azzle.Resolved {
		if v.Outcome, err = (generation1{b.v1}).outcome(ctx, v.v1); err != nil {
			return err
		}
	}
	task := v.Task
	if w, weighs := b.role.(*Worker); weighs {
		w.observe(task)
	}
	// No failure here loses anything: the gate closes out by itself, and tending collects payouts.
	untidy := b.tidyUp(ctx, v)
	if untidy != nil && ctx.Err() == nil {
		b.log.WarnContext(ctx, "cannot tidy up after a task yet", "task", task.ID, "error", untidy)
	}
	if _, mayBeLeaving := b.role.(*Verifier); mayBeLeaving || untidy != nil {
		defer b.loop.Poke(item{activity: tending})
	}
	return b.book.finish(ctx, task.ID, func() {
		b.log.InfoContext(ctx, "task ended", "task", task.ID, "state", task.State, "ruling", task.Outcome)
		if b.opts.OnEnd != nil {
			b.tell(ctx, func() { b.opts.OnEnd(task) })
		}
		b.watch.seen.Delete(task.ID)
	})
}

// tidyUp does its chores side by side, since the task's seat waits for them.
func (b *bot) tidyUp(ctx context.Context, v *view) error {
	var chores sync.WaitGroup
	var hangUp, closeOut, collect error
	chores.Go(func() { hangUp = b.hangUp(ctx, v) })
	chores.Go(func() { closeOut = b.client.CloseOut(ctx, v.ID) })
	chores.Go(func() { collect = b.client.CollectPayouts(ctx) })
	chores.Wait()
	return errors.Join(hangUp, closeOut, collect)
}

func (b *bot) forget(ctx context.Context, v *view) error {
	id := v.ID
	if v.v1 != nil && v.Worker != v.me { // It may have left or been dismissed.
		if err := b.client.CloseOut(ctx, id); err != nil {
			return err
		}
	}
	if v.Thread.ID != "" {
		if err := b.endpoint.Forget(ctx, v.Thread); err != nil {
			return err
		}
	}
	b.watch.seen.Delete(id)
	return b.book.forget(ctx, id)
}

// tell calls an author's function that only listens. It is not tried again, and is called even as the role stops.
func (b *bot) tell(ctx context.Context, listener func()) {
	_, err := callAuthor(context.WithoutCancel(ctx), listenTimeout, func(context.Context) (struct{}, error) {
		listener()
		return struct{}{}, nil
	})
	if err != nil {
		b.log.WarnContext(ctx, "your function failed, or is taking long", "error", err)
	}
}
