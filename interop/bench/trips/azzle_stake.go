package main

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/settlement/money"
)

func stake(ctx context.Context, t *trial) {
	staker := t.open(ctx, "broker").Azzle
	read := func() *azzle.Staking { return must(staker.Staking(ctx, staker.Address())) }
	amount := &azzle.AmountParams{Amount: read().StakePerCredit}
	t.step("AZZLE Stake", func() { must(staker.Stake(ctx, amount)) })
	t.shareFees(ctx)
	check(t.net.Advance(ctx, 8*day))
	t.step("AZZLE Staking", func() { want(read().Rewards.Sign(), 1) })
	t.step("AZZLE ClaimRewards", func() { must(staker.ClaimRewards(ctx)) })
	want(read().Rewards.Sign(), 0)
	t.step("AZZLE Unstake", func() { must(staker.Unstake(ctx, amount)) })
	want(read().Stake.Sign(), 0)
}

// shareFees earns the market a fee, and has its owner pass some of that to the stakers.
func (t *trial) shareFees(ctx context.Context) {
	poster := t.bystander(ctx, "poster").Azzle
	share := must(poster.AZLFor(ctx, 10*money.Cent))
	must(poster.Ready(ctx, nil))
	id := must(poster.Post(ctx, &azzle.PostParams{Amount: must(poster.AZLFor(ctx, money.Dollar)), Duration: day}))
	worker := t.bystander(ctx, "worker").Azzle
	must(worker.Ready(ctx, &azzle.ReadyParams{Claim: id}))
	must(worker.Claim(ctx, id))

	node := must(ethclient.DialContext(ctx, t.net.Info().URLs.EVM))
	defer node.Close()
	vault, manifest := bindings.NewUnionStakingVaultV2(), poster.Manifest()
	treasury := must(vault.UnpackTreasury(must(node.CallContract(ctx, ethereum.CallMsg{To: &manifest.StakingVault, Data: vault.PackTreasury()}, nil))))
	owner := bind.NewKeyedTransactor(contracts.Named("owner").Key, new(big.Int).SetUint64(manifest.ChainID))
	sent := must(bind.NewBoundContract(treasury, abi.ABI{}, node, node, node).RawTransact(owner, bindings.NewTreasuryRouterV2().PackDistribute(share.Units())))
	must(bind.WaitMined(ctx, node, sent.Hash()))
}
