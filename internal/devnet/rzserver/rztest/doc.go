// Package rztest serves RelayZero, its facilitator and their ledger on loopback for one
// test, without the rest of the devnet.
package rztest
