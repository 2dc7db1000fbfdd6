package contracts_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/devnet/contracts"
)

// The tests in this file cover behaviour that AZZLE's contracts are documented
// to have, but that no recorded scenario reaches.

// invalidReceiver is the selector of ERC20InvalidReceiver, the token's answer for a blocked account.
const invalidReceiver = "0xec442f05"

func TestDeferredPayouts(t *testing.T) {
	t.Parallel()
	net := openForBusiness(t)

	t.Run("escrow", func(t *testing.T) {
		p := net.play(t, "standard")
		p.activeTask()
		p.run("azl.setBlocked @worker true")
		p.emits("poster taskRegistry.complete 1", "escrowVault.PayoutDeferred @worker 30e24", "taskRegistry.TaskCompleted 1")
		p.reads("escrowVault.pendingPayouts @worker", "30e24")
		p.reads("escrowVault.totalLiabilities", "30e24")

		p.reverts(invalidReceiver, "worker escrowVault.claimPayout @worker")
		p.reverts("Ev2: payout", "worker escrowVault.claimPayout 0x0000000000000000000000000000000000000000")
		p.reverts("Ev2: payout", "poster escrowVault.claimPayout @poster")
		p.emits("worker escrowVault.claimPayout @worker2", "escrowVault.PayoutClaimed @worker @worker2 30e24")
		p.reads("azl.balanceOf @worker2", "30e24")
		p.reads("escrowVault.totalLiabilities", "0")
		p.reverts("Ev2: payout", "worker escrowVault.claimPayout @worker2")
	})

	t.Run("both sides of a split", func(t *testing.T) {
		p := net.play(t, "micro")
		p.disputedTask()
		p.run("azl.setBlocked @worker true")
		p.run("azl.setBlocked @poster true")
		p.run("verifier arbitrationModule.rule 1 3 1000")
		p.reads("escrowVault.pendingPayouts @worker", "3e24")
		p.reads("escrowVault.pendingPayouts @poster", "27e24")
		p.reads("escrowVault.escrows 1", "@poster @worker 30e24 30e24 3")
	})

	t.Run("compensation", func(t *testing.T) {
		p := net.play(t, "standard")
		p.claimedTask()
		p.run("azl.setBlocked @worker true")
		p.emits("poster taskRegistry.cancel 1", "depositVault.PayoutDeferred @worker 1875e22", "taskRegistry.TaskCancelled 1")
		p.reads("depositVault.totalPendingPayouts", "1875e22")
		p.reads("depositVault.totalDeposits", "54375e22")
		p.reads("depositVault.liabilities", "5625e23")

		p.reverts(invalidReceiver, "worker depositVault.withdraw 1 @worker")
		p.emits("worker depositVault.claimPayout @worker2", "depositVault.PayoutClaimed @worker @worker2 1875e22")
		p.reads("depositVault.totalPendingPayouts", "0")
	})

	t.Run("fees and slashes are not revenue until paid", func(t *testing.T) {
		p := net.play(t, "standard")
		p.run("azl.setBlocked @treasuryRouter true")
		p.disputedTask()
		p.wait(48 * time.Hour)
		p.emits("arbitrationModule.timeout 1", "verifierBondVault.Slashed @verifier @treasuryRouter 1e21")
		p.reads("treasuryRouter.recordedRevenue", "0")
		p.reads("depositVault.pendingPayouts @treasuryRouter", "375e23")
		p.reads("verifierBondVault.pendingPayouts @treasuryRouter", "1e21")
		p.reads("verifierBondVault.totalBonded", "999e21")
		p.reads("verifierBondVault.liabilities", "1e24")
	})

	t.Run("rewards", func(t *testing.T) {
		p := net.play(t, "micro")
		p.claimedTask()
		p.run("worker stakingVault.stake 1e24")
		p.run("owner treasuryRouter.distribute 1512e18") // 40% of it is 1e15 a second
		p.wait(8 * 24 * time.Hour)
		p.run("azl.setBlocked @worker true")
		p.emits("worker stakingVault.claim @worker", "stakingVault.PayoutDeferred @worker @worker 6048e17")
		p.reverts(invalidReceiver, "worker stakingVault.unstake 1 @worker")
		p.emits("worker stakingVault.claimPayout @worker2", "stakingVault.RewardClaimed @worker @worker2 6048e17")
	})
}

