package wallet

import (
	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/evmsig"
)

// ErrMalformedSignature reports bytes that are nobody's signature.
var ErrMalformedSignature = evmsig.ErrMalformed

const legacyV = evmsig.LegacyV

// RecoverEVM returns the account that signed hash, which is [TypedData.Hash]
// or go-ethereum's accounts.TextHash of a message.
//
// It reads the spellings that ethers does: r ‖ s ‖ v with v 0, 1, 27, 28 or in
// the style of EIP-155, and the 64 bytes of EIP-2098. It refuses an s whose
// top bit is set. One signature thus has several spellings, and its bytes must
// never serve as an identifier.
func RecoverEVM(hash common.Hash, signature []byte) (common.Address, error) {
	return evmsig.Recover(hash, signature)
}
