package evm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/souk/souk/settlement/pay"
)

// Send makes a transaction and waits until it is confirmed. Key and terms are as
// in [pay.Gate.Begin]: a key that is paid returns its receipt for free, and one in
// flight resumes the wait. Only otherwise does prepare run; its error is returned
// as it is.
//
// The call is simulated first, so one that would revert gives a [*RevertError]
// with nothing signed. One that reverts once mined gives the same with its hash,
// costs gas, and may be tried again under its key.
//
// Cancelling ctx stops the wait, not the transaction. The error is then a
// [*pay.UnknownOutcomeError], as is any other that leaves the outcome open.
func (s *Sender) Send(ctx context.Context, key, terms string, prepare func(context.Context) (*Call, error)) (*Receipt, error) {
	p, err := s.gate.Begin(ctx, key, terms)
	if err != nil {
		return nil, err
	}
	defer func() { p.Close() }()
	key = p.Operation().Key

	if err := s.checkEarlierTries(ctx, p); err != nil {
		return nil, err
	}
	if state := p.Operation().State; state != pay.Paid && state != pay.Unknown {
		if err := s.CatchUp(ctx); err != nil {
			return nil, err
		}
		call, err := prepare(ctx)
		if err != nil {
			return nil, err
		}
		if err := s.launch(ctx, p, call); err != nil {
			if errors.Is(err, ErrInsufficientFunds) {
				s.opts.Logger.ErrorContext(ctx, "the wallet is short of ether, and cannot send until it gets some", "wallet", s.Address(), "error", err)
			}
			return nil, fmt.Errorf("evm: %w", err)
		}
	}

	ctx, cancel := context.WithTimeout(ctx, s.opts.MaxWait)
	defer cancel()
	err = s.await(ctx, p)
	for errors.Is(err, pay.ErrConflict) {
		// Another process has bumped or settled the transaction: read what it wrote.
		p.Close()
		var reread *pay.Payment
		if reread, err = s.gate.Begin(ctx, key, terms); err == nil {
			p = reread
			err = s.await(ctx, p)
		}
	}
	if err != nil {
		return nil, &pay.UnknownOutcomeError{Key: key, Err: fmt.Errorf("evm: %w", err)}
	}
	return s.result(p.Operation())
}

// maxRecalled is more transactions than a wallet has in flight, or failed in a row.
const maxRecalled = 256

// CatchUp keeps the client's reads from going back before the wallet's last receipt,
// which another process or an earlier run may have seen. It reads only the journal.
// [Sender.Send] calls it; a process of a fleet should too, before a read that it will act on.
func (s *Sender) CatchUp(ctx context.Context) error {
	if after := s.recalled.Load(); after > 0 {
		if found, err := s.recall(ctx, after-1, math.MaxInt64); found || err != nil {
			return err
		}
	}
	end, err := s.gate.NextSequence(ctx, s.lane)
	if err != nil {
		return fmt.Errorf("evm: %w", err)
	}
	for span := uint64(1); end > 0 && span <= maxRecalled; span *= 4 {
		first := end - min(span, end)
		if found, err := s.recall(ctx, first, end); found || err != nil {
			return err
		}
		end = first
	}
	return nil
}

// recall tells the client of the last receipt among some nonces.
func (s *Sender) recall(ctx context.Context, first, end uint64) (found bool, _ error) {
	for place, err := range s.gate.Places(ctx, s.lane, first, end) {
		if err != nil {
			return false, fmt.Errorf("evm: %w", err)
		}
		if r := s.receiptOf(place.Operation); r != nil && !place.Superseded {
			s.client.sawReceipt(r.BlockNumber)
			s.recalled.Store(place.Sequence + 1)
			return true, nil
		}
	}
	return false, nil
}

