// Package api is the transport between an XMTP client and the network.
//
//	node, err := api.NewGRPC(api.ProductionURL, nil)
//	err = node.SendGroupMessage(ctx, api.Outgoing{Data: ciphertext})
//	for message, err := range node.SubscribeGroups(ctx, []api.Position{{GroupID: id, After: cursor}}) {
//		cursor = message.Cursor
//	}
//
// [Transport] hides batches, pages, rate limits, retries and reconnections. XMTP has announced a move
// to a network with other RPCs and cursors but the same payloads, so [Cursor] is opaque.
//
// A write that fails may have taken effect, unless its error is [ErrRefused]. Sending the same group
// message, welcome or key package again is harmless. An identity update is never sent twice here, since
// the node would refuse the copy: after a failure, read the inbox's log to learn what happened.
package api
