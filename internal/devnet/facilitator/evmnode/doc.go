// Package evmnode connects the devnet's facilitator to the devnet's EVM chain. It is apart
// from package facilitator so that a test of Solana payments need not link that chain.
package evmnode
