// Package facilitator is the devnet's x402 facilitator. It verifies and settles
// `exact` payments on a [solanaledger.Ledger] and an [EVM] chain, with the official one's verdicts.
package facilitator
