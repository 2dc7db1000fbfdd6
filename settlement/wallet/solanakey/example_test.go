package solanakey_test

import (
	"fmt"

	"github.com/souk/souk/settlement/wallet/solanakey"
)

func ExampleParse() {
	address := solanakey.Generate().PublicKey()
	_, err := solanakey.Parse([]byte(address.String()))
	fmt.Println(err)
	// Output: wallet: Solana key: found 32 bytes of base58, which may be a Solana address or a bare seed; a Solana key is the JSON array of 64 numbers that solana-keygen writes, or the same bytes in base58
}
