package pay

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/souk/souk/store"
)

// ErrRefused is matched by every refusal of the gate: nothing was signed. Each
// refusal also matches one of the reasons below.
var ErrRefused = errors.New("refused by the gate")

// The reasons for a refusal.
var (
	ErrOverBudget       = errors.New("over budget")
	ErrPayee            = errors.New("payee not allowed")
	ErrPaused           = errors.New("spending is paused")
	ErrApprovalRequired = errors.New("the owner's approval is required")
	ErrDenied           = errors.New("denied by the owner")
	ErrOtherTerms       = errors.New("operation key used for other terms")
)

// ErrBudgetExhausted is the [ErrOverBudget] that no waiting can cure: only a
// change of policy lets the operation through.
var ErrBudgetExhausted = fmt.Errorf("%w", ErrOverBudget)

var (
	// ErrNotFound means that the journal has no such operation or approval.
	ErrNotFound = errors.New("not in the journal")
	// ErrConflict means that another process changed the operation first. A rail
	// must send nothing on the strength of the call that failed.
	ErrConflict = errors.New("another process is working on this operation")
	// ErrSequenceTaken means that another operation has that place in the lane.
	// The rail discards what it signed and signs for another place.
	ErrSequenceTaken = errors.New("another operation has that sequence number")
)

// damaged reports a journal that contradicts itself.
func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: the journal is damaged: %s", store.ErrFailed, fmt.Sprintf(format, args...))
}

type refusalError struct {
	reason error
	detail string
}

func refusal(reason error, format string, args ...any) error {
	return &refusalError{reason: reason, detail: fmt.Sprintf(format, args...)}
}

func (e *refusalError) Error() string {
	return fmt.Sprintf("pay: %v: %s (nothing was signed)", e.reason, e.detail)
}

func (e *refusalError) Unwrap() []error { return []error{ErrRefused, e.reason} }

const (
	mayHaveMoved = "money may have moved: operation"
	moved        = "money moved: operation"
)

// UnknownOutcomeError means that a signed payment has left, or may have, and
// nothing yet says what became of it. Its budget stays reserved until the rail's
// check finds out. Repeating the call with the same key resumes it.
type UnknownOutcomeError struct {
	Key string
	Err error
}

func (e *UnknownOutcomeError) Error() string {
	return fmt.Sprintf("%v (%s %q stays reserved until that is known)", e.Err, mayHaveMoved, e.Key)
}

func (e *UnknownOutcomeError) Unwrap() error { return e.Err }

// PaidError means that the payment was made but the call still failed, as when
// the reply to it is lost.
type PaidError struct {
	Key string
	// Reference is the payment's transaction, where it is known.
	Reference string
	Err       error
}

func (e *PaidError) Error() string {
	return fmt.Sprintf("%v (%s %q is paid)", e.Err, moved, e.Key)
}

func (e *PaidError) Unwrap() error { return e.Err }

// StateOf says whether money moved in a call that failed with err: [Paid],
// [Unknown] or [Unpaid]. A transaction that reverts is Unpaid, though it cost gas.
func StateOf(err error) State {
	if _, ok := errors.AsType[*PaidError](err); ok {
		return Paid
	}
	if _, ok := errors.AsType[*UnknownOutcomeError](err); ok {
		return Unknown
	}
	// An http.Client with a Timeout keeps only the text of its transport's error.
	if errors.Is(err, context.DeadlineExceeded) && (strings.Contains(err.Error(), mayHaveMoved) || strings.Contains(err.Error(), moved)) {
		return Unknown
	}
	return Unpaid
}
