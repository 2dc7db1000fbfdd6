package desk

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

// azl reads an amount of AZL, or buys dollars' worth of it at today's price.
func azl(ctx context.Context, market *azzle.Client, field, text string) (money.Amount, error) {
	if names(text, market.AZL()) {
		amount, err := market.AZL().Parse(text)
		return amount, badInput(field, err)
	}
	value, err := money.ParseUSD(text)
	if err != nil {
		return money.Amount{}, badInput(field, err)
	}
	return market.AZLFor(ctx, value)
}

type pinned struct {
	Amount money.Amount `json:"amount"`
	At     time.Time    `json:"at"`
}

// pin keeps what a text such as "$5" or "all" came to under a key. A retry, or a repeat after
// the owner's approval, then has the same terms, however the price or the balance has moved.
func (d *Desk) pin(ctx context.Context, key, text string, resolve func() (money.Amount, error)) (money.Amount, error) {
	if key == "" {
		return resolve()
	}
	sent, err := d.Sent(ctx, key)
	if err != nil {
		return money.Amount{}, err
	}
	pins, name := store.NewNotes[pinned](d.agent.Store, "desk/pinned"), fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q", key, fold(text))))
	saved, found, err := pins.Get(ctx, name)
	// A request for approval lasts one lifetime, and its answer another.
	if err != nil || found && (sent || time.Since(saved.Body.At) < 2*d.agent.Gate.Policy().ApprovalLifetime) {
		return saved.Body.Amount, err
	}
	amount, err := resolve()
	if err != nil {
		return amount, err
	}
	return amount, pins.Update(ctx, name, func(n *store.Note[pinned]) error {
		n.Body = pinned{amount, time.Now()}
		return nil
	})
}

// Sent reports whether the journal has an operation that took effect, or still may.
func (d *Desk) Sent(ctx context.Context, key string) (bool, error) {
	if key == "" {
		return false, nil
	}
	op, err := d.agent.Gate.Operation(ctx, key)
	if errors.Is(err, pay.ErrNotFound) {
		return false, nil
	}
	return err == nil && (op.State == pay.Paid || op.State == pay.Unknown), err
}
