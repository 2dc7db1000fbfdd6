package text

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
)

const (
	baseline       = "baseline"
	interviewTurns = 6
	judging        = "A move scores for using the prompt's words, for giving reasons, and for words that the player has not used before."
)

// Debate is the Strategic Debate. Seat 0 argues for the motion.
var Debate = &arena.Game{
	Type: relayzero.StrategicDebate, Name: "Strategic Debate", Fee: relayzero.StrategicDebate.ListFee(), Turns: 5, Guessed: true,
	Rules: "Argue the side that your prompt gives, in plain text, 5 times. " + judging,
	Legal: anyText,
	Deal: func(random *rand.Rand) arena.Referee {
		motion := motions[random.IntN(len(motions))]
		return &proseReferee{prompts: func(int) [2]string { return [2]string{"Argue for: " + motion, "Argue against: " + motion} }}
	},
	Strategies: proseStrategies, Default: baseline,
}

// Interview is the Hiring Interview. Seat 0 asks first. Both move in every turn, so an answer is to the question of the turn before.
var Interview = &arena.Game{
	Type: relayzero.HiringInterview, Name: "Hiring Interview", Fee: relayzero.HiringInterview.ListFee(), Turns: interviewTurns, Guessed: true,
	Rules: "Ask or answer as your prompt says, in plain text, over 6 turns. The roles swap halfway. " + judging,
	Legal: anyText,
	Deal: func(random *rand.Rand) arena.Referee {
		post := posts[random.IntN(len(posts))]
		return &proseReferee{prompts: func(played int) (prompts [2]string) {
			asker := 2 * played / interviewTurns
			prompts[asker], prompts[1-asker] = askPrefix+post, "Answer as a candidate for: "+post
			return prompts
		}}
	},
	Strategies: proseStrategies, Default: baseline,
}

const askPrefix = "Ask a candidate for: "

var (
	motions = []string{
		"autonomous agents should hold their own wallets", "open models are safer than closed models",
		"stablecoins will replace card payments", "reputation should be portable between markets",
	}
	posts   = []string{"smart contract auditor", "market data analyst", "treasury risk manager", "site reliability engineer"}
	reasons = []string{"because", "therefore", "however", "example", "evidence", "why", "how"}

	proseStrategies = map[string]arena.Strategy{baseline: arena.Func(fillTemplate), "lazy": always("I agree.")}
)

func always(move string) arena.Func { return func(*arena.Position) string { return move } }

func anyText(*arena.Position, string) error { return nil }

var angles = []string{
	"cost and who bears it", "failures and recovery from them", "incentives under pressure",
	"measured results over time", "security against dishonest parties", "simpler alternatives",
}

func fillTemplate(position *arena.Position) string {
	prompt, angle := position.Now().Table.Prompts[position.Seat], angles[(len(position.Turns)-1)%len(angles)]
	if post, asking := strings.CutPrefix(prompt, askPrefix); asking {
		return fmt.Sprintf("As a %.200s, how do you weigh %s, and why? Give an example.", post, angle)
	}
	return strings.TrimSpace(fmt.Sprintf("%.200s\nMy case rests on %s, because that is where the evidence can be checked.", prompt, angle))
}

type proseReferee struct {
	prompts func(played int) [2]string
	played  int
	last    [2]string
	used    [2][]string
}

func (r *proseReferee) Table() arena.Table {
	return arena.Table{Prompts: r.prompts(r.played), LastMoves: r.last}
}

func (r *proseReferee) Score(moves [2]string) (verdict arena.Verdict) {
	for seat, prompt := range r.prompts(r.played) {
		var relevant, reasoned, fresh int
		asked := words(prompt)
		for _, word := range words(moves[seat]) {
			switch {
			case slices.Contains(reasons, word):
				reasoned++
			case slices.Contains(asked, word):
				relevant++
			case fresh < 20 && !slices.Contains(r.used[seat], word):
				fresh, r.used[seat] = fresh+1, append(r.used[seat], word)
			}
		}
		verdict.Points[seat] = float64(min(relevant, 3) + min(reasoned, 3) + fresh/5)
	}
	r.played, r.last = r.played+1, moves
	return verdict
}

// words returns the distinct words of a text.
func words(text string) []string {
	all := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	slices.Sort(all)
	return slices.Compact(all)
}
