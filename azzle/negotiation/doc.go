// Package negotiation speaks AZZLE's off-chain protocol: typed messages,
// identity links, and bargaining up to a digest that both sides have signed.
//
//	end, err := negotiation.New(db, key, transport, market, nil)
//	if err != nil {
//		log.Fatal(err)
//	}
//	err = end.Receive(ctx, func(m *negotiation.Message) error {
//		if m.Deal == nil || m.Deal.Stage(time.Now()) != negotiation.OurTurn {
//			return nil
//		}
//		_, err := end.Respond(ctx, m.Thread, negotiation.Concede(asking, least))
//		return err
//	})
//
// Messages are validated and hashed as AZZLE's TypeScript SDK does it, in both
// versions. An [Endpoint] also checks authors, order, expiry, terms and
// signatures, which that SDK largely takes on trust. Nothing here reads the
// chain or moves money, and no message proves that money has moved.
package negotiation
