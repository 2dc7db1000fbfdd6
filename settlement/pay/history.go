package pay

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// MaxHistorySteps bounds the steps of [Gate.History].
const MaxHistorySteps = 1000

// Reading is what had been spent by one moment.
type Reading[T Quantity] struct {
	At time.Time
	// InWindow counts the window that ended then.
	InWindow, Total T
}

// History is how the use of each cap has moved, oldest first.
type History struct {
	Spend, Deposit []Reading[money.USD]
	Gas            []Reading[money.Amount]
	// Assets is in the order of [Policy.Assets].
	Assets [][]Reading[money.Amount]
}

// History returns steps+1 evenly spaced readings of each cap, the last of them now. They
// come from running totals, which are kept to the second, so a long journal costs no more.
func (g *Gate) History(ctx context.Context, step time.Duration, steps int) (*History, error) {
	if step < time.Millisecond || steps < 1 || steps > MaxHistorySteps {
		return nil, fmt.Errorf("pay: a history has 1 to %d steps of a millisecond or more, not %d of %v", MaxHistorySteps, steps, step)
	}
	h := &History{Assets: make([][]Reading[money.Amount], len(g.policy.Assets))}
	err := g.store.View(ctx, func(tx *store.Tx) error {
		s := sampler{meters: newMeters(tx, g.now()), window: g.policy.Window, step: step.Milliseconds(), steps: int64(steps)}
		s.expect(string(Spend), string(Deposit), string(Gas))
		ether, err := g.gasAsset(tx)
		if err != nil {
			return err
		}
		if h.Spend, err = readings(s, string(Spend), money.USDFromUnits); err != nil {
			return err
		}
		if h.Deposit, err = readings(s, string(Deposit), money.USDFromUnits); err != nil {
			return err
		}
		for i, caps := range g.policy.Assets {
			asset, _ := assetOf(caps)
			if h.Assets[i], err = readings(s, assetMeter(asset), asset.Units); err != nil {
				return err
			}
		}
		h.Gas, err = readings(s, string(Gas), ether.Units)
		return err
	})
	if err != nil {
		return nil, err
	}
	return h, nil
}

// A sampler reads meters at moments that are step milliseconds apart.
type sampler struct {
	*meters
	window      time.Duration
	step, steps int64
}

func readings[T Quantity](s sampler, meter string, convert func(*big.Int) T) ([]Reading[T], error) {
	m, err := s.get(meter)
	if err != nil {
		return nil, err
	}
	first := s.now.UnixMilli() - s.step*s.steps
	totals, err := s.totals(m, first)
	if err != nil {
		return nil, err
	}
	before, err := s.totals(m, first-s.window.Milliseconds())
	if err != nil {
		return nil, err
	}
	totals[s.steps].Set(&m.spent) // the latest reading is rounded up, and may lie ahead
	series := make([]Reading[T], len(totals))
	for i := range totals {
		recent := new(big.Int).Sub(&totals[i], &before[i])
		series[i] = Reading[T]{At: time.UnixMilli(first + int64(i)*s.step), InWindow: convert(recent), Total: convert(&totals[i])}
	}
	return series, nil
}

// totals returns the meter's running total at each moment from first on, in one round trip.
func (s sampler) totals(m *meter, first int64) ([]big.Int, error) {
	totals, err := store.All(s.tx, func(n *big.Int) []any { return []any{count{n}} }, `
		WITH RECURSIVE moments (moment) AS (SELECT CAST($2 AS BIGINT) UNION ALL SELECT moment + $3 FROM moments WHERE moment < $4)
		SELECT COALESCE((SELECT spent FROM meter_readings WHERE meter = $1 AND read_at <= moment ORDER BY read_at DESC LIMIT 1), '0')
		FROM moments ORDER BY moment`, m.name, first, s.step, first+s.step*s.steps)
	for i := range totals {
		if first+int64(i)*s.step >= m.readAt {
			totals[i].Set(&m.spent)
		}
	}
	return totals, err
}
