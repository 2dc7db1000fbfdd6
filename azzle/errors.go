package azzle

import (
	"errors"
	"fmt"
)

// The kinds of [Error], to be tested with [errors.Is].
var (
	// ErrInvalid means that an argument can never be right. Nothing was signed.
	ErrInvalid = errors.New("invalid argument")
	// ErrManifest means that a manifest is malformed, or disagrees with the chain.
	ErrManifest = errors.New("bad manifest")
	// ErrReadOnly means that the client was made without a sender.
	ErrReadOnly = errors.New("the client is read-only")
	// ErrNoTask means that the market has no task of that number.
	ErrNoTask = errors.New("no such task")
	// ErrNotAllowed means that the step is for another party to take.
	ErrNotAllowed = errors.New("not this wallet's step")

	// ErrWrongState means that the step is not possible as things stand. Read the task again.
	ErrWrongState = errors.New("wrong state")
	// ErrTooEarly is an [ErrWrongState] that time will cure.
	ErrTooEarly = fmt.Errorf("%w: too early", ErrWrongState)
	// ErrTooLate is an [ErrWrongState] after a deadline.
	ErrTooLate = fmt.Errorf("%w: too late", ErrWrongState)

	// ErrDepositTooLow means that the deposit cannot cover the step. See [Client.Ready].
	ErrDepositTooLow = errors.New("deposit too low")
	// ErrInsufficientFunds means that the wallet lacks ETH, USDC or AZL.
	ErrInsufficientFunds = errors.New("insufficient funds")
	// ErrAllowance means that something else kept changing the wallet's token approval.
	ErrAllowance = errors.New("token approval overwritten")
	// ErrOverCap means that an amount exceeds one of the market's limits.
	ErrOverCap = errors.New("over the market's cap")
	// ErrOracleInvalid means that AZL has no price for now.
	ErrOracleInvalid = errors.New("the price oracle is invalid")
	// ErrIntakePaused means that the market takes no deposits for now.
	ErrIntakePaused = errors.New("deposits are paused")
	// ErrSlippage means that a deposit would buy too little AZL.
	ErrSlippage = errors.New("the swap's price is too poor")
	// ErrNoArbitrator means that no panel member is free to take a case.
	ErrNoArbitrator = errors.New("no arbitrator")
	// ErrReverted means that a contract refused for a reason of no other kind.
	ErrReverted = errors.New("reverted")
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

// problem is an [Error] that [fail] has yet to name.
func problem(kind error, format string, args ...any) error {
	return &Error{Kind: kind, Detail: fmt.Sprintf(format, args...)}
}

// fail names the operation that err, if any, has ended.
func fail(op string, id TaskID, err error) error {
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
