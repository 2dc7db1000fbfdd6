package money

import (
	"bytes"
	"math"
	"math/big"
	"regexp"
	"strings"
)

// USD is a value in millionths of a dollar, which is also USDC's base unit.
type USD int64

// Common values.
const (
	Cent   USD = 10_000
	Dollar USD = 1_000_000
)

const usdDecimals = 6

// ParseUSD reads dollars as people write them: "0.40", "$5" or "5 USDC". It
// refuses a sign, a comma and more than six decimals.
func ParseUSD(text string) (USD, error) {
	units, err := parseDecimal(strings.TrimPrefix(strings.TrimSpace(text), "$"), usdDecimals, "USD", "USDC")
	if err != nil {
		return 0, err
	}
	if !units.IsInt64() {
		return 0, badAmount(text, "it is too large")
	}
	return USD(units.Int64()), nil
}

// MustUSD is [ParseUSD] for constants: it panics on an error.
func MustUSD(text string) USD {
	value, err := ParseUSD(text)
	if err != nil {
		panic(err)
	}
	return value
}

// USDFromUnits converts a number of millionths of a dollar. One too large to
// hold becomes the largest USD, so that it fails any cap rather than wrapping.
func USDFromUnits(units *big.Int) USD {
	switch {
	case units.IsInt64():
		return USD(units.Int64())
	case units.Sign() < 0:
		return math.MinInt64
	}
	return math.MaxInt64
}

// Units returns the number of millionths of a dollar.
func (u USD) Units() *big.Int { return big.NewInt(int64(u)) }

// Decimal returns the number of dollars, exactly: "0.4".
func (u USD) Decimal() string { return formatDecimal(u.Units(), usdDecimals, 0) }

// String returns the value with at least two decimals: "$0.40", "-$0.007".
func (u USD) String() string {
	digits, negative := strings.CutPrefix(formatDecimal(u.Units(), usdDecimals, 2), "-")
	if negative {
		return "-$" + digits
	}
	return "$" + digits
}

// MarshalText writes [USD.Decimal].
func (u USD) MarshalText() ([]byte, error) { return []byte(u.Decimal()), nil }

// UnmarshalText reads what [ParseUSD] reads.
func (u *USD) UnmarshalText(text []byte) error {
	value, err := ParseUSD(string(text))
	if err == nil {
		*u = value
	}
	return err
}

// MarshalJSON writes a plain number of dollars.
func (u USD) MarshalJSON() ([]byte, error) { return u.MarshalText() }

// The exponent is short so that a few bytes cannot ask for a huge number.
var jsonNumberPattern = regexp.MustCompile(`^-?\d+(\.\d+)?([eE][-+]?\d{1,3})?$`)

// UnmarshalJSON reads a number of dollars, bare or in a string. Platforms compute
// their figures in floats, so excess decimals are rounded to the nearest unit.
func (u *USD) UnmarshalJSON(b []byte) error {
	if string(b) == "null" {
		return nil
	}
	if len(b) > maxNumberLength {
		return errTooLong
	}
	number := string(bytes.Trim(b, `"`))
	if !jsonNumberPattern.MatchString(number) {
		return badAmount(number, "expected a number of dollars")
	}
	dollars, _ := new(big.Rat).SetString(number)
	units, _ := new(big.Int).SetString(dollars.Mul(dollars, big.NewRat(int64(Dollar), 1)).FloatString(0), 10)
	if !units.IsInt64() {
		return badAmount(number, "it is too large")
	}
	*u = USD(units.Int64())
	return nil
}
