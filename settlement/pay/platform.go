package pay

import (
	"cmp"
	"context"
	"math/big"
	"strings"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

type platformKey struct{}

// WithPlatform returns a context whose spending [Gate.SpentOn] counts under name. It is for
// a platform that is paid on a shared rail, such as x402, and has no effect on any cap.
func WithPlatform(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, platformKey{}, oneLine(name))
}

func platformOf(ctx context.Context) string {
	name, _ := ctx.Value(platformKey{}).(string)
	return name
}

func platformMeter(name string) string { return "platform " + name }

// spending says how far the entry moves each meter by spending cs.
func (e *entry) spending(cs charges) map[string]*big.Int {
	moves := cs.quantities(e.Budgets)
	if dollars := moves[string(Spend)]; dollars != nil {
		rail, _, _ := strings.Cut(e.Rail, "/")
		moves[platformMeter(cmp.Or(e.Platform, rail))] = dollars
	}
	return moves
}

// SpentOn returns the total of class [Spend] for each named platform, and for all others together.
// An operation's platform is the one that [WithPlatform] gave, or else its rail up to the first slash.
func (g *Gate) SpentOn(ctx context.Context, platforms ...string) (each map[string]money.USD, others money.USD, err error) {
	each = map[string]money.USD{}
	err = g.store.View(ctx, func(tx *store.Tx) error {
		ms := newMeters(tx, g.now())
		ms.expect(string(Spend))
		for _, name := range platforms {
			ms.expect(platformMeter(name))
		}
		for _, name := range platforms {
			m, err := ms.get(platformMeter(name))
			if err != nil {
				return err
			}
			each[name] = money.USDFromUnits(&m.spent)
		}
		all, err := ms.get(string(Spend))
		others = money.USDFromUnits(&all.spent)
		return err
	})
	for _, spent := range each {
		others -= spent
	}
	return each, others, err
}
