// Package xmtp is a client of XMTP, the end-to-end encrypted messaging network, in pure Go.
//
//	client, err := xmtp.Open(ctx, xmtp.Config{Store: db, Signer: signer, SealingKey: key, Endpoint: xmtp.Dev})
//	if err != nil {
//		return err
//	}
//	defer client.Close()
//	return client.Stream(ctx, func(m xmtp.Message) error {
//		if text, ok := m.Content.Text(); ok {
//			_, err := m.Conversation.Send(ctx, xmtp.Text("you said: "+text))
//			return err
//		}
//		return nil
//	})
//
// A wallet has one inbox, and each device or program that speaks for it is an installation.
// The installation lives in the store, so keep the store and its sealing key across restarts.
//
// The MLS code underneath has had no independent audit.
package xmtp
