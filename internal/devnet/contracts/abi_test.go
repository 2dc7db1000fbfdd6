package contracts_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"

	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
)

var standIns = map[string]string{
	"taskRegistry":       "TaskRegistry",
	"taskScopeRegistry":  "TaskScopeRegistry",
	"depositVault":       "AgentDepositVault",
	"escrowVault":        "EscrowVault",
	"paymentGateway":     "AzlPaymentGateway",
	"pricingPolicy":      "AzlPricingPolicy",
	"usdOracle":          "AzlUsdOracle",
	"arbitrationModule":  "ArbitrationModule",
	"verifierBondVault":  "VerifierBondVault",
	"reputationRegistry": "ReputationRegistry",
	"stakingVault":       "UnionStakingVault",
	"treasuryRouter":     "TreasuryRouter",

	"TaskRegistry":       "TaskRegistryV1",
	"TaskScopeRegistry":  "TaskScopeRegistryV1",
	"AgentDepositVault":  "AgentDepositVaultV1",
	"EscrowVault":        "EscrowVaultV1",
	"ArbitrationModule":  "ArbitrationModuleV1",
	"ReputationRegistry": "ReputationRegistryV1",
	"TreasuryRouter":     "TreasuryRouterV1",
}

func TestStandInsImplementTheABI(t *testing.T) {
	t.Parallel()
	for key, want := range protocolABIs {
		implements(t, standIns[key], want)
		if microOnly, ok := microOnlyABIs[key]; ok {
			implements(t, standIns[key]+"Micro", want)
			implements(t, standIns[key]+"Micro", microOnly)
		}
	}
	implements(t, "TaskRegistryV1Invitation", protocolABIs["TaskRegistry"])
	implements(t, "SwapExecutor", bindings.NewBaseAzlExactInputExecutor().GetABI())
	implements(t, "BotledPanelOwner", bindings.NewBotledPanelOwner().GetABI())
	implements(t, "Token", bindings.NewERC20().GetABI())
	implements(t, "Usdc", bindings.NewERC20().GetABI())
}

func implements(t *testing.T, contract string, want abi.ABI) {
	t.Helper()
	got := must(contracts.ABI(contract))
	sameLayout := func(a, b abi.Argument) bool { return a.Type.String() == b.Type.String() && a.Indexed == b.Indexed }
	for _, w := range want.Methods {
		g, err := got.MethodById(w.ID)
		if err != nil || !slices.EqualFunc(g.Outputs, w.Outputs, sameLayout) || g.IsConstant() != w.IsConstant() || g.IsPayable() != w.IsPayable() {
			t.Errorf("%s has %v, want %v", contract, g, w)
		}
	}
	for _, w := range want.Events {
		if g, err := got.EventByID(w.ID); err != nil || !slices.EqualFunc(g.Inputs, w.Inputs, sameLayout) {
			t.Errorf("%s has %v, want %v", contract, g, w)
		}
	}
	for name, w := range want.Errors {
		if got.Errors[name].ID != w.ID {
			t.Errorf("%s lacks %v", contract, w)
		}
	}
}

func TestEachMarketRunsItsOwnBuild(t *testing.T) {
	t.Parallel()
	net := start(t, nil)
	standard, micro := net.play(t, "standard"), net.play(t, "micro")
	for key, microOnly := range microOnlyABIs {
		for name := range microOnly.Methods {
			standard.reverts("0x", "%s.%s", key, name)
			micro.run("%s.%s", key, name)
		}
	}
}

// The stand-ins call each other through functions that AZZLE's ABI leaves out.
// An agent must not be able to reach them.
func TestWiringRefusesOutsiders(t *testing.T) {
	t.Parallel()
	net := start(t, nil)
	p := net.play(t, "standard")
	maps.Copy(p.names, net.play(t, "v1").names)
	tried := 0
	for key, contract := range standIns {
		to := p.names[key]
		for name, method := range must(contracts.ABI(contract)).Methods {
			if _, public := protocolABIs[key].Methods[name]; public || method.IsConstant() {
				continue
			}
			tried++
			args := make([]byte, 32*20) // zero is valid for every type, and as the offset of an empty list
			if _, revert := p.call(callMsg(to, append(method.ID[:4:4], args...))); revert == "" || revert == "0x" {
				t.Errorf("%s.%s from an outsider: revert %q, want a refusal", key, name, revert)
			}
		}
	}
	if tried == 0 {
		t.Error("found no wiring to try")
	}
}
