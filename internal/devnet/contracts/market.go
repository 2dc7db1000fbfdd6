package contracts

import (
	"encoding/json"
	"math/big"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
)

// market is what sets one of the two markets apart.
type market struct {
	name string
	// build ends the names of the contracts that this market has its own build of.
	build           string
	openTaskCapUsd6 int64
	minimumBondAZL  int64
	creditContext   string
	// These two are constants of the staking vault, which the manifest repeats.
	creditCap          int64
	creditBaseStakeAZL int64
}

var markets = [...]market{{
	name:               "standard",
	openTaskCapUsd6:    10_000e6,
	minimumBondAZL:     10_000,
	creditContext:      "0xe91d6ee3c1d1bdaac72313c14a9aed7f57d85be1424544bf74fe86adb3054f5a",
	creditCap:          600_000,
	creditBaseStakeAZL: 100_000_000,
}, {
	name:               "micro",
	build:              "Micro",
	openTaskCapUsd6:    2_500e6,
	minimumBondAZL:     1_000,
	creditContext:      "0x7b571a45bf3d4d8ab7a250eb3284591d6aee3469222e0140d79991bbebb80360",
	creditCap:          6_000_000,
	creditBaseStakeAZL: 10_000_000,
}}

// marketAddresses is the part that the manifest and the constructors have in common.
type marketAddresses struct {
	UsdOracle          common.Address `json:"usdOracle"`
	ExactInputExecutor common.Address `json:"exactInputExecutor"`
	PricingPolicy      common.Address `json:"pricingPolicy"`
	PaymentGateway     common.Address `json:"paymentGateway"`
	DepositVault       common.Address `json:"depositVault"`
	EscrowVault        common.Address `json:"escrowVault"`
	TaskRegistry       common.Address `json:"taskRegistry"`
	TaskScopeRegistry  common.Address `json:"taskScopeRegistry"`
	ArbitrationModule  common.Address `json:"arbitrationModule"`
	VerifierBondVault  common.Address `json:"verifierBondVault"`
	ReputationRegistry common.Address `json:"reputationRegistry"`
	StakingVault       common.Address `json:"stakingVault"`
	TreasuryRouter     common.Address `json:"treasuryRouter"`
}

func (m market) addresses() marketAddresses {
	at := func(key string) common.Address { return addressOf(m.name + "/" + key) }
	return marketAddresses{
		UsdOracle:          addressOf("usdOracle"),
		ExactInputExecutor: addressOf("exactInputExecutor"),
		PricingPolicy:      at("pricingPolicy"),
		PaymentGateway:     at("paymentGateway"),
		DepositVault:       at("depositVault"),
		EscrowVault:        at("escrowVault"),
		TaskRegistry:       at("taskRegistry"),
		TaskScopeRegistry:  at("taskScopeRegistry"),
		ArbitrationModule:  at("arbitrationModule"),
		VerifierBondVault:  at("verifierBondVault"),
		ReputationRegistry: at("reputationRegistry"),
		StakingVault:       at("stakingVault"),
		TreasuryRouter:     at("treasuryRouter"),
	}
}

func (m market) deploy(b *builder, d *Deployment) {
	at := m.addresses()
	// Every constructor takes the same Market struct, so any one's ABI encodes it for all.
	args := b.pack("TaskScopeRegistry", "", struct {
		marketAddresses
		Owner, BurnRecipient, Usdc, Azl common.Address
		OpenTaskCapUsd6, MinimumBond    *big.Int
		CreditContext                   common.Hash
	}{
		at,
		Named("owner").Address, Named("burn").Address, d.USDC, d.AZL,
		big.NewInt(m.openTaskCapUsd6), wei(m.minimumBondAZL),
		common.HexToHash(m.creditContext),
	})
	b.deploy("AzlPricingPolicy"+m.build, at.PricingPolicy, args)
	b.deploy("AzlPaymentGateway"+m.build, at.PaymentGateway, args)
	b.deploy("TaskRegistry"+m.build, at.TaskRegistry, args)
	b.deploy("UnionStakingVault"+m.build, at.StakingVault, args)
	b.deploy("AgentDepositVault", at.DepositVault, args)
	b.deploy("EscrowVault", at.EscrowVault, args)
	b.deploy("TaskScopeRegistry", at.TaskScopeRegistry, args)
	b.deploy("ArbitrationModule", at.ArbitrationModule, args)
	b.deploy("VerifierBondVault", at.VerifierBondVault, args)
	b.deploy("ReputationRegistry", at.ReputationRegistry, args)
	b.deploy("TreasuryRouter", at.TreasuryRouter, args)
}

func (m market) open(b *builder, d *Deployment) {
	at, owner := m.addresses(), Named("owner").Address
	b.call(owner, at.PaymentGateway, b.pack("AzlPaymentGateway", "setIntakePaused", false))
	b.call(owner, at.StakingVault, b.pack("UnionStakingVault", "activateStaking"))
	b.call(owner, at.ArbitrationModule, b.pack("ArbitrationModule", "transferOwnership", d.PanelOwner))
}

func (m market) seat(b *builder, azl, member common.Address, cases int) {
	at, bond := m.addresses(), wei(m.minimumBondAZL)
	bond.Mul(bond, big.NewInt(int64(cases)))
	b.mint(azl, member, bond)
	b.call(member, azl, b.pack("Token", "approve", at.VerifierBondVault, bond))
	b.call(member, at.VerifierBondVault, b.pack("VerifierBondVault", "bond", bond))
	b.call(Named("owner").Address, at.ArbitrationModule, b.pack("ArbitrationModule", "addPanelMember", member))
}

// manifest is the market's description in the shape that AZZLE publishes, plus oracleControl and panelOwner.
func (m market) manifest(d *Deployment) (json.RawMessage, error) {
	const day = 24 * 60 * 60
	type object = map[string]any
	owner, chain := Named("owner").Address, strconv.Itoa(chainID)
	return json.Marshal(struct {
		Version         string         `json:"version"`
		ChainID         string         `json:"chainId"`
		Market          string         `json:"market"`
		DeploymentBlock uint64         `json:"deploymentBlock"`
		Governance      common.Address `json:"governance"`
		OracleControl   common.Address `json:"oracleControl"`
		PanelOwner      common.Address `json:"panelOwner,omitzero"`
		marketAddresses
		External      object `json:"external"`
		Risk          object `json:"risk"`
		ActionCredits object `json:"actionCredits"`
	}{
		Version:         "2.0.0",
		ChainID:         chain,
		Market:          m.name,
		Governance:      owner,
		OracleControl:   d.OracleControl,
		PanelOwner:      d.PanelOwner,
		marketAddresses: m.addresses(),
		External:        object{"chainId": chain, "usdc": d.USDC, "azl": d.AZL},
		Risk: object{
			"governance":               owner,
			"burnRecipient":            Named("burn").Address,
			"minimumVerifierBondAzl":   wei(m.minimumBondAZL).String(),
			"stakingRewardDuration":    7 * day,
			"maxFeedAge":               3600,
			"evidenceWindow":           3 * day,
			"rulingWindow":             2 * day,
			"slashCapBps":              1000,
			"maxExecutionDeviationBps": 500,
			"creditContext":            m.creditContext,
		},
		ActionCredits: object{
			"activationRequired":    true,
			"creditUnit":            wei(1).String(),
			"lifetimeCap":           wei(m.creditCap).String(),
			"baseStakeAzl":          wei(m.creditBaseStakeAZL).String(),
			"issuancePeriodSeconds": 30 * day,
		},
	})
}
