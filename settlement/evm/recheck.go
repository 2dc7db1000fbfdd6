package evm

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/souk/souk/settlement/pay"
)

// finalAfter is half an hour of Base's blocks. They are final on L1 in about twenty minutes.
const finalAfter = 900

// rechecked is what the last recheck found: below nonce next, the journal agrees with
// the chain that ends at head. So later ones need only ask whether that head stands.
type rechecked struct {
	sync.Mutex
	head mark
	next uint64
	// except has the nonces below next that need another look.
	except []uint64
	// newest is the highest block in which a reorg could change an outcome.
	newest uint64
}

// recheck mends the outcomes that a reorg deeper than Confirmations has changed.
// Short of one, it looks at each transaction once, and asks for each block once.
func (s *Sender) recheck(ctx context.Context) error {
	last := &s.rechecked
	if !last.TryLock() {
		return nil
	}
	defer last.Unlock()
	next, err := s.gate.NextSequence(ctx, s.lane)
	if err != nil || next == last.next && len(last.except) == 0 && (next == 0 || last.newest+finalAfter <= last.head.Number) {
		return err
	}
	// Not withHead: the reorg may have left the chain shorter than the last receipt.
	head, err := s.client.withBlock(ctx, latest, 0, nil)
	if err != nil || uint64(head.Number) < last.head.Number {
		return err
	}
	height := uint64(head.Number)
	if last.next > 0 && head.mark() != last.head {
		stands, err := s.client.stands(ctx, last.head)
		if err != nil {
			return err
		}
		if !stands {
			last.next, last.except = 0, nil
		}
	}
	places, err := s.placesToRecheck(ctx, next, height)
	if err != nil {
		return err
	}
	doubtful, err := s.withoutStanding(ctx, places, height)
	if err != nil {
		return err
	}
	var errs []error
	last.head, last.next, last.except = head.mark(), next, nil
	// Payments that were undone come first, since an earlier try is a duplicate only beside one that stands.
	for _, dead := range []bool{false, true} {
		for _, place := range doubtful {
			if isDead(place) != dead {
				continue
			}
			agrees, err := s.mend(ctx, place, height)
			if errs = append(errs, err); !agrees {
				last.except = append(last.except, place.Sequence)
			}
		}
	}
	return errors.Join(errs...)
}

// isDead reports whether the journal has given up the transactions at a nonce.
func isDead(place pay.Place) bool { return place.Superseded || place.Operation.State == pay.Unpaid }

// placesToRecheck returns the nonces that are new or left over and not yet final, lowest first.
func (s *Sender) placesToRecheck(ctx context.Context, next, height uint64) (places []pay.Place, err error) {
	spans := [][2]uint64{{s.rechecked.next, next}}
	for _, nonce := range s.rechecked.except {
		spans = append(spans, [2]uint64{nonce, nonce + 1})
	}
	for _, span := range spans {
		for place, err := range s.gate.Places(ctx, s.lane, span[0], span[1]) {
			if err != nil {
				return nil, err
			}
			if r := s.receiptOf(place.Operation); r != nil && r.BlockNumber+finalAfter <= height {
				break
			}
			places = append(places, place)
		}
	}
	slices.SortFunc(places, func(a, b pay.Place) int { return cmp.Compare(a.Sequence, b.Sequence) })
	return places, nil
}

// withoutStanding drops the payments whose blocks are on the chain, and those that rest on the owner's word.
func (s *Sender) withoutStanding(ctx context.Context, places []pay.Place, height uint64) ([]pay.Place, error) {
	blocks := map[uint64]*query[*header]{}
	var requests []*request
	for _, place := range places {
		if r := s.receiptOf(place.Operation); r != nil && r.BlockNumber <= height && blocks[r.BlockNumber] == nil {
			blocks[r.BlockNumber] = headerQuery(r.BlockNumber)
			requests = append(requests, &blocks[r.BlockNumber].request)
			s.rechecked.newest = max(s.rechecked.newest, r.BlockNumber)
		}
	}
	if len(requests) > 0 {
		if err := s.client.exchange(ctx, nil, requests...); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(places, func(place pay.Place) bool {
		if isDead(place) || place.Operation.State != pay.Paid {
			return false
		}
		r := s.receiptOf(place.Operation)
		if r == nil {
			return true
		}
		block := blocks[r.BlockNumber]
		return block != nil && block.value != nil && block.value.Hash == r.BlockHash
	}), nil
}

// mend reports whether a nonce needs no further look.
func (s *Sender) mend(ctx context.Context, place pay.Place, height uint64) (agrees bool, err error) {
	if state := place.Operation.State; state == pay.Unknown || state == pay.Reserved {
		return false, nil
	}
	s.rechecked.newest = height
	err = s.gate.Inspect(ctx, place.Operation.Key, func(ctx context.Context, p *pay.Payment) error {
		if err := s.reopenIfUndone(ctx, p, height); err != nil {
			return err
		}
		op := p.Operation()
		switch r := s.receiptOf(op); {
		case op.State == pay.Unknown:
			return gateRail{sender: s}.Check(ctx, p)
		case !isDead(place) || op.State == pay.Reserved || r != nil && r.BlockNumber > height:
			return nil
		}
		found, err := s.settleRevived(ctx, p, height)
		agrees = err == nil && found == buried
		return err
	})
	return agrees, err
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
