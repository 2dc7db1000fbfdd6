package auction

import "math"

const (
	// sampled is how many rivals stand for the whole belief.
	sampled = 10
	// step is the grain of budgets and bids in the rounds to come.
	step = 10
	// doubt is the scatter that each round to come adds to the final lead.
	doubt = 30
)

// typicalValues stand for the values to come, each as likely as the next.
var typicalValues = []float64{19, 37, 55, 73, 91}

// plan returns the bid with the best chance of winning the match.
func plan(v *view, belief []rival) float64 {
	if v.roundsLeft == 1 {
		return v.budget
	}
	rivals := sample(belief, v.random.Float64())
	values := []float64{v.value}
	if v.blind {
		values = typicalValues
	}
	gains := futureGains(v, rivals)
	winning := func(lead float64) float64 { return math.Erf(lead / (doubt * math.Sqrt(2*(v.roundsLeft-1)))) }

	chances := make([]float64, int(v.budget)+1)
	for _, value := range values {
		wins := winChances(rivals, value, v.roundsLeft, len(chances), 1)
		for bid, win := range wins {
			lead := v.lead + gainWith(gains, len(chances)-1-bid)
			chances[bid] += win*winning(lead+value) + (1-win)*winning(lead-value)
		}
	}
	best := 0
	for bid, chance := range chances {
		if chance > chances[best] {
			best = bid
		}
	}
	return float64(best)
}

// sample draws rivals in proportion to their weights, at even steps from an offset in [0, 1).
func sample(belief []rival, offset float64) (rivals []rival) {
	var total, sum float64
	for _, r := range belief {
		total += r.weight
	}
	for _, r := range belief {
		for sum += r.weight; len(rivals) < sampled && (float64(len(rivals))+offset)*total/sampled <= sum; {
			rivals = append(rivals, r)
		}
	}
	return rivals
}

// winChances returns the chance that each of n bids wins, from 0 up by grain.
func winChances(rivals []rival, value, roundsLeft float64, n int, grain float64) []float64 {
	wins := make([]float64, n)
	for _, r := range rivals {
		usual := r.usualBid(value, roundsLeft)
		for i := range wins {
			wins[i] += r.beats(float64(i)*grain, usual) / float64(len(rivals))
		}
	}
	return wins
}

// futureGains returns, for each budget in steps, the lead that the rounds after this one can be expected to add.
func futureGains(v *view, rivals []rival) []float64 {
	n := int(v.budget)/step + 2
	later := spend(rivals, []float64{v.value}, v.roundsLeft)
	var from func(rivals []rival, roundsLeft float64) []float64
	from = func(rivals []rival, roundsLeft float64) []float64 {
		gains := make([]float64, n)
		if roundsLeft == 0 {
			return gains
		}
		after := from(spend(rivals, typicalValues, roundsLeft), roundsLeft-1)
		for _, value := range typicalValues {
			wins := winChances(rivals, value, roundsLeft, n, step)
			for left := range gains {
				best := math.Inf(-1)
				for bid, win := range wins[:left+1] {
					if gain := (2*win-1)*value + after[left-bid]; gain > best {
						best = gain
					}
				}
				gains[left] += best / float64(len(typicalValues))
			}
		}
		return gains
	}
	return from(later, v.roundsLeft-1)
}

// spend returns the rivals after a round in which each pays its mean bid over values.
func spend(rivals []rival, values []float64, roundsLeft float64) []rival {
	after := make([]rival, len(rivals))
	for i, r := range rivals {
		after[i] = r
		for _, value := range values {
			after[i].budget -= r.usualBid(value, roundsLeft) / float64(len(values))
		}
		after[i].budget = max(after[i].budget, 0)
	}
	return after
}

// gainWith reads gains between its steps.
func gainWith(gains []float64, budget int) float64 {
	i, part := budget/step, float64(budget%step)/step
	return gains[i]*(1-part) + gains[i+1]*part
}
