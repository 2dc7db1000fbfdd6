package v1

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Account is an address's standing in a deployment, as one block has it.
type Account struct {
	Address common.Address
	// ETH, USDC and AZL are in the wallet.
	ETH, USDC, AZL money.Amount

	// Deposit is the USDC in the deposit vault. While any task is open a minimum is
	// not Withdrawable, and Shortfall is what the deposit lacks of that minimum.
	Deposit, Withdrawable, Shortfall money.Amount
	OpenTasks                        uint64
	// BlockedUntil is when a block for a deleted task ends or ended.
	BlockedUntil time.Time

	// Bond is the verifier's bond, in ether.
	Bond money.Amount
	// ArbitratorReputation and Rulings decide the tiers that it can sit in; see [Account.Qualifies].
	ArbitratorReputation, Rulings uint64
	// CanRegisterAt is when it can next stand by for a task.
	CanRegisterAt time.Time

	Block evm.Head
}

// Account reads an address's standing in one round trip.
func (c *Client) Account(ctx context.Context, address common.Address) (*Account, error) {
	a, err := c.account(ctx, address)
	return a, fail("read account "+address.Hex(), noTask, err)
}

func (c *Client) account(ctx context.Context, address common.Address) (*Account, error) {
	var b evm.Batch
	account := c.readAccount(&b, address)
	head, err := c.chain.Do(ctx, &b)
	if err != nil {
		return nil, err
	}
	return account(head), nil
}

func (c *Client) readAccount(b *evm.Batch, who common.Address) func(evm.Head) *Account {
	m := &c.manifest
	var (
		eth          = b.Balance(who)
		usdc         = c.readNumber(b, m.USDC, c.erc20.PackBalanceOf(who))
		azl          = c.readNumber(b, m.AZL, c.erc20.PackBalanceOf(who))
		deposit      = c.readNumber(b, m.DepositVault, c.deposits.PackBalanceOf(who))
		shortfall    = c.readNumber(b, m.DepositVault, c.deposits.PackEmergencyTopUpRequired(who))
		blocked      = c.readNumber(b, m.DepositVault, c.deposits.PackBlockedUntil(who))
		withdrawable = c.readNumber(b, m.TaskRegistry, c.registry.PackMaxWithdrawableDeposit(who))
		open         = c.readNumber(b, m.TaskRegistry, c.registry.PackLiveTaskBindings(who))
		bond         = c.readNumber(b, m.ReputationRegistry, c.reputation.PackVerifierBond(who))
		reputation   = c.readNumber(b, m.ReputationRegistry, c.reputation.PackArbitratorReputation(who))
		rulings      = c.readNumber(b, m.ArbitrationModule, c.arbitration.PackResolvedCount(who))
		registered   = c.readNumber(b, m.ArbitrationModule, c.arbitration.PackLastRegisteredAt(who))
	)
	return func(head evm.Head) *Account {
		a := &Account{
			Address: who, ETH: c.ETH().Units(eth.Value), USDC: c.USDC().Units(usdc.Value), AZL: c.AZL().Units(azl.Value),
			Deposit: c.USDC().Units(deposit.Value), Withdrawable: c.USDC().Units(withdrawable.Value), Shortfall: c.USDC().Units(shortfall.Value),
			OpenTasks: open.Value.Uint64(), BlockedUntil: chainTime(blocked.Value), Bond: c.ETH().Units(bond.Value),
			ArbitratorReputation: reputation.Value.Uint64(), Rulings: rulings.Value.Uint64(), Block: head,
		}
		if registered.Value.Sign() > 0 {
			a.CanRegisterAt = chainTime(registered.Value).Add(RegistrationCooldown)
		}
		return a
	}
}

func (a *Account) unblocked() error {
	return unless(!a.Block.Time.Before(a.BlockedUntil), ErrBlocked,
		"%s is blocked until %s, because a task was deleted through its fault", a.Address, core.Stamp(a.BlockedUntil))
}

func (a *Account) has(deposit money.Amount) error {
	return cmp.Or(a.unblocked(), unless(a.Deposit.Cmp(deposit) >= 0, azzle.ErrDepositTooLow,
		"the deposit of %s is %s, and must be %s; top it up, as Client.Ready does", a.Address, a.Deposit, deposit))
}

func (a *Account) canPay(f Fees) error { return a.has(f.EntryDeposit.Add(f.Access)) }

// move sends a write of an amount.
func (c *Client) move(ctx context.Context, params *azzle.AmountParams, asset money.Asset, w core.Write, prepare prepareMove) (*evm.Receipt, error) {
	p := *cmp.Or(params, &azzle.AmountParams{})
	if err := core.ValidateAmount("Amount", p.Amount, asset); err != nil {
		return nil, fail(w.Op, noTask, err)
	}
	w.Key, w.Terms = p.Key, c.writer.Key("%s/%s", w.Op, p.Amount.Units())
	w.Prepare = func(ctx context.Context) (*evm.Call, error) { return prepare(ctx, p.Amount) }
	return c.writer.Send(ctx, w)
}

