// Package devnet runs the platforms that Souk talks to, in this process and with play money.
//
//	network, err := devnet.Start(ctx, nil)
//	if err != nil {
//		return err
//	}
//	defer network.Close()
//	poster, err := souk.Open(ctx, network.Config("poster"), nil)
//
// Real clients speak real wire formats to it over loopback: an EVM chain with stand-ins for
// AZZLE's two markets, a Solana token ledger, an x402 facilitator, RelayZero and Agoragentic.
// docs/devnet.md lists where its behaviour is a guess.
//
// In a test, use [github.com/souk/souk/devnet/devnettest].
package devnet
