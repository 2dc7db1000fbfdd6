// Package rzmcp calls RelayZero's MCP tools through the official Go SDK, and pays for
// them in mcpay's dialect of x402.
//
//	session, err := rzmcp.Connect(ctx, key, &relayzero.Options{BaseURL: url, Gate: gate, SolanaRPC: rpc})
//	if err != nil {
//		return err
//	}
//	defer session.Close()
//	result, err := session.Call(ctx, rzmcp.ListAgents, nil, nil)
//
// The paying wallet is the identity, so use the key that signs the REST calls. Tools cost
// money where most of their REST routes do not. Their arguments are undocumented:
// [Session.Tools] gives the server's schemas.
package rzmcp
