package bindings_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/google/go-cmp/cmp"

	"github.com/souk/souk/azzle/bindings"
	v1 "github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/internal/vectors"
)

var contracts = map[string]interface{ GetABI() abi.ABI }{
	"AgentDepositVaultV2":          bindings.NewAgentDepositVaultV2(),
	"ArbitrationModuleV2":          bindings.NewArbitrationModuleV2(),
	"AzlPaymentGateway":            bindings.NewAzlPaymentGateway(),
	"AzlPaymentGatewayMicroOnly":   bindings.NewAzlPaymentGatewayMicroOnly(),
	"AzlPricingPolicy":             bindings.NewAzlPricingPolicy(),
	"AzlPricingPolicyMicroOnly":    bindings.NewAzlPricingPolicyMicroOnly(),
	"AzlUsdOracle":                 bindings.NewAzlUsdOracle(),
	"BaseAzlExactInputExecutor":    bindings.NewBaseAzlExactInputExecutor(),
	"BotledPanelOwner":             bindings.NewBotledPanelOwner(),
	"ERC20":                        bindings.NewERC20(),
	"EscrowVaultV2":                bindings.NewEscrowVaultV2(),
	"ReputationRegistryV2":         bindings.NewReputationRegistryV2(),
	"TaskRegistryV2":               bindings.NewTaskRegistryV2(),
	"TaskRegistryV2MicroOnly":      bindings.NewTaskRegistryV2MicroOnly(),
	"TaskScopeRegistryV2":          bindings.NewTaskScopeRegistryV2(),
	"TreasuryRouterV2":             bindings.NewTreasuryRouterV2(),
	"UnionStakingVaultV2":          bindings.NewUnionStakingVaultV2(),
	"UnionStakingVaultV2MicroOnly": bindings.NewUnionStakingVaultV2MicroOnly(),
	"VerifierBondVaultV2":          bindings.NewVerifierBondVaultV2(),
}

var v1Contracts = map[string]interface{ GetABI() abi.ABI }{
	"AgentDepositVault":  v1.NewAgentDepositVault(),
	"ArbitrationModule":  v1.NewArbitrationModule(),
	"ERC20":              v1.NewERC20(),
	"EscrowVault":        v1.NewEscrowVault(),
	"ReputationRegistry": v1.NewReputationRegistry(),
	"TaskRegistry":       v1.NewTaskRegistry(),
	"TaskScopeRegistry":  v1.NewTaskScopeRegistry(),
	"TreasuryRouter":     v1.NewTreasuryRouter(),
}

type selectors struct{ Functions, Events, Errors map[string]string }

func TestSelectorVectors(t *testing.T) {
	var want struct{ V1, V2 map[string]selectors }
	vectors.Load(t, "azzle/selectors.json", &want)
	checkSelectors(t, v1Contracts, want.V1)
	checkSelectors(t, contracts, want.V2)
}

func checkSelectors(t *testing.T, contracts map[string]interface{ GetABI() abi.ABI }, want map[string]selectors) {
	t.Helper()
	got := map[string]selectors{}
	for name, binding := range contracts {
		s := selectors{map[string]string{}, map[string]string{}, map[string]string{}}
		contract := binding.GetABI()
		for _, function := range contract.Methods {
			s.Functions[function.Sig] = hexutil.Encode(function.ID)
		}
		for _, event := range contract.Events {
			s.Events[event.Sig] = event.ID.Hex()
		}
		for _, failure := range contract.Errors {
			s.Errors[failure.Sig] = hexutil.Encode(failure.ID[:4])
		}
		got[name] = s
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-vectors +bindings):\n%s", diff)
	}
}

func words(values ...int64) (data []byte) {
	for _, v := range values {
		data = append(data, common.BigToHash(big.NewInt(v)).Bytes()...)
	}
	return data
}

func TestUnpackTuple(t *testing.T) {
	quote, err := bindings.NewAzlPricingPolicy().UnpackQuoteTask(words(1, 2, 3, 4, 5))
	const want = "{EntryDeposit:+1 LiveTaskReserve:+2 AccessFee:+3 ExitCompensation:+4 ExitProtocolShare:+5}"
	if got := fmt.Sprintf("%+v", quote); err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func Example() {
	registry := bindings.NewTaskRegistryV2()
	fmt.Printf("%x\n", registry.PackClaim(big.NewInt(42)))

	// A log as a node would return it.
	event, err := registry.UnpackTaskFundedEvent(&types.Log{
		Topics: []common.Hash{registry.GetABI().Events["TaskFunded"].ID, common.BigToHash(big.NewInt(42))},
		Data:   common.BigToHash(big.NewInt(1000)).Bytes(),
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println("task", event.TaskId, "got", event.Amount)
	// Output:
	// 379607f5000000000000000000000000000000000000000000000000000000000000002a
	// task 42 got 1000
}
