package ui

import (
	"context"
	"sync"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

const (
	// maxRows bounds each list that only tells of the past.
	maxRows = 6
	// livePause leaves a bot nearly all of the rate limits that it shares with the page.
	livePause   = 30 * time.Second
	devnetPause = time.Second
)

// A board gathers one agent's page.
type board struct {
	name     string
	observer *souk.Observer

	evm, solana, agoragentic                        *feed[[]souk.Balance]
	azzleIncome, relayZeroIncome, agoragenticIncome *feed[money.USD]
	tasks                                           *feed[[]souk.OpenTask]
}

type page struct {
	Name    string
	Tabs    []string
	Network string
	Now     time.Time

	Attention panel[*attention]
	Budget    panel[*budget]
	Profit    panel[*profit]
	Balances  []holder
	Tasks     panel[[]souk.OpenTask]
	Deals     panel[[]deal]
	Matches   panel[[]arena.Entry]
	Payments  panel[[]*pay.Operation]
}

type holder struct {
	Name     string
	Balances panel[[]souk.Balance]
}

func newBoard(ctx context.Context, running *sync.WaitGroup, name string, o *souk.Observer) *board {
	pause := livePause
	if o.Config.Network == souk.Devnet {
		pause = devnetPause
	}
	return &board{
		name: name, observer: o,
		evm:               newFeed(ctx, running, pause, o.EVMBalances),
		solana:            newFeed(ctx, running, pause, o.SolanaBalances),
		agoragentic:       newFeed(ctx, running, pause, o.AgoragenticBalances),
		azzleIncome:       newFeed(ctx, running, pause, o.AzzleIncome),
		relayZeroIncome:   newFeed(ctx, running, pause, o.RelayZeroIncome),
		agoragenticIncome: newFeed(ctx, running, pause, o.AgoragenticIncome),
		tasks:             newFeed(ctx, running, pause, o.Tasks),
	}
}

func (b *board) read(ctx context.Context) *page {
	gate, now := b.observer.Gate, time.Now()
	p := &page{Name: b.name, Network: b.observer.Config.Network, Now: now, Tasks: b.tasks.latest()}
	var reading sync.WaitGroup // the store may be round trips away
	reading.Go(func() { p.Attention = panelOf(readAttention(ctx, gate, now)) })
	reading.Go(func() { p.Budget = panelOf(readBudget(ctx, gate, now)) })
	reading.Go(func() {
		p.Profit = panelOf(b.readProfit(ctx))
		p.Deals = panelOf(readDeals(ctx, gate, now))
		p.Matches = panelOf(arena.Latest(ctx, gate.Store()))
		p.Payments = panelOf(operations(ctx, gate, pay.Query{NewestFirst: true}, maxRows))
	})
	reading.Wait()
	p.Matches.Value = p.Matches.Value[:min(len(p.Matches.Value), maxRows)]
	for _, h := range []holder{{"Base", b.evm.latest()}, {"Solana", b.solana.latest()}, {"Agoragentic", b.agoragentic.latest()}} {
		if !h.Balances.Off() {
			p.Balances = append(p.Balances, h)
		}
	}
	return p
}

func operations(ctx context.Context, gate *pay.Gate, q pay.Query, limit int) (first []*pay.Operation, err error) {
	for op, err := range gate.Operations(ctx, q) {
		if err != nil {
			return nil, err
		}
		if first = append(first, op); len(first) == limit {
			break
		}
	}
	return first, nil
}

type deal struct {
	*negotiation.Deal
	Stage negotiation.Stage
	// Price is the agreed one, or else the latest offer.
	Price money.Amount
}

func readDeals(ctx context.Context, gate *pay.Gate, now time.Time) (rows []deal, err error) {
	deals, err := negotiation.LatestDeals(ctx, gate.Store(), maxRows)
	for _, d := range deals {
		token := money.Asset{Symbol: "AZL", Decimals: 18}
		if d.Market.Name == "v1" {
			token = money.Asset{Symbol: "USDC", Decimals: 6}
		}
		price, err := d.Task().Compensation.Amount.Int()
		if err != nil {
			return nil, err
		}
		rows = append(rows, deal{d, d.Stage(now), token.Units(price)})
	}
	return rows, err
}
