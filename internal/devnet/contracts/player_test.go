package contracts_test

import (
	"encoding/json"
	"errors"
	"maps"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/souk/souk/azzle/bindings"
	v1 "github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
)

// The protocol's contracts are spoken to through AZZLE's ABI, never through the stand-ins' own.
// The keys are the manifests', which on V1 start with a capital.
var (
	protocolABIs = map[string]abi.ABI{
		"taskRegistry":       bindings.NewTaskRegistryV2().GetABI(),
		"taskScopeRegistry":  bindings.NewTaskScopeRegistryV2().GetABI(),
		"depositVault":       bindings.NewAgentDepositVaultV2().GetABI(),
		"escrowVault":        bindings.NewEscrowVaultV2().GetABI(),
		"paymentGateway":     bindings.NewAzlPaymentGateway().GetABI(),
		"pricingPolicy":      bindings.NewAzlPricingPolicy().GetABI(),
		"usdOracle":          bindings.NewAzlUsdOracle().GetABI(),
		"arbitrationModule":  bindings.NewArbitrationModuleV2().GetABI(),
		"verifierBondVault":  bindings.NewVerifierBondVaultV2().GetABI(),
		"reputationRegistry": bindings.NewReputationRegistryV2().GetABI(),
		"stakingVault":       bindings.NewUnionStakingVaultV2().GetABI(),
		"treasuryRouter":     bindings.NewTreasuryRouterV2().GetABI(),

		"TaskRegistry":       v1.NewTaskRegistry().GetABI(),
		"TaskScopeRegistry":  v1.NewTaskScopeRegistry().GetABI(),
		"AgentDepositVault":  v1.NewAgentDepositVault().GetABI(),
		"EscrowVault":        v1.NewEscrowVault().GetABI(),
		"ArbitrationModule":  v1.NewArbitrationModule().GetABI(),
		"ReputationRegistry": v1.NewReputationRegistry().GetABI(),
		"TreasuryRouter":     v1.NewTreasuryRouter().GetABI(),
	}
	microOnlyABIs = map[string]abi.ABI{
		"taskRegistry":   bindings.NewTaskRegistryV2MicroOnly().GetABI(),
		"pricingPolicy":  bindings.NewAzlPricingPolicyMicroOnly().GetABI(),
		"paymentGateway": bindings.NewAzlPaymentGatewayMicroOnly().GetABI(),
		"stakingVault":   bindings.NewUnionStakingVaultV2MicroOnly().GetABI(),
	}
	surroundings = map[string]string{
		"usdc":               "Usdc",
		"azl":                "Token",
		"oracleControl":      "OracleControl",
		"exactInputExecutor": "SwapExecutor",
		"gasPriceOracle":     "GasPriceOracle",
	}
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// network is a chain that was started from a genesis state.
type network struct {
	*contracts.Deployment
	chain  *evmchain.Chain
	client *ethclient.Client
}

func start(t *testing.T, opts *contracts.Options) *network {
	t.Helper()
	return startFrom(t, must(contracts.Genesis(opts)))
}

func startFrom(t *testing.T, deployment *contracts.Deployment) *network {
	t.Helper()
	chain := must(evmchain.Start(&evmchain.Options{Alloc: deployment.Alloc}))
	client := must(ethclient.Dial(chain.URL()))
	t.Cleanup(func() {
		client.Close()
		if err := chain.Close(); err != nil {
			t.Error(err)
		}
	})
	return &network{deployment, chain, client}
}

// player plays steps on one market over JSON-RPC.
type player struct {
	*network
	t     *testing.T
	names names
}

// play returns a player whose changes are undone when the test ends.
func (n *network) play(t *testing.T, market string) *player {
	t.Helper()
	p := &player{n, t, names{"usdc": n.USDC, "azl": n.AZL, "gasPriceOracle": n.GasPriceOracle}}
	for _, account := range contracts.Accounts() {
		p.names[account.Name] = account.Address
	}
	var manifest map[string]any
	if err := json.Unmarshal(n.Manifests[market], &manifest); err != nil {
		t.Fatalf("manifest of %q: %v", market, err)
	}
	for _, secondName := range []string{"governance", "deployer", "feeRecipient", "azlToken"} {
		delete(manifest, secondName)
	}
	for key, value := range manifest {
		if text, ok := value.(string); ok && common.IsHexAddress(text) {
			p.names[key] = common.HexToAddress(text)
		}
	}
	snapshot := p.rpc("evm_snapshot")
	t.Cleanup(func() { p.rpc("evm_revert", snapshot) })
	return p
}

func (p *player) rpc(method string, args ...any) (result json.RawMessage) {
	p.t.Helper()
	if err := p.client.Client().Call(&result, method, args...); err != nil {
		p.t.Fatalf("%s: %v", method, err)
	}
	return result
}

// action is a read or a transaction, as the recorded scenarios write it.
type action struct {
	Call, From, Value string
	Args              []any
	At                uint64
}

// outcome is what came of an action. Revert is empty if it succeeded.
type outcome struct {
	Returns []any
	Events  [][]any
	Revert  string
}

// method finds a call's function. The number of arguments tells overloads apart.
func (p *player) method(call string, args int) (common.Address, abi.Method) {
	p.t.Helper()
	key, name, _ := strings.Cut(call, ".")
	if key == "invitations" { // the registry, with the calls that AZZLE's ABI lacks
		return p.V1.TaskRegistry, must(contracts.ABI("TaskRegistryV1Invitation")).Methods[name]
	}
	methods := map[string]abi.Method{}
	maps.Copy(methods, protocolABIs[key].Methods)
	maps.Copy(methods, microOnlyABIs[key].Methods)
	if contract, ok := surroundings[key]; ok {
		methods = must(contracts.ABI(contract)).Methods
	}
	for _, method := range methods {
		if method.RawName == name && len(method.Inputs) == args {
			return p.names[key], method
		}
	}
	p.t.Fatalf("no ABI has %s with %d arguments", call, args)
	return common.Address{}, abi.Method{}
}

func (p *player) do(a action) outcome {
	p.t.Helper()
	to, method := p.method(a.Call, len(a.Args))
	args := make([]any, len(a.Args))
	for i, arg := range a.Args {
		args[i] = p.names.parse(method.Inputs[i].Type, arg)
	}
	msg := ethereum.CallMsg{To: &to, Data: append(method.ID[:4:4], must(method.Inputs.Pack(args...))...)}
	from := contracts.Named("stranger")
	if a.From != "" {
		from = contracts.Named(a.From)
	}
	msg.From = from.Address
	if a.Value != "" {
		msg.Value = integer(a.Value)
	}
	if a.At != 0 {
		p.rpc("evm_setNextBlockTimestamp", a.At)
	}
	if !method.IsConstant() {
		return p.transact(from, msg)
	}
	if a.At != 0 {
		p.rpc("evm_mine")
	}
	result, revert := p.call(msg)
	if revert != "" {
		return outcome{Revert: revert}
	}
	return outcome{Returns: p.names.format(must(method.Outputs.Unpack(result))).([]any)}
}

// call returns the result of eth_call on the latest block, or why it reverted.
func (p *player) call(msg ethereum.CallMsg) (result []byte, revert string) {
	p.t.Helper()
	result, err := p.client.CallContract(p.t.Context(), msg, nil)
	if err == nil {
		return result, ""
	}
	var refusal rpc.DataError
	if !errors.As(err, &refusal) || !strings.Contains(err.Error(), "execution reverted") {
		p.t.Fatalf("eth_call: %v", err)
	}
	text, _ := refusal.ErrorData().(string)
	data := common.FromHex(text)
	if strings.HasPrefix(text, "0x08c379a0") {
		return nil, must(abi.UnpackRevert(data))
	}
	return nil, hexutil.Encode(data[:min(4, len(data))])
}

func (p *player) transact(from contracts.Account, msg ethereum.CallMsg) outcome {
	p.t.Helper()
	ctx := p.t.Context()
	tx := types.MustSignNewTx(from.Key, types.LatestSignerForChainID(big.NewInt(evmchain.ChainID)), &types.DynamicFeeTx{
		Nonce:     must(p.client.NonceAt(ctx, from.Address, nil)),
		Gas:       10_000_000,
		GasTipCap: big.NewInt(params.GWei),
		GasFeeCap: big.NewInt(100 * params.GWei),
		To:        msg.To,
		Value:     msg.Value,
		Data:      msg.Data,
	})
	if err := p.client.SendTransaction(ctx, tx); err != nil {
		p.t.Fatalf("send: %v", err)
	}
	receipt := must(p.client.TransactionReceipt(ctx, tx.Hash()))
	if receipt.Status == types.ReceiptStatusFailed {
		// The revert changed nothing, so the same call on its block fails in the same way.
		_, revert := p.call(msg)
		if revert == "" {
			p.t.Fatal("the transaction failed, but the same call succeeds")
		}
		return outcome{Revert: revert}
	}
	events := [][]any{}
	for _, log := range receipt.Logs {
		key := p.names.of(log.Address)[1:]
		if contract, ok := protocolABIs[key]; ok {
			events = append(events, p.names.formatEvent(key, must(contract.EventByID(log.Topics[0])), log))
		}
	}
	return outcome{Events: events}
}
