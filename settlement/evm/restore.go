package evm

import (
	"context"
	"fmt"

	"github.com/souk/souk/settlement/pay"
)

// Restore sends again the journal's transactions that the node lacks, as after a
// reorg deeper than [SenderOptions.Confirmations]. [Sender.Send] does that for
// those in its way; this is for a caller with nothing new to send. It does not wait.
func (s *Sender) Restore(ctx context.Context) error {
	if err := s.restore(ctx); err != nil {
		return fmt.Errorf("evm: send lost transactions again: %w", err)
	}
	return nil
}

func (s *Sender) restore(ctx context.Context) error {
	q, err := s.quote(ctx, 0)
	if err != nil {
		return err
	}
	next, err := s.gate.NextSequence(ctx, s.lane)
	for nonce := q.pending; nonce < next && err == nil; nonce++ {
		err = s.resend(ctx, nonce)
	}
	return err
}

// resend broadcasts the paid transaction that has a nonce, if there is one.
func (s *Sender) resend(ctx context.Context, nonce uint64) error {
	op, err := s.operationAt(ctx, nonce)
	if op.State != pay.Paid {
		return err
	}
	return s.gate.Inspect(ctx, op.Key, func(ctx context.Context, p *pay.Payment) error {
		if len(p.Attempts()) == 0 || p.Attempts()[0].Sequence != nonce {
			return nil // that try failed, and a later one was paid
		}
		f, err := s.flightOf(p)
		if err != nil {
			return err
		}
		return s.broadcast(ctx, f.last())
	})
}
