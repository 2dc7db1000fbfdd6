package roles

import (
	"cmp"
	"context"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

// unannounced reports whether a proposal's poster will post its task without a further word, as
// AZZLE's SDK does. A poster on Souk sends terms, and names the task once it is on chain.
func unannounced(deal *negotiation.Deal) bool { return !fromSouk(deal) }

func fromSouk(deal *negotiation.Deal) bool {
	_, terms := deal.Proposed.Metadata[termsKey]
	return terms
}

// expect has the worker look at the private tasks of a poster who will not name them.
func (w *Worker) expect(ctx context.Context, deal *negotiation.Deal) error {
	if !unannounced(deal) {
		return nil
	}
	if known, err := w.expects(ctx, deal.Poster); err != nil || known && stage(deal) != negotiation.OurTurn {
		return err
	}
	if err := w.inbox.expected.put(ctx, deal.Poster, struct{}{}); err != nil {
		return err
	}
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

func (w *Worker) expects(ctx context.Context, poster common.Address) (bool, error) {
	_, expected, err := w.inbox.expected.get(ctx, poster)
	return expected, err
}

// mayBeProposed reports whether a task's scope may have come by message.
func (w *Worker) mayBeProposed(ctx context.Context, task *azzle.Task) (bool, error) {
	if _, named, err := w.inbox.named.get(ctx, naming{task.ID, task.Poster}); named || err != nil {
		return named, err
	}
	return w.expects(ctx, task.Poster)
}

// dealOf returns the deal in which a task's poster has proposed it, or [negotiation.ErrNoDeal].
func (w *Worker) dealOf(ctx context.Context, task *azzle.Task) (*negotiation.Deal, error) {
	name := naming{task.ID, task.Poster}
	switch thread, named, err := w.inbox.named.get(ctx, name); {
	case err != nil:
		return nil, err
	case named:
		return w.endpoint.Deal(ctx, thread)
	}
	if expected, err := w.expects(ctx, task.Poster); !expected || task.State != azzle.Posted {
		return nil, cmp.Or(err, negotiation.ErrNoDeal)
	}
	deal, err := w.endpoint.Match(ctx, onChain(task), unannounced)
	if err == nil {
		err = w.inbox.named.put(ctx, name, deal.Thread)
	}
	return deal, err
}
