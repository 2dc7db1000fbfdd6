package v1

import (
	"cmp"
	"context"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// Retire withdraws the whole bond, and then all of the deposit that is [Account.Withdrawable].
// Calls that overlap, or that follow a crash, never take the same step twice.
func (c *Client) Retire(ctx context.Context) error {
	if err := c.empty(ctx, "bond", func(a *Account) money.Amount { return a.Bond }, c.withdrawBondCall); err != nil {
		return err
	}
	return c.empty(ctx, "deposit", func(a *Account) money.Amount { return a.Withdrawable }, c.withdrawCall)
}

func (c *Client) empty(ctx context.Context, name string, held func(*Account) money.Amount, build func(*Account, money.Amount) (*evm.Call, error)) error {
	_, err := c.writer.Converge(ctx, core.Series(c.writer.Key("retire/%s", name)), core.Write{
		Op: "withdraw the " + name, Withdrawal: true, Once: true, Prepare: func(ctx context.Context) (*evm.Call, error) {
			a, err := c.account(ctx, c.Address())
			if err != nil || held(a).IsZero() {
				return nil, cmp.Or(err, core.ErrDone)
			}
			return build(a, held(a))
		},
	})
	return err
}
