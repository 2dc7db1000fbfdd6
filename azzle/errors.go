package azzle

import (
	"errors"
	"fmt"

	"github.com/souk/souk/azzle/internal/core"
)

// The kinds of [Error], to be tested with [errors.Is].
var (
	// ErrInvalid means that an argument can never be right. Nothing was signed.
	ErrInvalid = core.ErrInvalid
	// ErrManifest means that a manifest is malformed, or disagrees with the chain.
	ErrManifest = core.ErrManifest
	// ErrReadOnly means that the client was made without a sender.
	ErrReadOnly = core.ErrReadOnly
	// ErrNoTask means that the market has no task of that number.
	ErrNoTask = errors.New("no such task")
	// ErrNotAllowed means that the step is for another party to take.
	ErrNotAllowed = errors.New("not this wallet's step")

	// ErrWrongState means that the step is not possible as things stand. Read the task again.
	ErrWrongState = core.ErrWrongState
	// ErrTooEarly is an [ErrWrongState] that time will cure.
	ErrTooEarly = core.ErrTooEarly
	// ErrTooLate is an [ErrWrongState] after a deadline.
	ErrTooLate = fmt.Errorf("%w: too late", ErrWrongState)

	// ErrDepositTooLow means that the deposit cannot cover the step. See [Client.Ready].
	ErrDepositTooLow = errors.New("deposit too low")
	// ErrInsufficientFunds means that the wallet lacks ETH, USDC or AZL.
	ErrInsufficientFunds = core.ErrInsufficientFunds
	// ErrAllowance means that something else kept changing the wallet's token approval.
	ErrAllowance = core.ErrAllowance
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
	ErrReverted = core.ErrReverted
)

// Error says which operation failed, why, and what to do about it. It wraps its
// cause, so the gate's refusals and pay.StateOf work through it. Its fields are:
//
//	Op     string // the operation, such as "claim"
//	Task   TaskID // zero if the operation is about no one task
//	Kind   error  // one of the sentinels, or nil if the failure is the gate's or the node's
//	Detail string // the numbers and the remedy
//	Revert string // the contract's own text, such as "ADv2: collateral", if one refused
//	Err    error  // the cause, if there is one
type Error = core.Error

var (
	problem = core.Problem
	unless  = core.Unless
	fail    = core.Fail
)
