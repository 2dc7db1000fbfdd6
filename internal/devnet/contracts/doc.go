// Package contracts holds the devnet's stand-ins for AZZLE's V2 and V1 contracts and for
// what surrounds them on Base, and builds a genesis state with all of them deployed.
//
//	deployment, err := contracts.Genesis(nil)
//	if err != nil {
//		return err
//	}
//	chain, err := evmchain.Start(&evmchain.Options{Alloc: deployment.Alloc})
//
// The Solidity is in src and its output in compiled. The contracts are for tests
// only: anyone can mint the tokens and set the prices. See docs/devnet-contracts.md.
package contracts

//go:generate node ../../../tools/compile-contracts.js src compiled
