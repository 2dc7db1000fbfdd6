package azzle

import (
	"context"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// Account is an address's standing in one market, as one block has it.
type Account struct {
	Address common.Address
	// ETH, USDC and AZL are in the wallet.
	ETH, USDC, AZL money.Amount

	// Deposit is all the AZL in the deposit vault. Open tasks lock Reserved and the
	// entry deposit; the rest is Withdrawable.
	Deposit, Reserved, Withdrawable money.Amount
	// PendingPayouts is AZL that could not be delivered; see [Client.CollectPayouts].
	PendingPayouts money.Amount

	// Bond is the arbitrator's bond. Each open case locks one MinimumBond of it.
	Bond, MinimumBond money.Amount
	// BondWithdrawableAt is zero unless a withdrawal is scheduled.
	BondWithdrawableAt time.Time
	// A new case goes only to an arbitrator who is OnPanel, and whose bond makes it Eligible.
	OnPanel, Eligible bool
	OpenCases         int

	Reputation Reputation
	Block      evm.Head
}

// Reputation is the market's count of an address's tasks, as poster and worker together.
type Reputation struct {
	Completed uint64
	Wins      uint64
	// Losses counts lost disputes and, for a poster, unpaid deliveries and disputes that timed out.
	Losses uint64
}

// Account reads an address's standing in one round trip.
func (c *Client) Account(ctx context.Context, address common.Address) (*Account, error) {
	a, err := c.account(ctx, address)
	return a, fail("read account "+address.Hex(), TaskID{}, err)
}

func (c *Client) account(ctx context.Context, address common.Address) (*Account, error) {
	m := &c.manifest
	var b evm.Batch
	eth, usdc, azl := c.readBalance(&b, c.ETH(), address), c.readBalance(&b, c.USDC(), address), c.readBalance(&b, c.AZL(), address)
	deposit := c.readAZL(&b, m.DepositVault, c.deposits.PackDeposits(address))
	reserved := c.readAZL(&b, m.DepositVault, c.deposits.PackReserved(address))
	withdrawable := c.readAZL(&b, m.DepositVault, c.deposits.PackWithdrawable(address))
	payouts := c.readPayouts(&b, address)
	bond := c.readAZL(&b, m.VerifierBondVault, c.bonds.PackBonds(address))
	minimumBond := c.readAZL(&b, m.VerifierBondVault, c.bonds.PackMinimumBond())
	readyAt := evm.Read(&b, m.VerifierBondVault, c.bonds.PackWithdrawReadyAt(address), c.bonds.UnpackWithdrawReadyAt)
	eligible := evm.Read(&b, m.VerifierBondVault, c.bonds.PackIsEligible(address), c.bonds.UnpackIsEligible)
	cases := evm.Read(&b, m.VerifierBondVault, c.bonds.PackActiveAssignments(address), c.bonds.UnpackActiveAssignments)
	onPanel := evm.Read(&b, m.ArbitrationModule, c.arbitration.PackAuthorized(address), c.arbitration.UnpackAuthorized)
	reputation := c.readReputation(&b, address)
	head, err := c.chain.Do(ctx, &b)
	if err != nil {
		return nil, err
	}
	a := &Account{
		Address: address, ETH: eth(), USDC: usdc(), AZL: azl(),
		Deposit: deposit(), Reserved: reserved(), Withdrawable: withdrawable(), PendingPayouts: c.azl(nil),
		Bond: bond(), MinimumBond: minimumBond(), BondWithdrawableAt: core.ChainTime(readyAt.Value),
		OnPanel: onPanel.Value, Eligible: eligible.Value, OpenCases: int(cases.Value.Int64()),
		Reputation: reputation(), Block: head,
	}
	for _, p := range payouts {
		a.PendingPayouts = a.PendingPayouts.Add(p.owed())
	}
	return a, nil
}

func (c *Client) readReputation(b *evm.Batch, address common.Address) func() Reputation {
	counters := evm.Read(b, c.manifest.ReputationRegistry, c.reputation.PackReputation(address), c.reputation.UnpackReputation)
	return func() Reputation { return Reputation(counters.Value) }
}

// readAmount adds a getter of one uint256 to a batch.
func (c *Client) readAmount(b *evm.Batch, asset money.Asset, contract common.Address, getter []byte) func() money.Amount {
	units := evm.Read(b, contract, getter, c.token.UnpackBalanceOf)
	return func() money.Amount { return asset.Units(units.Value) }
}

func (c *Client) readAZL(b *evm.Batch, contract common.Address, getter []byte) func() money.Amount {
	return c.readAmount(b, c.AZL(), contract, getter)
}

func (c *Client) readBalance(b *evm.Batch, asset money.Asset, owner common.Address) func() money.Amount {
	if asset.Is(c.ETH()) {
		wei := b.Balance(owner)
		return func() money.Amount { return asset.Units(wei.Value) }
	}
	return c.readAmount(b, asset, common.HexToAddress(asset.Address), c.token.PackBalanceOf(owner))
}

type payout struct {
	vault common.Address
	owed  func() money.Amount
}

// readPayouts asks each vault what it owes. They share the deposit vault's two payout functions.
func (c *Client) readPayouts(b *evm.Batch, address common.Address) (payouts []payout) {
	for _, vault := range []common.Address{c.manifest.EscrowVault, c.manifest.DepositVault, c.manifest.VerifierBondVault, c.manifest.StakingVault} {
		payouts = append(payouts, payout{vault, c.readAZL(b, vault, c.deposits.PackPendingPayouts(address))})
	}
	return payouts
}

// collateral is the part of a deposit that can back new tasks.
type collateral struct {
	available money.Amount
	// floor is the dearest entry deposit among the open tasks.
	floor money.Amount
}

func (c *Client) readCollateral(b *evm.Batch, address common.Address) func() collateral {
	available := c.readAZL(b, c.manifest.DepositVault, c.deposits.PackAvailable(address))
	floor := c.readAZL(b, c.manifest.DepositVault, c.deposits.PackLatchedEntryFloor(address))
	return func() collateral { return collateral{available: available(), floor: floor()} }
}

// needed returns what must be available to enter so many more tasks.
func (col collateral) needed(f fees, tasks int) money.Amount {
	if tasks == 0 {
		return col.floor
	}
	each := f.reserve.Add(f.access)
	return larger(col.floor, f.entry).Add(each.Asset().Units(new(big.Int).Mul(each.Units(), big.NewInt(int64(tasks)))))
}

func (col collateral) covers(f fees, p price) error {
	if needed := col.needed(f, 1); col.available.Cmp(needed) < 0 {
		return problem(ErrDepositTooLow, "deposit is worth %s, need %s; deposit more first", p.value(col.available), p.value(needed))
	}
	return nil
}
