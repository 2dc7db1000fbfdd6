package wallet

import (
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
)

// ErrMalformedSignature reports bytes that are nobody's signature.
var ErrMalformedSignature = errors.New("wallet: malformed signature")

// The offsets that Ethereum has added to a signature's recovery bit.
const (
	legacyV = 27
	eip155V = 35 // plus twice the chain id
)

// RecoverEVM returns the account that signed hash, which is [TypedData.Hash]
// or go-ethereum's accounts.TextHash of a message.
//
// It reads the spellings that ethers does: r ‖ s ‖ v with v 0, 1, 27, 28 or in
// the style of EIP-155, and the 64 bytes of EIP-2098. It refuses an s whose
// top bit is set. One signature thus has several spellings, and its bytes must
// never serve as an identifier.
func RecoverEVM(hash common.Hash, signature []byte) (common.Address, error) {
	sig, err := normalize(signature)
	if err != nil {
		return common.Address{}, err
	}
	public, err := crypto.Ecrecover(hash[:], sig[:])
	if err != nil {
		return common.Address{}, fmt.Errorf("%w: %w", ErrMalformedSignature, err)
	}
	return common.BytesToAddress(crypto.Keccak256(public[1:])), nil
}

// normalize returns r ‖ s ‖ v with v 0 or 1.
func normalize(signature []byte) (sig [crypto.SignatureLength]byte, err error) {
	const sOffset, topBit = 32, 0x80
	copy(sig[:], signature)
	v := &sig[crypto.RecoveryIDOffset]
	switch {
	case len(signature) == len(sig)-1:
		*v = sig[sOffset] >> 7
		sig[sOffset] &^= topBit
	case len(signature) != len(sig):
		return sig, fmt.Errorf("%w: %d bytes, want 65 or 64", ErrMalformedSignature, len(signature))
	case sig[sOffset]&topBit != 0:
		return sig, fmt.Errorf("%w: s is in the upper half of its range", ErrMalformedSignature)
	case *v == legacyV, *v == legacyV+1, *v >= eip155V:
		*v = (*v - legacyV) % 2
	case *v > 1:
		return sig, fmt.Errorf("%w: v is %d, want 27 or 28", ErrMalformedSignature, *v)
	}
	return sig, nil
}
