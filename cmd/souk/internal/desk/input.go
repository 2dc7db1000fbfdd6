package desk

import (
	"encoding"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/program"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet"
)

var errMissing = errors.New("missing")

// badInput blames a field of the request, unless err is nil.
func badInput(field string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %s: %w", program.ErrUsage, field, err)
}

func required(field, text string) error {
	if strings.TrimSpace(text) == "" {
		return badInput(field, errMissing)
	}
	return nil
}

func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// dollars reads an empty text as zero.
func dollars(field, text string) (money.USD, error) {
	if text == "" {
		return 0, nil
	}
	value, err := money.ParseUSD(text)
	return value, badInput(field, err)
}

// names reports whether an amount is written in a token, and not in dollars.
func names(amount string, token money.Asset) bool {
	return strings.HasSuffix(fold(amount), fold(token.Symbol))
}

func address(field, text string, otherwise common.Address) (common.Address, error) {
	if text == "" {
		return otherwise, nil
	}
	parsed, err := wallet.ParseEVMAddress(text)
	return parsed, badInput(field, err)
}

// addressText is empty for the zero address, which stands for nobody.
func addressText(a common.Address) string {
	if a == (common.Address{}) {
		return ""
	}
	return a.Hex()
}

func duration(field, text string) (time.Duration, error) {
	count, inDays := strings.CutSuffix(fold(text), "d")
	d, err := time.ParseDuration(count)
	if inDays {
		var days uint64
		days, err = strconv.ParseUint(count, 10, 16)
		d = time.Duration(days) * 24 * time.Hour
	}
	if err != nil || d <= 0 {
		return 0, badInput(field, fmt.Errorf("%s is not a time such as 90m, 12h or 3d", secret.Quote(text)))
	}
	return d, nil
}

// states reads the name of one state of either generation, or of none.
func states[S any, P interface {
	*S
	encoding.TextUnmarshaler
}](name string) ([]S, error) {
	if name == "" {
		return nil, nil
	}
	list := make([]S, 1)
	return list, badInput("state", P(&list[0]).UnmarshalText([]byte(fold(name))))
}
