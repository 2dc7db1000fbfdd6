// Package solana builds sponsored token transfers, classic and Token-2022,
// and makes the few RPC reads that paying needs.
//
//	node, err := solana.NewClient(rpcURL, &solana.Options{Network: money.Solana})
//	if err != nil {
//		return err
//	}
//	usdc, _ := money.USDC(money.Solana)
//	balance, err := node.Balance(ctx, usdc, key.PublicKey())
//
// Nothing here sends a transaction. Package x402 does the spending, through the gate.
package solana
