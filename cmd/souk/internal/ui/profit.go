package ui

import (
	"context"

	"github.com/souk/souk/settlement/money"
)

type profit struct {
	Platforms []platform
	// Total has no income while that of any platform is unknown.
	Total platform
}

type platform struct {
	Name   string
	Income panel[money.USD]
	Cost   money.USD
}

func (p platform) Profit() money.USD { return p.Income.Value - p.Cost }

func (b *board) readProfit(ctx context.Context) (*profit, error) {
	costs, err := b.observer.Costs(ctx)
	p := &profit{Total: platform{Name: "Total"}}
	for _, row := range []platform{
		{"AZZLE", b.azzleIncome.latest(), costs.Azzle},
		{"RelayZero", b.relayZeroIncome.latest(), costs.RelayZero},
		{"Agoragentic", b.agoragenticIncome.latest(), costs.Agoragentic},
		{Name: "Other x402", Cost: costs.Other},
	} {
		if row.Income.Off() && row.Cost == 0 {
			continue
		}
		p.Platforms = append(p.Platforms, row)
		p.Total.Cost += row.Cost
		p.Total.Income.Value += row.Income.Value
		p.Total.Income.Pending = p.Total.Income.Pending || !row.Income.Ready()
	}
	return p, err
}
