package azzle

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

var (
	creditUnit = big.NewInt(1e18)
	// rewardScale is the precision of the vault's reward for each staked unit.
	rewardScale = new(big.Int).Mul(creditUnit, big.NewInt(1e9))
)

// Staking is an address's stake in one market, as one block has it.
type Staking struct {
	// Active is false until the market's owner has switched staking on.
	Active bool
	// Stake is the address's part of TotalStake.
	Stake, TotalStake money.Amount
	// Rewards is the AZL that [Client.ClaimRewards] would pay.
	Rewards money.Amount
	// Credits counts whole Action Credits. Posting or claiming spends one by itself, in place of the access fee.
	Credits uint64
	// StakePerCredit earns one credit in 30 days, until CreditsLeft, the market's lifetime supply, runs out.
	StakePerCredit money.Amount
	CreditsLeft    uint64
	Block          evm.Head
}

// Staking reads an address's stake, credits and rewards in one round trip.
func (c *Client) Staking(ctx context.Context, address common.Address) (*Staking, error) {
	var b evm.Batch
	vault, micro := c.manifest.StakingVault, bindings.NewUnionStakingVaultV2MicroOnly()
	number := func(getter []byte) *evm.Result[*big.Int] { return evm.Read(&b, vault, getter, c.staking.UnpackStakeOf) }
	active := evm.Read(&b, vault, c.staking.PackStakingActive(), c.staking.UnpackStakingActive)
	stake, total := number(c.staking.PackStakeOf(address)), number(c.staking.PackTotalStaked())
	accrued, debt, index := number(c.staking.PackAccrued(address)), number(c.staking.PackRewardDebt(address)), number(c.staking.PackAccRewardPerShare())
	rate, since, until := number(c.staking.PackRewardRate()), number(c.staking.PackLastUpdate()), number(c.staking.PackRewardFinish())
	credits, left := c.readCredits(&b, address), number(c.staking.PackCreditsRemaining())
	// Micro's build keeps standard's value in the constant.
	base, microBase := number(c.staking.PackCREDITBASESTAKE()), number(micro.PackCreditBaseStake()).MayRevert()
	head, err := c.chain.Do(ctx, &b)
	if err != nil {
		return nil, fail("read the stake of "+address.Hex(), TaskID{}, err)
	}
	if microBase.Err == nil {
		base = microBase
	}
	// The vault's figures are as of its last checkpoint, so what has streamed since is added here.
	if seconds := min(head.Time.Unix(), until.Value.Int64()) - since.Value.Int64(); seconds > 0 && total.Value.Sign() > 0 {
		index.Value.Add(index.Value, mulDiv(times(rate.Value, seconds), rewardScale, total.Value))
	}
	return &Staking{
		Active: active.Value, Stake: c.azl(stake.Value), TotalStake: c.azl(total.Value),
		Rewards: c.azl(accrued.Value).Add(c.azl(mulDiv(stake.Value, index.Value, rewardScale))).Sub(c.azl(debt.Value)),
		Credits: credits(), StakePerCredit: c.azl(base.Value), CreditsLeft: wholeCredits(left.Value), Block: head,
	}, nil
}

func (c *Client) readCredits(b *evm.Batch, address common.Address) func() uint64 {
	units := evm.Read(b, c.manifest.StakingVault, c.staking.PackCreditsOf(address), c.staking.UnpackCreditsOf)
	return func() uint64 { return wholeCredits(units.Value) }
}

func wholeCredits(units *big.Int) uint64 { return new(big.Int).Quo(units, creditUnit).Uint64() }

// Stake moves AZL from the wallet to the staking vault (UnionStakingVaultV2.stake),
// where it earns Action Credits and a share of the fees. It counts against the
// deposit caps, so it needs a valid oracle.
func (c *Client) Stake(ctx context.Context, params *AmountParams) (*evm.Receipt, error) {
	return c.move(ctx, params, []money.Asset{c.AZL()}, func(amount money.Amount) core.Write {
		return core.Write{Op: "stake", Spender: c.manifest.StakingVault, Prepare: func(ctx context.Context) (*evm.Call, error) {
			p, err := c.price(ctx)
			if err != nil {
				return nil, err
			}
			return &evm.Call{To: c.manifest.StakingVault, Data: c.staking.PackStake(amount.Units()), Intent: pay.Intent{
				Purpose: fmt.Sprintf("stake %s in the %s market", amount, c.manifest.Market),
				Charges: []pay.Charge{p.charge(pay.Deposit, amount)},
			}}, nil
		}}
	})
}

// Unstake moves staked AZL back to the wallet at once (UnionStakingVaultV2.unstake).
// Credits and rewards that it has earned are kept.
func (c *Client) Unstake(ctx context.Context, params *AmountParams) (*evm.Receipt, error) {
	return c.move(ctx, params, []money.Asset{c.AZL()}, func(amount money.Amount) core.Write {
		return core.Write{
			Op: "unstake",
			Prepare: func(context.Context) (*evm.Call, error) {
				return &evm.Call{To: c.manifest.StakingVault, Data: c.staking.PackUnstake(amount.Units(), c.Address()), Intent: pay.Intent{
					Purpose: fmt.Sprintf("unstake %s in the %s market", amount, c.manifest.Market), Essential: true,
				}}, nil
			},
			Diagnose: func(ctx context.Context) error {
				s, err := c.Staking(ctx, c.Address())
				if err != nil {
					return err
				}
				return unless(amount.Cmp(s.Stake) <= 0, ErrInsufficientFunds, "asked for %s, but the stake is %s; take less", amount, s.Stake)
			},
		}
	})
}

// ClaimRewards pays [Staking.Rewards] to the wallet (UnionStakingVaultV2.claim). If
// there are none the receipt is nil. What cannot be delivered waits for [Client.CollectPayouts].
func (c *Client) ClaimRewards(ctx context.Context) (*evm.Receipt, error) {
	return c.writer.Send(ctx, core.Write{Op: "claim rewards", Terms: c.writer.Key("rewards"), Prepare: func(ctx context.Context) (*evm.Call, error) {
		s, err := c.Staking(ctx, c.Address())
		if err != nil {
			return nil, err
		}
		if s.Rewards.IsZero() {
			return nil, core.ErrDone
		}
		return &evm.Call{To: c.manifest.StakingVault, Data: c.staking.PackClaim(c.Address()), Intent: pay.Intent{Essential: true}}, nil
	}})
}
