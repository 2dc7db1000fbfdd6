package evm

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/souk/souk/settlement/pay"
)

// fillerLane holds fillers: empty transactions that use up a nonce which would
// otherwise block the wallet. That nonce may have an operation in the main lane too.
func (s *Sender) fillerLane() string { return s.lane + "/filler" }

// clearWay looks after the nonces before the flight's own, whose callers may be
// gone: the first of them, or all for an urgent flight.
func (f *flight) clearWay(ctx context.Context, seen sighting) error {
	urgent, err := f.sender.urgent(ctx, f.payment.Operation().Intent)
	if err != nil {
		return err
	}
	for nonce := seen.mined; nonce < f.nonce && (urgent || nonce == seen.mined); nonce++ {
		if err := f.clear(ctx, nonce, seen, urgent); err != nil {
			return obstacle(fmt.Sprintf("clear nonce %d", nonce), err)
		}
	}
	return nil
}

func (f *flight) clear(ctx context.Context, nonce uint64, seen sighting, urgent bool) error {
	s, op := f.sender, f.payment.Operation()
	if filled, err := s.pushFiller(ctx, nonce, seen); filled || err != nil {
		return err
	}
	key, err := s.gate.KeyAt(ctx, s.lane, nonce)
	if err != nil {
		return err
	}
	// An operation that another goroutine has is being looked after.
	dead := key == "" || key == op.Key
	var rival *types.Transaction
	if !dead {
		err := s.gate.Inspect(ctx, key, func(ctx context.Context, p *pay.Payment) (err error) {
			rival, dead, err = s.revive(ctx, p, nonce, seen)
			return err
		})
		if err != nil {
			return err
		}
	}
	// What the node holds may yet land, and is someone's wish: only an urgent step overrides it.
	vacant := seen.pending <= nonce
	waited := uint64(seen.head.Number) >= f.attempts[0].Block+s.opts.BumpAfter
	if dead && nonce == seen.mined && (vacant || urgent && waited) {
		return s.fill(ctx, nonce, rival, urgent)
	}
	return nil
}

// revive pushes the operation that has a nonce, and returns its transaction. It
// reports whether that nonce needs a filler instead.
func (s *Sender) revive(ctx context.Context, p *pay.Payment, nonce uint64, seen sighting) (tx *types.Transaction, dead bool, err error) {
	if len(p.Attempts()) == 0 || p.Attempts()[0].Sequence != nonce {
		return nil, true, nil // it has been tried again since
	}
	f, err := s.flightOf(p)
	if err != nil {
		return nil, false, err
	}
	if p.Operation().State == pay.Unpaid {
		return f.last(), true, nil
	}
	// A paid one has no fees left to raise until it is reopened.
	if err := s.reopenIfUndone(ctx, p, uint64(seen.head.Number)); err != nil {
		return nil, false, err
	}
	if err = f.push(ctx, seen); errors.Is(err, errUnsendable) {
		return f.last(), true, nil
	}
	return f.last(), false, err
}

// pushFiller pushes the filler at a nonce, and reports whether there is one.
func (s *Sender) pushFiller(ctx context.Context, nonce uint64, seen sighting) (bool, error) {
	key, err := s.gate.KeyAt(ctx, s.fillerLane(), nonce)
	if key == "" || err != nil {
		return false, err
	}
	err = s.gate.Inspect(ctx, key, func(ctx context.Context, p *pay.Payment) error {
		if len(p.Attempts()) == 0 {
			return nil
		}
		f, err := s.flightOf(p)
		if err != nil {
			return err
		}
		return f.push(ctx, seen)
	})
	if err != nil {
		return true, obstacle("send a filler", err)
	}
	return true, nil
}

// fill sends a filler, which outbids rival if that is given. The gate's checks settle both.
func (s *Sender) fill(ctx context.Context, nonce uint64, rival *types.Transaction, urgent bool) error {
	p, err := s.gate.Begin(ctx, fmt.Sprintf("%s/%d", s.fillerLane(), nonce), "")
	if err != nil {
		return err
	}
	defer p.Close()
	if len(p.Attempts()) > 0 {
		return nil // another goroutine was first
	}
	q, err := s.quote(ctx, 0)
	if err != nil || q.mined > nonce {
		return err
	}
	// It goes to the zero address, since the wallet's own may have code (EIP-7702).
	d := &draft{value: new(big.Int), gas: params.TxGas}
	if err := q.price(d, s.ceiling(urgent), rival); err != nil {
		return err
	}
	err = p.Reserve(ctx, &pay.Intent{
		Rail: s.lane, Network: s.client.Network(), Payee: d.to.Hex(), Essential: urgent,
		Purpose: fmt.Sprintf("use up nonce %d, which blocks later transactions", nonce),
		Charges: []pay.Charge{{Class: pay.Gas, Amount: d.cost}},
	})
	if err != nil {
		return err
	}
	a, err := s.record(ctx, p, d, s.fillerLane(), nonce)
	if err != nil {
		return err
	}
	s.opts.Logger.WarnContext(ctx, "using up a nonce that blocks later transactions", "nonce", nonce, "hash", a.Tx.Hash())
	return s.broadcast(ctx, a.Tx)
}
