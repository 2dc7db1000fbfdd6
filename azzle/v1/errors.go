package v1

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
)

// The kinds of [azzle.Error] that V1 adds to those of package azzle.
var (
	// ErrFlawedEscrow means that the call would put money into the deployment on Base. Nothing was signed.
	ErrFlawedEscrow = errors.New("the V1 escrow on Base is flawed")
	// ErrPaused is an [azzle.ErrWrongState]: a party's deposit is too low. See [Task.Pause].
	ErrPaused = fmt.Errorf("%w: the task is paused", azzle.ErrWrongState)
	// ErrDeleted is an [azzle.ErrWrongState]: the task stayed paused for too long.
	ErrDeleted = fmt.Errorf("%w: the task was deleted", azzle.ErrWrongState)
	// ErrBlocked means that the wallet is shut out for a week, for having let a task be deleted.
	ErrBlocked = errors.New("the wallet is blocked")
	// ErrTerms means that a task on the chain is unsound, or is not what was agreed.
	ErrTerms = errors.New("bad terms")
	// ErrIneligible means that an address cannot arbitrate a task.
	ErrIneligible = errors.New("the arbitrator is not eligible")
	// ErrSubgraph means that the subgraph gave no answer, or only part of one.
	ErrSubgraph = errors.New("the subgraph failed")
)

var (
	problem = core.Problem
	unless  = core.Unless
	fail    = core.Fail

	noTask azzle.TaskID
	nobody common.Address
)

// meaningOf explains what is left after each write's own checks: a race, or a deployment with other rules.
func meaningOf(revert *evm.RevertError) (detail string, kind error) {
	contract, reason, _ := strings.Cut(revert.Reason, ": ")
	switch contract {
	case "TaskRegistry", "TaskScope", "EscrowVault", "Arbitration", "AgentDeposit", "ReputationRegistry":
	default:
		return "", nil
	}
	switch {
	case reason == "blocked":
		return "the wallet is blocked for a week, because a task was deleted through its fault; wait", ErrBlocked
	case contract == "AgentDeposit":
		return fmt.Sprintf("the deposit vault refused with %q; see Client.Ready", reason), azzle.ErrDepositTooLow
	}
	return fmt.Sprintf("the contract refused with %q; read the task again", revert.Reason), azzle.ErrWrongState
}
