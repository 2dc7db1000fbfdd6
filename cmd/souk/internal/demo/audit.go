package demo

import (
	"context"

	"github.com/souk/souk/settlement/money"
)

// Balance is what an account has at the end.
type Balance struct {
	Account string `json:"account"`
	AZL     Figure `json:"azl"`
	// Deposit is an agent's share of the AZL in the deposit vault, or in V1 of its USDC.
	Deposit    Figure `json:"deposit"`
	BaseUSDC   Figure `json:"baseUsdc"`
	SolanaUSDC Figure `json:"solanaUsdc"`
	Ether      Figure `json:"ether"`
}

// Figure is a closing balance and its change, as exact decimals of whole tokens.
type Figure struct {
	Closing string `json:"closing"`
	Change  string `json:"change"`
}

func changes(before, after *sheet) (balances []Balance) {
	figure := func(was, is money.Amount) Figure { return Figure{is.Decimal(), is.Sub(was).Decimal()} }
	for i, is := range after.holdings {
		was := before.holdings[i]
		balances = append(balances, Balance{
			Account: is.name, AZL: figure(was.azl, is.azl), Deposit: figure(was.deposit, is.deposit),
			BaseUSDC: figure(was.usdc, is.usdc), Ether: figure(was.ether, is.ether),
			SolanaUSDC: Figure{is.solanaUSDC.Decimal(), (is.solanaUSDC - was.solanaUSDC).Decimal()},
		})
	}
	return balances
}

func (s *sheet) total() (total holdings) {
	for _, h := range s.holdings {
		total.azl, total.usdc, total.ether = total.azl.Add(h.azl), total.usdc.Add(h.usdc), total.ether.Add(h.ether)
		total.deposit, total.solanaUSDC = total.deposit.Add(h.deposit), total.solanaUSDC+h.solanaUSDC
	}
	return total
}

// audit checks that nothing appeared or vanished. Gas leaves the accounts for
// good, so it is taken from the agents' journals, which checks those as well.
func (s *stage) audit(ctx context.Context, before, after *sheet) error {
	var gas money.Amount
	settled := true
	for _, agent := range s.agents {
		if err := agent.Gate.Reconcile(ctx); err != nil {
			return err
		}
		totals, err := agent.Gate.Totals(ctx)
		if err != nil {
			return err
		}
		gas = gas.Add(totals.Gas.Total)
		settled = settled && totals.Spend.Reserved == 0 && totals.Deposit.Reserved == 0 && totals.Gas.Reserved.IsZero()
	}
	was, is, escrow := before.total(), after.total(), after.of("AZZLE escrow")
	s.check(is.azl.Equal(was.azl), "AZL is conserved")
	s.check(is.usdc.Equal(was.usdc), "USDC on Base is conserved")
	s.check(is.solanaUSDC == was.solanaUSDC, "USDC on Solana is conserved")
	s.check(is.ether.Add(gas).Equal(was.ether), "ETH is conserved, counting the %s of gas in the journals", gas)
	s.check(settled && escrow.azl.IsZero() && escrow.usdc.IsZero(), "nothing is left in escrow or reserved in a budget")
	return s.auditJournals(ctx, outcome{before, after})
}