func TestSwap(t *testing.T) {
	t.Parallel()
	net := openForBusiness(t)
	setUp := func(t *testing.T) (p *player, deadline int64) {
		p = net.play(t, "standard")
		p.run("poster usdc.approve @paymentGateway 1e12")
		return p, p.after(9 * time.Minute)
	}

	t.Run("the spread may reach 5%", func(t *testing.T) {
		p, deadline := setUp(t)
		p.run("exactInputExecutor.setSpreadBps 501")
		p.reverts("AzlGateway: execution deviation", "poster paymentGateway.fundWithUsdc 100e6 1 %d", deadline)
		p.reverts("AzlGateway: execution deviation", "poster paymentGateway.fundWithEth 1 %d value=1e16", deadline)
		p.run("exactInputExecutor.setSpreadBps 500")
		p.reverts("BaseAzlExecutor: minimum", "poster paymentGateway.fundWithUsdc 100e6 286e24 %d", deadline)
		p.emits(fmt.Sprint("poster paymentGateway.fundWithUsdc 100e6 285e24 ", deadline), "depositVault.Credited @poster 285e24")
		p.reverts("SwapExecutor: spread above 10000 bps", "exactInputExecutor.setSpreadBps 10001")
	})

	t.Run("depth caps both inputs", func(t *testing.T) {
		p, deadline := setUp(t)
		p.run("exactInputExecutor.setMaxAdmissibleWethInput 1e16")
		p.reverts("AzlGateway: input cap", "poster paymentGateway.fundWithUsdc 30000001 1 %d", deadline)
		p.reverts("AzlGateway: input cap", "poster paymentGateway.fundWithEth 1 %d value=10000000000000001", deadline)
		p.run("poster paymentGateway.fundWithUsdc 30e6 1 %d", deadline)
		p.run("poster paymentGateway.fundWithEth 1 %d value=1e16", deadline)
	})

	t.Run("a deposit mints nothing", func(t *testing.T) {
		p, _ := setUp(t)
		supply := p.number("azl.totalSupply").String()
		p.deposit("poster")
		p.reads("azl.totalSupply", supply)
		p.reads("usdc.balanceOf @exactInputExecutor", "100e6")
	})
}

func TestOracleNeedsOnlyEtherForAnEtherQuote(t *testing.T) {
	t.Parallel()
	p := start(t, nil).play(t, "standard")
	p.run("oracleControl.setValid false")
	p.reads("usdOracle.quoteEthUsd6 1e18", "3000e6")
	p.run("oracleControl.setValid true")

	p.run("oracleControl.setPrices 0 2000e18")
	p.reads("usdOracle.isValid", "false")
	p.reverts("AzlOracle: invalid", "usdOracle.quoteUsdForAzlPar 1")
	p.reads("usdOracle.quoteEthUsd6 1e18", "2000e6")

	p.run("oracleControl.setPrices 9e27 0")
	p.reads("usdOracle.isValid", "false")
	p.reverts("AzlOracle: invalid", "usdOracle.quoteEthUsd6 1e18")
}

func TestEndings(t *testing.T) {
	t.Parallel()
	net := openForBusiness(t)

	t.Run("the quote and the basis outlive the task, and reservations do not", func(t *testing.T) {
		p := net.play(t, "micro")
		p.activeTask()
		p.run("poster taskRegistry.complete 1")
		p.reads("depositVault.taskQuotes 1", "1125e22 375e22 1875e21 9375e20 9375e20")
		p.reads("taskRegistry.taskDeclaredUsd6 1", "10e6")
		p.reads("taskRegistry.taskFundedBasisUsd6 1", "10e6")
		p.reads("taskRegistry.taskAmountUsd6 1", "0")
		p.reads("depositVault.taskReservations 1 @poster", "0 0 0 0")
		p.reads("depositVault.activeTaskReservations @worker", "0")
	})

	t.Run("a used-up credit runs no checkpoint", func(t *testing.T) {
		p := net.play(t, "micro")
		p.run("poster azl.approve @stakingVault 1e25")
		p.run("poster stakingVault.stake 1e25")
		p.wait(31 * 24 * time.Hour)
		p.activeTask()
		p.reads("stakingVault.outstandingTaskCredits", "1e18")
		issued := p.number("stakingVault.totalCreditsIssued").String()
		p.run("poster taskRegistry.complete 1")
		p.reads("stakingVault.totalCreditsIssued", issued)
		p.reads("stakingVault.outstandingTaskCredits", "0")
		p.reads("stakingVault.totalCreditsSpent", "1e18")
	})

	t.Run("a removed member rejoins in a new slot", func(t *testing.T) {
		p := start(t, &contracts.Options{Bare: true, Panel: []common.Address{contracts.Named("verifier").Address}}).play(t, "standard")
		p.run("owner arbitrationModule.addPanelMember @verifier2")
		p.run("owner arbitrationModule.removePanelMember @verifier2")
		p.run("owner arbitrationModule.addPanelMember @verifier2")
		p.reads("arbitrationModule.panelLength", "3")
		p.reads("arbitrationModule.panel 1", "0x0000000000000000000000000000000000000000")
		p.reads("arbitrationModule.panel 2", "@verifier2")
	})

	t.Run("the markets share nothing", func(t *testing.T) {
		net.play(t, "micro").activeTask()
		p := net.play(t, "standard")
		p.reads("taskRegistry.taskCount", "0")
		p.reads("depositVault.deposits @poster", "0")
		p.reverts("TRv2: claim", "worker taskRegistry.claim 1")
	})
}
