// Package a2a is a JSON-RPC client for any agent that speaks Agent2Agent 0.3.
//
//	client, err := a2a.New("https://agent.example/a2a", nil)
//	if err != nil {
//		return err
//	}
//	result, err := client.Send(ctx, a2a.NewMessage(a2a.Text("hello")))
//	if err != nil {
//		return err
//	}
//	fmt.Println(result.Text())
//
// With [Options.Buyer] it pays a task's x402 challenge, through the gate.
//
// It cannot buy on Agoragentic: it takes neither that platform's key nor a listing id.
// Package agoragentic does that, with the checks that a purchase needs.
package a2a
