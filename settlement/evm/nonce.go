package evm

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

// longestTurn keeps a slow signer or a silent node from holding up other transactions.
const longestTurn = 2 * time.Second

// nonces is a node's count of the wallet's transactions.
type nonces struct {
	mined uint64
	// pending also counts those that the node holds for the next blocks.
	pending uint64
}

func (s *Sender) nonceQuery(block any) *query[hexutil.Uint64] {
	return newQuery[hexutil.Uint64]("eth_getTransactionCount", s.address, block)
}

func noncesOf(mined, waiting *query[hexutil.Uint64]) nonces {
	return nonces{mined: uint64(mined.value), pending: uint64(max(mined.value, waiting.value))}
}

// sendAtNextNonce records a draft at the first free nonce from least on, and sends
// it. A nonce is taken by the write that records it, so a failure leaves no gap.
func (s *Sender) sendAtNextNonce(ctx context.Context, p *pay.Payment, d *draft, least uint64) error {
	// The journal alone keeps nonces apart. Taking turns saves signatures, and
	// lets transactions reach the node in order.
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	endTurn := sync.OnceFunc(func() { <-s.turn })
	defer endTurn()
	defer time.AfterFunc(longestTurn, endTurn).Stop()

	for {
		next, err := s.gate.NextSequence(ctx, s.lane)
		if err != nil {
			return err
		}
		a, err := s.record(ctx, p, d, s.lane, max(next, least))
		if errors.Is(err, pay.ErrSequenceTaken) {
			continue
		}
		if err == nil {
			_ = s.broadcast(ctx, a.Tx) // the wait sends it again if the node lacks it, and reports why
		}
		return err
	}
}

// auditNonce pauses the gate if the wallet has gone past the journal. The count
// must be read from the chain first: whatever it includes of ours is then recorded.
func (s *Sender) auditNonce(ctx context.Context, count uint64) error {
	next, err := s.gate.NextSequence(ctx, s.lane)
	if err != nil || next == 0 || count <= next {
		return err
	}
	return s.reportStranger(ctx, count-1, count)
}

// reportStranger pauses the gate for a nonce that the journal cannot explain,
// unless an earlier pause covered it. This one covers all nonces below count.
func (s *Sender) reportStranger(ctx context.Context, nonce, count uint64) error {
	setting := "nonces reported for " + s.lane
	var text string
	err := s.gate.Store().View(ctx, func(tx *store.Tx) (err error) {
		text, err = tx.Setting(setting)
		return err
	})
	if reported, _ := strconv.ParseUint(text, 10, 64); err != nil || nonce < reported {
		return err
	}
	err = s.gate.Pause(ctx, fmt.Sprintf("wallet %s used nonce %d for a transaction that is not in the journal: "+
		"another program has its key, or the store is an old copy; check the wallet's history, then lift the pause", s.address, nonce))
	if err != nil {
		return err
	}
	return s.gate.Store().Update(ctx, func(tx *store.Tx) error { return tx.SetSetting(setting, strconv.FormatUint(count, 10)) })
}

// urgentAfter reports whether an urgent transaction waits behind a nonce.
func (s *Sender) urgentAfter(ctx context.Context, nonce uint64) (bool, error) {
	next, err := s.gate.NextSequence(ctx, s.lane)
	if err != nil {
		return false, err
	}
	for n := nonce + 1; n < next; n++ {
		op, err := s.operationAt(ctx, n)
		if err != nil {
			return false, err
		}
		if op.State != pay.Unknown {
			continue
		}
		if urgent, err := s.urgent(ctx, op.Intent); urgent || err != nil {
			return urgent, err
		}
	}
	return false, nil
}

// operationAt returns the operation that took a nonce. If none did, it has no state.
func (s *Sender) operationAt(ctx context.Context, nonce uint64) (pay.Operation, error) {
	key, err := s.gate.KeyAt(ctx, s.lane, nonce)
	if key == "" || err != nil {
		return pay.Operation{}, err
	}
	op, err := s.gate.Operation(ctx, key)
	if err != nil {
		return pay.Operation{}, err
	}
	return *op, nil
}
