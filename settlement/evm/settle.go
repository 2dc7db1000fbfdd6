package evm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rlp"

	"github.com/souk/souk/settlement/pay"
)

// maxStoredRevert bounds what a contract can make the journal keep, in bytes.
const maxStoredRevert = 4096

// settleIfConfirmed settles on a receipt that is deep enough in the chain. Found is
// false if the receipt is of a block that was preconfirmed or reorganised away.
func (f *flight) settleIfConfirmed(ctx context.Context, tx *types.Transaction, r *nodeReceipt, head *header) (found bool, err error) {
	s := f.sender
	// The head was read first and may be older than the receipt, which matters only if depth is asked for.
	if depth := s.opts.Confirmations - 1; depth > 0 && uint64(head.Number) < uint64(r.BlockNumber)+depth {
		return true, nil
	}
	block := head
	if head.Number != r.BlockNumber {
		if block, err = s.client.withNumber(ctx, uint64(r.BlockNumber)); err != nil {
			return false, err
		}
	}
	if block.Hash != *r.BlockHash {
		return false, nil
	}
	s.client.sawReceipt(uint64(r.BlockNumber))
	var outcome pay.Outcome
	if r.succeeded() {
		outcome, err = s.paid(f.payment.Operation(), r.stored())
	} else {
		outcome, err = s.unpaid(ctx, tx, r)
	}
	if err != nil {
		return true, err
	}
	outcome.Reference = r.Hash.Hex()
	outcome.Spent = append(outcome.Spent, pay.Charge{Class: pay.Gas, Amount: s.client.ether().Units(r.stored().GasCost)})
	return true, f.payment.Settle(ctx, outcome)
}

func (s *Sender) paid(op pay.Operation, r *storedReceipt) (o pay.Outcome, err error) {
	h, err := s.handler(op.Rail)
	if err != nil {
		return o, err
	}
	if h.Outcome != nil {
		if o.Spent, o.Commitment, err = h.Outcome(op, r.receipt(s.client.ether())); err != nil {
			o = pay.Outcome{Detail: fmt.Sprintf("transaction %s succeeded, but its receipt is not as expected: %v", r.Hash, err)}
		}
	}
	if o.Spent == nil {
		o.Spent = op.Charges
	}
	o.State = pay.Paid
	o.Spent = slices.DeleteFunc(slices.Clone(o.Spent), func(c pay.Charge) bool { return c.Class == pay.Gas })
	o.Result, err = rlp.EncodeToBytes(r)
	return o, err
}

// unpaid finds out why a transaction reverted, which no receipt says, by running it
// again on the state that its block left. That may give no reason.
func (s *Sender) unpaid(ctx context.Context, tx *types.Transaction, r *nodeReceipt) (pay.Outcome, error) {
	_, err := fetch[hexutil.Bytes](ctx, s.client, "eth_call", callParams{
		From: s.address, To: *tx.To(), Data: tx.Data(), Value: (*hexutil.Big)(tx.Value()), Gas: hexutil.Uint64(tx.Gas()),
	}, r.BlockNumber)
	revert := cmp.Or(revertOf(err), &RevertError{})
	if len(revert.Data) == 0 && (faultOf(err) == outOfGas || uint64(r.GasUsed) == tx.Gas()) {
		revert.Reason = "out of gas"
	}
	revert.Hash = r.Hash
	revert.Data = revert.Data[:min(len(revert.Data), maxStoredRevert)]
	revert.Reason = revert.Reason[:min(len(revert.Reason), maxStoredRevert)]
	result, err := rlp.EncodeToBytes(storedRevert{Data: revert.Data, Reason: revert.Reason})
	return pay.Outcome{State: pay.Unpaid, Detail: revert.Error(), Result: result}, err
}

// storedRevert is what the journal keeps of a mined revert, in RLP.
type storedRevert struct {
	Data   []byte
	Reason string
}

func decodeRevert(op pay.Operation) error {
	var stored storedRevert
	if rlp.DecodeBytes(op.Result, &stored) != nil {
		return errors.New(op.Detail)
	}
	return &RevertError{Data: stored.Data, Reason: stored.Reason, Hash: common.HexToHash(op.Reference)}
}
