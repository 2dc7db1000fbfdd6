package evm

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rlp"

	"github.com/souk/souk/settlement/pay"
)

// flight is an operation's signed transactions. They share a nonce, so at most one lands.
type flight struct {
	sender   *Sender
	payment  *pay.Payment
	lane     string
	nonce    uint64
	attempts []attempt
}

// sighting is one node's view of the wallet.
type sighting struct {
	head *header
	nonces
}

// flightOf needs a payment that has attempts.
func (s *Sender) flightOf(p *pay.Payment) (*flight, error) {
	first := p.Attempts()[0]
	if first.Lane != s.lane && first.Lane != s.fillerLane() {
		return nil, fmt.Errorf("operation %q is not a transaction of %s; give each wallet a store of its own", p.Operation().Key, s.lane)
	}
	f := &flight{sender: s, payment: p, lane: first.Lane, nonce: first.Sequence, attempts: make([]attempt, len(p.Attempts()))}
	for i, recorded := range p.Attempts() {
		if err := rlp.DecodeBytes(recorded.Payload, &f.attempts[i]); err != nil {
			return nil, fmt.Errorf("the journal's copy of transaction %s is damaged: %w", recorded.Reference, err)
		}
	}
	return f, nil
}

func (f *flight) last() *types.Transaction { return f.attempts[len(f.attempts)-1].Tx }

// advance looks at the chain once, and settles the operation or helps it along.
func (f *flight) advance(ctx context.Context) error {
	s := f.sender
	mined, waiting := s.nonceQuery(latest), s.nonceQuery(pending)
	requests := []*request{&mined.request, &waiting.request}
	receipts := make([]*query[*nodeReceipt], len(f.attempts))
	for i, a := range f.attempts {
		receipts[i] = newQuery[*nodeReceipt]("eth_getTransactionReceipt", a.Tx.Hash())
		requests = append(requests, &receipts[i].request)
	}
	head, err := s.client.withHead(ctx, requests...)
	for _, r := range requests {
		err = cmp.Or(err, r.err)
	}
	if err != nil {
		return err
	}
	seen := sighting{head: head, nonces: noncesOf(mined, waiting)}

	if seen.mined <= f.nonce {
		return errors.Join(f.clearWay(ctx, seen), f.push(ctx, seen))
	}
	for i, r := range receipts {
		if tx := f.attempts[i].Tx; r.value.complete() && r.value.Hash == tx.Hash() {
			if found, err := f.settleIfConfirmed(ctx, tx, r.value, head); found || err != nil {
				return err
			}
		}
	}
	return f.settleIfReplaced(ctx, seen)
}

// push raises the fees of a transaction that is being passed over, or else sends
// it again if the node lacks it.
func (f *flight) push(ctx context.Context, seen sighting) error {
	s := f.sender
	if f.lane == s.lane {
		if cancelled, err := s.pushFiller(ctx, f.nonce, seen); cancelled || err != nil {
			return err
		}
	}
	var bumpErr error
	if f.payment.Operation().State == pay.Unknown && (f.pricedOut(seen) || f.overdue(seen)) {
		signed := len(f.attempts)
		if bumpErr = f.bump(ctx, seen); len(f.attempts) > signed {
			return s.broadcast(ctx, f.last())
		}
	}
	if seen.pending > f.nonce {
		return bumpErr
	}
	return errors.Join(bumpErr, s.broadcast(ctx, f.last()))
}

func (f *flight) pricedOut(seen sighting) bool {
	return f.last().GasFeeCapIntCmp(seen.head.BaseFee.ToInt()) < 0
}

// overdue is true only of the wallet's next transaction: a higher fee does nothing for those behind it.
func (f *flight) overdue(seen sighting) bool {
	return seen.mined == f.nonce && uint64(seen.head.Number) >= f.attempts[len(f.attempts)-1].Block+f.sender.opts.BumpAfter
}

// bump records the same transaction with higher fees.
func (f *flight) bump(ctx context.Context, seen sighting) error {
	s, old, op := f.sender, f.last(), f.payment.Operation()
	urgent, urgentErr := s.urgent(ctx, op.Intent)
	inTheWay, err := s.urgentAfter(ctx, f.nonce)
	if err := cmp.Or(urgentErr, err); err != nil {
		return err
	}
	q, err := s.quote(ctx, len(old.Data()))
	if err != nil || q.mined > f.nonce {
		return err
	}
	d := &draft{to: *old.To(), data: old.Data(), value: old.Value(), gas: old.Gas()}
	err = q.price(d, s.ceiling(urgent || inTheWay), old)
	if errors.Is(err, ErrInsufficientFunds) && inTheWay && f.pricedOut(seen) {
		return fmt.Errorf("transaction %s %w at today's fees: %w", old.Hash(), errUnsendable, err)
	}
	if err != nil {
		return err
	}
	more := d.cost
	for _, c := range op.Charges {
		if c.Class == pay.Gas {
			more = more.Sub(c.Amount)
		}
	}
	if more.Sign() > 0 {
		err := f.payment.AddGas(ctx, more, inTheWay)
		if errors.Is(err, pay.ErrRefused) {
			return obstacle("raise its fees", err)
		}
		if err != nil {
			return err
		}
	}
	a, err := s.record(ctx, f.payment, d, f.lane, f.nonce)
	if err != nil {
		return err
	}
	f.attempts = append(f.attempts, a)
	s.opts.Logger.InfoContext(ctx, "raised a transaction's fees", "operation", op.Key, "nonce", f.nonce, "hash", a.Tx.Hash(), "feeCap", d.bid.feeCap)
	return nil
}

// obstacle tells of a failure beside the transaction that is waited for. Only its
// text is kept: matching [pay.ErrRefused] would tell the caller that nothing was signed.
func obstacle(action string, err error) error {
	return errors.New("cannot " + action + ": " + err.Error())
}
