package wallet_test

import (
	"fmt"
	"log"

	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func ExampleParseEVMKey() {
	// Hardhat's first test account. Everyone knows its key.
	key, err := wallet.ParseEVMKey([]byte("0xac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%#v\n", key)
	// Output: EVM key 0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266 (redacted)
}

func ExampleParseEVMAddress() {
	_, err := wallet.ParseEVMAddress("0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92267")
	fmt.Println(err)
	// Output: wallet: address 0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92267 fails its EIP-55 checksum, so it has a typo; copy it again
}

func ExampleEVMKey_Save() {
	key := must(solanakey.Load("id.json"))         // or wallet.LoadEVMKey; Parse takes the text itself
	err := wallet.GenerateEVMKey().Save("evm.key") // mode 0600; never overwrites
	fmt.Println(key, err)
}

func ExampleNewRemoteSigner() {
	address := must(wallet.ParseEVMAddress("0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"))
	signer := must(wallet.NewRemoteSigner("https://signer.example/TOKEN", address, nil))
	fmt.Println(signer.Address())
	// Output: 0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266
}
