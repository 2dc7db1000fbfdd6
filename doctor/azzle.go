package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/money"
)

const (
	nodeRemedy     = "try again, or put another node first in evm.rpc"
	manifestRemedy = "remove azzle.manifest or correct it; if the embedded one is at fault, AZZLE has moved, so upgrade Souk"
)

func (e *exam) checkMarket(ctx context.Context, s *sheet, agent *souk.Agent) {
	market := agent.Azzle
	if market == nil {
		return
	}
	report, err := market.Readiness(ctx, nil)
	if s.failed("azzle", err, nodeRemedy) {
		return
	}
	_, noKey := e.evmKey()
	for _, c := range report.Checks {
		gate, shown := map[string]struct {
			name, remedy string
			quiet        bool
		}{
			"contracts": {"azzle contracts", manifestRemedy, false},
			"token":     {"azzle oracle", "wait until the oracle has a price again; nothing can be posted or deposited until then", false},
			"approvals": {"azzle approvals", "set that allowance to zero with your wallet", true},
			"operate":   {"azzle market", "wait, or use the other market", true},
			// With a plan, checkFunds has more to say of the deposit.
			"deposit": {"azzle deposit", "wait, or deposit by hand", true},
		}[c.Gate]
		switch {
		case !shown, c.Gate == "deposit" && report.Plan != nil, c.Passed && gate.quiet:
		case c.Passed:
			s.pass(gate.name, "%s", c.Detail)
		default:
			s.fail(gate.name, c.Detail, gate.remedy)
		}
	}
	if report.Plan == nil || noKey != nil {
		return
	}
	account, accountErr := market.Account(ctx, market.Address())
	fees, err := market.Quote(ctx)
	if s.failed("azzle wallet", cmp.Or(accountErr, err), nodeRemedy) {
		return
	}
	p := report.Plan
	e.checkFunds(s, &funds{
		wallet: account.Address, held: []money.Amount{account.ETH, account.USDC, account.AZL}, missing: p.Missing,
		available: p.Available.Value, needed: p.Needed.Value, topUp: p.Cost(), fee: fees.Access.Value, gas: p.Gas,
	})
}

// funds is a wallet's way to its next task, in either generation.
type funds struct {
	wallet                        fmt.Stringer
	held                          []money.Amount
	missing                       []azzle.Shortfall
	available, needed, topUp, fee money.USD
	gas                           money.Amount
}

func (e *exam) checkFunds(s *sheet, f *funds) {
	held := "it holds " + join(f.held, ", ")
	if len(f.missing) > 0 {
		s.fail("azzle wallet", held+", which is too little for a task", fmt.Sprintf("send %v %s; or remove [azzle]", f.wallet, join(f.missing, ", and ")))
	} else {
		s.pass("azzle wallet", "%s", held)
	}
	deposit := fmt.Sprintf("it has %v available, and a task needs %v", f.available, f.needed)
	if f.topUp > 0 {
		deposit += fmt.Sprintf("; the bot first deposits %v from the wallet", f.topUp)
	}
	s.pass("azzle deposit", "%s", deposit)
	e.checkAffords(s, "azzle budget", f.fee, f.topUp, f.gas)
}

func join[T fmt.Stringer](items []T, separator string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return strings.Join(texts, separator)
}

func (e *exam) checkV1(ctx context.Context, s *sheet, agent *souk.Agent) {
	market := agent.AzzleV1
	if market == nil {
		return
	}
	fees, err := market.Fees(ctx)
	if errors.Is(err, azzle.ErrManifest) && s.failed("azzle contracts", err, manifestRemedy) || s.failed("azzle", err, nodeRemedy) {
		return
	}
	s.pass("azzle contracts", "V1's contracts agree with the manifest")
	if err := market.MayPayIn(); err != nil {
		s.warn("azzle market", err.Error(), `use market = "micro" or "standard" for new tasks`)
		return
	}
	if _, noKey := e.evmKey(); noKey != nil {
		return
	}
	account, accountErr := market.Account(ctx, market.Address())
	p, err := market.PlanReady(ctx, nil)
	if s.failed("azzle wallet", cmp.Or(accountErr, err), "wait for a block on the account to end; otherwise "+nodeRemedy) {
		return
	}
	dollars := func(usdc money.Amount) money.USD { return money.USDFromUnits(usdc.Units()) }
	e.checkFunds(s, &funds{
		wallet: account.Address, held: []money.Amount{account.ETH, account.USDC, account.AZL}, missing: p.Missing,
		available: dollars(p.Available), needed: dollars(p.Needed), topUp: dollars(p.TopUp), fee: dollars(fees.Access), gas: p.Gas,
	})
}

func checkSubgraph(ctx context.Context, s *sheet, agent *souk.Agent) {
	const name, remedy = "azzle subgraph", "correct azzle.subgraph_url, or remove it so that the node answers everything"
	url := agent.Config.Azzle.SubgraphURL
	if agent.AzzleV1 == nil || url == "" {
		return
	}
	subgraph, err := v1.NewSubgraph(url, &v1.SubgraphOptions{PageSize: sampleSize})
	if err == nil {
		_, err = sample(subgraph.Listings(ctx, nil))
	}
	if !s.failed(name, err, remedy) {
		s.pass(name, "%s lists tasks as expected", hostOf(url))
	}
}