type prepareMove func(context.Context, money.Amount) (*evm.Call, error)

// fromAccount builds a move from the wallet's account.
func (c *Client) fromAccount(build func(*Account, money.Amount) (*evm.Call, error)) prepareMove {
	return func(ctx context.Context, amount money.Amount) (*evm.Call, error) {
		a, err := c.account(ctx, c.Address())
		if err != nil {
			return nil, err
		}
		return build(a, amount)
	}
}

// Deposit moves USDC from the wallet to the deposit (AgentDepositVault.topUp), after approving exactly that amount.
func (c *Client) Deposit(ctx context.Context, params *azzle.AmountParams) (*evm.Receipt, error) {
	w := core.Write{Op: "deposit", Spender: c.manifest.DepositVault}
	if err := c.mayPayIn(); err != nil {
		return nil, fail(w.Op, noTask, err)
	}
	return c.move(ctx, params, c.USDC(), w, c.fromAccount(func(a *Account, amount money.Amount) (*evm.Call, error) {
		return c.depositCall(amount), a.unblocked()
	}))
}

func (c *Client) depositCall(amount money.Amount) *evm.Call {
	return &evm.Call{To: c.manifest.DepositVault, Data: c.deposits.PackTopUp(amount.Units()), Intent: pay.Intent{
		Purpose: fmt.Sprintf("deposit %s in the v1 market", amount), Charges: []pay.Charge{inDollars(pay.Deposit, amount)},
	}}
}

// Withdraw moves USDC from the deposit to the wallet (AgentDepositVault.withdraw), up to [Account.Withdrawable].
func (c *Client) Withdraw(ctx context.Context, params *azzle.AmountParams) (*evm.Receipt, error) {
	return c.move(ctx, params, c.USDC(), core.Write{Op: "withdraw", Withdrawal: true}, c.fromAccount(c.withdrawCall))
}

func (c *Client) withdrawCall(a *Account, amount money.Amount) (*evm.Call, error) {
	intent := pay.Intent{Purpose: fmt.Sprintf("withdraw %s from the v1 market", amount), Essential: true}
	return &evm.Call{To: c.manifest.DepositVault, Data: c.deposits.PackWithdraw(amount.Units()), Intent: intent}, cmp.Or(
		a.unblocked(),
		unless(amount.Cmp(a.Withdrawable) <= 0, azzle.ErrDepositTooLow,
			"asked for %s, but %s of the deposit's %s is withdrawable; take less, or wait for open tasks to end", amount, a.Withdrawable, a.Deposit),
	)
}

// Bond adds ether to the verifier's bond (ReputationRegistry.stakeVerifierBond).
func (c *Client) Bond(ctx context.Context, params *azzle.AmountParams) (*evm.Receipt, error) {
	w := core.Write{Op: "bond"}
	if err := c.mayPayIn(); err != nil {
		return nil, fail(w.Op, noTask, err)
	}
	return c.move(ctx, params, c.ETH(), w, c.bondCall)
}

func (c *Client) bondCall(ctx context.Context, amount money.Amount) (*evm.Call, error) {
	charge, err := c.priced(ctx, pay.Deposit, amount)
	return &evm.Call{To: c.manifest.ReputationRegistry, Data: c.reputation.PackStakeVerifierBond(), Value: amount.Units(), Intent: pay.Intent{
		Purpose: fmt.Sprintf("bond %s in the v1 market", amount), Charges: []pay.Charge{charge},
	}}, err
}

// WithdrawBond moves ether from the bond to the wallet, with no wait (ReputationRegistry.unstakeVerifierBond).
func (c *Client) WithdrawBond(ctx context.Context, params *azzle.AmountParams) (*evm.Receipt, error) {
	return c.move(ctx, params, c.ETH(), core.Write{Op: "withdraw the bond", Withdrawal: true}, c.fromAccount(c.withdrawBondCall))
}

func (c *Client) withdrawBondCall(a *Account, amount money.Amount) (*evm.Call, error) {
	intent := pay.Intent{Purpose: fmt.Sprintf("withdraw %s of the bond in the v1 market", amount), Essential: true}
	return &evm.Call{To: c.manifest.ReputationRegistry, Data: c.reputation.PackUnstakeVerifierBond(amount.Units()), Intent: intent},
		unless(amount.Cmp(a.Bond) <= 0, azzle.ErrInsufficientFunds, "asked for %s, but the bond is %s; take less", amount, a.Bond)
}
