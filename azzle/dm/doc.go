// Package dm carries AZZLE's messages over XMTP, as plain text in one DM per wallet.
// souk.Open sets it up as Agent.Messages. With a client of your own:
//
//	messages := dm.New(db, func(context.Context) (*xmtp.Client, error) { return client, nil }, nil)
//	defer messages.Close()
//	err := messages.Send(ctx, wallet, []byte("hello"))
//
// The processes of a fleet each use a [Shared] instead.
//
// It is apart from packages negotiation and roles so that they do not link gRPC.
package dm
