package evmsig

import (
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
)

// ErrMalformed reports bytes that are nobody's signature.
var ErrMalformed = errors.New("wallet: malformed signature")

// The offsets that Ethereum has added to a signature's recovery bit.
const (
	LegacyV = 27
	eip155V = 35 // plus twice the chain id
)

// Recover returns the account that signed hash. wallet.RecoverEVM lists the spellings that it reads.
func Recover(hash common.Hash, signature []byte) (common.Address, error) {
	sig, err := Normalize(signature)
	if err != nil {
		return common.Address{}, err
	}
	public, err := crypto.Ecrecover(hash[:], sig[:])
	if err != nil {
		return common.Address{}, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	return common.BytesToAddress(crypto.Keccak256(public[1:])), nil
}

// Normalize returns r ‖ s ‖ v with v 0 or 1.
func Normalize(signature []byte) (sig [crypto.SignatureLength]byte, err error) {
	const sOffset, topBit = 32, 0x80
	copy(sig[:], signature)
	v := &sig[crypto.RecoveryIDOffset]
	switch {
	case len(signature) == len(sig)-1:
		*v = sig[sOffset] >> 7
		sig[sOffset] &^= topBit
	case len(signature) != len(sig):
		return sig, fmt.Errorf("%w: %d bytes, want 65 or 64", ErrMalformed, len(signature))
	case sig[sOffset]&topBit != 0:
		return sig, fmt.Errorf("%w: s is in the upper half of its range", ErrMalformed)
	case *v == LegacyV, *v == LegacyV+1, *v >= eip155V:
		*v = (*v - LegacyV) % 2
	case *v > 1:
		return sig, fmt.Errorf("%w: v is %d, want 27 or 28", ErrMalformed, *v)
	}
	return sig, nil
}
