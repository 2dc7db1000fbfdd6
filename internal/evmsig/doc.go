// Package evmsig reads Ethereum signatures. It stands apart from package wallet so that
// a program that only uses XMTP does not link Solana's libraries.
package evmsig
