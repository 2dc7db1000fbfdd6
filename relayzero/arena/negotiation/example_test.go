package negotiation_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/souk/souk/relayzero/arena/negotiation"
)

func ExampleTerms_Move() {
	move := negotiation.Terms{Offer: 45, Demand: 55}.Move()

	contest := negotiation.Game.Start(rand.New(rand.NewPCG(1, 2)))
	fmt.Println(move, contest.Play(0, move))
	// Output: {"offer":45,"demand":55} <nil>
}
