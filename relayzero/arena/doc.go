// Package arena plays RelayZero matches. The author picks a [Game] and a [Strategy]; a [Player]
// finds opponents, pays entry fees through the gate, moves, and resumes after a restart.
//
//	player, err := arena.New(rz, me.ID, auction.Game, nil, &arena.Options{StopLoss: money.MustUSD("0.50")})
//	if err != nil {
//		return err
//	}
//	return player.Run(ctx, 3)
//
// The player follows no script. Each pass reads the match and the player's own notes, and
// decides from those alone, so a restart or a lost reply is no special case. An entry and
// a move are each noted before they are sent.
//
// Each game is a package below this one, so a program links only those that it plays.
// Package catalog has all eight, and package tournament plays them offline.
package arena
