// Package rzserver is the devnet's RelayZero: every documented route and MCP tool,
// with prices taken by x402, and prizes and escrow paid on the devnet's Solana ledger.
//
// It follows RelayZero's API document and shares no types with the client, so that one
// checks the other. docs/relayzero.md lists what it assumes where the document is silent.
package rzserver
