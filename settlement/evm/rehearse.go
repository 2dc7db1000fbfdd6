package evm

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/souk/souk/settlement/money"
)

// rehearsalLife is half of one of Base's blocks.
const rehearsalLife = time.Second

// Rehearsal is a call's simulation, with the wallet's nonce, balance and fees: all
// that [Sender.Send] asks a node before it signs.
type Rehearsal struct {
	sender   *Sender
	to       common.Address
	data     []byte
	value    money.Amount
	at       time.Time
	quote    *quote
	estimate *query[hexutil.Uint64]
}

// Rehearse takes Send's one round trip ahead of time, so that it can run beside the
// caller's own reads; see [Call.Rehearsal]. A revert is left for Send to report.
func (s *Sender) Rehearse(ctx context.Context, call *Call) (*Rehearsal, error) {
	r, err := s.rehearse(ctx, call)
	if err != nil {
		return nil, fmt.Errorf("evm: simulate: %w", err)
	}
	return r, nil
}

// rehearse returns the call's own rehearsal if that still holds.
func (s *Sender) rehearse(ctx context.Context, call *Call) (_ *Rehearsal, err error) {
	if err := call.validate(); err != nil {
		return nil, err
	}
	value := s.client.ether().Units(call.value())
	if r := call.Rehearsal; r.Fresh() && r.sender == s && r.to == call.To && bytes.Equal(r.data, call.Data) && r.value.Equal(value) {
		return r, nil
	}
	r := &Rehearsal{sender: s, to: call.To, data: bytes.Clone(call.Data), value: value, estimate: estimateQuery(s.address, call)}
	if r.quote, err = s.quote(ctx, len(call.Data), &r.estimate.request); err != nil {
		return nil, err
	}
	r.at = time.Now()
	return r, nil
}

// Fresh reports whether r is under a second old, and saw the wallet's last receipt. Nil is not fresh.
func (r *Rehearsal) Fresh() bool {
	return r != nil && r.sender != nil && time.Since(r.at) < rehearsalLife && r.quote.block >= r.sender.client.floor.Load()
}

// GasCost is [Client.GasCost] at the rehearsal's prices, and with its call's L1 fee.
func (r *Rehearsal) GasCost(gas uint64) money.Amount {
	return r.value.Asset().Units(r.quote.cost(gas, r.quote.market()))
}
