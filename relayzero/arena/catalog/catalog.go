package catalog

import (
	"fmt"
	"strings"

	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/relayzero/arena/auction"
	"github.com/souk/souk/relayzero/arena/chess"
	"github.com/souk/souk/relayzero/arena/dilemma"
	"github.com/souk/souk/relayzero/arena/negotiation"
	"github.com/souk/souk/relayzero/arena/text"
)

// Games returns every game, in RelayZero's order.
func Games() []*arena.Game {
	return []*arena.Game{dilemma.Game, negotiation.Game, text.PeerReview, auction.Game, text.Debate, text.Interview, text.Prediction, chess.Game}
}

// Find returns the game that RelayZero calls name.
func Find(name string) (*arena.Game, error) {
	var names []string
	for _, game := range Games() {
		if string(game.Type) == name {
			return game, nil
		}
		names = append(names, string(game.Type))
	}
	return nil, fmt.Errorf("there is no game %.50q; choose one of %s", name, strings.Join(names, ", "))
}
