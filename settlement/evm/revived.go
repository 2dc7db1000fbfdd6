package evm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement/pay"
)

// liveliness is what the chain says of tries that reverted or were replaced. A deep reorg can run them again.
type liveliness int

const (
	// buried tries have their nonces used, and any that succeeded is in the journal.
	buried liveliness = iota
	// loose ones are not yet buried, but nothing suggests that they will pay.
	loose
	// stirring ones are waiting in a node, are mined and have no receipt yet, or have succeeded and are not yet confirmed.
	stirring
)

// checkEarlierTries comes before a key is tried again. The operation is then paid if one of them has succeeded after all.
func (s *Sender) checkEarlierTries(ctx context.Context, p *pay.Payment) error {
	if state := p.Operation().State; state != pay.Unpaid && state != pay.Reserved {
		return nil
	}
	found, err := s.settleRevived(ctx, p, s.client.floor.Load())
	switch op := p.Operation(); {
	case op.State == pay.Paid:
		return nil
	case found == stirring:
		err = cmp.Or(err, errors.New("an earlier try may still succeed; repeat the call once the node has confirmed it"))
		return &pay.UnknownOutcomeError{Key: op.Key, Err: fmt.Errorf("evm: %w", err)}
	case err != nil:
		return fmt.Errorf("evm: look at the key's earlier tries: %w", err)
	}
	return nil
}

// settleRevived enters in the journal each dead try that has succeeded, asking a node that has reached height.
func (s *Sender) settleRevived(ctx context.Context, p *pay.Payment, height uint64) (found liveliness, err error) {
	dead, err := s.deadTries(ctx, p)
	if len(dead) == 0 || err != nil {
		return buried, err
	}
	mined, waiting := s.nonceQuery(latest), s.nonceQuery(pending)
	requests := []*request{&mined.request, &waiting.request}
	receipts := make([]*query[*nodeReceipt], len(dead))
	for i, a := range dead {
		receipts[i] = newQuery[*nodeReceipt]("eth_getTransactionReceipt", common.HexToHash(a.Reference))
		requests = append(requests, &receipts[i].request)
	}
	head, err := s.client.withBlock(ctx, latest, height, requests)
	for _, r := range requests {
		err = cmp.Or(err, r.err)
	}
	if err != nil {
		return loose, err
	}
	count := noncesOf(mined, waiting)
	// One that the owner gave up may wait in a node for good, and gets a filler instead.
	reverted := p.Operation().Reference != ""
	for i, a := range dead {
		switch r := receipts[i].value; {
		case r.complete() && r.succeeded() && r.Hash.Hex() == a.Reference:
			if settled, err := s.settleLate(ctx, p, r, head); err != nil {
				return stirring, err
			} else if !settled {
				found = stirring
			}
		case reverted && count.mined <= a.Sequence && a.Sequence < count.pending:
			found = stirring
		case count.mined <= a.Sequence:
			found = max(found, loose)
		default:
			switch landed, err := s.mayHaveLanded(ctx, a, r, head); {
			case err != nil:
				return max(found, loose), err
			case landed:
				found = stirring
			case r.complete() && uint64(r.BlockNumber) > height:
				found = max(found, loose)
			}
		}
	}
	return found, nil
}

// deadTries returns the attempts of an operation that is not in flight, less those at the nonce that paid.
func (s *Sender) deadTries(ctx context.Context, p *pay.Payment) ([]pay.Attempt, error) {
	history, err := p.History(ctx)
	dead := slices.DeleteFunc(slices.Clone(history), func(a pay.Attempt) bool { return a.Lane != s.lane })
	op := p.Operation()
	if op.State != pay.Paid || len(dead) == 0 {
		return dead, err
	}
	paid := dead[len(dead)-1].Sequence // the owner's word names no transaction
	if i := slices.IndexFunc(dead, func(a pay.Attempt) bool { return a.Reference == op.Reference }); i >= 0 {
		paid = dead[i].Sequence
	}
	return slices.DeleteFunc(dead, func(a pay.Attempt) bool { return a.Sequence == paid }), err
}

// settleLate counts a dead try's success once it is confirmed. The gas of its revert stays counted too.
func (s *Sender) settleLate(ctx context.Context, p *pay.Payment, r *nodeReceipt, head *header) (settled bool, err error) {
	if uint64(head.Number)+1 < uint64(r.BlockNumber)+s.opts.Confirmations {
		return false, nil
	}
	if stands, err := s.client.stands(ctx, mark{Number: uint64(r.BlockNumber), Hash: *r.BlockHash}); !stands {
		return false, err
	}
	outcome, err := s.paid(p.Operation(), r.stored())
	if err != nil {
		return false, err
	}
	outcome.Reference = r.Hash.Hex()
	outcome.Spent = append(outcome.Spent, pay.Charge{Class: pay.Gas, Amount: s.client.ether().Units(r.stored().GasCost)})
	if p.Operation().State == pay.Paid {
		return true, p.SettleDuplicate(ctx, outcome)
	}
	s.opts.Logger.WarnContext(ctx, "a transaction that was given up has succeeded", "operation", p.Operation().Key, "hash", r.Hash)
	return true, p.Settle(ctx, outcome)
}
