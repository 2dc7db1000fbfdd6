package v1

import (
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/money"
)

// The events of a V1 task. Each is an [azzle.Event]. Amounts are counted as USDC, whatever
// token a direct hire names, so read the task before relying on one.
type (
	// TaskPosted lists a task on the search market.
	TaskPosted struct {
		azzle.Origin
		Poster common.Address
		Digest common.Hash
	}
	// WorkerHired opens a direct hire. The contract does not ask the worker.
	WorkerHired struct {
		azzle.Origin
		Poster, Worker common.Address
		Digest         common.Hash
	}
	// ScopePublished sets or replaces a task's scope.
	ScopePublished struct{ azzle.Origin }
	// TaskClaimed gives a task its worker.
	TaskClaimed struct {
		azzle.Origin
		Worker common.Address
	}
	// WorkerGone takes the worker off a task, by a dismissal or else by its own choice.
	WorkerGone struct {
		azzle.Origin
		Worker    common.Address
		Dismissed bool
	}
	// StateChanged follows the other events of every transition.
	StateChanged struct {
		azzle.Origin
		State State
	}
	// TaskFunded is a payment into escrow.
	TaskFunded struct {
		azzle.Origin
		Amount money.Amount
	}
	// ProofSubmitted records a receipt's hash.
	ProofSubmitted struct {
		azzle.Origin
		Milestone int
		Receipt   common.Hash
	}
	// MilestonePaid is a payment to the worker. Completing a task pays the rest with no event of its own.
	MilestonePaid struct {
		azzle.Origin
		Milestone int
		Amount    money.Amount
	}
	// PosterRefunded returns escrow, on expiry or deletion.
	PosterRefunded struct {
		azzle.Origin
		Amount money.Amount
	}
	// TaskPaused starts a [Pause].
	TaskPaused struct {
		azzle.Origin
		Culprit common.Address
		EndsAt  time.Time
	}
	// TaskDeleted ends a task that stayed paused.
	TaskDeleted struct {
		azzle.Origin
		Culprit common.Address
	}

	// ArbitratorRegistered adds a standby.
	ArbitratorRegistered struct {
		azzle.Origin
		Arbitrator common.Address
	}
	// DisputeOpened freezes a task.
	DisputeOpened struct {
		azzle.Origin
		Dispute uint64
		Opener  common.Address
	}
	// ArbitratorProposed is one party's consent.
	ArbitratorProposed struct {
		azzle.Origin
		Party, Arbitrator common.Address
	}
	// DisputeEscalated raises the tier.
	DisputeEscalated struct {
		azzle.Origin
		Tier int
	}
	// TaskResolved ends a dispute, by a ruling or by a timeout.
	TaskResolved struct {
		azzle.Origin
		WorkerBps uint16
	}
)
