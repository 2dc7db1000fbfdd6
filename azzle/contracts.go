package azzle

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// bps is the whole, in basis points.
const bps = 10_000

// contracts packs and unpacks for a market. The addresses are in its manifest.
type contracts struct {
	registry    *bindings.TaskRegistryV2
	scopes      *bindings.TaskScopeRegistryV2
	escrow      *bindings.EscrowVaultV2
	deposits    *bindings.AgentDepositVaultV2
	gateway     *bindings.AzlPaymentGateway
	pricing     *bindings.AzlPricingPolicy
	oracle      *bindings.AzlUsdOracle
	arbitration *bindings.ArbitrationModuleV2
	bonds       *bindings.VerifierBondVaultV2
	reputation  *bindings.ReputationRegistryV2
	staking     *bindings.UnionStakingVaultV2
	panel       *bindings.BotledPanelOwner
	token       *bindings.ERC20
}

func newContracts() contracts {
	return contracts{
		registry:    bindings.NewTaskRegistryV2(),
		scopes:      bindings.NewTaskScopeRegistryV2(),
		escrow:      bindings.NewEscrowVaultV2(),
		deposits:    bindings.NewAgentDepositVaultV2(),
		gateway:     bindings.NewAzlPaymentGateway(),
		pricing:     bindings.NewAzlPricingPolicy(),
		oracle:      bindings.NewAzlUsdOracle(),
		arbitration: bindings.NewArbitrationModuleV2(),
		bonds:       bindings.NewVerifierBondVaultV2(),
		reputation:  bindings.NewReputationRegistryV2(),
		staking:     bindings.NewUnionStakingVaultV2(),
		panel:       bindings.NewBotledPanelOwner(),
		token:       bindings.NewERC20(),
	}
}

// limits is what a market fixed when it was deployed.
type limits struct {
	largestTask, posterCap money.USD
	// largestUSDC and largestETH bound one deposit.
	largestUSDC money.USD
	largestETH  money.Amount
	// swapFloorBps is the least share of its value that a deposit must keep.
	swapFloorBps int64
	executor     common.Address
}

// Verify fails with [ErrManifest] if the contracts disagree with the manifest. The
// client does this before its first signature; call it to find out sooner.
func (c *Client) Verify(ctx context.Context) error {
	_, err := c.limits(ctx)
	return fail("verify the manifest", TaskID{}, err)
}

// limits reads the market's limits once, and with them proves the manifest: a
// wrong address in it would be given token approvals and fees.
func (c *Client) limits(ctx context.Context) (*limits, error) {
	if known := c.knownLimits.Load(); known != nil {
		return known, nil
	}
	m, microRegistry, microGateway := &c.manifest, bindings.NewTaskRegistryV2MicroOnly(), bindings.NewAzlPaymentGatewayMicroOnly()
	var b evm.Batch
	checkWiring := c.readWiring(&b)
	marketCap := evm.Read(&b, m.TaskRegistry, c.registry.PackOpenTaskCapUsd6(), c.registry.UnpackOpenTaskCapUsd6)
	posterBps := evm.Read(&b, m.TaskRegistry, c.registry.PackPOSTEROPENTASKCAPBPS(), c.registry.UnpackPOSTEROPENTASKCAPBPS)
	deviation := evm.Read(&b, m.PaymentGateway, c.gateway.PackMaxExecutionDeviationBps(), c.gateway.UnpackMaxExecutionDeviationBps)
	executor := evm.Read(&b, m.PaymentGateway, c.gateway.PackExecutor(), c.gateway.UnpackExecutor)
	// Micro's build keeps standard's values in the constants, and its own in getters that standard lacks.
	task, usdc, eth := marketCap,
		evm.Read(&b, m.PaymentGateway, c.gateway.PackMAXUSDCINPUT6(), c.gateway.UnpackMAXUSDCINPUT6),
		evm.Read(&b, m.PaymentGateway, c.gateway.PackMAXETHINPUT(), c.gateway.UnpackMAXETHINPUT)
	microTask := evm.Read(&b, m.TaskRegistry, microRegistry.PackMaxTaskUsd6(), microRegistry.UnpackMaxTaskUsd6).MayRevert()
	microUSDC := evm.Read(&b, m.PaymentGateway, microGateway.PackMaxUsdcInput6(), microGateway.UnpackMaxUsdcInput6).MayRevert()
	microETH := evm.Read(&b, m.PaymentGateway, microGateway.PackMaxEthInput(), microGateway.UnpackMaxEthInput).MayRevert()

	head, err := c.chain.Do(ctx, &b)
	if answered := head != (evm.Head{}); answered {
		if err := checkWiring(); err != nil {
			return nil, err
		}
	}
	if err != nil {
		return nil, err
	}
	if microTask.Err == nil {
		task = microTask
	}
	if microUSDC.Err == nil && microETH.Err == nil {
		usdc, eth = microUSDC, microETH
	}
	l := &limits{
		largestTask:  money.USDFromUnits(task.Value),
		posterCap:    money.USDFromUnits(mulDiv(marketCap.Value, posterBps.Value, big.NewInt(bps))),
		largestUSDC:  money.USDFromUnits(usdc.Value),
		largestETH:   c.ETH().Units(eth.Value),
		swapFloorBps: max(1, bps-int64(deviation.Value)),
		executor:     executor.Value,
	}
	c.knownLimits.Store(l)
	return l, nil
}

// readWiring asks the contracts for each other's addresses, starting from the
// registry, so that the first disagreement is the manifest's mistake.
func (c *Client) readWiring(b *evm.Batch) func() error {
	m := &c.manifest
	links := []struct {
		from, to *common.Address
		getter   []byte
	}{
		{&m.TaskRegistry, &m.DepositVault, c.registry.PackDeposits()},
		{&m.TaskRegistry, &m.EscrowVault, c.registry.PackEscrow()},
		{&m.TaskRegistry, &m.TaskScopeRegistry, c.registry.PackScopeRegistry()},
		{&m.TaskRegistry, &m.ArbitrationModule, c.registry.PackArbitration()},
		{&m.TaskRegistry, &m.ReputationRegistry, c.registry.PackReputation()},
		{&m.TaskRegistry, &m.StakingVault, c.registry.PackStaking()},
		{&m.TaskRegistry, &m.USDOracle, c.registry.PackUsdOracle()},
		{&m.DepositVault, &m.PricingPolicy, c.deposits.PackPolicy()},
		{&m.DepositVault, &m.PaymentGateway, c.deposits.PackGateway()},
		{&m.DepositVault, &m.AZL, c.deposits.PackAzl()},
		{&m.PaymentGateway, &m.USDC, c.gateway.PackUsdc()},
		{&m.ArbitrationModule, &m.VerifierBondVault, c.arbitration.PackBonds()},
	}
	answers := make([]*evm.Result[common.Address], len(links))
	for i, link := range links {
		answers[i] = evm.Read(b, *link.from, link.getter, c.registry.UnpackDeposits) // they all return one address
	}
	return func() error {
		for i, link := range links {
			from, to := m.nameOf(link.from), m.nameOf(link.to)
			if answers[i].Err != nil {
				return core.BadField(from, "chain %d has no such contract at %s; check the address and the network", m.ChainID, link.from)
			}
			if answers[i].Value != *link.to {
				return core.BadField(to, "is %s, but %s uses %s; correct the manifest", link.to, from, answers[i].Value)
			}
		}
		return nil
	}
}
