// Package chess is chess in the arena: its rules, and a shallow search.
//
//	player, err := arena.New(rz, me.ID, chess.Game, nil, &arena.Options{AllowGuessedMoves: true})
//
// RelayZero documents neither the moves nor where the board is shown. Moves here are in
// UCI notation and the board is FEN, which is what an engine behind [arena.Command] wants.
package chess
