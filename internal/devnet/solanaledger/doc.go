// Package solanaledger is the devnet's Solana: a token ledger that checks and
// applies real signed transactions, behind the RPC methods that payments use.
package solanaledger
