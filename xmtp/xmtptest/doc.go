// Package xmtptest runs an XMTP node on loopback, for tests.
//
//	node := xmtptest.Start(t, nil)
//	// Point clients, Go or official, at node.URL().
//	node.DropNextResponse(xmtptest.SendGroupMessages)
//
// It speaks the gRPC of XMTP's v3 network and checks what the real node checks: key packages,
// identity updates and the headers of messages. Like the real node it knows nothing of epochs or
// members, and lets anyone read and write any topic. It keeps everything in memory until it is closed.
//
// Faults are methods of [Node]. What it assumes about the real node is listed in docs/devnet.md.
package xmtptest
