package solana

import (
	"encoding/binary"
	"errors"
	"slices"
)

// ErrUnsupportedMint reports a Token-2022 mint whose transfers would fail, or would not be worth their amount.
var ErrUnsupportedMint = errors.New("the token cannot make an exact payment")

// The extensions of a mint that bear on a transfer.
const (
	extTransferFee     = 1
	extNonTransferable = 9
	extInterestBearing = 10
	extTransferHook    = 14
	extScaledAmount    = 25
	extPausable        = 26
)

// Offsets in those extensions. A mint has two fees, one of which takes over at some epoch.
const (
	olderFeeRateAt = 88
	newerFeeRateAt = 106
	afterAuthority = 32
)

// obstacle describes what keeps a mint from moving an exact amount, or returns "".
// Some stablecoins have a fee of zero and no hook program, which are no obstacle.
func (a *account) obstacle() string {
	if !a.isToken(mintSize) {
		return "does not exist"
	}
	// Extensions follow an account's size of data and one byte for its type.
	for rest := a.Data.Content[min(accountSize+1, len(a.Data.Content)):]; len(rest) >= 4; {
		kind, size := binary.LittleEndian.Uint16(rest), int(binary.LittleEndian.Uint16(rest[2:]))
		if len(rest) < 4+size {
			return "has a malformed extension"
		}
		value := rest[4 : 4+size]
		rest = rest[4+size:]
		// A field that is missing counts as set.
		set := func(at, size int) bool {
			return len(value) < at+size || slices.ContainsFunc(value[at:at+size], func(b byte) bool { return b != 0 })
		}
		switch {
		case kind == extTransferFee && (set(olderFeeRateAt, 2) || set(newerFeeRateAt, 2)):
			return "charges a transfer fee, so the payee would get less than the price"
		case kind == extTransferHook && set(afterAuthority, 32):
			return "has a transfer hook, which needs accounts that an x402 payment does not carry"
		case kind == extPausable && set(afterAuthority, 1):
			return "is paused"
		case kind == extNonTransferable:
			return "is not transferable"
		case kind == extInterestBearing || kind == extScaledAmount:
			return "scales its amounts, so no budget could count them"
		}
	}
	return ""
}
