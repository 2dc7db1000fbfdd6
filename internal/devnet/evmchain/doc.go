// Package evmchain runs go-ethereum in process as the devnet's EVM chain, behind a JSON-RPC
// endpoint on loopback that behaves like Base's public one and can be steered like anvil.
//
// A block's time is the wall clock's, or one second after its parent if that is later. So once
// time has been moved forward, it depends on the number of blocks alone.
package evmchain
