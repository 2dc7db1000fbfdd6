package text

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
)

// Prediction is Market Prediction, on simulated markets.
var Prediction = &arena.Game{
	Type: relayzero.MarketPrediction, Name: "Market Prediction", Fee: relayzero.MarketPrediction.ListFee(), Turns: 8, Guessed: true,
	Rules: `Move {"probability":0.6}, the chance that the answer to your prompt is yes, 8 times. ` +
		"Each scores 100, less 100 times the square of its error.",
	Legal: func(_ *arena.Position, move string) error {
		_, err := parseForecast(move)
		return err
	},
	Deal:       func(random *rand.Rand) arena.Referee { return &market{random: random} },
	Strategies: map[string]arena.Strategy{baseline: arena.Func(forecastByRecord), "lazy": always(forecast(0.5))},
	Default:    baseline,
}

const (
	daysShown = 10
	question  = "A token rose on %d of the last %d days. Will it rise tomorrow?"
)

func forecast(probability float64) string { return fmt.Sprintf(`{"probability":%.2f}`, probability) }

func parseForecast(move string) (float64, error) {
	var f struct{ Probability *float64 }
	if json.Unmarshal([]byte(move), &f) != nil || f.Probability == nil || *f.Probability < 0 || *f.Probability > 1 {
		return 0, errors.New(`give a number from 0 to 1, as in {"probability":0.6}`)
	}
	return *f.Probability, nil
}

// forecastByRecord applies Laplace's rule of succession, and says one half to any other question.
func forecastByRecord(position *arena.Position) string {
	var rises, days uint16
	if _, err := fmt.Sscanf(position.Now().Table.Prompts[position.Seat], question, &rises, &days); err != nil || rises > days {
		return forecast(0.5)
	}
	return forecast((float64(rises) + 1) / (float64(days) + 2))
}

type market struct {
	random *rand.Rand
	trend  float64 // the hidden chance of a rise
}

func (m *market) day() (rise float64) {
	if m.random.Float64() < m.trend {
		return 1
	}
	return 0
}

func (m *market) Table() arena.Table {
	m.trend = m.random.Float64()
	var rises float64
	for range daysShown {
		rises += m.day()
	}
	prompt := fmt.Sprintf(question, int(rises), daysShown)
	return arena.Table{Prompts: [2]string{prompt, prompt}}
}

func (m *market) Score(moves [2]string) (verdict arena.Verdict) {
	outcome := m.day()
	for seat, move := range moves {
		probability, _ := parseForecast(move)
		miss := probability - outcome
		verdict.Points[seat] = math.Round(100 * (1 - miss*miss))
	}
	return verdict
}
