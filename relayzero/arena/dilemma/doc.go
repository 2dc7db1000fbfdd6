// Package dilemma is Prisoner's Dilemma: its rules, and strategies for it.
//
//	player, err := arena.New(rz, me.ID, dilemma.Game, dilemma.Rule(dilemma.TitForTat), nil)
//
// Every strategy here needs only the scores, which RelayZero documents.
package dilemma
