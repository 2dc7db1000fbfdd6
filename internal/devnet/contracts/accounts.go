package contracts

import (
	"crypto/ecdsa"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
)

// Account is one of the first ten accounts of the test mnemonic ("test" eleven
// times, then "junk"). Its key is public knowledge.
type Account struct {
	Name    string
	Address common.Address
	Key     *ecdsa.PrivateKey
}

var accountKeys = [...]struct{ name, key string }{
	{"owner", "ac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"},
	{"poster", "59c6995e998f97a5a0044966f0945389dc9e86dae88c7a8412f4603b6b78690d"},
	{"worker", "5de4111afa1a4b94908f83103eb1f1706367c2e68ca870fc3fb9a804cdab365a"},
	{"verifier", "7c852118294e51e653712a81e05800f419141751be58f605c371e15141b007a6"},
	{"verifier2", "47e179ec197488593b187f80a00eb0da91f1b9d0b13f8733639f19c30a34926a"},
	{"stranger", "8b3a350cf5c34c9194ca85829a2df0ec3153be0318b5e2d3348e872092edffba"},
	{"poster2", "92db14e403b83dfe3df233f83dfa3a0d7096f21ca9b0d6d6b8d88b2b4ec1564e"},
	{"worker2", "4bbbf85ce3377467afe5d46f804f221813b2bb87f24d81f60f1fcdbf7cbf4356"},
	{"burn", "dbda1821b80551c9d65939329250298aa3472ba22feea921c0cf5d620ea67b97"},
	{"reserve", "2a871d0798f97d79848a013d4936a73bf4cc922c825d33c1cf7073dff6d409c6"},
}

var accounts = sync.OnceValue(func() (all [len(accountKeys)]Account) {
	for i, a := range accountKeys {
		key := crypto.ToECDSAUnsafe(common.FromHex(a.key))
		all[i] = Account{Name: a.name, Address: crypto.PubkeyToAddress(key.PublicKey), Key: key}
	}
	return all
})

// Accounts returns the accounts that start with 10,000 ETH each: owner, poster,
// worker, verifier, verifier2, stranger, poster2, worker2, burn and reserve.
// The first owns every contract that has an owner.
func Accounts() []Account {
	all := accounts()
	return all[:]
}

// Named returns one of [Accounts]. Any other name is a bug in the caller, and panics.
func Named(name string) Account {
	for _, a := range accounts() {
		if a.Name == name {
			return a
		}
	}
	panic("contracts: no account is named " + name)
}
