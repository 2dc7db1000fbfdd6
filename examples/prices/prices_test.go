package prices_test

import (
	"strings"
	"testing"

	"github.com/souk/souk/examples/prices"
)

func TestFiguresWorkedByHand(t *testing.T) {
	scope, _ := prices.NewScope("test", []float64{100, 150, 75, 150})
	report, err := prices.Analyse(scope)
	if err != nil {
		t.Fatal(err)
	}
	// The returns have mean 1/3, so their variance is (1/36 + 25/36 + 16/36) / 2 = 7/12.
	const right = `{"returns":[0.5,-0.5,1],"totalReturn":0.5,"volatility":0.7637626158,"maxDrawdown":0.5}`
	for work, want := range map[string]string{
		right:                                    "",
		strings.Replace(right, "-0.5,", "", 1):   "the returns are wrong",
		strings.Replace(right, "0.76", "0.5", 1): "the volatility is 0.7638, not 0.5376",
		strings.Replace(right, "0.5}", "0}", 1):  "the largest drawdown is 0.5000, not 0.0000",
		"trust me":                               "the work is not a report",
	} {
		if got := report.Fault([]byte(work)); got != want {
			t.Errorf("Fault(%s) = %q, want %q", work, got, want)
		}
	}
}

func TestScopesThatCannotBeAnalysed(t *testing.T) {
	for _, series := range [][]float64{nil, {1, 2}, {1, 0, 1}, {1, -1, 1}, {1e-300, 1e300, 1}} {
		scope, _ := prices.NewScope("test", series)
		if _, err := prices.Analyse(scope); err == nil {
			t.Errorf("%v was analysed", series)
		}
	}
	if _, err := prices.Analyse("write me a poem"); err == nil {
		t.Error("free text was analysed")
	}
}
