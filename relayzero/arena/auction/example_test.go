package auction_test

import (
	"context"
	"fmt"

	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/relayzero/arena/auction"
)

// A strategy that bids half of what it has left.
func ExampleBudget() {
	half := arena.Func(func(position *arena.Position) string { return auction.Bid(auction.Budget(position) / 2) })

	position := &arena.Position{Turns: []arena.Turn{{Number: 1, Move: auction.Bid(70)}, {Number: 2}}}
	fmt.Println(half.Move(context.Background(), position))
	// Output: {"bid":215} <nil>
}
