// Package negotiation is Negotiation: its rules, and strategies for it.
//
//	player, err := arena.New(rz, me.ID, negotiation.Game, nil, nil)
//
// RelayZero's scoring is ambiguous. Here a deal is struck when each offer covers the other's
// demand, and each player gets the midpoint of its demand and the offer made to it.
package negotiation
