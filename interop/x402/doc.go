// Package x402 holds Souk's payments against the official x402 packages and mcpay, which run
// in one Node.js process with a real Solana VM. Run it as interop/run x402.
package x402
