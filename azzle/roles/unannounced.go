package roles

import (
	"context"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

// unannounced reports whether a proposal's poster will post its task without a further word, as
// AZZLE's SDK does. A poster on Souk sends terms, and names the task once it is on chain.
func unannounced(deal *negotiation.Deal) bool {
	_, terms := deal.Proposed.Metadata[termsKey]
	return !terms
}

// expect has the worker look at the private tasks of a poster who will not name them.
func (w *Worker) expect(ctx context.Context, deal *negotiation.Deal) error {
	if !unannounced(deal) || stage(deal) != negotiation.OurTurn && w.inbox.expected.Contains(deal.Poster) {
		return nil
	}
	w.inbox.expected.Add(deal.Poster, struct{}{})
	if !w.inbox.searching.Allow() {
		return nil // A sweep will find the task.
	}
	// The task may have been quicker than its proposal.
	for task, err := range w.client.listings(ctx, deal.Poster) {
		if err != nil {
			return err
		}
		w.loop.Poke(item{activity: considering, id: task.ID})
	}
	return nil
}

// mayBeProposed reports whether a task's scope may have come by message.
func (w *Worker) mayBeProposed(task *azzle.Task) bool {
	return w.inbox.named.Contains(naming{task.ID, task.Poster}) || w.inbox.expected.Contains(task.Poster)
}

// dealOf returns the deal in which a task's poster has proposed it, or [negotiation.ErrNoDeal].
func (w *Worker) dealOf(ctx context.Context, task *azzle.Task) (*negotiation.Deal, error) {
	name := naming{task.ID, task.Poster}
	if thread, ok := w.inbox.named.Get(name); ok {
		return w.endpoint.Deal(ctx, thread)
	}
	if task.State != azzle.Posted || !w.inbox.expected.Contains(task.Poster) {
		return nil, negotiation.ErrNoDeal
	}
	deal, err := w.endpoint.Match(ctx, onChain(task), unannounced)
	if err == nil {
		w.inbox.named.Add(name, deal.Thread)
	}
	return deal, err
}
