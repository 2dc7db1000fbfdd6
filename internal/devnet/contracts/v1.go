package contracts

import (
	"encoding/json"
	"math/big"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
)

// v1EntryDeposit is what V1 asks of an arbitrator, in USDC units.
const v1EntryDeposit = 20e6

// V1Addresses are those of the V1 contracts, under the names that their manifest gives them.
type V1Addresses struct {
	TaskRegistry       common.Address
	TaskScopeRegistry  common.Address
	AgentDepositVault  common.Address
	EscrowVault        common.Address
	ArbitrationModule  common.Address
	ReputationRegistry common.Address
	TreasuryRouter     common.Address
}

func deployV1(b *builder, d *Deployment, opts *Options) {
	at := func(key string) common.Address { return addressOf("v1/" + key) }
	d.V1 = V1Addresses{
		TaskRegistry:       at("TaskRegistry"),
		TaskScopeRegistry:  at("TaskScopeRegistry"),
		AgentDepositVault:  at("AgentDepositVault"),
		EscrowVault:        at("EscrowVault"),
		ArbitrationModule:  at("ArbitrationModule"),
		ReputationRegistry: at("ReputationRegistry"),
		TreasuryRouter:     at("TreasuryRouter"),
	}
	args := b.pack("TaskScopeRegistryV1", "", struct {
		V1Addresses
		Owner, FeeRecipient, Usdc, Azl common.Address
		Veterans                       []common.Address
	}{d.V1, Named("owner").Address, Named("reserve").Address, d.USDC, d.AZL, opts.Panel})
	registry := "TaskRegistryV1"
	if opts.V1Invitations {
		registry = "TaskRegistryV1Invitation"
	}
	b.deploy(registry, d.V1.TaskRegistry, args)
	b.deploy("TaskScopeRegistryV1", d.V1.TaskScopeRegistry, args)
	b.deploy("AgentDepositVaultV1", d.V1.AgentDepositVault, args)
	b.deploy("EscrowVaultV1", d.V1.EscrowVault, args)
	b.deploy("ArbitrationModuleV1", d.V1.ArbitrationModule, args)
	b.deploy("ReputationRegistryV1", d.V1.ReputationRegistry, args)
	b.deploy("TreasuryRouterV1", d.V1.TreasuryRouter, args)

	deposit := big.NewInt(v1EntryDeposit)
	for _, member := range opts.Panel {
		b.mint(d.USDC, member, deposit)
		b.call(member, d.USDC, b.pack("Token", "approve", d.V1.AgentDepositVault, deposit))
		b.call(member, d.V1.AgentDepositVault, b.pack("AgentDepositVaultV1", "topUp", deposit))
	}
}

// v1Manifest is in the shape that AZZLE publishes, plus a label on the invitation variant.
func v1Manifest(d *Deployment, opts *Options) (json.RawMessage, error) {
	manifest := struct {
		ChainID      string         `json:"chainId"`
		Network      string         `json:"network"`
		Variant      string         `json:"variant,omitempty"`
		USDC         common.Address `json:"usdc"`
		AZL          common.Address `json:"azlToken"`
		FeeRecipient common.Address `json:"feeRecipient"`
		Deployer     common.Address `json:"deployer"`
		V1Addresses
	}{strconv.Itoa(chainID), "devnet", "", d.USDC, d.AZL, Named("reserve").Address, Named("owner").Address, d.V1}
	if opts.V1Invitations {
		manifest.Variant = "invitation"
	}
	return json.Marshal(manifest)
}
