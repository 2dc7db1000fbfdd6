package dilemma_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/relayzero/arena/dilemma"
)

func TestHistoryFollowsFromScores(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	actions := []dilemma.Action{dilemma.Cooperate, dilemma.Defect}
	turns := []arena.Turn{{Number: 1}}
	var played []dilemma.Round
	for i := range 200 {
		round := dilemma.Round{Mine: actions[random.IntN(2)], Theirs: actions[random.IntN(2)]}
		mine, theirs := round.Points()
		played = append(played, round)
		turns = append(turns, arena.Turn{Number: i + 2, Mine: turns[i].Mine + float64(mine), Theirs: turns[i].Theirs + float64(theirs)})
	}
	if got := dilemma.History(turns); !slices.Equal(got, played) {
		t.Errorf("got %v, want %v", got, played)
	}
}

func TestHistoryDoesNotGuess(t *testing.T) {
	// Three rounds of defection look like one of cooperation, and 2 to 2 is no round at all.
	if got := dilemma.History([]arena.Turn{{Number: 1}, {Number: 4, Mine: 3, Theirs: 3}, {Number: 5, Mine: 5, Theirs: 5}}); len(got) != 0 {
		t.Errorf("got %v", got)
	}
}

func TestStrategies(t *testing.T) {
	const theirs = "cdccddc"
	for want, strategy := range map[string]dilemma.Rule{
		"ccccccc": dilemma.AlwaysCooperate, "ddddddd": dilemma.AlwaysDefect, "ccdccdd": dilemma.TitForTat, "ccddddd": dilemma.Grim, "ccdddcd": dilemma.Pavlov,
	} {
		var history []dilemma.Round
		got := ""
		for _, letter := range theirs {
			mine := strategy(history)
			got += string(mine[:1])
			history = append(history, dilemma.Round{Mine: mine, Theirs: map[rune]dilemma.Action{'c': dilemma.Cooperate, 'd': dilemma.Defect}[letter]})
		}
		if got != want {
			t.Errorf("against %s: got %s, want %s", theirs, got, want)
		}
	}
}

func ExampleRule() {
	// Tit for two tats: forgive one defection.
	forgiving := dilemma.Rule(func(history []dilemma.Round) dilemma.Action {
		if n := len(history); n >= 2 && history[n-1].Theirs == dilemma.Defect && history[n-2].Theirs == dilemma.Defect {
			return dilemma.Defect
		}
		return dilemma.Cooperate
	})
	betrayed := dilemma.Round{Mine: dilemma.Cooperate, Theirs: dilemma.Defect}
	fmt.Println(forgiving([]dilemma.Round{betrayed}), forgiving([]dilemma.Round{betrayed, betrayed}))
	// Output: cooperate defect
}
