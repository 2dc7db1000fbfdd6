package pay

import (
	"math/big"
	"slices"

	"github.com/souk/souk/settlement/money"
)

// Class says which caps of the [Policy] a charge counts against.
type Class string

// The classes of charge.
const (
	// Spend leaves for good: a purchase, escrow, a fee.
	Spend Class = "spend"
	// Deposit stays the agent's own: a top-up, a bond, a stake.
	Deposit Class = "deposit"
	// Gas pays for transactions.
	Gas Class = "gas"
)

// Charge is an amount that an operation may cost, or did.
type Charge struct {
	Class  Class        `json:"class"`
	Amount money.Amount `json:"amount"`
	// Value is what Amount is worth, as the rail prices it. Gas needs none.
	Value money.USD `json:"value,omitempty"`
}

// part returns another amount of the charge's asset at the charge's price, rounded up.
func (c Charge) part(amount money.Amount) Charge {
	whole := c.Amount.Units()
	value := new(big.Int).Mul(c.Value.Units(), amount.Units())
	value.Add(value, whole).Sub(value, big.NewInt(1)).Quo(value, whole)
	return Charge{Class: c.Class, Amount: amount, Value: money.USDFromUnits(value)}
}

// charges has at most one line for each class and asset, and none for nothing.
type charges []Charge

func sum(lists ...[]Charge) charges {
	var total charges
	for _, c := range slices.Concat(lists...) {
		if c.Amount.IsZero() {
			continue
		}
		if i := total.index(c); i < 0 {
			total = append(total, c)
		} else {
			total[i].Amount = total[i].Amount.Add(c.Amount)
			total[i].Value = addUSD(total[i].Value, c.Value)
		}
	}
	return total
}

func (cs charges) index(like Charge) int {
	return slices.IndexFunc(cs, func(c Charge) bool {
		return c.Class == like.Class && c.Amount.Asset().Is(like.Amount.Asset())
	})
}

// take draws wanted from cs at the prices in cs. It returns what it drew, what cs
// has left, and the part of wanted that cs could not cover.
func (cs charges) take(wanted []Charge) (drawn, left, short charges) {
	left = slices.Clone(cs)
	for _, want := range sum(wanted) {
		i := left.index(want)
		if i < 0 {
			short = append(short, want)
			continue
		}
		got := left[i]
		if want.Amount.Cmp(got.Amount) < 0 {
			got = got.part(want.Amount)
		}
		drawn = append(drawn, got)
		left[i].Amount = left[i].Amount.Sub(got.Amount)
		left[i].Value -= got.Value
		short = append(short, want.part(want.Amount.Sub(got.Amount)))
	}
	return drawn, sum(left), sum(short)
}

// priced values what was spent at the prices in cs, which are the ones that the
// budget allowed. What goes beyond cs keeps its own value, if it has one: the
// last crumbs of a line have lost their price to rounding.
func (cs charges) priced(spent []Charge) charges {
	priced := sum(spent)
	for i, c := range priced {
		j := cs.index(c)
		switch {
		case j < 0:
		case c.Value > 0 && c.Amount.Cmp(cs[j].Amount) > 0:
			priced[i].Value = addUSD(cs[j].Value, c.part(c.Amount.Sub(cs[j].Amount)).Value)
		default:
			priced[i] = cs[j].part(c.Amount)
		}
	}
	return priced
}

func (cs charges) withoutGas() charges {
	return slices.DeleteFunc(slices.Clone(cs), func(c Charge) bool { return c.Class == Gas })
}

func (cs charges) value() (total money.USD) {
	for _, c := range cs {
		total = addUSD(total, c.Value)
	}
	return total
}

// addUSD saturates, so that a sum cannot wrap round and slip under a cap.
func addUSD(a, b money.USD) money.USD {
	return money.USDFromUnits(new(big.Int).Add(a.Units(), b.Units()))
}
