package wallet

import (
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement/wallet/internal/keytext"
)

// ParseEVMAddress reads 0x and 40 hex digits. Mixed case must be the address's
// EIP-55 checksum; all lower or all upper case carries none.
//
// Text of any other shape is left out of the error, since it may be a key.
func ParseEVMAddress(text string) (common.Address, error) {
	const want = "an EVM address is 0x and 40 hex digits"
	if !common.IsHexAddress(text) {
		return common.Address{}, fmt.Errorf("wallet: address: found %s; %s", keytext.Describe(text), want)
	}
	digits, ok := strings.CutPrefix(text, "0x")
	if !ok {
		return common.Address{}, fmt.Errorf("wallet: address %s does not start with 0x; %s", text, want)
	}
	address := common.HexToAddress(text)
	mixedCase := digits != strings.ToLower(digits) && digits != strings.ToUpper(digits)
	if mixedCase && text != address.Hex() {
		return common.Address{}, fmt.Errorf("wallet: address %s fails its EIP-55 checksum, so it has a typo; copy it again", text)
	}
	return address, nil
}
