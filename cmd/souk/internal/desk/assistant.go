package desk

import (
	"context"
	"fmt"

	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

// ForAssistant narrows a desk to the tasks and jobs that an assistant began, and has a pause stop
// its payouts. The gate counted those when the task began, and lets them by whoever asks.
func (d *Desk) ForAssistant() { d.own = store.NewNotes[struct{}](d.agent.Store, "desk/assistant") }

// A stake is a way to have a part in a task or a job.
type stake string

const (
	ownTask stake = "task"
	// ownClaim is one whose outcome is not known yet.
	ownClaim stake = "claim"
	ownJob   stake = "job"
	ownBid   stake = "bid"
)

func (s stake) in(id string) string { return string(s) + "/" + id }

func (d *Desk) adopt(ctx context.Context, s stake, id string) error {
	if d.own == nil {
		return nil
	}
	return d.own.Update(context.WithoutCancel(ctx), s.in(id), func(*store.Note[struct{}]) error { return nil })
}

func (d *Desk) disown(ctx context.Context, s stake, id string) error {
	if d.own == nil {
		return nil
	}
	return d.own.Delete(context.WithoutCancel(ctx), s.in(id))
}

func (d *Desk) checkOwn(ctx context.Context, s stake, id string) error {
	if d.own == nil {
		return nil
	}
	if _, found, err := d.own.Get(ctx, s.in(id)); found || err != nil {
		return err
	}
	return fmt.Errorf("%w: the %s %q is not the assistant's, so only the owner can take this step", pay.ErrRefused, s, id)
}

// checkUnpaused goes before a step that gives committed money to the other party.
func (d *Desk) checkUnpaused(ctx context.Context) error {
	if d.own == nil {
		return nil
	}
	reason, err := d.agent.Gate.Paused(ctx)
	if reason == "" {
		return err
	}
	return fmt.Errorf("%w: %w, so only the owner can take this step: %s", pay.ErrRefused, pay.ErrPaused, reason)
}
