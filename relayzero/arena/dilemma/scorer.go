package dilemma

import (
	"context"
	"encoding/json"
	"math"
	"slices"

	"github.com/souk/souk/relayzero/arena"
)

// Scorer plays for its own points, not for the prize. It tries each of a few plans against
// an opponent, one a match, and then keeps to the one that has scored best.
type Scorer struct{}

// plans start with the one for a stranger.
var plans = [...]Rule{reciprocate(2), reciprocate(1), AlwaysDefect, alternate, reciprocate(4)}

// reciprocate forgives once, offers peace to end a feud, gives up on an opponent who keeps
// abusing its trust, and defects in the last rounds.
func reciprocate(endgame int) Rule {
	return func(history []Round) Action {
		n, betrayals := len(history), 0
		for _, round := range history {
			if round == (Round{Cooperate, Defect}) {
				betrayals++
			}
		}
		switch {
		case n >= rounds-endgame || betrayals >= 4:
			return Defect
		case betrayals <= 1 || history[n-1].Mine == Defect:
			return Cooperate
		}
		return TitForTat(history)
	}
}

// alternate exploits an opponent who forgives every single defection.
func alternate(history []Round) Action { return defectIf(len(history)%2 == 1) }

// recall returns each plan's running mean score, a byte each, and the plan for this match.
func recall(position *arena.Position) (means []byte, plan int) {
	if json.Unmarshal(position.Memory, &means) != nil {
		return nil, 0
	}
	if len(means) < len(plans) {
		return means, len(means)
	}
	means = means[:len(plans)]
	return means, slices.Index(means, slices.Max(means))
}

// Move implements [arena.Strategy].
func (Scorer) Move(ctx context.Context, position *arena.Position) (string, error) {
	_, plan := recall(position)
	return plans[plan].Move(ctx, position)
}

// Learn implements [arena.Learner]. Recent matches weigh more, so that a plan that stops working is dropped.
func (Scorer) Learn(end *arena.Position) (json.RawMessage, error) {
	means, plan := recall(end)
	score := min(max(end.Now().Mine, 0), math.MaxUint8)
	if plan == len(means) {
		return json.Marshal(append(means, byte(score)))
	}
	means[plan] = byte(math.Round(0.75*float64(means[plan]) + 0.25*score))
	return json.Marshal(means)
}
