package text_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/souk/souk/relayzero/arena/text"
)

func Example() {
	contest := text.Prediction.Start(rand.New(rand.NewPCG(1, 2)))
	fmt.Println("legal:", contest.Play(0, `{"probability":0.6}`) == nil)
	fmt.Println("legal:", contest.Play(1, "It will rise.") == nil)
	// Output:
	// legal: true
	// legal: false
}
