package v1_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement/money"
)

// likeBase gives the local chain Base's id, and moves the stand-in contracts to the addresses that they have there.
func likeBase(t *testing.T) setup {
	base := v1.BaseManifest()
	return setup{
		chainID: int64(base.ChainID),
		genesis: func(o *contracts.Options) { o.Panel = nil }, // its deposit would stay at the vault's old address
		state: func(d *contracts.Deployment) {
			oracle := must(azzle.ParseManifest(d.Manifests["micro"]))(t).USDOracle
			for from, to := range map[common.Address]common.Address{
				d.V1.TaskRegistry: base.TaskRegistry, d.V1.TaskScopeRegistry: base.TaskScopeRegistry, d.V1.EscrowVault: base.EscrowVault,
				d.V1.AgentDepositVault: base.DepositVault, d.V1.TreasuryRouter: base.TreasuryRouter,
				d.V1.ArbitrationModule: base.ArbitrationModule, d.V1.ReputationRegistry: base.ReputationRegistry,
				d.USDC: base.USDC, d.AZL: base.AZL, oracle: must(azzle.BaseManifest(azzle.Standard))(t).USDOracle,
			} {
				d.Alloc[to] = d.Alloc[from]
				delete(d.Alloc, from)
				for at, account := range d.Alloc {
					account.Code = bytes.ReplaceAll(account.Code, from[:], to[:])
					d.Alloc[at] = account
				}
			}
			d.Manifests["v1"] = vectors.Read(t, "azzle/manifest-v1.json")
		},
	}
}

func TestBaseTakesNothingInAndLetsEverythingOut(t *testing.T) {
	w := newWorld(t, likeBase(t))
	w.optIn = true
	poster, worker, arbitrator := w.agent("poster"), w.agent("worker"), w.agent("verifier2")
	usdc, bond := &azzle.AmountParams{Amount: poster.usdc("1")}, &azzle.AmountParams{Amount: poster.ETH().MustParse("0.01")}
	for _, a := range []*agent{poster, worker, arbitrator} {
		must(a.Ready(w.ctx, &v1.ReadyParams{Tasks: 6, Bond: bond.Amount}))(t)
	}
	equal(t, "the deposits, with the live oracle's ether at $3,000", must(worker.Gate().Totals(w.ctx))(t).Deposit.Total, 80*money.Dollar)
	open, claimed, ruled := poster.post("7"), poster.post("8"), poster.post("0.8")
	w.ok(poster.Fund(w.ctx, open))
	w.ok(worker.Claim(w.ctx, claimed))
	w.ok(arbitrator.RegisterArbitrator(w.ctx, ruled))
	w.start(poster, worker, ruled)
	paid, halved := w.start(poster, worker, poster.post("1", "2")), w.start(poster, worker, poster.post("10"))

	// The owners come back with no opt-in, and with stores that know nothing of the tasks.
	w.optIn = false
	poster, worker, arbitrator = w.agent("poster"), w.agent("worker"), w.agent("verifier2")
	agreed, unsigned := w.agree(poster, worker), []func(){poster.unsigned(), worker.unsigned()}
	for _, err := range []error{
		poster.MayPayIn(), errOf(poster.Ready(w.ctx, nil)), errOf(poster.Deposit(w.ctx, usdc)), errOf(poster.Bond(w.ctx, bond)),
		errOf(poster.Post(w.ctx, poster.params("1"))), errOf(poster.Hire(w.ctx, agreed)), errOf(worker.AcceptHire(w.ctx, paid, agreed)),
		errOf(worker.Claim(w.ctx, open)), errOf(worker.ClaimAgain(w.ctx, open)), errOf(poster.Rescue(w.ctx, open)),
		errOf(poster.Fund(w.ctx, claimed)), errOf(poster.FundTo(w.ctx, claimed, usdc.Amount)),
		errOf(poster.Dismiss(w.ctx, claimed, worker.Address())), errOf(worker.Leave(w.ctx, claimed)),
	} {
		fails(t, err, v1.ErrFlawedEscrow, `"standard" or "micro"`)
	}
	for _, check := range unsigned {
		check()
	}

	equal(t, "the open tasks", len(must(collect(worker.OpenTasks(w.ctx, nil)))(t)), 1)
	w.ok(worker.SubmitProof(w.ctx, paid, 0, hash))
	w.ok(poster.AcceptMilestone(w.ctx, paid, 0))
	w.ok(poster.Complete(w.ctx, paid))
	w.ok(worker.OpenDispute(w.ctx, ruled, hash))
	w.ok(worker.ProposeArbitrator(w.ctx, ruled, arbitrator.Address()))
	w.ok(poster.ProposeArbitrator(w.ctx, ruled, arbitrator.Address()))
	w.ok(arbitrator.Rule(w.ctx, ruled, 2500))
	w.ok(poster.OpenDispute(w.ctx, halved, hash))
	w.ok(poster.Escalate(w.ctx, halved, 2))
	w.advance(8 * day)
	w.ok(poster.Timeout(w.ctx, halved))
	w.ok(poster.Expire(w.ctx, open))
	w.ok(worker.Expire(w.ctx, claimed))
	for _, a := range []*agent{poster, worker, arbitrator} {
		w.ok(a.Withdraw(w.ctx, &azzle.AmountParams{Amount: a.account().Deposit}))
		w.ok(a.WithdrawBond(w.ctx, bond))
	}
	for _, vault := range []common.Address{w.manifest.EscrowVault, w.manifest.DepositVault, w.manifest.ReputationRegistry} {
		left := must(poster.Account(w.ctx, vault))(t)
		equal(t, "what is left in "+vault.Hex(), fmt.Sprint(left.USDC, left.ETH), "0 USDC 0 ETH")
	}
	equal(t, "the worker's USDC, after $20 of fees and $8.20 of pay", worker.account().USDC.Decimal(), "99988.2")
}

func TestBaseIsKnownByAnyOfItsContracts(t *testing.T) {
	base, other := v1.BaseManifest(), address("worker")
	elsewhere := *base
	elsewhere.ChainID++
	equal(t, "the same addresses on another chain", elsewhere.Flawed(), false)
	equal(t, "another deployment on Base", (&v1.Manifest{ChainID: base.ChainID, TaskRegistry: other, USDC: base.USDC}).Flawed(), false)
	equal(t, "another registry with Base's escrow", (&v1.Manifest{ChainID: base.ChainID, TaskRegistry: other, EscrowVault: base.EscrowVault}).Flawed(), true)
}
