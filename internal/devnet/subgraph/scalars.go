package subgraph

import (
	"encoding/hex"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// maxDigits is far more than a uint256 has, and keeps parsing quick.
const maxDigits = 1000

// bigInt and hexBytes are the schema's BigInt and Bytes.
type (
	bigInt   string
	hexBytes string
)

func (bigInt) ImplementsGraphQLType(name string) bool   { return name == "BigInt" }
func (hexBytes) ImplementsGraphQLType(name string) bool { return name == "Bytes" }

func (b *bigInt) UnmarshalGraphQL(input any) error {
	v, err := parse("BigInt", input)
	*b = bigInt(v.number.String())
	return err
}

func (b *hexBytes) UnmarshalGraphQL(input any) error {
	v, err := parse("Bytes", input)
	*b = hexBytes(v.text)
	return err
}

// parse reads a literal or a variable of one of the schema's scalar types.
func parse(scalar string, input any) (value, error) {
	if input == nil {
		return value{}, nil
	}
	s, isText := input.(string)
	whole, isWhole := wholeNumber(input)
	switch {
	case isWhole && (scalar == "BigInt" || scalar == "Int" && whole == int64(int32(whole))): //nolint:gosec // this is the range check
		return number(big.NewInt(whole)), nil
	case isWhole && scalar == "ID":
		return text(strconv.FormatInt(whole, 10)), nil
	case isText && (scalar == "ID" || scalar == "String"):
		return text(s), nil
	case isText && scalar == "BigInt" && len(s) <= maxDigits:
		if n, ok := new(big.Int).SetString(s, 10); ok {
			return number(n), nil
		}
	case isText && scalar == "Bytes":
		if b, err := hex.DecodeString(strings.TrimPrefix(s, "0x")); err == nil {
			return text("0x" + hex.EncodeToString(b)), nil
		}
	}
	return value{}, refusef("Failed to decode `%s` value: `%.80v`", scalar, input)
}

func wholeNumber(input any) (int64, bool) {
	switch n := input.(type) {
	case int32:
		return int64(n), true
	case int64:
		return n, true
	case float64: // from JSON, and exact only up to 2^53
		return int64(n), n == math.Trunc(n) && math.Abs(n) < 1<<53
	}
	return 0, false
}
