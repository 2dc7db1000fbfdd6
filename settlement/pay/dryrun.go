package pay

import (
	"context"
	"errors"
	"fmt"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/souk/souk/store"
)

// ErrDryRun is the reason for each refusal that [Options.DryRun] causes.
var ErrDryRun = errors.New("this is a dry run")

// rememberedSteps is how far back a dry run looks for a step that it has logged.
const rememberedSteps = 4096

func (g *Gate) beginDryRun() {
	g.withheld, _ = lru.New[string, struct{}](rememberedSteps) // the size is positive
	g.consent = func(ctx context.Context, in Intent) error {
		attrs := []any{"cost", Describe(in.Charges), "payee", in.Payee}
		if len(in.Later) > 0 {
			attrs = append(attrs, "later", Describe(in.Later))
		}
		g.logOnce(ctx, "dry run: would pay", in.Purpose, attrs)
		return ErrDryRun
	}
}

// DryRun reports whether the gate has [Options.DryRun]. A nil gate has not.
func (g *Gate) DryRun() bool { return g != nil && g.withheld != nil }

// Withhold goes before a step that changes something and needs no payment, such as a message.
// In a dry run it logs the step, unless it has before, and refuses it. Otherwise it does nothing.
func (g *Gate) Withhold(ctx context.Context, step string, attrs ...any) error {
	if !g.DryRun() {
		return nil
	}
	g.logOnce(ctx, "dry run: would send", oneLine(step), attrs)
	return refusal(ErrDryRun, "%s", oneLine(step))
}

func (g *Gate) logOnce(ctx context.Context, message, step string, attrs []any) {
	if again, _ := g.withheld.ContainsOrAdd(step, struct{}{}); !again {
		g.log.InfoContext(ctx, message, append([]any{"step", step}, attrs...)...)
	}
}

// Try returns what the caps, the pause and the approval threshold would say to one payment of these
// charges now, whoever its payee. It reserves nothing and asks nobody.
func (g *Gate) Try(ctx context.Context, charges ...Charge) error {
	if charges = sum(charges); len(charges) == 0 {
		return nil
	}
	in := &Intent{Rail: "none", Network: charges[0].Amount.Asset().Network, Payee: "anyone", Charges: charges}
	if len(g.policy.AllowPayees) > 0 {
		in.Payee = g.policy.AllowPayees[0]
	}
	if err := in.validate(); err != nil {
		return fmt.Errorf("pay: %w", err)
	}
	p, err := g.Begin(ctx, "", "")
	if err != nil {
		return err
	}
	defer p.Close()
	err = p.update(ctx, func(tx *store.Tx, e *entry) error {
		if err := p.reserve(tx, e, in, budgetsOf(ctx)); err != nil {
			return err
		}
		return errOnlyTried
	})
	if errors.Is(err, errOnlyTried) {
		return nil
	}
	return err
}

// Verdict puts the result of [Gate.Try] in words for the owner.
func Verdict(tried error) string {
	switch {
	case tried == nil:
		return "allowed"
	case errors.Is(tried, ErrApprovalRequired):
		return "allowed once the owner approves"
	}
	return tried.Error()
}

// Describe writes charges for the owner, as in "0.4 USDC ($0.40) + 0.00001 ETH gas".
func Describe(charges []Charge) string {
	texts := make([]string, len(charges))
	for i, c := range charges {
		switch c.Class {
		case Gas:
			texts[i] = fmt.Sprintf("%v gas", c.Amount)
		case Deposit:
			texts[i] = fmt.Sprintf("%v (%v) deposited", c.Amount, c.Value)
		default:
			texts[i] = fmt.Sprintf("%v (%v)", c.Amount, c.Value)
		}
	}
	return strings.Join(texts, " + ")
}
