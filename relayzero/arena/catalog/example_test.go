package catalog_test

import (
	"fmt"
	"log"

	"github.com/souk/souk/relayzero/arena/catalog"
)

func ExampleFind() {
	game, err := catalog.Find("resource_auction")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Fee, game.Default)
	// Output: $0.05 modeller
}
