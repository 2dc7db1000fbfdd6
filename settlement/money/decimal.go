package money

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

const (
	// maxNumberLength leaves room for the 78 digits of a uint256.
	maxNumberLength = 120
	// maxEchoLength is shorter than any key that may be pasted in the wrong place.
	maxEchoLength = 30
)

// ErrBadAmount is wrapped by every error about an amount's text.
var ErrBadAmount = errors.New("bad amount")

var (
	errTooLong     = fmt.Errorf("%w: longer than %d characters", ErrBadAmount, maxNumberLength)
	decimalPattern = regexp.MustCompile(`^(\d+(?:_\d+)*)?(?:\.(\d+(?:_\d+)*))?$`)
)

// parseDecimal scales text to base units. The text may end in one of the symbols.
func parseDecimal(text string, decimals uint8, symbols ...string) (*big.Int, error) {
	if len(text) > maxNumberLength {
		return nil, errTooLong
	}
	number := strings.TrimSpace(text)
	for _, symbol := range symbols {
		if cut := len(number) - len(symbol); cut >= 0 && strings.EqualFold(number[cut:], symbol) {
			number = strings.TrimSpace(number[:cut])
			break
		}
	}
	parts := decimalPattern.FindStringSubmatch(number)
	switch {
	case strings.Contains(number, ","):
		return nil, badAmount(text, "a comma is ambiguous; write 1000 for a thousand and 1.5 for one and a half")
	case strings.HasPrefix(number, "-"):
		return nil, badAmount(text, "it must not be negative")
	case number == "" || parts == nil:
		return nil, badAmount(text, "write a decimal number of "+symbols[0]+", such as 1.5")
	}
	fraction := strings.TrimRight(strings.ReplaceAll(parts[2], "_", ""), "0")
	if len(fraction) > int(decimals) {
		return nil, badAmount(text, fmt.Sprintf("%s has at most %d decimals", symbols[0], decimals))
	}
	digits := "0" + strings.ReplaceAll(parts[1], "_", "") + fraction + strings.Repeat("0", int(decimals)-len(fraction))
	units, _ := new(big.Int).SetString(digits, 10)
	if units.BitLen() > 256 {
		return nil, badAmount(text, "it is too large")
	}
	return units, nil
}

func badAmount(text, reason string) error {
	if len(text) > maxEchoLength {
		return fmt.Errorf("%w: %s", ErrBadAmount, reason)
	}
	return fmt.Errorf("%w %s: %s", ErrBadAmount, strconv.Quote(text), reason)
}

// formatDecimal writes base units as whole tokens, with at least minDecimals decimals.
func formatDecimal(units *big.Int, decimals uint8, minDecimals int) string {
	digits, negative := strings.CutPrefix(units.String(), "-")
	digits = strings.Repeat("0", max(0, int(decimals)+1-len(digits))) + digits
	point := len(digits) - int(decimals)
	end := max(point+minDecimals, len(strings.TrimRight(digits, "0")))
	text := digits[:point]
	if end > point {
		text += "." + digits[point:end]
	}
	if negative {
		return "-" + text
	}
	return text
}
