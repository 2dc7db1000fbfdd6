package roles

import (
	"context"
	"errors"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/pay"
)

// commit posts or claims, and tops up the deposit if that is what it lacks.
func (b *bot) commit(ctx context.Context, needs azzle.ReadyParams, send func() error) error {
	b.committing.Lock()
	defer b.committing.Unlock()
	if err := send(); !errors.Is(err, azzle.ErrDepositTooLow) {
		return err
	}
	if err := b.ready(ctx, needs); err != nil {
		return err
	}
	return send()
}

// ready gets the wallet ready for one task. A top-up is two transactions, so one
// that is due covers the next few tasks too, if the wallet and the budget allow.
func (b *bot) ready(ctx context.Context, needs azzle.ReadyParams) error {
	plan, err := b.v2.PlanReady(ctx, &needs)
	if err != nil || plan.Ready() {
		return err
	}
	ample := needs
	if ample.Tasks = b.book.ahead(); ample.Tasks > 1 {
		if _, err := b.v2.Ready(ctx, &ample); err == nil {
			return nil
		}
	}
	_, err = b.v2.Ready(ctx, &needs)
	return err
}

// barred reports whether err is a refusal that only a change of policy can lift.
func barred(err error) bool {
	return errors.Is(err, pay.ErrBudgetExhausted) || errors.Is(err, pay.ErrPayee)
}
