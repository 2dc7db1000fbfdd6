package pay

import (
	"cmp"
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

// Clear returns the refusal that an operation would get, and puts its request to the owner if it needs
// approval. It reserves nothing, uses up no approval and seeks no consent. Call it before a step that
// only prepares for the operation, with the key and terms that [Gate.Begin] will get.
func (g *Gate) Clear(ctx context.Context, key, terms string, in *Intent) error {
	p, err := g.Begin(ctx, key, terms)
	if err != nil {
		return err
	}
	defer p.Close()
	if state := p.entry.State; state == Unknown || state == Paid {
		return nil
	}
	if err := in.validate(); err != nil {
		return p.failure(err)
	}
	err = p.tryReserve(ctx, func(tx *store.Tx, e *entry) error {
		return cmp.Or(p.reserve(tx, e, in, budgetsOf(ctx)), errOnlyTried)
	})
	if request, ok := errors.AsType[*ApprovalError](err); ok {
		if err := g.requestApproval(ctx, request); err != nil {
			return p.failure(err)
		}
	} else if errors.Is(err, errOnlyTried) {
		return nil
	}
	return err
}
