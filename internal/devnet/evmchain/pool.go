package evmchain

import (
	"crypto/ecdsa"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/txpool"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
)

const (
	maxPoolSize = 4096
	maxTxSize   = 128 << 10
	priceBump   = 10 // percent by which a replacement must raise both fees
)

// slot is the one place in an account's history that a transaction can take.
type slot struct {
	from  common.Address
	nonce uint64
}

// pool holds the transactions that wait: for the next block, an earlier nonce or a lower base fee.
type pool map[slot]*types.Transaction

func (p pool) add(at slot, tx *types.Transaction) error {
	old := p[at]
	switch {
	case old == nil && len(p) >= maxPoolSize:
		return errors.New("txpool is full")
	case old != nil && old.Hash() == tx.Hash():
		return txpool.ErrAlreadyKnown
	case old != nil && (!outbids(tx.GasFeeCap(), old.GasFeeCap()) || !outbids(tx.GasTipCap(), old.GasTipCap())):
		return txpool.ErrReplaceUnderpriced
	}
	p[at] = tx
	return nil
}

func outbids(offer, old *big.Int) bool {
	least := new(big.Int).Mul(old, big.NewInt(100+priceBump))
	return offer.Cmp(old) > 0 && offer.Cmp(least.Div(least, big.NewInt(100))) >= 0
}

// accounts returns the senders in a fixed order, so that blocks do not depend on map order.
func (p pool) accounts() []common.Address {
	senders := map[common.Address]bool{}
	for at := range p {
		senders[at.from] = true
	}
	return slices.SortedFunc(maps.Keys(senders), common.Address.Cmp)
}

// submit takes a transaction as a node does and, unless there is a block time, mines it.
func (c *Chain) submit(tx *types.Transaction) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.admit(tx)
}

// Transact sends a transaction from the account of key, and fails unless it is mined at
// once and succeeds. It is for setting a chain up.
func (c *Chain) Transact(key *ecdsa.PrivateKey, to common.Address, value *big.Int, data []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	state, err := c.geth.state()
	if err != nil {
		return err
	}
	tx, err := types.SignNewTx(key, c.geth.signer, &types.DynamicFeeTx{
		Nonce: state.GetNonce(crypto.PubkeyToAddress(key.PublicKey)),
		To:    &to, Value: value, Data: data, Gas: params.MaxTxGas, GasFeeCap: c.geth.nextBaseFee(),
	})
	if err != nil {
		return err
	}
	if err := c.admit(tx); err != nil {
		return err
	}
	if !c.geth.succeeded(tx.Hash()) {
		return fmt.Errorf("evmchain: a transaction to %s reverted or was not mined", to)
	}
	return nil
}

func (c *Chain) admit(tx *types.Transaction) error {
	if c.closed {
		return errClosed
	}
	at, err := c.validate(tx)
	if err != nil {
		return err
	}
	if err := c.pool.add(at, tx); err != nil {
		return err
	}
	return c.mineInstantly()
}

// validate refuses what go-ethereum's pool refuses, in its words.
func (c *Chain) validate(tx *types.Transaction) (slot, error) {
	if !tx.Protected() {
		return slot{}, errors.New("only replay-protected (EIP-155) transactions allowed over RPC")
	}
	err := txpool.ValidateTransaction(tx, c.geth.head(), c.geth.signer, &txpool.ValidationOptions{
		Config:  c.geth.eth.BlockChain().Config(),
		Accept:  1<<types.LegacyTxType | 1<<types.AccessListTxType | 1<<types.DynamicFeeTxType | 1<<types.SetCodeTxType,
		MaxSize: maxTxSize,
		MinTip:  new(big.Int),
	})
	if err != nil {
		return slot{}, err
	}
	from, err := types.Sender(c.geth.signer, tx)
	if err != nil {
		return slot{}, err
	}
	state, err := c.geth.state()
	if err != nil {
		return slot{}, err
	}
	if next := state.GetNonce(from); tx.Nonce() < next {
		return slot{}, fmt.Errorf("%w: next nonce %v, tx nonce %v", core.ErrNonceTooLow, next, tx.Nonce())
	}
	if balance, cost := state.GetBalance(from).ToBig(), tx.Cost(); balance.Cmp(cost) < 0 {
		return slot{}, fmt.Errorf("%w: balance %v, tx cost %v, overshot %v",
			core.ErrInsufficientFunds, balance, cost, new(big.Int).Sub(cost, balance))
	}
	return slot{from, tx.Nonce()}, nil
}

// ready returns the waiting transactions that the next block could hold, in order.
func (c *Chain) ready() ([]slot, error) {
	if len(c.pool) == 0 {
		return nil, nil
	}
	state, err := c.geth.state()
	if err != nil {
		return nil, err
	}
	baseFee := c.geth.nextBaseFee()
	gasLeft := uint64(blockGasLimit)
	var ready []slot
	for _, from := range c.pool.accounts() {
		for at := (slot{from, state.GetNonce(from)}); ; at.nonce++ {
			tx := c.pool[at]
			if tx == nil || tx.GasFeeCapIntCmp(baseFee) < 0 || tx.Gas() > gasLeft {
				break
			}
			gasLeft -= tx.Gas()
			ready = append(ready, at)
		}
	}
	return ready, nil
}

// pendingNonce returns the first nonce of an account that is neither mined nor waiting.
func (c *Chain) pendingNonce(from common.Address) (uint64, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	state, err := c.geth.state()
	if err != nil {
		return 0, err
	}
	nonce := state.GetNonce(from)
	for c.pool[slot{from, nonce}] != nil {
		nonce++
	}
	return nonce, nil
}

// waiting returns the waiting transaction with the given hash, or nil, and its sender.
func (c *Chain) waiting(hash common.Hash) (*types.Transaction, common.Address) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for at, tx := range c.pool {
		if tx.Hash() == hash {
			return tx, at.from
		}
	}
	return nil, common.Address{}
}
