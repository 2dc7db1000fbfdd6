package azzle

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Bond adds AZL from the wallet to the arbitrator's bond (VerifierBondVaultV2.bond),
// and calls off a scheduled withdrawal. It gives no seat on the panel:
// [Markets.JoinPanel] does. The gate must value the AZL, so it needs a valid oracle.
func (c *Client) Bond(ctx context.Context, params *AmountParams) (*evm.Receipt, error) {
	return c.move(ctx, params, []money.Asset{c.AZL()}, func(amount money.Amount) core.Write {
		return core.Write{Op: "bond", Spender: c.manifest.VerifierBondVault, Prepare: func(ctx context.Context) (*evm.Call, error) {
			return c.bondCall(ctx, amount, c.azl(nil))
		}}
	})
}

// bondCall leaves out of the charge's value the AZL that the deposit caps have counted already.
func (c *Client) bondCall(ctx context.Context, amount, counted money.Amount) (*evm.Call, error) {
	p, err := c.price(ctx)
	if err != nil {
		return nil, err
	}
	// The gate takes no charge that is worth nothing, so the least is a millionth of a dollar.
	value := max(1, p.value(core.Lack(counted, amount)))
	return &evm.Call{To: c.manifest.VerifierBondVault, Data: c.bonds.PackBond(amount.Units()), Intent: pay.Intent{
		Purpose: fmt.Sprintf("bond %s in the %s market", amount, c.manifest.Market),
		Charges: []pay.Charge{{Class: pay.Deposit, Amount: amount, Value: value}},
	}}, nil
}

// ScheduleBondWithdrawal starts the week's wait before [Client.WithdrawBond], in
// which no case is assigned (VerifierBondVaultV2.scheduleWithdrawal). If one is
// scheduled the receipt is nil, since the contract would start the week again.
// It is refused while the wallet has a pledge that it would put at risk; see [Markets.Retire].
func (c *Client) ScheduleBondWithdrawal(ctx context.Context) (*evm.Receipt, error) {
	return c.writer.Send(ctx, core.Write{
		Op: "schedule the bond's withdrawal", Terms: c.writer.Key("schedule"),
		Prepare: func(ctx context.Context) (*evm.Call, error) {
			a, err := c.account(ctx, c.Address())
			if err != nil {
				return nil, err
			}
			if !a.BondWithdrawableAt.IsZero() {
				return nil, core.ErrDone
			}
			if err := c.hasNoSeat(ctx); err != nil {
				return nil, err
			}
			return &evm.Call{To: c.manifest.VerifierBondVault, Data: c.bonds.PackScheduleWithdrawal(), Intent: pay.Intent{Essential: true}}, nil
		},
		Diagnose: c.diagnoseAccount(func(a *Account) error {
			return cmp.Or(a.hasNoCase(), unless(a.Bond.Sign() > 0, ErrWrongState, "%s has no bond in this market; check the wallet and the market", a.Address))
		}),
	})
}

// WithdrawBond moves AZL from the bond to the wallet (VerifierBondVaultV2.withdraw),
// from [Account.BondWithdrawableAt] on. Taking the rest later needs another week's wait.
func (c *Client) WithdrawBond(ctx context.Context, params *AmountParams) (*evm.Receipt, error) {
	return c.move(ctx, params, []money.Asset{c.AZL()}, func(amount money.Amount) core.Write {
		return core.Write{
			Op: "withdraw the bond",
			Prepare: func(context.Context) (*evm.Call, error) {
				return &evm.Call{To: c.manifest.VerifierBondVault, Data: c.bonds.PackWithdraw(amount.Units()), Intent: pay.Intent{
					Purpose: fmt.Sprintf("withdraw %s of the bond in the %s market", amount, c.manifest.Market), Essential: true,
				}}, nil
			},
			Diagnose: c.diagnoseAccount(func(a *Account) error {
				return cmp.Or(
					a.hasNoCase(),
					unless(amount.Cmp(a.Bond) <= 0, ErrInsufficientFunds, "asked for %s, but the bond is %s; take less", amount, a.Bond),
					unless(!a.BondWithdrawableAt.IsZero(), ErrWrongState, "no withdrawal is scheduled; call ScheduleBondWithdrawal and wait a week"),
					core.After("the wait", a.BondWithdrawableAt.Add(-time.Second), a.Block.Time),
				)
			}),
		}
	})
}

func (a *Account) hasNoCase() error {
	return unless(a.OpenCases == 0, ErrWrongState, "the bond backs open cases (%d); rule on them first", a.OpenCases)
}
