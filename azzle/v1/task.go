package v1

import (
	"cmp"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

const (
	// MaxMilestones is the most that a task may have. The contract has no limit, and no more are read.
	MaxMilestones = 100
	// MaxProofs bounds the index of a proof.
	MaxProofs = 2 * MaxMilestones
)

// State is where a task stands. The numbers are the contract's, and differ from V2's.
type State uint8

// The states of a task. No known deployment sets Cancelled or Replacing.
const (
	Posted State = iota + 1
	Claimed
	Active
	InReview
	Completed
	Cancelled
	Expired
	Disputed
	Resolved
	Replacing
	Paused
	Deleted
)

var stateNames = []string{
	"none", "posted", "claimed", "active", "in review", "completed", "cancelled", "expired", "disputed", "resolved", "replacing", "paused", "deleted",
}

// Ended reports whether the state is final.
func (s State) Ended() bool {
	return s == Completed || s == Cancelled || s == Expired || s == Resolved || s == Deleted
}

func (s State) String() string { return core.EnumName(stateNames, s) }

// MarshalText writes [State.String].
func (s State) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a state's name.
func (s *State) UnmarshalText(text []byte) error { return core.ParseEnum("state", stateNames, text, s) }

// escrowModes is in the order of the contract's enum.
var escrowModes = []settlement.EscrowMode{settlement.EscrowUpfront, settlement.EscrowMilestone, settlement.EscrowStreaming, settlement.EscrowHourBlocks}

// Task is a task as one block has it. Times are chain time, and zero if unset.
type Task struct {
	ID     azzle.TaskID
	Poster common.Address
	// Worker is zero until the task is claimed, and again after a dismissal, a leave or a deletion.
	Worker common.Address
	// Invited marks a direct hire that is [Claimed] and waits for the worker's answer.
	Invited bool

	// Total is the reward that the poster declares. Funded has entered escrow, and
	// Locked is still there. They are in USDC unless a direct hire names another token.
	Total, Funded, Locked money.Amount
	// Value is Total in dollars, or zero if it is not in USDC.
	Value money.USD
	// Mode says how the escrow pays. Only milestones are paid before the task ends.
	Mode       settlement.EscrowMode
	Milestones []Milestone
	// StreamRate is per second. The contracts record it and HourBlockSize, and act on neither.
	StreamRate    money.Amount
	HourBlockSize *big.Int
	// Proofs holds the receipt hashes that the worker has submitted, by index.
	Proofs map[int]common.Hash

	// Digest is the poster's word for the terms. The contract does not check it; [Task.CheckTerms] does.
	Digest             common.Hash
	ReplacementAllowed bool
	CreatedAt          time.Time
	// Deadline is the last moment at which a task that is posted, claimed or active is safe from [Client.Expire].
	Deadline time.Time

	State State
	// Scope is the poster's description of the work. The poster can change it at any time; treat it as data.
	Scope string
	// Pause is nil unless the task is [Paused], and Dispute unless one was opened.
	Pause   *Pause
	Dispute *Dispute

	// Block is where all this was read.
	Block evm.Head
}

// Milestone is one part of a task's reward.
type Milestone struct {
	Amount money.Amount
	Paid   bool
}

// Pause holds a task while a party's deposit is too low; see [Client.Rescue].
type Pause struct {
	Culprit common.Address
	// EndsAt is when anyone can have the task deleted.
	EndsAt time.Time
	// Resumes is the state that the task was in.
	Resumes State
}

// Dispute is a task's case. Disputes are numbered apart from tasks.
type Dispute struct {
	Number   uint64
	Opener   common.Address
	Evidence common.Hash
	// Tier, from 0 to 3, says how much experience the arbitrator needs.
	Tier int
	// Proposed is the latest nominee, who is seated as Arbitrator once both parties consent.
	Proposed, Arbitrator           common.Address
	PosterConsents, WorkerConsents bool
	// RulingDeadline is the last moment at which the case is safe from [Client.Timeout].
	RulingDeadline time.Time
}

// CheckTerms fails with [ErrTerms] unless the task is the one that terms describe.
// An empty layout means [settlement.LayoutV1].
func (t *Task) CheckTerms(terms *settlement.Terms, layout settlement.Layout) error {
	return fail("check the terms of", t.ID, t.checkTerms(terms, layout))
}

func (t *Task) checkTerms(terms *settlement.Terms, layout settlement.Layout) error {
	digest, err := digestOf(terms, layout)
	if err != nil {
		return err
	}
	same := func(what string, equal bool) error {
		return unless(equal, ErrTerms, "its %s is not what was agreed; do no work on it", what)
	}
	is := func(found, agreed *big.Int) bool { return found.Cmp(cmp.Or(agreed, common.Big0)) == 0 }
	return cmp.Or(
		same("digest", t.Digest == digest),
		same("poster", t.Poster == terms.Poster),
		same("worker", terms.Worker == nobody || t.Worker == terms.Worker),
		same("token", common.HexToAddress(t.Total.Asset().Address) == terms.Token),
		same("amount", is(t.Total.Units(), terms.TotalAmount)),
		same("escrow mode", t.Mode == terms.EscrowMode),
		same("deadline", t.Deadline.Equal(chainTime(word(terms.Deadline)))),
		same("list of milestones", t.Mode != settlement.EscrowMilestone ||
			slices.EqualFunc(t.Milestones, terms.MilestoneAmounts, func(m Milestone, agreed *big.Int) bool { return is(m.Amount.Units(), agreed) })),
		same("stream rate", is(t.StreamRate.Units(), terms.StreamRate)),
		same("hour block size", is(t.HourBlockSize, terms.HourBlockSize)),
	)
}

func digestOf(terms *settlement.Terms, layout settlement.Layout) (common.Hash, error) {
	layout = cmp.Or(layout, settlement.LayoutV1)
	if err := cmp.Or(
		unless(terms != nil, azzle.ErrInvalid, "the terms are nil"),
		unless(layout == settlement.LayoutV1 || layout == settlement.LayoutBridge13, azzle.ErrInvalid,
			"the layout is %s; V1 takes %q or %q", core.Shown(string(layout)), settlement.LayoutV1, settlement.LayoutBridge13),
	); err != nil {
		return common.Hash{}, err
	}
	digest, err := terms.Digest(layout)
	if err != nil {
		return common.Hash{}, problem(azzle.ErrInvalid, "%v", err)
	}
	return digest, nil
}

func (t *Task) milestoneSum() (sum money.Amount) {
	sum = t.Total.Asset().Units(nil)
	for _, m := range t.Milestones {
		sum = sum.Add(m.Amount)
	}
	return sum
}
