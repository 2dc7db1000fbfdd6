package evm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/params"

	"github.com/souk/souk/settlement/pay"
)

// maxCallData leaves room for the rest of a transaction in the 128 KiB that nodes accept.
const maxCallData = 127 << 10

// Call is a transaction to be made.
type Call struct {
	To   common.Address
	Data []byte
	// Value is the ether sent along, in wei. Intent must have a charge that covers it.
	Value *big.Int
	// Intent is what the gate is asked to allow, apart from this transaction's
	// gas, which the sender adds. Network defaults to the client's, Payee to To,
	// and Rail to one that needs no [Handler].
	Intent pay.Intent
	// Rehearsal, if it is of this call and still fresh, saves Send a round trip.
	Rehearsal *Rehearsal
}

// callParams is a call as nodes take it.
type callParams struct {
	From  common.Address `json:"from,omitzero"`
	To    common.Address `json:"to"`
	Data  hexutil.Bytes  `json:"data,omitempty"`
	Value *hexutil.Big   `json:"value,omitempty"`
	Gas   hexutil.Uint64 `json:"gas,omitempty"`
}

func (call *Call) value() *big.Int { return cmp.Or(call.Value, new(big.Int)) }

func (call *Call) validate() error {
	switch {
	case call == nil || call.To == common.Address{}:
		return errors.New("the call has no address; set Call.To")
	case call.value().Sign() < 0 || call.value().BitLen() > 256:
		return errors.New("Call.Value must be a number of wei from 0 to 2^256-1")
	case len(call.Data) > maxCallData:
		return fmt.Errorf("Call.Data has %d bytes; the limit is %d", len(call.Data), maxCallData)
	}
	return nil
}

// Simulate runs a call from an account on the newest block, and returns the gas
// limit that a [Sender] would give it. It fails with a [*RevertError] if the
// contract refuses. Nothing is signed, and the account needs no ether for gas.
func (c *Client) Simulate(ctx context.Context, from common.Address, call *Call) (gas uint64, err error) {
	if err := call.validate(); err != nil {
		return 0, fmt.Errorf("evm: simulate: %w", err)
	}
	estimate := estimateQuery(from, call)
	if _, err = c.withHead(ctx, &estimate.request); err == nil {
		gas, err = gasLimit(estimate)
	}
	if err != nil {
		return 0, fmt.Errorf("evm: simulate: %w", err)
	}
	return gas, nil
}

func estimateQuery(from common.Address, call *Call) *query[hexutil.Uint64] {
	return newQuery[hexutil.Uint64]("eth_estimateGas",
		callParams{From: from, To: call.To, Data: call.Data, Value: (*hexutil.Big)(call.Value)}, latest)
}

// gasLimit adds a margin to an estimate, since state and time move on before the
// transaction lands: a quarter, and the price of filling one more storage slot.
func gasLimit(estimate *query[hexutil.Uint64]) (uint64, error) {
	gas := uint64(estimate.value)
	if revert := revertOf(estimate.err); revert != nil {
		return 0, revert
	}
	switch {
	case faultOf(estimate.err) == poor:
		return 0, fmt.Errorf("%w for the call's value; fund the wallet: %w", ErrInsufficientFunds, estimate.err)
	case estimate.err != nil:
		return 0, estimate.err
	case gas < params.TxGas || gas > params.MaxTxGas:
		return 0, fmt.Errorf("the node estimates %d gas, but a transaction takes from %d to %d", gas, params.TxGas, params.MaxTxGas)
	case gas == params.TxGas:
		return gas, nil // no code runs
	}
	return min(gas+gas/4+25_000, params.MaxTxGas), nil
}
