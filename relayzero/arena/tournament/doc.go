// Package tournament plays strategies against each other offline, by the rules that the devnet uses.
//
//	record, err := tournament.Play(ctx, auction.Game, mine, auction.Game.Strategies["blotto"], nil)
//	if err != nil {
//		return err
//	}
//	fmt.Println(record.WinRate())
package tournament
