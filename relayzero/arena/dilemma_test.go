package arena_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/souk/souk/relayzero/arena"
)

func TestHistoryFollowsFromScores(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	actions := []arena.Action{arena.Cooperate, arena.Defect}
	standings := []arena.Standing{{Turn: 1}}
	var played []arena.Round
	for i := range 200 {
		round := arena.Round{Mine: actions[random.IntN(2)], Theirs: actions[random.IntN(2)]}
		mine, theirs := round.Points()
		played = append(played, round)
		standings = append(standings, arena.Standing{Turn: i + 2, Mine: standings[i].Mine + float64(mine), Theirs: standings[i].Theirs + float64(theirs)})
	}
	if got := arena.DilemmaHistory(standings); !slices.Equal(got, played) {
		t.Errorf("got %v, want %v", got, played)
	}
}

func TestHistoryDoesNotGuess(t *testing.T) {
	// Three rounds of defection look like one of cooperation, and 2 to 2 is no round at all.
	if got := arena.DilemmaHistory([]arena.Standing{{Turn: 1}, {Turn: 4, Mine: 3, Theirs: 3}, {Turn: 5, Mine: 5, Theirs: 5}}); len(got) != 0 {
		t.Errorf("got %v", got)
	}
}

func TestStrategies(t *testing.T) {
	const theirs = "cdccddc"
	for want, strategy := range map[string]arena.Dilemma{
		"ccccccc": arena.AlwaysCooperate, "ddddddd": arena.AlwaysDefect, "ccdccdd": arena.TitForTat, "ccddddd": arena.Grim, "ccdddcd": arena.Pavlov,
	} {
		var history []arena.Round
		got := ""
		for _, letter := range theirs {
			mine := strategy(history)
			got += string(mine[:1])
			history = append(history, arena.Round{Mine: mine, Theirs: map[rune]arena.Action{'c': arena.Cooperate, 'd': arena.Defect}[letter]})
		}
		if got != want {
			t.Errorf("against %s: got %s, want %s", theirs, got, want)
		}
	}
}

func ExampleDilemma() {
	// Tit for two tats: forgive one defection.
	forgiving := arena.Dilemma(func(history []arena.Round) arena.Action {
		if n := len(history); n >= 2 && history[n-1].Theirs == arena.Defect && history[n-2].Theirs == arena.Defect {
			return arena.Defect
		}
		return arena.Cooperate
	})
	betrayed := arena.Round{Mine: arena.Cooperate, Theirs: arena.Defect}
	fmt.Println(forgiving([]arena.Round{betrayed}), forgiving([]arena.Round{betrayed, betrayed}))
	// Output: cooperate defect
}
