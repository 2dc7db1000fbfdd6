package ui

import (
	"fmt"
	"html/template"
	"math"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/souk/souk/internal/plaintext"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// maxText is how many characters of a stranger's text are shown.
const maxText = 300

var formats = template.FuncMap{
	"amount": amount, "cost": cost, "dollars": dollars, "span": span, "text": text,
	"since": func(t time.Time) string { return span(time.Since(t)) },
	"until": func(t time.Time) string { return span(time.Until(t)) },
	"utc":   func(t time.Time) string { return t.UTC().Format(time.DateTime + " UTC") },
	"words": func(name any) string { return strings.ReplaceAll(strings.ToLower(text(name)), "_", " ") },
}

// text spells out what escaping HTML leaves in force, such as a change of direction.
func text(value any) string {
	runes := []rune(fmt.Sprint(value))
	if len(runes) > maxText {
		runes = append(runes[:maxText], '…')
	}
	return plaintext.Terminal(string(runes))
}

func dollars(usd money.USD) string {
	if usd < 0 {
		return "−" + dollars(-max(usd, -math.MaxInt64))
	}
	whole, fraction := round(usd.Decimal())
	return fmt.Sprintf("$%s.%s", whole, fraction+"00"[min(2, len(fraction)):])
}

func amount(a money.Amount) string {
	if a.Sign() < 0 {
		return "−" + amount(a.Asset().Units(nil).Sub(a))
	}
	whole, fraction := round(a.Decimal())
	return strings.TrimSuffix(whole+"."+fraction, ".") + " " + text(a.Asset().Symbol)
}

// round keeps two decimals, or of less than one, three significant digits.
func round(decimal string) (whole, fraction string) {
	places := 2
	if small, ok := strings.CutPrefix(decimal, "0."); ok {
		places = len(small) - len(strings.TrimLeft(small, "0")) + 3
	}
	exact, _ := new(big.Rat).SetString(decimal)
	whole, fraction, _ = strings.Cut(exact.FloatString(places), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	return whole, strings.TrimRight(fraction, "0")
}

// cost is what an operation spent or may yet spend, in dollars.
func cost(op *pay.Operation) string {
	charges, prefix := op.Spent, ""
	if op.State == pay.Reserved || op.State == pay.Unknown {
		charges, prefix = slices.Concat(op.Spent, op.Charges), "up to "
	}
	var value money.USD
	for _, c := range charges {
		value += c.Value
	}
	if value == 0 && len(charges) > 0 {
		return "gas only"
	}
	return prefix + dollars(value)
}

// span rounds down, so that a deadline never seems further off than it is.
func span(d time.Duration) string {
	const day = 24 * time.Hour
	pair := func(large, small time.Duration, largeName, smallName string) string {
		return strings.TrimSuffix(fmt.Sprintf("%d%s %d%s", d/large, largeName, d%large/small, smallName), " 0"+smallName)
	}
	switch d = d.Abs(); {
	case d >= 2*day:
		return pair(day, time.Hour, "d", "h")
	case d >= time.Hour:
		return pair(time.Hour, time.Minute, "h", "m")
	case d >= time.Minute:
		return fmt.Sprintf("%dm", d/time.Minute)
	}
	return fmt.Sprintf("%ds", d/time.Second)
}
