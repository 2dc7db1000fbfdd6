package desk

import (
	"context"
	"slices"

	"github.com/souk/souk/settlement/pay"
)

// A tab is the one question that covers all the transactions of an operation, which come in turn.
type tab struct {
	// whole gives the cost of them all, from the first one's intent.
	whole func(first pay.Intent) pay.Intent
	// left is what was agreed to and is not yet used. It is nil until then.
	left []pay.Charge
}

// A subject is what the questions of an operation are about.
type subject struct {
	// unchanged follows each yes, which may have been long in coming.
	unchanged func(context.Context) error
	agreed    bool
	// caution follows the purpose in each question.
	caution string
}

type (
	tabKey     struct{}
	subjectKey struct{}
)

// Consent has ask hear of an operation once, with its whole cost, before its first signature.
// It is asked again only about a step that turns out dearer than what it agreed to.
func Consent(ask pay.Consent) pay.Consent {
	return func(ctx context.Context, in pay.Intent) error {
		t, ok := ctx.Value(tabKey{}).(*tab)
		if ok && t.left == nil {
			if err := t.open(ctx, ask, t.whole(in)); err != nil {
				return err
			}
		}
		if ok && t.draw(in.Charges) {
			return nil
		}
		return confirm(ctx, ask, in)
	}
}

func (t *tab) open(ctx context.Context, ask pay.Consent, whole pay.Intent) error {
	whole.Charges, whole.Later = total(whole.Charges), total(whole.Later)
	if err := confirm(ctx, ask, whole); err != nil {
		return err
	}
	t.left = total(whole.Charges, whole.Later)
	return nil
}

func confirm(ctx context.Context, ask pay.Consent, in pay.Intent) error {
	s, ok := ctx.Value(subjectKey{}).(*subject)
	if !ok {
		return ask(ctx, in)
	}
	in.Purpose += s.caution
	if err := ask(ctx, in); err != nil {
		return err
	}
	s.agreed = true
	return s.unchanged(ctx)
}

func caution(ctx context.Context, words string) {
	if s, ok := ctx.Value(subjectKey{}).(*subject); ok {
		s.caution += words
	}
}

// agreeOnce asks about a step that passes no gate, unless its operation has had a yes.
func (d *Desk) agreeOnce(ctx context.Context, step string) error {
	if s, ok := ctx.Value(subjectKey{}).(*subject); ok && s.agreed {
		return nil
	}
	return confirm(ctx, d.ask, pay.Intent{Purpose: step})
}

// agreeAhead asks about a whole cost at once, and returns a context whose steps draw on it.
func (d *Desk) agreeAhead(ctx context.Context, whole pay.Intent) (context.Context, error) {
	t := &tab{}
	return context.WithValue(ctx, tabKey{}, t), t.open(ctx, d.ask, whole)
}

func withTab(ctx context.Context, whole func(first pay.Intent) pay.Intent) context.Context {
	return context.WithValue(ctx, tabKey{}, &tab{whole: whole})
}

// withCost opens a tab whose whole cost is known ahead.
func withCost(ctx context.Context, whole *pay.Intent) context.Context {
	return withTab(ctx, func(pay.Intent) pay.Intent { return *whole })
}

// draw takes charges off the tab, and reports whether it held them all.
func (t *tab) draw(charges []pay.Charge) bool {
	held := true
	for _, c := range charges {
		i := indexOfKind(t.left, c)
		if i >= 0 {
			t.left[i].Amount = t.left[i].Amount.Sub(c.Amount)
		}
		held = held && i >= 0 && t.left[i].Amount.Sign() >= 0
	}
	return held
}

func indexOfKind(charges []pay.Charge, c pay.Charge) int {
	return slices.IndexFunc(charges, func(other pay.Charge) bool {
		return other.Class == c.Class && other.Amount.Asset().Is(c.Amount.Asset())
	})
}

// total adds up the charges of each class and asset.
func total(lists ...[]pay.Charge) (sums []pay.Charge) {
	for _, c := range slices.Concat(lists...) {
		if i := indexOfKind(sums, c); i >= 0 {
			sums[i].Amount, sums[i].Value = sums[i].Amount.Add(c.Amount), sums[i].Value+c.Value
		} else {
			sums = append(sums, c)
		}
	}
	return sums
}

// HoldToGasCaps returns the refusal that a step's gas would get if it were not essential, unless its task has
// that gas reserved. The gate lets such steps by, so one who can repeat them at will could burn all the ether.
func (d *Desk) HoldToGasCaps(ctx context.Context, in pay.Intent) error {
	if !in.Essential && in.Under == "" {
		return nil
	}
	gas := slices.DeleteFunc(slices.Clone(in.Charges), func(c pay.Charge) bool { return c.Class != pay.Gas })
	commitment, err := d.agent.Gate.Commitment(ctx, in.Under)
	if err != nil || commitment != nil && (&tab{left: commitment.Held}).draw(gas) {
		return err
	}
	return d.agent.Gate.Try(ctx, gas...)
}
