// Package arena plays RelayZero matches. The author supplies a [Strategy]; a [Player]
// finds opponents, pays entry fees through the gate, moves, and resumes after a restart.
//
//	player, err := arena.New(rz, me.ID, arena.Dilemma(arena.TitForTat), nil)
//	if err != nil {
//		return err
//	}
//	return player.Run(ctx, 3)
//
// The player follows no script. Each pass reads the match and the player's own notes, and
// decides from those alone, so a restart or a lost reply is no special case. An entry and
// a move are each noted before they are sent.
package arena
