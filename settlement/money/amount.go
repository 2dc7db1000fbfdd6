package money

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strings"
)

// Amount is an exact quantity of one asset. It is immutable. The zero Amount is
// nothing of any asset; arithmetic on two different assets panics.
type Amount struct {
	asset Asset
	units *big.Int
}

// Units returns n base units of the asset. A nil n is zero.
func (a Asset) Units(n *big.Int) Amount {
	if n == nil {
		return Amount{asset: a}
	}
	return Amount{asset: a, units: new(big.Int).Set(n)}
}

// Parse reads a decimal number of whole tokens, such as "1.5" or "1.5 AZL". It
// refuses a sign, a comma and more decimals than the asset has.
func (a Asset) Parse(text string) (Amount, error) {
	units, err := parseDecimal(text, a.Decimals, a.Symbol)
	if err != nil {
		return Amount{}, err
	}
	return Amount{asset: a, units: units}, nil
}

// MustParse is [Asset.Parse] for constants: it panics on an error.
func (a Asset) MustParse(text string) Amount {
	amount, err := a.Parse(text)
	if err != nil {
		panic(err)
	}
	return amount
}

// Asset returns what the amount counts.
func (a Amount) Asset() Asset { return a.asset }

// Units returns a copy of the number of base units.
func (a Amount) Units() *big.Int { return new(big.Int).Set(a.int()) }

// Sign returns -1, 0 or 1. Only [Amount.Sub] and [Asset.Units] make negative amounts.
func (a Amount) Sign() int { return a.int().Sign() }

// IsZero reports whether the amount is nothing.
func (a Amount) IsZero() bool { return a.Sign() == 0 }

// Add returns a + b.
func (a Amount) Add(b Amount) Amount {
	return Amount{asset: a.assetWith(b), units: new(big.Int).Add(a.int(), b.int())}
}

// Sub returns a - b.
func (a Amount) Sub(b Amount) Amount {
	return Amount{asset: a.assetWith(b), units: new(big.Int).Sub(a.int(), b.int())}
}

// Cmp returns -1, 0 or 1 as a is less than, equal to or more than b.
func (a Amount) Cmp(b Amount) int {
	a.assetWith(b)
	return a.int().Cmp(b.int())
}

// Equal reports whether a and b are the same quantity of the same asset.
func (a Amount) Equal(b Amount) bool {
	return a.int().Cmp(b.int()) == 0 && (a.IsZero() || a.asset.Is(b.asset))
}

// Decimal returns the number of whole tokens, exactly: "1.5".
func (a Amount) Decimal() string { return formatDecimal(a.int(), a.asset.Decimals, 0) }

// String returns the amount with its symbol: "1.5 AZL".
func (a Amount) String() string { return strings.TrimSpace(a.Decimal() + " " + a.asset.Symbol) }

type amountJSON struct {
	Asset Asset  `json:"asset"`
	Units string `json:"units"`
}

// MarshalJSON writes the asset, and the base units as a string.
func (a Amount) MarshalJSON() ([]byte, error) {
	return json.Marshal(amountJSON{Asset: a.asset, Units: a.int().String()})
}

// UnmarshalJSON reads what [Amount.MarshalJSON] writes.
func (a *Amount) UnmarshalJSON(b []byte) error {
	var wire amountJSON
	if err := json.Unmarshal(b, &wire); err != nil {
		return fmt.Errorf("money: %w", err)
	}
	if len(wire.Units) > maxNumberLength {
		return errTooLong
	}
	units, ok := new(big.Int).SetString(wire.Units, 10)
	if !ok {
		return errors.New("money: an amount's units must be a whole number in a string")
	}
	*a = Amount{asset: wire.Asset, units: units}
	return nil
}

var zero big.Int

func (a Amount) int() *big.Int {
	if a.units == nil {
		return &zero
	}
	return a.units
}

func (a Amount) assetWith(b Amount) Asset {
	switch {
	case a.asset == Asset{}:
		return b.asset
	case b.asset == Asset{}, a.asset.Is(b.asset):
		return a.asset
	}
	panic(fmt.Sprintf("money: cannot combine %s with %s", a.asset.ID(), b.asset.ID()))
}
