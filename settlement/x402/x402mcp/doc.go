// Package x402mcp calls paid tools on MCP servers, in the dialect of the x402
// specification and in mcpay's.
//
//	session, err := x402mcp.Connect(ctx, buyer, "https://api.example.com/mcp", nil)
//	if err != nil {
//		return err
//	}
//	defer session.Close()
//	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "report"}) // pays if asked
//
// A call is a purchase like any other of the [x402.Buyer]: it passes the gate, is
// signed once, and obeys [x402.WithKey], [x402.WithMaxPrice] and [x402.WithResend].
package x402mcp
