package core

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/souk/souk/settlement/money"
)

// The kinds of [Error] that this package gives. Package azzle describes them.
var (
	ErrInvalid           = errors.New("invalid argument")
	ErrManifest          = errors.New("bad manifest")
	ErrReadOnly          = errors.New("the client is read-only")
	ErrInsufficientFunds = errors.New("insufficient funds")
	ErrAllowance         = errors.New("token approval overwritten")
	ErrReverted          = errors.New("reverted")
	ErrWrongState        = errors.New("wrong state")
	ErrTooEarly          = fmt.Errorf("%w: too early", ErrWrongState)
)

// Error says which operation failed, why, and what to do about it. It wraps its
// cause, so the gate's refusals and pay.StateOf work through it.
type Error struct {
	// Op is the operation, such as "claim".
	Op string
	// Task is zero if the operation is about no one task.
	Task TaskID
	// Kind is one of this package's sentinels, or nil if the failure is the gate's or the node's.
	Kind error
	// Detail gives the numbers and the remedy.
	Detail string
	// Revert is the contract's own text, such as "ADv2: collateral", if one refused.
	Revert string
	// Err is the cause, if there is one.
	Err error
}

func (e *Error) Error() string {
	subject := e.Op
	if e.Task != (TaskID{}) {
		subject += " " + e.Task.String()
	}
	return fmt.Sprintf("azzle: %s: %s", subject, e.Detail)
}

func (e *Error) Unwrap() (errs []error) {
	for _, err := range []error{e.Kind, e.Err} {
		if err != nil {
			errs = append(errs, err)
		}
	}
	return errs
}

// Problem is an [Error] that [Fail] has yet to name.
func Problem(kind error, format string, args ...any) error {
	return &Error{Kind: kind, Detail: fmt.Sprintf(format, args...)}
}

// Fail names the operation that err, if any, has ended.
func Fail(op string, id TaskID, err error) error {
	if err == nil {
		return nil
	}
	e := Error{Detail: err.Error(), Err: err}
	if known, ok := err.(*Error); ok { //nolint:errorlint // a wrapper may say that money moved, and must be kept
		e = *known
	}
	e.Op, e.Task = op, id
	return &e
}

// Unless is the problem, unless the condition holds.
func Unless(holds bool, kind error, format string, args ...any) error {
	if holds {
		return nil
	}
	return Problem(kind, format, args...)
}

// Stamp writes a time for an error.
func Stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// Either names the options, for an error.
func Either[T any](options []T, name func(T) string) (text string) {
	for i, option := range options {
		if i > 0 {
			text += " or "
		}
		text += name(option)
	}
	return text
}

// Shown quotes outside text for an error, unless it is long enough to be a key
// that was pasted in the wrong place.
func Shown(text string) string {
	const longest = 40
	if len(text) > longest {
		return fmt.Sprintf("%d bytes of other text", len(text))
	}
	return strconv.Quote(text)
}

// ValidateAmount refuses anything but a positive amount of one of the assets.
func ValidateAmount(field string, amount money.Amount, assets ...money.Asset) error {
	// Far above any token's supply, and far enough below 256 bits for the contracts' products.
	const maxBits = 160
	switch {
	case amount.Units().BitLen() > maxBits:
		return Problem(ErrInvalid, "%s is more than exists of any token; check its decimals", field)
	case amount.Sign() <= 0 || !slices.ContainsFunc(assets, amount.Asset().Is):
		symbols := Either(assets, func(a money.Asset) string { return a.Symbol })
		return Problem(ErrInvalid, "%s is %s; give more than nothing of this market's %s", field, amount, symbols)
	}
	return nil
}

// After is the problem with a step that must wait until last has passed.
func After(what string, last, now time.Time) error {
	if now.After(last) {
		return nil
	}
	return Problem(ErrTooEarly, "%s lasts until %s, and chain time is %s; wait %s", what, Stamp(last), Stamp(now), last.Sub(now)+time.Second)
}
