package x402

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/solana"
)

const (
	// How far back a seller looks for a payment: about an hour, on Solana and on Base.
	arrivalSlots  = 9000
	arrivalBlocks = 1800

	arrivalTimeout = 30 * time.Second
)

var transferred = crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)"))

// arrival returns the transaction in which a verified payment reached the seller, or "".
func (c *checkout) arrival(ctx context.Context) (transaction string, err error) {
	ctx, cancel := context.WithTimeout(ctx, arrivalTimeout)
	defer cancel()
	asset, payload := c.price.Amount.Asset(), c.request.Payment.Payload
	switch s := c.seller; {
	case isSolana(asset.Network) && s.solana != nil:
		return solanaArrival(ctx, s.solana, payload)
	case s.evm != nil && s.evm.Network() == asset.Network:
		return evmArrival(ctx, s.evm, common.HexToAddress(asset.Address), payload)
	}
	return "", fmt.Errorf("x402: the seller cannot read %s; set SellerOptions.Solana or SellerOptions.EVM", asset.Network)
}

// solanaArrival looks for the token owner's signature, which covers the whole transfer.
func solanaArrival(ctx context.Context, node *solana.Client, raw json.RawMessage) (string, error) {
	var payload SolanaPayload
	if err := json.Unmarshal(raw, &payload); err != nil {
		return "", err
	}
	tx, _, err := solana.DecodeTransaction(payload.Transaction)
	if err != nil {
		return "", err
	}
	// The exact scheme fixes the transfer's place, and that of its accounts.
	const transfer, source, owner = 2, 0, 3
	steps, keys := tx.Message.Instructions, tx.Message.AccountKeys
	if len(steps) <= transfer || len(steps[transfer].Accounts) <= owner {
		return "", errors.New("x402: the payment has no transfer")
	}
	accounts := steps[transfer].Accounts
	// The first signature is the fee payer's, which nobody has verified.
	signer := int(accounts[owner])
	if signer == 0 || signer >= len(tx.Signatures) {
		return "", errors.New("x402: the token's owner has not signed the payment")
	}
	now, err := node.LatestBlockhash(ctx)
	if err != nil {
		return "", err
	}
	pending := &solana.Pending{
		Source: keys[accounts[source]], Signature: tx.Signatures[signer],
		Blockhash: solana.Blockhash{Slot: now.Slot - min(now.Slot, arrivalSlots), LastValidHeight: math.MaxInt64},
	}
	for _, step := range steps {
		if keys[step.ProgramIDIndex] == sol.MemoProgramID {
			pending.Memo = string(step.Data)
		}
	}
	fate, id, err := node.Trace(ctx, pending)
	if fate != solana.Landed {
		return "", err
	}
	return id.String(), nil
}

// evmArrival needs the transfer that follows the nonce's use, since the buyer can sign other terms under the same nonce.
func evmArrival(ctx context.Context, node *evm.Client, token common.Address, raw json.RawMessage) (string, error) {
	payload, err := ParseEVMPayload(raw)
	if err != nil {
		return "", err
	}
	head, err := node.Head(ctx)
	if err != nil {
		return "", err
	}
	a := payload.Authorization
	var usedIn common.Hash
	var usedAt uint
	for log, err := range node.Logs(ctx, ethereum.FilterQuery{
		FromBlock: new(big.Int).SetUint64(head.Number - min(head.Number, arrivalBlocks)), ToBlock: new(big.Int).SetUint64(head.Number),
		Addresses: []common.Address{token},
		Topics: [][]common.Hash{
			{authorizationUsed, transferred}, {common.BytesToHash(a.From[:])}, {a.Nonce, common.BytesToHash(a.To[:])},
		},
	}) {
		switch {
		case err != nil:
			return "", err
		case len(log.Topics) != 3:
		case log.Topics[0] == authorizationUsed && log.Topics[2] == a.Nonce:
			usedIn, usedAt = log.TxHash, log.Index
		case log.Topics[0] == transferred && log.TxHash == usedIn && log.Index == usedAt+1 &&
			common.BytesToAddress(log.Topics[2][:]) == a.To && new(big.Int).SetBytes(log.Data).Cmp(a.Value) == 0:
			return log.TxHash.Hex(), nil
		}
	}
	return "", nil
}