// launch takes a call as far as its first broadcast. If it fails, nothing was sent.
func (s *Sender) launch(ctx context.Context, p *pay.Payment, call *Call) error {
	intent, err := s.intentOf(call)
	if err != nil {
		return err
	}
	r, err := s.rehearse(ctx, call)
	if err != nil {
		return err
	}
	q := r.quote
	if err := s.auditNonce(ctx, q.pending); err != nil {
		return err
	}
	gas, err := gasLimit(r.estimate)
	if err != nil {
		return err
	}
	urgent, err := s.urgent(ctx, *intent)
	if err != nil {
		return err
	}
	d := &draft{to: call.To, data: call.Data, value: call.value(), gas: gas}
	if err := q.price(d, s.ceiling(urgent), nil); err != nil {
		return err
	}
	intent.Charges = append(slices.Clone(intent.Charges), pay.Charge{Class: pay.Gas, Amount: d.cost})
	if err := p.Reserve(ctx, intent); err != nil {
		return err
	}
	return s.sendAtNextNonce(ctx, p, d, q.pending)
}

func (s *Sender) intentOf(call *Call) (*pay.Intent, error) {
	if err := call.validate(); err != nil {
		return nil, err
	}
	in := call.Intent
	in.Rail, in.Network, in.Payee = cmp.Or(in.Rail, s.lane), cmp.Or(in.Network, s.client.Network()), cmp.Or(in.Payee, call.To.Hex())
	in.Purpose = cmp.Or(in.Purpose, "call "+call.To.Hex())
	declared := new(big.Int)
	for _, c := range in.Charges {
		if c.Class != pay.Gas && c.Amount.Asset().Is(s.client.ether()) {
			declared.Add(declared, c.Amount.Units())
		}
	}
	switch {
	case in.Network != s.client.Network():
		return nil, fmt.Errorf("the intent is for %q, but the sender is on %s", in.Network, s.client.Network())
	case declared.Cmp(call.value()) < 0:
		return nil, fmt.Errorf("the call sends %s; add that to Intent.Charges, so that the gate counts it", s.client.ether().Units(call.Value))
	}
	_, err := s.handler(in.Rail)
	return &in, err
}

// await returns nil once the operation's outcome is no longer unknown.
func (s *Sender) await(ctx context.Context, p *pay.Payment) error {
	if p.Operation().State != pay.Unknown {
		return nil
	}
	f, err := s.flightOf(p)
	if err != nil {
		return err
	}
	if _, err := s.handler(p.Operation().Rail); err != nil {
		return err
	}
	pace := &backoff.ExponentialBackOff{InitialInterval: s.opts.PollInterval / 16, Multiplier: 2, MaxInterval: s.opts.PollInterval}
	var heldUp error
	for {
		err := f.advance(ctx)
		switch {
		case p.Operation().State != pay.Unknown:
			return nil
		case errors.Is(err, pay.ErrConflict), errors.Is(err, errUnsendable):
			return err
		case ctx.Err() == nil:
			heldUp = err
		}
		select {
		case <-time.After(pace.NextBackOff()):
		case <-ctx.Done():
			err := fmt.Errorf("transaction %s is not confirmed: %w", f.last().Hash(), ctx.Err())
			if heldUp != nil {
				err = fmt.Errorf("%w; held up by: %w", err, heldUp)
			}
			return err
		}
	}
}

// result turns the journal's record into Send's answer, whichever process wrote it.
func (s *Sender) result(op pay.Operation) (*Receipt, error) {
	switch {
	case op.State == pay.Paid:
		receipt, err := decodeReceipt(op.Result, s.client.ether())
		if op.Detail != "" {
			err = errors.New(op.Detail)
		}
		if err != nil {
			return nil, &pay.PaidError{Key: op.Key, Reference: op.Reference, Err: fmt.Errorf("evm: %w", err)}
		}
		s.client.sawReceipt(receipt.BlockNumber)
		return receipt, nil
	case op.State == pay.Reserved:
		return nil, &pay.UnknownOutcomeError{Key: op.Key, Err: fmt.Errorf("evm: %w", pay.ErrConflict)}
	case op.Detail == ErrReplaced.Error():
		return nil, fmt.Errorf("evm: %s did not happen: %w", op.Purpose, ErrReplaced)
	case op.Reference != "":
		return nil, fmt.Errorf("evm: %w", decodeRevert(op))
	}
	return nil, fmt.Errorf("evm: %s did not happen: %s", op.Purpose, op.Detail)
}
