package v1_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/money"
)

func TestReadyAndOutAgain(t *testing.T) {
	w := newWorld(t)
	w.manifest.USDOracle = must(azzle.ParseManifest(w.deployed.Manifests["micro"]))(t).USDOracle
	a := w.agent("worker")
	params := &v1.ReadyParams{Tasks: 2, Bond: ether.MustParse("0.01")}
	equal(t, "the plan", must(a.PlanReady(w.ctx, params))(t).String(), "the deposit has 0 USDC and needs 30 USDC\ndeposit 30 USDC\nbond 0.01 ETH")
	var callers sync.WaitGroup
	for range 3 {
		callers.Go(func() { equal(t, "the error", errOf(a.Ready(w.ctx, params)), nil) })
	}
	callers.Wait()
	equal(t, "the account", fmt.Sprint(a.account().Deposit, a.account().Bond), "30 USDC 0.01 ETH")
	equal(t, "the deposits, with ether at $3,000", must(a.Gate().Totals(w.ctx))(t).Deposit.Total, 60*money.Dollar)
	fails(t, errOf(a.Ready(w.ctx, &v1.ReadyParams{Escrow: a.usdc("200000")})), azzle.ErrInsufficientFunds, "100030 USDC more")

	w.ok(a.Deposit(w.ctx, &azzle.AmountParams{Amount: a.usdc("1")}))
	w.ok(a.Bond(w.ctx, &azzle.AmountParams{Amount: ether.MustParse("0.01")}))
	must(0, a.Gate().Pause(w.ctx, "leaving"))(t)
	fails(t, errOf(a.Withdraw(w.ctx, &azzle.AmountParams{Amount: a.usdc("32")})), azzle.ErrDepositTooLow, "31 USDC")
	w.ok(a.Withdraw(w.ctx, &azzle.AmountParams{Amount: a.usdc("31")}))
	w.ok(a.WithdrawBond(w.ctx, &azzle.AmountParams{Amount: ether.MustParse("0.02")}))
	equal(t, "the account", fmt.Sprint(a.account().USDC, a.account().Bond), "100000 USDC 0 ETH")
}

func TestWithdrawalsNeedNoProofOfTheManifest(t *testing.T) {
	w := newWorld(t)
	a, bond := w.agent("worker"), ether.MustParse("0.01")
	must(a.Ready(w.ctx, &v1.ReadyParams{Bond: bond}))(t)
	w.manifest.TaskScopeRegistry = address("poster")
	a.restart()
	fails(t, errOf(a.Deposit(w.ctx, &azzle.AmountParams{Amount: a.usdc("1")})), azzle.ErrManifest, "TaskScopeRegistry")
	w.ok(a.Withdraw(w.ctx, &azzle.AmountParams{Amount: a.usdc("20")}))
	w.ok(a.WithdrawBond(w.ctx, &azzle.AmountParams{Amount: bond}))
	equal(t, "the account", fmt.Sprint(a.account().Deposit, a.account().Bond), "0 USDC 0 ETH")
}
