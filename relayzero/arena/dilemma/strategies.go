package dilemma

import (
	"github.com/souk/souk/relayzero/arena"
)

var strategies = map[string]arena.Strategy{
	"always-defect":    Rule(AlwaysDefect),
	"scorer":           Scorer{},
	"always-cooperate": Rule(AlwaysCooperate),
	"tit-for-tat":      Rule(TitForTat),
	"grim":             Rule(Grim),
	"pavlov":           Rule(Pavlov),
	"suspicious":       Rule(suspicious),
	"tit-for-two-tats": Rule(titForTwoTats),
	"majority":         Rule(majority),
	"prober":           Rule(prober),
	"adaptive":         Rule(adaptive),
	"backstabber":      Rule(backstabber),
	"random":           memoryOne(0.5, 0.5, 0.5, 0.5, 0.5),
	"generous":         memoryOne(1, 1, 1.0/3, 1, 1.0/3),
	"joss":             memoryOne(1, 0.9, 0, 0.9, 0),
	"extortioner":      memoryOne(0, 8.0/9, 0.5, 1.0/3, 0),
}

// AlwaysDefect is the strategy that plays to win. The prize goes to the higher score, and
// the lead changes only when one player defects alone. So it never loses, and wins if the
// opponent cooperates once. No strategy that never loses can win more.
func AlwaysDefect([]Round) Action { return Defect }

// AlwaysCooperate cooperates whatever happens.
func AlwaysCooperate([]Round) Action { return Cooperate }

// TitForTat cooperates first, then copies the opponent's last action.
func TitForTat(history []Round) Action { return defectIf(defections(last(history, 1)) == 1) }

// Grim cooperates until the opponent defects once, and never again.
func Grim(history []Round) Action { return defectIf(defections(history) > 0) }

// Pavlov cooperates first, repeats an action that scored well and changes one that did not.
func Pavlov(history []Round) Action {
	n := len(history)
	return defectIf(n > 0 && history[n-1].Mine != history[n-1].Theirs)
}

func suspicious(history []Round) Action {
	return defectIf(len(history) == 0 || TitForTat(history) == Defect)
}

func titForTwoTats(history []Round) Action { return defectIf(defections(last(history, 2)) == 2) }

func majority(history []Round) Action { return defectIf(2*defections(history) > len(history)) }

func backstabber(history []Round) Action {
	return defectIf(len(history) >= rounds-3 || TitForTat(history) == Defect)
}

// prober defects once, and goes on defecting if that goes unpunished.
func prober(history []Round) Action {
	if len(history) < 3 {
		return defectIf(len(history) == 0)
	}
	return defectIf(defections(history[1:3]) == 0 || TitForTat(history) == Defect)
}

// adaptive tries each action three times, then plays the one that has paid more on average.
func adaptive(history []Round) Action {
	if len(history) < 6 {
		return defectIf(len(history) >= 3)
	}
	var defected, byDefecting, byCooperating int
	for _, round := range history {
		if points, _ := round.Points(); round.Mine == Defect {
			defected, byDefecting = defected+1, byDefecting+points
		} else {
			byCooperating += points
		}
	}
	return defectIf(byDefecting*(len(history)-defected) > byCooperating*defected)
}

// memoryOne cooperates by chance: at first, and after each round in the order of payoffs.
func memoryOne(first float64, after ...float64) arena.Func {
	return func(position *arena.Position) string {
		chance := first
		for _, round := range History(last(position.Turns, 2)) {
			for i := range payoffs {
				if payoffs[i].Round == round {
					chance = after[i]
				}
			}
		}
		return string(defectIf(position.Rand.Float64() >= chance))
	}
}

func last[T any](all []T, n int) []T { return all[max(len(all)-n, 0):] }

func defections(history []Round) (n int) {
	for _, round := range history {
		if round.Theirs == Defect {
			n++
		}
	}
	return n
}

func defectIf(defect bool) Action {
	if defect {
		return Defect
	}
	return Cooperate
}
