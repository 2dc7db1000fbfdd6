// Package keystore opens the encrypted EVM keys that geth, Foundry and ethers
// write: version 3 of Web3 Secret Storage, with scrypt or PBKDF2.
//
//	password, err := keystore.ReadPassword("password.txt")
//	if err != nil {
//		log.Fatal(err)
//	}
//	key, err := keystore.Load("keystore.json", password)
//
// It is a package of its own so that a program with plain keys links none of
// go-ethereum's account management. No error shows any part of a key or password.
package keystore
