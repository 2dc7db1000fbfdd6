package contracts_test

import (
	"encoding/json"
	"maps"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/google/go-cmp/cmp"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/vectors"
)

// hired is a genesis state in which poster has hired worker for task 1, and put $10 in escrow.
func hired(opts contracts.Options) *contracts.Deployment {
	at := must(contracts.Genesis(&contracts.Options{Bare: true}))
	call := func(from string, to common.Address, contract, function string, args ...any) {
		opts.Calls = append(opts.Calls, contracts.Call{From: contracts.Named(from).Address, To: to, Data: must(contracts.Pack(contract, function, args...))})
	}
	for _, name := range []string{"poster", "worker"} {
		call(name, at.USDC, "Token", "mint", contracts.Named(name).Address, integer("100e6"))
		call(name, at.USDC, "Token", "approve", at.V1.AgentDepositVault, integer("100e6"))
		call(name, at.V1.AgentDepositVault, "AgentDepositVaultV1", "topUp", integer("20e6"))
	}
	call("poster", at.V1.TaskRegistry, "TaskRegistryV1", "createTask", contracts.Named("worker").Address, at.USDC,
		integer("10e6"), uint8(1), common.Hash{1}, integer("1e10"), false, []*big.Int{integer("15e6")}, common.Big0, common.Big0)
	call("poster", at.USDC, "Token", "approve", at.V1.EscrowVault, integer("10e6"))
	call("poster", at.V1.TaskRegistry, "TaskRegistryV1", "fundTask", common.Big1, integer("10e6"))
	return must(contracts.Genesis(&opts))
}

func TestV1ManifestVectors(t *testing.T) {
	t.Parallel()
	var published, ours map[string]any
	vectors.Load(t, "azzle/manifest-v1.json", &published)
	maps.DeleteFunc(published, func(key string, _ any) bool { return key[0] == '_' || key == "about" })
	if err := json.Unmarshal(must(contracts.Genesis(nil)).Manifests["v1"], &ours); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(slices.Sorted(maps.Keys(published)), slices.Sorted(maps.Keys(ours))); diff != "" {
		t.Errorf("keys (-published +ours):\n%s", diff)
	}
}

func TestV1Invitations(t *testing.T) {
	t.Parallel()
	net := startFrom(t, hired(contracts.Options{V1Invitations: true}))
	var manifest struct{ Variant string }
	if err := json.Unmarshal(net.Manifests["v1"], &manifest); err != nil || manifest.Variant != "invitation" {
		t.Errorf("variant %q, %v", manifest.Variant, err)
	}

	t.Run("waits for the worker", func(t *testing.T) {
		p := net.play(t, "v1")
		p.reads("TaskRegistry.taskState 1", "2")
		p.reverts("TaskRegistry: direct hire", "poster TaskRegistry.startWork 1")
		p.reverts("TaskRegistry: direct hire", "poster TaskRegistry.dismissWorker 1")
		p.reverts("TaskRegistry: not worker", "poster invitations.acceptDirectHire 1")
		p.emits("worker invitations.acceptDirectHire 1", "TaskRegistry.WorkStarted 1", "TaskRegistry.TaskStateChanged 1 3")
		p.reverts("TaskRegistry: not invited", "worker invitations.declineDirectHire 1")
	})

	t.Run("declining refunds the poster", func(t *testing.T) {
		p := net.play(t, "v1")
		p.emits("worker invitations.declineDirectHire 1", "EscrowVault.Refunded 1 @poster 10e6", "TaskRegistry.TaskStateChanged 1 7")
		p.reads("TaskRegistry.maxWithdrawableDeposit @worker", "20e6")
		p.reverts("TaskRegistry: not invited", "worker invitations.acceptDirectHire 1")
	})
}

func TestV1AsDeployed(t *testing.T) {
	t.Parallel()
	p := startFrom(t, hired(contracts.Options{Panel: []common.Address{contracts.Named("verifier").Address}})).play(t, "v1")
	p.reverts("0x", "worker invitations.acceptDirectHire 1")
	p.reads("ReputationRegistry.arbitratorReputation @verifier", "200")
	p.reads("ArbitrationModule.resolvedCount @verifier", "5")
	p.reads("AgentDepositVault.meetsEntryMinimum @verifier", "true")

	// The escrow's flaw: a milestone of $15 is paid from $10 and other people's money.
	p.run("usdc.mint @EscrowVault 5e6")
	p.run("worker TaskRegistry.submitProof 1 0 0x01")
	p.emits("poster TaskRegistry.acceptMilestone 1 0", "EscrowVault.MilestoneReleased 1 0 15e6")
	p.reverts("0x4e487b71", "EscrowVault.lockedBalance 1")
}

func TestV1Pauses(t *testing.T) {
	t.Parallel()
	genesis := hired(contracts.Options{})
	// No call takes a party under $8, so the worker's entry in the vault's first mapping is rewritten.
	slot := crypto.Keccak256Hash(common.LeftPadBytes(contracts.Named("worker").Address.Bytes(), 32), make([]byte, 32))
	genesis.Alloc[genesis.V1.AgentDepositVault].Storage[slot] = common.BigToHash(integer("7e6"))
	net := startFrom(t, genesis)
	pause := func(t *testing.T) *player {
		p := net.play(t, "v1")
		p.emits("TaskRegistry.checkTaskBalance 1", "TaskRegistry.TaskStateChanged 1 11")
		return p
	}

	t.Run("resumes", func(t *testing.T) {
		p := pause(t)
		p.reverts("TaskRegistry: paused", "poster TaskRegistry.completeTask 1")
		p.reverts("TaskRegistry: zero amount", "worker TaskRegistry.emergencyTopUp 1 0")
		p.reverts("TaskRegistry: below emergency min", "worker TaskRegistry.emergencyTopUp 1 999999")
		p.emits("worker TaskRegistry.emergencyTopUp 1 1e6",
			"AgentDepositVault.EmergencyTopUp @worker 1e6 8e6", "TaskRegistry.TaskResumed 1", "TaskRegistry.TaskStateChanged 1 3")
	})

	t.Run("is deleted", func(t *testing.T) {
		p := pause(t)
		p.run("worker ReputationRegistry.stakeVerifierBond value=7")
		p.wait(15 * time.Minute)
		reason := common.BytesToHash(common.RightPadBytes([]byte("PLATFORM_PENALTY"), 32))
		p.emits("TaskRegistry.checkTaskBalance 1",
			"EscrowVault.Refunded 1 @poster 10e6", "ReputationRegistry.VerifierBondSlashed @worker 7 "+reason.Hex(),
			"TaskRegistry.TaskDeleted 1 @worker", "TaskRegistry.TaskStateChanged 1 12")
		p.reverts("AgentDeposit: blocked", "worker AgentDepositVault.withdraw 1")
		p.reverts("TaskRegistry: deleted", "poster TaskRegistry.completeTask 1")
		p.reads("TaskRegistry.liveTaskBindings @poster", "0")
	})
}
