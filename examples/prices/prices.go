// Package prices is the job that the example bots trade: analyse a price series.
// The worker computes the report, and the poster and the verifier compute it again.
package prices

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// TaskType marks the scopes that this package understands.
const TaskType = "analysis.price-series"

// Scope is a task's public description.
type Scope struct {
	TaskType           string    `json:"taskType"`
	Title              string    `json:"title"`
	CompletionCriteria string    `json:"completionCriteria"`
	Prices             []float64 `json:"prices"`
}

// Report is the work. Its figures are fractions: 0.05 is 5%.
type Report struct {
	// Returns has the change from each price to the next.
	Returns     []float64 `json:"returns"`
	TotalReturn float64   `json:"totalReturn"`
	// Volatility is the sample standard deviation of Returns.
	Volatility float64 `json:"volatility"`
	// MaxDrawdown is the largest fall from a peak to a later price.
	MaxDrawdown float64 `json:"maxDrawdown"`
}

// NewScope returns the scope of a task that asks for a series to be analysed.
func NewScope(title string, series []float64) (string, error) {
	text, err := json.Marshal(Scope{
		TaskType: TaskType, Title: title, Prices: series,
		CompletionCriteria: "JSON with returns, totalReturn, volatility (sample standard deviation) and maxDrawdown, as fractions",
	})
	return string(text), err
}

// Analyse does the task that a scope describes.
func Analyse(scope string) (*Report, error) {
	var s Scope
	if err := json.Unmarshal([]byte(scope), &s); err != nil || s.TaskType != TaskType {
		return nil, errors.New("the scope is not a price analysis")
	}
	// The range keeps every figure finite, whatever a stranger posts.
	if len(s.Prices) < 3 || slices.Min(s.Prices) < 1e-18 || slices.Max(s.Prices) > 1e18 {
		return nil, errors.New("the scope needs at least three prices, each from 1e-18 to 1e18")
	}
	first, last := s.Prices[0], s.Prices[len(s.Prices)-1]
	report := &Report{TotalReturn: last/first - 1}
	peak, sum := first, 0.0
	for i, price := range s.Prices[1:] {
		change := price/s.Prices[i] - 1
		report.Returns, sum = append(report.Returns, change), sum+change
		peak = max(peak, price)
		report.MaxDrawdown = max(report.MaxDrawdown, 1-price/peak)
	}
	n, squares := float64(len(report.Returns)), 0.0
	for _, change := range report.Returns {
		squares += (change - sum/n) * (change - sum/n)
	}
	report.Volatility = math.Sqrt(squares / (n - 1))
	return report, nil
}

// Fault says what is wrong with delivered work, or "" if it agrees with r.
func (r *Report) Fault(work []byte) string {
	var got Report
	switch {
	case json.Unmarshal(work, &got) != nil:
		return "the work is not a report"
	case !slices.EqualFunc(got.Returns, r.Returns, near):
		return "the returns are wrong"
	case !near(got.TotalReturn, r.TotalReturn):
		return fmt.Sprintf("the total return is %.4f, not %.4f", r.TotalReturn, got.TotalReturn)
	case !near(got.Volatility, r.Volatility):
		return fmt.Sprintf("the volatility is %.4f, not %.4f", r.Volatility, got.Volatility)
	case !near(got.MaxDrawdown, r.MaxDrawdown):
		return fmt.Sprintf("the largest drawdown is %.4f, not %.4f", r.MaxDrawdown, got.MaxDrawdown)
	}
	return ""
}

// near allows for machines that round differently.
func near(got, want float64) bool {
	return math.Abs(got-want) <= 1e-9*max(1, math.Abs(want))
}
