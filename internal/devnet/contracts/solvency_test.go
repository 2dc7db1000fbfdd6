package contracts_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// TestRandomTradingStaysSolvent trades at random while prices move and payouts
// fail. No call may panic, and every vault must hold exactly what it owes.
func TestRandomTradingStaysSolvent(t *testing.T) {
	t.Parallel()
	net := openForBusiness(t)
	for seed, market := range []string{"standard", "micro"} {
		t.Run(market, func(t *testing.T) {
			p := net.play(t, market)
			rng := rand.New(rand.NewPCG(uint64(seed), 1))
			for range 10 {
				p.deposit("poster", "worker")
			}
			p.run("poster stakingVault.stake 123456789e18")
			endings := map[string]int{}
			for id := 1; id <= 25; id++ {
				p.run("oracleControl.setPrices %de24 3000e18", 8000+rng.IntN(2000))
				p.run("poster taskRegistry.post 30e24 %d", p.after(96*time.Hour))
				endings[p.tradeToTheEnd(rng, id)]++
				p.try("owner treasuryRouter.distribute %d", p.number("treasuryRouter.distributableRevenue"))
				p.checkSolvent()
			}
			if len(endings) != 3 {
				t.Errorf("the tasks ended in states %v; want some completed, cancelled and resolved", endings)
			}
			for _, total := range []string{"taskRegistry.openTaskTotalUsd6", "depositVault.totalReserved", "stakingVault.outstandingTaskCredits"} {
				p.reads(total, "0")
			}
			p.reads("verifierBondVault.reservedSlash @verifier", "0")
		})
	}
}

// tradeToTheEnd makes moves, legal or not, until the task ends, and returns its last state.
func (p *player) tradeToTheEnd(rng *rand.Rand, id int) string {
	moves := map[string][]string{
		"1": {"worker taskRegistry.claim #", "worker taskRegistry.claim #", "worker taskRegistry.claim #", "poster taskRegistry.cancel #"},
		"2": {"poster taskRegistry.fund # 15e24", "poster taskRegistry.fund # 15e24", "poster taskRegistry.fund # 30e24", "poster taskRegistry.cancel #"},
		"3": {"worker taskRegistry.markDelivered #", "poster taskRegistry.release # 7000000000000000000000001", "poster taskRegistry.complete #", "worker taskRegistry.openDispute # " + evidence},
		"4": {"verifier arbitrationModule.rule # 1 0", "verifier arbitrationModule.rule # 2 10000", "verifier arbitrationModule.rule # 3 3333", "arbitrationModule.timeout #"},
	}
	for {
		state := p.number("taskRegistry.taskState %d", id).String()
		options, open := moves[state]
		if !open {
			return state
		}
		move := options[rng.IntN(len(options))]
		if state == "4" || rng.IntN(10) == 0 {
			p.wait(50 * time.Hour)
			p.try("taskRegistry.expire %d", id)
			p.run("azl.setBlocked @worker %t", rng.IntN(2) == 0)
		}
		move = strings.ReplaceAll(move, "#", fmt.Sprint(id))
		if revert := p.try("%s", move).Revert; strings.HasPrefix(revert, "0x") {
			p.t.Fatalf("%s: reverted with %s instead of a reason", move, revert)
		}
	}
}

func (p *player) checkSolvent() {
	p.t.Helper()
	for vault, owed := range map[string]*big.Int{
		"depositVault":      p.number("depositVault.liabilities"),
		"escrowVault":       p.number("escrowVault.totalLiabilities"),
		"verifierBondVault": p.number("verifierBondVault.liabilities"),
		"treasuryRouter":    new(big.Int).Add(p.number("treasuryRouter.distributableRevenue"), p.number("treasuryRouter.reserve")),
	} {
		p.reads("azl.balanceOf @"+vault, owed.String())
	}
}
