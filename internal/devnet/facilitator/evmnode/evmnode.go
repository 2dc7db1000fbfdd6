package evmnode

import (
	"context"
	"crypto/ecdsa"
	"fmt"
	"math/big"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
)

// blockTimeout bounds the wait for a transaction that the chain may have dropped.
const blockTimeout = 30 * time.Second

// withBytes is go-ethereum's name for the overload that takes the signature whole.
const withBytes = "transferWithAuthorization"

// Node is a [facilitator.EVM].
type Node struct {
	chain  *evmchain.Chain
	client *ethclient.Client
	sender *bind.TransactOpts
	// sending is held from reading the account's nonce until the chain has the transaction.
	sending sync.Mutex
}

// key is public knowledge, like those of the devnet's other fixed accounts.
func key() *ecdsa.PrivateKey {
	return crypto.ToECDSAUnsafe(crypto.Keccak256([]byte("souk devnet facilitator")))
}

// Address returns the account that sends settlements. The chain's genesis must give it ether.
func Address() common.Address { return crypto.PubkeyToAddress(key().PublicKey) }

// New returns a node that settles on chain.
func New(chain *evmchain.Chain) (*Node, error) {
	client, err := ethclient.Dial(chain.URL())
	if err != nil {
		return nil, err
	}
	return &Node{chain: chain, client: client, sender: bind.NewKeyedTransactor(key(), big.NewInt(evmchain.ChainID))}, nil
}

// Network implements [facilitator.EVM].
func (n *Node) Network() money.Network { return money.Devnet }

// Sender implements [facilitator.EVM].
func (n *Node) Sender() common.Address { return n.sender.From }

func (n *Node) bind(token common.Address) (*bind.BoundContract, error) {
	usdc, err := contracts.ABI("Usdc")
	if err != nil {
		return nil, err
	}
	return bind.NewBoundContract(token, *usdc, n.client, n.client, n.client), nil
}

// State implements [facilitator.EVM].
func (n *Node) State(ctx context.Context, token common.Address, a *x402.Authorization) (*facilitator.TokenState, error) {
	contract, err := n.bind(token)
	if err != nil {
		return nil, err
	}
	state, opts := &facilitator.TokenState{Time: n.chain.Now()}, &bind.CallOpts{Context: ctx}
	// An idle chain's next block has the wall clock's time.
	if now := time.Now(); now.After(state.Time) {
		state.Time = now
	}
	if err := contract.Call(opts, &[]any{&state.Balance}, "balanceOf", a.From); err != nil {
		return nil, err
	}
	return state, contract.Call(opts, &[]any{&state.NonceUsed}, "authorizationState", a.From, a.Nonce)
}

// Transfer implements [facilitator.EVM].
func (n *Node) Transfer(ctx context.Context, token common.Address, p *x402.EVMPayload) (common.Hash, error) {
	contract, err := n.bind(token)
	if err != nil {
		return common.Hash{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, blockTimeout)
	defer cancel()
	opts, a := *n.sender, &p.Authorization
	opts.Context = ctx
	n.sending.Lock()
	tx, err := contract.Transact(&opts, withBytes, a.From, a.To, a.Value, a.ValidAfter, a.ValidBefore, a.Nonce, []byte(p.Signature))
	n.sending.Unlock()
	if err != nil {
		return common.Hash{}, err
	}
	receipt, err := bind.WaitMined(ctx, n.client, tx.Hash())
	if err == nil && receipt.Status != types.ReceiptStatusSuccessful {
		err = fmt.Errorf("transaction %s reverted", tx.Hash())
	}
	return tx.Hash(), err
}
