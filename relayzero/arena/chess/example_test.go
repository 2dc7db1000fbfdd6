package chess_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/souk/souk/relayzero/arena/chess"
)

func Example() {
	contest := chess.Game.Start(rand.New(rand.NewPCG(1, 2)))
	for i, move := range []string{"f2f3", "e7e5", "g2g4", "d8h4"} {
		if err := contest.Play(i%2, move); err != nil {
			log.Fatal(err)
		}
	}
	lead, over := contest.Result()
	fmt.Println("over:", over, "Black won:", lead < 0)
	// Output: over: true Black won: true
}
