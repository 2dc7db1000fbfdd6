package evm

import (
	"context"
	"sync"

	"github.com/souk/souk/settlement/pay"
)

// finalAfter is half an hour of Base's blocks. They are final on L1 in about twenty minutes.
const finalAfter = 900

// rechecked is what the last recheck found: the paid transactions below a nonce
// are on the chain that ends at a head. So later ones need only ask about that head.
type rechecked struct {
	sync.Mutex
	head  mark
	below uint64
	// newest is the highest block among those transactions.
	newest uint64
}

// recheck reopens the paid operations that a reorg deeper than Confirmations has
// undone. Their flights then go on, as if they had never landed.
func (s *Sender) recheck(ctx context.Context) error {
	last := &s.rechecked
	if !last.TryLock() {
		return nil
	}
	defer last.Unlock()
	next, err := s.gate.NextSequence(ctx, s.lane)
	if err != nil || next == last.below && (next == 0 || last.newest+finalAfter <= last.head.Number) {
		return err
	}
	// Not withHead: the reorg may have left the chain shorter than the last receipt.
	head, err := s.client.withBlock(ctx, latest, 0, nil)
	if err != nil || uint64(head.Number) < last.head.Number {
		return err
	}
	if last.below > 0 && head.mark() != last.head {
		stands, err := s.client.stands(ctx, last.head)
		if err != nil {
			return err
		}
		if !stands {
			last.below = 0
		}
	}
	below, err := s.recheckNonces(ctx, last.below, next, uint64(head.Number))
	if err == nil {
		last.head, last.below = head.mark(), below
	}
	return err
}

// recheckNonces goes back from next to first, or to what is final, and returns the
// lowest nonce that needs another look.
func (s *Sender) recheckNonces(ctx context.Context, first, next, height uint64) (below uint64, err error) {
	below = next
	for nonce := next; nonce > first; {
		nonce--
		op, err := s.operationAt(ctx, nonce)
		if op.State == "" {
			return below, err
		}
		done := op.State != pay.Unknown
		if receipt := s.receiptOf(op); receipt != nil {
			if receipt.BlockNumber+finalAfter <= height {
				break
			}
			s.rechecked.newest, done = max(s.rechecked.newest, receipt.BlockNumber), false
			err = s.gate.Inspect(ctx, op.Key, func(ctx context.Context, p *pay.Payment) error {
				err := s.reopenIfUndone(ctx, p, height)
				done = receipt.BlockNumber <= height && p.Operation().State == pay.Paid
				return err
			})
		}
		if err != nil {
			return 0, err
		}
		if !done {
			below = nonce
		}
	}
	return below, nil
}

// receiptOf returns nil unless the operation is paid, and not on the owner's word.
func (s *Sender) receiptOf(op pay.Operation) *Receipt {
	if op.State != pay.Paid {
		return nil
	}
	receipt, _ := decodeReceipt(op.Result, s.client.ether())
	return receipt
}

// reopenIfUndone needs another block in the place of the receipt's: a node that only lacks it may be lagging.
func (s *Sender) reopenIfUndone(ctx context.Context, p *pay.Payment, height uint64) error {
	receipt := s.receiptOf(p.Operation())
	if receipt == nil || receipt.BlockNumber > height {
		return nil
	}
	if stands, err := s.client.stands(ctx, mark{Number: receipt.BlockNumber, Hash: receipt.BlockHash}); stands || err != nil {
		return err
	}
	s.opts.Logger.WarnContext(ctx, "a reorg undid a confirmed transaction", "operation", p.Operation().Key, "hash", receipt.Hash)
	return p.Reopen(ctx, receipt.GasCost)
}
