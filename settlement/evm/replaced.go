package evm

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/souk/souk/settlement/pay"
)

// receiptLag is how many blocks a node's receipts may trail its state. The search for a block
// goes up to twice as far back, and a pruning node keeps the state of 128.
const receiptLag = 32

// settleIfReplaced handles a nonce that is used though no attempt has a receipt.
// That is also how a lagging node looks, so it takes more: a confirmed block that
// used the nonce and holds none of the attempts.
func (f *flight) settleIfReplaced(ctx context.Context, seen sighting) error {
	s := f.sender
	hashes := make([]common.Hash, len(f.attempts))
	for i, a := range f.attempts {
		hashes[i] = a.Tx.Hash()
	}
	block, err := s.replacedIn(ctx, f.nonce, hashes, seen.head, s.opts.Confirmations)
	if err != nil {
		return fmt.Errorf("nonce %d is used, but the node cannot show by what; use a node with full history, or resolve the operation: %w", f.nonce, err)
	}
	if block == nil {
		return nil
	}
	// What used the nonce may be an attempt that another process has added.
	if err := f.payment.Unchanged(ctx); err != nil {
		return err
	}
	filler, err := s.gate.KeyAt(ctx, s.fillerLane(), f.nonce)
	if err == nil && filler == "" {
		err = s.reportStranger(ctx, f.nonce, seen.mined)
	}
	if err != nil {
		return err
	}
	s.client.sawReceipt(uint64(block.Number))
	return f.payment.Settle(ctx, pay.Outcome{State: pay.Unpaid, Detail: ErrReplaced.Error()})
}

// mayHaveLanded reports whether an attempt whose nonce is used may have succeeded, though r is missing or a revert.
func (s *Sender) mayHaveLanded(ctx context.Context, a pay.Attempt, r *nodeReceipt, head *header) (bool, error) {
	indexed := max(head.Number, receiptLag) - receiptLag
	if r.complete() {
		if r.BlockNumber <= indexed {
			return false, nil
		}
		// Receipts that trail may still be of a block that a reorg took.
		if stands, err := s.client.stands(ctx, mark{Number: uint64(r.BlockNumber), Hash: *r.BlockHash}); stands || err != nil {
			return false, err
		}
	}
	// Block 0 may be the head, for which anvil gives the state of the block that it is mining.
	if indexed > 0 {
		if old, err := s.usedBy(ctx, a.Sequence, indexed); old || err != nil {
			return false, err
		}
	}
	block, err := s.replacedIn(ctx, a.Sequence, []common.Hash{common.HexToHash(a.Reference)}, head, 1)
	return block == nil, err
}

// replacedIn returns the block in which something other than some transactions used their nonce,
// or nil if none with enough confirmations proves that.
func (s *Sender) replacedIn(ctx context.Context, nonce uint64, ours []common.Hash, head *header, confirmations uint64) (*header, error) {
	holdsOurs := func(block *header) bool {
		return slices.ContainsFunc(ours, func(hash common.Hash) bool { return slices.Contains(block.Transactions, hash) })
	}
	if uint64(head.Number) < confirmations {
		return nil, nil
	}
	block, err := s.blockThatUsed(ctx, nonce, uint64(head.Number)+1-confirmations)
	if block == nil || holdsOurs(block) {
		return nil, err
	}
	// While anvil mines a block, it gives that one's state for its head. So there the rival must be in sight.
	if block.Number == head.Number {
		if rival, err := s.hasTransactionAt(ctx, block.Hash, nonce); !rival || err != nil {
			return nil, err
		}
		return block, nil
	}
	// An older block may be the head of the replica that was asked.
	next, err := s.client.withNumber(ctx, uint64(block.Number)+1)
	if err != nil || next.Parent != block.Hash || holdsOurs(next) {
		return nil, err
	}
	return block, nil
}

// usedBy reports whether the wallet has used a nonce in a block or before it.
func (s *Sender) usedBy(ctx context.Context, nonce uint64, block any) (bool, error) {
	count := s.nonceQuery(block)
	err := s.client.exchange(ctx, nil, &count.request)
	return uint64(count.value) > nonce, cmp.Or(err, count.err)
}

// blockThatUsed returns the block, up to newest, in which the wallet used a nonce, or nil.
func (s *Sender) blockThatUsed(ctx context.Context, nonce, newest uint64) (*header, error) {
	if used, err := s.usedBy(ctx, nonce, hexutil.Uint64(newest)); !used || err != nil {
		return nil, err
	}
	// Steps back double before they halve, since many nodes keep only recent state.
	unused, used := uint64(0), newest
	for step := uint64(1); used-unused > 1; step = min(2*step, newest) {
		probe := used - min(step, (used-unused)/2)
		isUsed, err := s.usedBy(ctx, nonce, hexutil.Uint64(probe))
		if err != nil {
			return nil, err
		}
		if isUsed {
			used = probe
		} else {
			unused = probe
		}
	}
	block, err := s.client.withNumber(ctx, used)
	if err != nil {
		return nil, err
	}
	// Asked by hash, the answers hold for this very block, whichever replica gives them.
	before, beforeErr := s.usedBy(ctx, nonce, atHash{block.Parent})
	after, afterErr := s.usedBy(ctx, nonce, atHash{block.Hash})
	if err := cmp.Or(beforeErr, afterErr); err != nil || before || !after || len(block.Transactions) == 0 {
		return nil, err
	}
	return block, nil
}

// hasTransactionAt reports whether a block holds a transaction from the wallet with a nonce.
func (s *Sender) hasTransactionAt(ctx context.Context, block common.Hash, nonce uint64) (bool, error) {
	type origin struct {
		From  common.Address `json:"from"`
		Nonce hexutil.Uint64 `json:"nonce"`
	}
	type body struct {
		Transactions []origin `json:"transactions"`
	}
	whole, err := fetch[body](ctx, s.client, "eth_getBlockByHash", block, true)
	return slices.Contains(whole.Transactions, origin{s.address, hexutil.Uint64(nonce)}), err
}
