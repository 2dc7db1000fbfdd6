package v1

import (
	"context"
	"iter"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/money"
)

// Index answers questions about a whole deployment. A [Subgraph] is one, and [Client.ChainIndex]
// is another that needs only a node. Lists are in no particular order, except for leaderboards.
//
// A subgraph may lag or lie. Decide about money from [Client.Task] and [Client.Tasks], which read the chain.
type Index interface {
	Listings(ctx context.Context, q *Query) iter.Seq2[Listing, error]
	// Agent returns zeros for an address that has done nothing.
	Agent(ctx context.Context, address common.Address) (*Agent, error)
	Disputes(ctx context.Context) iter.Seq2[DisputeRecord, error]
	// Signals lists one subject's, or with the zero address everyone's.
	Signals(ctx context.Context, subject common.Address) iter.Seq2[Signal, error]
	// Leaderboard lists the agents whose figure is above zero, highest first.
	Leaderboard(ctx context.Context, by Ranking) iter.Seq2[*Agent, error]
}

// Query selects the tasks that meet all of its fields that are set. Nil selects all.
type Query struct {
	Poster, Worker common.Address
	// Party selects an account's tasks, as poster or as worker.
	Party  common.Address
	States []State
}

func (q *Query) matches(poster, worker common.Address, state State) bool {
	is := func(wanted common.Address, found ...common.Address) bool {
		return wanted == nobody || slices.Contains(found, wanted)
	}
	return is(q.Poster, poster) && is(q.Worker, worker) && is(q.Party, poster, worker) && (len(q.States) == 0 || slices.Contains(q.States, state))
}

// Listing is what an index knows of a task.
type Listing struct {
	ID             azzle.TaskID
	State          State
	Poster, Worker common.Address
	// Declared is the reward that the poster states, taken as USDC. It says nothing of what is in escrow.
	Declared  money.USD
	CreatedAt time.Time
	Digest    common.Hash
}

// Agent is an index's totals for an address. They are the subgraph's, named for what they count. For a rating, see [Client.Trust].
type Agent struct {
	Address common.Address
	// SignalWeight is the subgraph's reputationScore. It adds up every signal, lost disputes included.
	SignalWeight uint64
	// MilestonesPaid is its tasksCompleted.
	MilestonesPaid            int
	DisputesWon, DisputesLost int
	// BondWei is its verifierBondEth, which ignores withdrawals. The chain's index has the bond as it is.
	BondWei *big.Int
}

// Ranking is the figure that a leaderboard is sorted by.
type Ranking string

// The rankings.
const (
	BySignalWeight Ranking = "signal weight"
	ByBond         Ranking = "bond"
)

func (r Ranking) validate() error {
	return unless(r == BySignalWeight || r == ByBond, azzle.ErrInvalid, "the ranking is %s; use BySignalWeight or ByBond", core.Shown(string(r)))
}

func (r Ranking) of(a *Agent) *big.Int {
	if r == ByBond {
		return a.BondWei
	}
	return word(a.SignalWeight)
}

// DisputeRecord is what an index knows of a dispute.
type DisputeRecord struct {
	Number uint64
	Task   azzle.TaskID
	Opener common.Address
	// Arbitrator is zero while none is known, and ResolvedAt and WorkerBps while the dispute is open.
	Arbitrator common.Address
	ResolvedAt time.Time
	WorkerBps  uint16
}

// Signal is an entry in the reputation registry.
type Signal struct {
	Number  uint64
	Subject common.Address
	Type    SignalType
	Weight  uint64
	Task    azzle.TaskID
	At      time.Time
}

// SignalType says what a [Signal] records. The contracts emit only those of disputes and arbitrators.
type SignalType uint8

// The types of signal.
const (
	SignalTaskCompleted SignalType = iota
	SignalTaskFailed
	SignalDisputeWon
	SignalDisputeLost
	SignalProofRejected
	SignalReplacementPenalty
	SignalVerifierAttestation
	SignalPeerEndorsement
	SignalArbitratorStandby
	SignalArbitratorResolved
)

var signalNames = []string{
	"task completed", "task failed", "dispute won", "dispute lost", "proof rejected",
	"replacement penalty", "verifier attestation", "peer endorsement", "arbitrator standby", "arbitrator resolved",
}

func (s SignalType) String() string { return core.EnumName(signalNames, s) }

// MarshalText writes [SignalType.String].
func (s SignalType) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a type's name.
func (s *SignalType) UnmarshalText(text []byte) error {
	return core.ParseEnum("signal type", signalNames, text, s)
}

// Index returns the client's subgraph if it has one, and else [Client.ChainIndex].
func (c *Client) Index() Index {
	if c.subgraph != nil {
		return c.subgraph
	}
	return c.ChainIndex()
}
