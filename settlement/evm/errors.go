package evm

import (
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/httpx"
)

var (
	// ErrWrongChain means that a node serves another chain than the one dialled.
	ErrWrongChain = errors.New("wrong chain")
	// ErrBehind means that no node has reached a block that the answer needs.
	ErrBehind = errors.New("the node is behind")
	// ErrInsufficientFunds means that the wallet has too little ether for a transaction.
	ErrInsufficientFunds = errors.New("not enough ether")
	// ErrFeeTooHigh means that gas costs more than [SenderOptions] allows.
	ErrFeeTooHigh = errors.New("gas is too dear")
	// ErrReplaced means that another transaction took this one's nonce, so it can
	// never land. Its key may be tried again.
	ErrReplaced = errors.New("another transaction took its nonce")
)

// RevertError is a contract's refusal of a read, a simulation or a mined transaction.
type RevertError struct {
	// Data is what the contract returned. A custom error is decoded from it.
	Data []byte
	// Reason is the text of Error(string), or the meaning of Panic(uint256).
	Reason string
	// Hash is the transaction, if it was mined and so cost gas. Otherwise it is zero.
	Hash common.Hash
}

func newRevertError(data []byte) *RevertError {
	reason, _ := abi.UnpackRevert(data) // a custom error has none
	return &RevertError{Data: data, Reason: reason}
}

func (e *RevertError) Error() string {
	subject := "the call"
	if e.Hash != (common.Hash{}) {
		subject = "transaction " + e.Hash.Hex()
	}
	switch {
	case e.Reason != "":
		return fmt.Sprintf("%s reverted: %s", subject, httpx.Quote(e.Reason))
	case len(e.Data) > 0:
		return fmt.Sprintf("%s reverted with data %#.100x", subject, e.Data)
	}
	return subject + " reverted without a reason"
}
