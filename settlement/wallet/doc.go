// Package wallet holds the signers for Base and other EVM chains, and reads and writes their key files.
//
//	key, err := wallet.LoadEVMKey("evm.key")
//	if err != nil {
//		log.Fatal(err)
//	}
//	fmt.Println(key.Address())
//
// The rest of Souk asks only for an [EVMSigner], so a key may as well live in another process.
// [EVMKey] is local, [RemoteSigner] asks a JSON-RPC service, and package keystore opens encrypted
// keys. All are safe for concurrent use, and neither they nor this package's errors show any part
// of a secret through fmt, log/slog or encoding/json. Package solanakey is the same for Solana.
package wallet
