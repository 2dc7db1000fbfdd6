// Package auction is the Resource Auction: its rules, and strategies for it.
//
//	player, err := arena.New(rz, me.ID, auction.Game, nil, nil)
//
// The default strategy models each opponent, and remembers it from match to match. It never
// sees a bid but its own. It does need the resource's value, which the server shows in an undocumented place.
package auction
