package roles

import (
	"context"
	"errors"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// needs are what a wallet must be ready for.
type needs struct {
	// tasks is how many access fees to pay. Zero means one.
	tasks  int
	escrow money.Amount
	claim  azzle.TaskID
	// hire means a direct hire, which in V1 costs no fee.
	hire bool
}

// commit makes a step that has the deposit to itself, and tops that up if it is too low.
func (b *bot) commit(ctx context.Context, needs needs, send func(context.Context) error) error {
	return b.exclusively(ctx, func(ctx context.Context) error {
		if err := send(ctx); !errors.Is(err, azzle.ErrDepositTooLow) {
			return err
		}
		if err := b.ready(ctx, needs); err != nil {
			return err
		}
		return send(ctx)
	})
}

// ready gets the wallet ready for one task. A top-up is two transactions, so one
// that is due covers the next few tasks too, if the wallet and the budget allow.
func (b *bot) ready(ctx context.Context, needs needs) error {
	if ready, err := b.client.isReady(ctx, needs); ready || err != nil {
		return err
	}
	c, err := b.book.count(ctx)
	if err != nil {
		return err
	}
	ample := needs
	if ample.tasks = c.ahead(); ample.tasks > 1 && b.client.getReady(ctx, ample) == nil {
		return nil
	}
	return b.client.getReady(ctx, needs)
}

// barred reports whether err is a refusal that only a change of policy can lift.
func barred(err error) bool {
	return errors.Is(err, pay.ErrBudgetExhausted) || errors.Is(err, pay.ErrPayee)
}
