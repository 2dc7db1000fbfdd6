package x402

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/solana"
)

var (
	// ErrLowBalance reports a wallet with too few tokens, on any chain.
	ErrLowBalance = solana.ErrLowBalance
	// ErrAuthorizationExpired explains a refusal that came after an EVM payment's window closed.
	ErrAuthorizationExpired = errors.New("the authorization has expired")
	// ErrClockSkew explains a refusal that came while the local clock and the chain's disagreed.
	ErrClockSkew = errors.New("clock skew")
)

const (
	// expiryMargin is how much of the chain a reorg would have to undo to revive an authorization that we gave up.
	expiryMargin = 2 * time.Minute
	// searchMargin is how many blocks before the signing a reorg may have put the payment.
	searchMargin = 128
	notableSkew  = time.Minute
)

var (
	balanceOf             = crypto.Keccak256([]byte("balanceOf(address)"))[:4:4]
	authorizationState    = crypto.Keccak256([]byte("authorizationState(address,bytes32)"))[:4:4]
	authorizationUsed     = crypto.Keccak256Hash([]byte("AuthorizationUsed(address,bytes32)"))
	authorizationCanceled = crypto.Keccak256Hash([]byte("AuthorizationCanceled(address,bytes32)"))
)

// evmTrail is kept in the journal.
type evmTrail struct {
	Token         common.Address `json:"token"`
	Authorization Authorization  `json:"authorization"`
	// Block was the newest at the signing.
	Block uint64 `json:"block"`
}

func (t *evmTrail) owner() common.Hash { return common.BytesToHash(t.Authorization.From[:]) }
func (t *evmTrail) expiry() time.Time  { return time.Unix(t.Authorization.ValidBefore.Int64(), 0).UTC() }

func (t *evmTrail) covered(balance *big.Int) error {
	if a := t.Authorization; balance.Cmp(a.Value) < 0 {
		return fmt.Errorf("%w: %s holds %s base units of token %s and needs %s; fund the wallet", ErrLowBalance, a.From, balance, t.Token, a.Value)
	}
	return nil
}

// tokenState is what one block says about an authorization.
type tokenState struct {
	block   evm.Head
	balance *big.Int
	// closed means that the nonce was used or cancelled.
	closed bool
}

// read fails for a token without EIP-3009, so calling it before signing shows that the payment can be traced.
func (c *evmChain) read(ctx context.Context, t *evmTrail, batch *evm.Batch) (*tokenState, error) {
	node, err := c.node(ctx)
	if err != nil {
		return nil, err
	}
	owner := t.owner().Bytes()
	balance := evm.Read(batch, t.Token, append(balanceOf, owner...), unpackWord)
	closed := evm.Read(batch, t.Token, append(append(authorizationState, owner...), t.Authorization.Nonce[:]...), unpackWord)
	block, err := node.Do(ctx, batch)
	if err != nil {
		return nil, err
	}
	return &tokenState{block: block, balance: balance.Value, closed: closed.Value.Sign() != 0}, nil
}

func unpackWord(output []byte) (*big.Int, error) {
	if len(output) != common.HashLength {
		return nil, fmt.Errorf("the token answered with %d bytes, not 32", len(output))
	}
	return new(big.Int).SetBytes(output), nil
}

// trace takes the nonce's state and the time from one confirmed block, so a node that lags can only delay the answer.
func (c *evmChain) trace(ctx context.Context, stored json.RawMessage) (pay.State, string, error) {
	var trail evmTrail
	if err := json.Unmarshal(stored, &trail); err != nil {
		return pay.Unknown, "", err
	}
	node, err := c.node(ctx)
	if err != nil {
		return pay.Unknown, "", err
	}
	head, err := node.Head(ctx)
	if err != nil || head.Number+1 < c.confirmations {
		return pay.Unknown, "", err
	}
	var confirmed evm.Batch
	confirmed.At(head.Number + 1 - c.confirmations)
	state, err := c.read(ctx, &trail, &confirmed)
	if err != nil {
		return pay.Unknown, "", err
	}
	if state.closed {
		used, transaction, err := trail.closing(ctx, node, state.block.Number)
		if err != nil {
			return pay.Unknown, "", err
		}
		if used {
			return pay.Paid, transaction.Hex(), nil
		}
	}
	// A cancelled authorization waits too: a reorg could drop the cancellation and keep the payment.
	if state.block.Time.Before(trail.expiry().Add(expiryMargin)) {
		return pay.Unknown, "", nil
	}
	return pay.Unpaid, "", nil
}

// closing finds the transaction that closed the nonce, since the token's state is the same for used and cancelled.
func (t *evmTrail) closing(ctx context.Context, node *evm.Client, last uint64) (used bool, transaction common.Hash, err error) {
	for log, err := range node.Logs(ctx, ethereum.FilterQuery{
		FromBlock: new(big.Int).SetUint64(t.Block - min(t.Block, searchMargin)), ToBlock: new(big.Int).SetUint64(last),
		Addresses: []common.Address{t.Token},
		Topics:    [][]common.Hash{{authorizationUsed, authorizationCanceled}, {t.owner()}, {t.Authorization.Nonce}},
	}) {
		if err != nil {
			return false, transaction, err
		}
		if len(log.Topics) > 0 {
			return log.Topics[0] == authorizationUsed, log.TxHash, nil
		}
	}
	return false, transaction, fmt.Errorf("nonce %s is used or cancelled, but the node has no log that says which; use a node with longer history", t.Authorization.Nonce)
}

func (c *evmChain) explain(ctx context.Context, stored json.RawMessage) error {
	var trail evmTrail
	if err := json.Unmarshal(stored, &trail); err != nil {
		return err
	}
	state, err := c.read(ctx, &trail, new(evm.Batch))
	if err != nil || state.closed {
		return err
	}
	if now := state.block.Time; now.Add(minLifetime * time.Second).After(trail.expiry()) {
		return fmt.Errorf("%w: it was good until %s and the chain is at %s; the seller took too long",
			ErrAuthorizationExpired, trail.expiry().Format(time.RFC3339), now.Format(time.RFC3339))
	}
	if err := trail.covered(state.balance); err != nil {
		return err
	}
	switch skew := c.now().Sub(state.block.Time).Round(time.Second); {
	case skew > notableSkew:
		return fmt.Errorf("%w: the local clock is %v ahead of the node's newest block; set the clock, or use a node that keeps up", ErrClockSkew, skew)
	case skew < -notableSkew:
		return fmt.Errorf("%w: the local clock is %v behind the chain; the payment followed the chain, but the seller may not", ErrClockSkew, -skew)
	}
	return nil
}
