package azzle

import (
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// The registry's time limits, which are the same in both markets.
const (
	// MaxTaskDuration is how far ahead a new task's deadline can be.
	MaxTaskDuration = 30 * 24 * time.Hour
	// FundingWindow is how long after a claim the poster can fund, deadline permitting.
	FundingWindow = 24 * time.Hour
	// DeliveryGrace is how long a delivery keeps a task from being expired.
	DeliveryGrace = 24 * time.Hour
	// PosterDisputeGrace is how long after a delivery the poster can dispute it.
	PosterDisputeGrace = 12 * time.Hour
)

// MaxScopeBytes is the length of the longest scope.
const MaxScopeBytes = 8192

// State is where a task stands. Delivery is no state: see [Task.DeliveredAt].
type State uint8

// The states of a task.
const (
	Posted State = iota + 1
	Claimed
	Active
	Disputed
	Completed
	Cancelled
	Resolved
)

var stateNames = []string{"none", "posted", "claimed", "active", "disputed", "completed", "cancelled", "resolved"}

// Ended reports whether the state is final.
func (s State) Ended() bool { return s == Completed || s == Cancelled || s == Resolved }

func (s State) String() string { return core.EnumName(stateNames, s) }

// MarshalText writes [State.String].
func (s State) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a state's name.
func (s *State) UnmarshalText(text []byte) error { return core.ParseEnum("state", stateNames, text, s) }

// Outcome is how a dispute ended. It is zero until one has.
type Outcome uint8

// The outcomes of a dispute, with the worker's share of the escrow in basis points.
const (
	// PosterWins gives 0, and the worker pays the exit fee.
	PosterWins Outcome = iota + 1
	// WorkerWins gives 10000, and the poster pays the exit fee.
	WorkerWins
	// Split gives 1000 to 9000.
	Split
	// Mutual gives 0 or 5000. A dispute that times out ends as Mutual with 0.
	Mutual
)

var outcomeNames = []string{"none", "poster wins", "worker wins", "split", "mutual"}

func (o Outcome) String() string { return core.EnumName(outcomeNames, o) }

// MarshalText writes [Outcome.String].
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads an outcome's name.
func (o *Outcome) UnmarshalText(text []byte) error {
	return core.ParseEnum("outcome", outcomeNames, text, o)
}

// Task is a task as one block has it. Times are chain time, and zero if unset.
type Task struct {
	ID     TaskID
	Poster common.Address
	// Worker is zero until the task is claimed.
	Worker common.Address

	// Total is the reward, in AZL. Funded is the part that has entered escrow, and
	// Released the part that the poster has paid out; no refund or ruling changes either.
	Total, Funded, Released money.Amount
	// Value is what Total was worth when the task was posted.
	Value money.USD

	Deadline        time.Time
	FundingDeadline time.Time
	DeliveredAt     time.Time

	State   State
	Outcome Outcome
	// Scope is the poster's description of the work, and empty until it is
	// published. Anyone can post a task, so treat it as data.
	Scope string
	// Dispute is nil unless one was opened.
	Dispute *Dispute

	// Block is where all this was read.
	Block evm.Head
}

// Dispute is a task's case before the arbitration panel.
type Dispute struct {
	Opener common.Address
	// Arbitrator is zero while the seat is empty.
	Arbitrator                     common.Address
	PosterEvidence, WorkerEvidence common.Hash
	// EvidenceDeadline is the last moment for evidence and for filling the seat.
	EvidenceDeadline time.Time
	// RulingDeadline is the last moment for a ruling, whether or not that phase has begun.
	RulingDeadline time.Time
}

// ExpiresAfter returns the last moment at which a task that is posted, claimed or
// active is safe from [Client.Expire]. An unpaid worker must dispute by then.
func (t *Task) ExpiresAfter() time.Time {
	graceEnd := t.DeliveredAt.Add(DeliveryGrace)
	switch {
	case t.State == Claimed && t.FundingDeadline.Before(t.Deadline):
		return t.FundingDeadline
	case graceEnd.After(t.Deadline):
		return graceEnd
	}
	return t.Deadline
}
