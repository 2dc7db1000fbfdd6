package ui

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

const (
	// chartSteps and chartHeight are the size of a chart's viewBox.
	chartSteps  = 100
	chartHeight = 100
	// A chart reaches back to the first payment, within these bounds.
	minSpan    = 10 * time.Second
	maxWindows = 7
	// capInView is how many times the peak a cap may be before drawing it would flatten the curve.
	capInView = 10
	// nearlyUsed is a percentage of a cap.
	nearlyUsed = 90
)

type budget struct {
	Span   time.Duration
	Gauges []gauge
	// Closed names the classes that have no cap, and so allow nothing.
	Closed []string
}

// A gauge is the use of one cap. Floats only place things on the page.
type gauge struct {
	Name, Period         string
	Spent, Reserved, Cap string
	// SpentPercent and UsedPercent are of the cap. The second counts what is reserved too.
	SpentPercent, UsedPercent float64
	// Points draws the spending, on a scale that ends at Top. CapY is zero if the cap is beyond it.
	Points, Top string
	CapY        float64
}

func (g gauge) NearlyUsed() bool { return g.UsedPercent >= nearlyUsed }

func readBudget(ctx context.Context, gate *pay.Gate, now time.Time) (*budget, error) {
	policy, b := gate.Policy(), &budget{Span: minSpan}
	oldest, err := operations(ctx, gate, pay.Query{}, 1)
	if err != nil {
		return nil, err
	}
	if len(oldest) > 0 {
		age := now.Sub(oldest[0].CreatedAt)
		b.Span = max(minSpan, min(age+age/10, maxWindows*policy.Window))
	}
	history, err := gate.History(ctx, b.Span/chartSteps, chartSteps)
	if err != nil {
		return nil, err
	}
	totals, err := gate.Totals(ctx)
	if err != nil {
		return nil, err
	}
	addGauges(b, "Spending", policy.Window, policy.Spend, totals.Spend.Reserved, history.Spend, dollars)
	addGauges(b, "Deposits", policy.Window, policy.Deposit, totals.Deposit.Reserved, history.Deposit, dollars)
	addGauges(b, "Gas", policy.Window, policy.Gas, totals.Gas.Reserved, history.Gas, amount)
	for i, caps := range policy.Assets {
		asset := cmp.Or(caps.PerWindow.Asset(), caps.Total.Asset())
		if asset == (money.Asset{}) {
			continue // a cap per payment has no use over time
		}
		usage, err := gate.AssetUsage(ctx, asset)
		if err != nil {
			return nil, err
		}
		chain := "Solana"
		if _, isEVM := asset.Network.ChainID(); isEVM {
			chain = "Base"
		}
		addGauges(b, asset.Symbol+" on "+chain, policy.Window, caps, usage.Reserved, history.Assets[i], amount)
	}
	return b, nil
}

func addGauges[T pay.Quantity](b *budget, name string, window time.Duration, caps pay.Caps[T], reserved T, history []pay.Reading[T], show func(T) string) {
	var inWindow, total []T
	for _, r := range history {
		inWindow, total = append(inWindow, r.InWindow), append(total, r.Total)
	}
	before := len(b.Gauges)
	if size(caps.PerWindow) > 0 {
		b.Gauges = append(b.Gauges, newGauge(name, "in any "+span(window), caps.PerWindow, reserved, inWindow, show))
	}
	if size(caps.Total) > 0 {
		b.Gauges = append(b.Gauges, newGauge(name, "in total", caps.Total, reserved, total, show))
	}
	if len(b.Gauges) == before {
		b.Closed = append(b.Closed, name)
	}
}

func newGauge[T pay.Quantity](name, period string, limit, reserved T, series []T, show func(T) string) gauge {
	spent, top := series[len(series)-1], series[0]
	g := gauge{
		Name: name, Period: period, Spent: show(spent), Cap: show(limit),
		SpentPercent: min(100, 100*size(spent)/size(limit)), UsedPercent: min(100, 100*(size(spent)+size(reserved))/size(limit)),
	}
	if size(reserved) > 0 {
		g.Reserved = show(reserved)
	}
	for _, n := range series {
		if size(n) > size(top) {
			top = n
		}
	}
	showsCap := size(top) == 0 || size(limit) <= capInView*size(top)
	if showsCap && size(limit) > size(top) {
		top = limit
	}
	y := func(n T) float64 { return chartHeight * (1 - 0.92*size(n)/size(top)) }
	if g.Top = show(top); showsCap {
		g.CapY = y(limit)
	}
	var points strings.Builder
	for x, n := range series {
		fmt.Fprintf(&points, "%d,%.1f ", x, y(n))
	}
	g.Points = points.String()
	return g
}

func size[T pay.Quantity](n T) float64 {
	f, _ := n.Units().Float64()
	return f
}
