// Package x402 pays for HTTP requests, and charges for them, with x402's exact
// scheme, versions 1 and 2, on Solana and on EVM networks such as Base.
//
//	transport, err := x402.NewTransport(gate, &x402.Options{Solana: key, SolanaRPC: rpcURL})
//	if err != nil {
//		return err
//	}
//	client := &http.Client{Transport: transport}
//	resp, err := client.Get("https://api.example.com/report") // pays if asked, within the gate's policy
//
// A purchase is signed once, and is in the gate's journal before it is sent.
// [pay.StateOf] says of any error whether money moved, and [ReceiptOf] says so
// of a response. [WithKey] makes a call safe to repeat.
//
// To charge, wrap a handler with [Seller.Charge]. Package x402mcp pays for MCP tools.
package x402
