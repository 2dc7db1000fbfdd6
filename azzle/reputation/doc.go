// Package reputation rates AZZLE's posters and workers from the markets' events.
//
//	var ledger reputation.Ledger
//	if err := ledger.Update(ctx, market); err != nil {
//		return err
//	}
//	rating := ledger.Worker(address, nil)
//	fmt.Println(rating.Score.Value, rating.Tasks)
//
// AZZLE defines no score, so these figures are Souk's own; docs/azzle.md has the
// formulas. One owner can trade between two wallets for the price of the fees, so a
// good rating is evidence, not proof.
package reputation
