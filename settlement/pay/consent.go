package pay

import (
	"context"
	"errors"

	"github.com/souk/souk/store"
)

// Consent is shown each intent that the policy would not refuse, before anything is reserved
// or signed. An error stops the operation, as a refusal that matches it and [ErrRefused].
// It can only narrow the policy: it stands in for no approval and lifts no cap.
type Consent func(ctx context.Context, in Intent) error

var errOnlyTried = errors.New("the reservation was only tried")

// seekConsent tries reserve and undoes it, so that nobody is asked about what cannot happen.
func (p *Payment) seekConsent(ctx context.Context, in Intent, reserve func(*store.Tx, *entry) error) error {
	if p.gate.consent == nil {
		return nil
	}
	err := p.tryReserve(ctx, func(tx *store.Tx, e *entry) error {
		if err := reserve(tx, e); err != nil && !errors.Is(err, ErrApprovalRequired) {
			return err
		}
		return errOnlyTried
	})
	if !errors.Is(err, errOnlyTried) {
		return err
	}
	in.Purpose, in.Charges, in.Later = oneLine(in.Purpose), sum(in.Charges), sum(in.Later)
	if err := p.gate.consent(ctx, in); err != nil {
		return refusal(err, "%s", in.Purpose)
	}
	return nil
}
