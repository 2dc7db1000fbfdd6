package pay

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// A meter counts one quantity that caps can limit. What is held counts against
// every cap until it is released or spent, and what is spent counts against the
// window from the moment it is known, which is never before it happened.
type meter struct {
	name        string
	held, spent big.Int
	readAt      int64
}

// count scans a column of decimal text that cannot be negative.
type count struct{ n *big.Int }

func (c count) Scan(src any) error {
	text, _ := src.(string)
	if _, ok := c.n.SetString(text, 10); !ok || c.n.Sign() < 0 {
		return fmt.Errorf("the journal is damaged: %.40q is not an amount", text)
	}
	return nil
}

func assetMeter(asset money.Asset) string { return "asset " + asset.ID() }
func budgetMeter(name string) string      { return "budget " + name }

// quantities says how far the charges move each meter.
func (cs charges) quantities(budgets []string) map[string]*big.Int {
	moves := map[string]*big.Int{}
	add := func(meter string, n *big.Int) {
		if earlier := moves[meter]; earlier != nil {
			n.Add(n, earlier)
		}
		moves[meter] = n
	}
	for _, c := range cs {
		switch c.Class {
		case Gas:
			add(string(Gas), c.Amount.Units())
		case Deposit:
			add(string(Deposit), c.Value.Units())
		case Spend:
			add(string(Spend), c.Value.Units())
			add(assetMeter(c.Amount.Asset()), c.Amount.Units())
			for _, name := range budgets {
				add(budgetMeter(name), c.Value.Units())
			}
		}
	}
	return moves
}

// meters is the view of all meters inside one transaction. Changes last once saved.
type meters struct {
	tx     *store.Tx
	now    time.Time
	loaded map[string]*meter
	// expecting means that some of loaded may not be filled yet.
	expecting bool
}

func newMeters(tx *store.Tx, now time.Time) *meters {
	return &meters{tx: tx, now: now, loaded: map[string]*meter{}}
}

// expect lets meters come with the transaction's next round trip.
func (ms *meters) expect(names ...string) {
	for _, name := range names {
		if ms.loaded[name] == nil {
			m := &meter{name: name}
			ms.tx.Prefetch(`SELECT held, spent, read_at FROM meters WHERE name = $1`, []any{name}, count{&m.held}, count{&m.spent}, &m.readAt)
			ms.loaded[name], ms.expecting = m, true
		}
	}
}

func (ms *meters) get(name string) (*meter, error) {
	ms.expect(name)
	return ms.loaded[name], ms.await()
}

func (ms *meters) await() error {
	if !ms.expecting {
		return nil
	}
	err := ms.tx.Flush()
	ms.expecting = err != nil
	return err
}

func (ms *meters) each(moves map[string]*big.Int, move func(*meter, *big.Int) error) error {
	ms.expect(slices.Collect(maps.Keys(moves))...)
	for name, n := range moves {
		m, err := ms.get(name)
		if err != nil {
			return err
		}
		if err := move(m, n); err != nil {
			return err
		}
	}
	return nil
}

func (ms *meters) hold(cs charges, budgets []string) error {
	return ms.each(cs.quantities(budgets), func(m *meter, n *big.Int) error {
		m.held.Add(&m.held, n)
		return nil
	})
}

func (ms *meters) release(cs charges, budgets []string) error {
	return ms.each(cs.quantities(budgets), func(m *meter, n *big.Int) error {
		if m.held.Sub(&m.held, n).Sign() < 0 {
			return damaged("meter %q holds less than its operations reserved", m.name)
		}
		return nil
	})
}

func (ms *meters) spend(moves map[string]*big.Int) error {
	return ms.each(moves, func(m *meter, n *big.Int) error {
		// Rounding up to the second bounds the rows, and a clock set back cannot reorder them.
		at := max(m.readAt, ms.now.Add(time.Second-1).Truncate(time.Second).UnixMilli())
		var err error
		if at > m.readAt && m.spent.Sign() > 0 {
			err = ms.tx.Exec(`INSERT INTO meter_readings (meter, read_at, spent) VALUES ($1, $2, $3)`, m.name, m.readAt, m.spent.String())
		}
		m.spent.Add(&m.spent, n)
		m.readAt = at
		return err
	})
}

func (ms *meters) spentWithin(m *meter, window time.Duration) (*big.Int, error) {
	start := ms.now.Add(-window).UnixMilli()
	if m.readAt <= start {
		return new(big.Int), nil
	}
	before := new(big.Int)
	_, err := ms.tx.Get(`SELECT spent FROM meter_readings WHERE meter = $1 AND read_at <= $2
		ORDER BY read_at DESC LIMIT 1`, []any{m.name, start}, count{before})
	if err == nil && before.Cmp(&m.spent) > 0 {
		err = damaged("meter %q has run backwards", m.name)
	}
	return before.Sub(&m.spent, before), err
}

func (ms *meters) save() error {
	if err := ms.await(); err != nil {
		return err
	}
	for _, m := range ms.loaded {
		err := ms.tx.Exec(`INSERT INTO meters (name, held, spent, read_at) VALUES ($1, $2, $3, $4)
			ON CONFLICT (name) DO UPDATE SET held = excluded.held, spent = excluded.spent, read_at = excluded.read_at`,
			m.name, m.held.String(), m.spent.String(), m.readAt)
		if err != nil {
			return err
		}
	}
	return nil
}
