package roles

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

var errLagging = errors.New("the node is behind a block that it showed earlier")

func (b *bot) look(ctx context.Context, it item) (time.Time, error) {
	pursue := b.pursue
	if b.dryRun() {
		pursue = b.rehearse
	}
	wake, err := pursue(ctx, it)
	if err != nil && ctx.Err() == nil {
		b.logFailure(ctx, it, err)
	}
	return wake, err
}

func (b *bot) pursue(ctx context.Context, it item) (wake time.Time, err error) {
	if err := b.catchUp(ctx); err != nil {
		return time.Time{}, err
	}
	switch it.activity {
	case considering:
		wake, err = b.role.consider(ctx, it.id)
	case acting:
		wake, err = b.act(ctx, it.id)
	case thinking:
		if err = b.think(ctx, it.id); errors.Is(err, ErrNotYet) {
			return b.watch.now().Add(askAgainAfter), nil
		}
	case answering:
		wake, err = b.role.answer(ctx, it)
	case tending:
		wake, err = b.role.tend(ctx)
	}
	return wake, err
}

// read returns a task from a block no older than the events that led to the look.
func (b *bot) read(ctx context.Context, id azzle.TaskID) (snapshot, error) {
	seen := b.watch.block.Load()
	task, err := b.client.read(ctx, id)
	if err == nil && task.Block.Number < seen {
		return snapshot{}, errLagging
	}
	return task, err
}

func (b *bot) view(ctx context.Context, id azzle.TaskID) (*view, error) {
	task, err := b.read(ctx, id)
	if err != nil {
		return nil, err
	}
	note, _, err := b.notes.Get(ctx, id.String())
	v := &view{snapshot: task, notes: note.Body, me: b.client.Address(), awake: b.watch.awake}
	v.agree(v.Agreement)
	if err == nil && v.Thread.ID != "" {
		if v.deal, err = b.endpoint.Deal(ctx, v.Thread); errors.Is(err, negotiation.ErrNoDeal) {
			err = nil
		}
	}
	if err == nil && task.Worker != v.me && task.Poster != v.me {
		v.claimSent, err = b.client.ClaimSent(ctx, id)
	}
	if err == nil && v.v1 != nil {
		err = b.survey(ctx, v)
	}
	return v, err
}

// act takes a task's steps until one of them is to wait.
func (b *bot) act(ctx context.Context, id azzle.TaskID) (time.Time, error) {
	if ours, err := b.book.has(ctx, id); !ours {
		return time.Time{}, err
	}
	for last := (step{}); ; {
		v, err := b.view(ctx, id)
		if errors.Is(err, azzle.ErrNoTask) {
			err = errors.Join(err, b.client.Restore(ctx))
		}
		if err != nil {
			return time.Time{}, err
		}
		b.watch.seen.Store(id, v.snapshot)
		next := b.role.decide(v)
		if next.action == think {
			return b.mail(ctx, v, b.rouse(v, next))
		}
		b.loop.Interrupt(item{activity: thinking, id: id})
		switch {
		case next.action == wait:
			return b.mail(ctx, v, next.wake)
		case next.repeats(last):
			// The journal will not make the step twice, so only its lost transaction can.
			return next.wake, errors.Join(fmt.Errorf("%s: done, but the chain does not show it", last.action), b.client.Restore(ctx))
		case next.action == finish || next.action == forget:
			if final, err := b.confirms(ctx, v, next.action); !final {
				return after(v.now()), err
			}
		}
		if err := b.perform(ctx, v, next); err != nil {
			return next.wake, err
		}
		if next.action == finish || next.action == forget {
			return time.Time{}, nil
		}
		last = next
	}
}

// confirms reports whether a confirmed block leads to the same action. Letting go
// of a task cannot be undone, and the newest block can.
func (b *bot) confirms(ctx context.Context, v *view, a action) (bool, error) {
	task, err := b.client.confirmed(ctx, v.snapshot)
	if errors.Is(err, azzle.ErrNoTask) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	then := *v
	then.snapshot = task
	then.agree(v.Agreement)
	return b.role.decide(&then).action == a, nil
}

// rouse starts the author's function unless it must pause, and returns when to look again.
func (b *bot) rouse(v *view, s step) time.Time {
	switch due := v.Failures.retryAt(); {
	case v.Failures.Count >= b.opts.MaxAttempts:
	case v.reached(due):
		b.loop.Poke(item{activity: thinking, id: v.ID})
	default:
		return earlier(due, s.wake)
	}
	return s.wake
}

// think runs the author's function apart from act, which stays free to meet deadlines.
func (b *bot) think(ctx context.Context, id azzle.TaskID) error {
	if ours, err := b.book.has(ctx, id); !ours {
		return err
	}
	v, err := b.view(ctx, id)
	if err != nil {
		return err
	}
	next := b.role.decide(v)
	if next.action != think || v.Failures.Count >= b.opts.MaxAttempts || !v.reached(v.Failures.retryAt()) {
		return nil
	}
	result, err := callAuthor(ctx, next.wake.Sub(v.now()), func(ctx context.Context) (func(*notes), error) {
		return b.role.think(ctx, v)
	})
	if err != nil && ctx.Err() != nil {
		return nil //nolint:nilerr // the task has moved on, and no longer needs the result
	}
	if errors.Is(err, ErrNotYet) {
		return err
	}
	if err != nil {
		failed := failures{Count: v.Failures.Count + 1, At: v.now()}
		b.logAuthorFailure(ctx, id, failed.Count, err)
		return b.note(ctx, id, func(n *notes) { n.Failures = failed })
	}
	// A result that was paid for in time or money is kept even if the role is stopping.
	return b.note(context.WithoutCancel(ctx), id, func(n *notes) {
		n.Failures = failures{}
		result(n)
	})
}

// callAuthor shields the role from a function that panics or ignores its context.
func callAuthor[T any](ctx context.Context, limit time.Duration, fn func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		r := result{err: errors.New("the function exited without returning")}
		defer func() {
			if reason := recover(); reason != nil {
				r.err = fmt.Errorf("panic: %v\n%s", reason, debug.Stack())
			}
			done <- r
		}()
		r.value, r.err = fn(ctx)
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}
