// Package wallet holds the signers that Souk signs with, and reads and writes
// their key files.
//
//	key, err := wallet.LoadSolanaKey("id.json")
//	if err != nil {
//		log.Fatal(err)
//	}
//	fmt.Println(key.PublicKey())
//
// The rest of Souk asks only for an [EVMSigner] or a [SolanaSigner], so a key
// may as well live in another process. [EVMKey] and [SolanaKey] are local,
// [RemoteSigner] asks a JSON-RPC service, and package keystore opens encrypted keys.
// All are safe for concurrent use, and neither they nor this package's errors
// show any part of a secret through fmt, log/slog or encoding/json.
package wallet
