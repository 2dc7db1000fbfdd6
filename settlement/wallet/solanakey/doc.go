// Package solanakey holds the signer for Solana, and reads and writes its key files.
//
//	key, err := solanakey.Load("id.json")
//	if err != nil {
//		log.Fatal(err)
//	}
//	fmt.Println(key.PublicKey())
//
// The rest of Souk asks only for a [Signer], so a key may as well live in another process.
// A [Key] is safe for concurrent use, and neither it nor an error shows any part of a secret.
// It is apart from package wallet so that a program for Base or XMTP alone links no Solana library.
package solanakey
