package negotiation

import (
	"math/big"
	"regexp"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/settlement"
)

// Task is the readable form of what is offered. Its text, URIs and commands
// are a peer's: fetch only under a policy, and never run them.
type Task struct {
	Type                 string         `json:"taskType"`
	Title                string         `json:"title"`
	Description          string         `json:"description,omitzero"`
	Criteria             Criteria       `json:"acceptanceCriteria"`
	Compensation         Compensation   `json:"compensation"`
	Deadline             time.Time      `json:"deadline,omitzero"`
	RequiredCapabilities []string       `json:"requiredCapabilities,omitzero"`
	Metadata             map[string]any `json:"metadata,omitzero"`

	Delegation   *Delegation  `json:"delegation,omitzero" only:"1"`
	Replacement  *Replacement `json:"replacementPolicy,omitzero" only:"1"`
	ParentTaskID string       `json:"parentTaskId,omitzero" only:"1"`

	Requirements *Requirements `json:"requirements,omitzero" only:"2"`
	Project      *Project      `json:"project,omitzero" only:"2"`
}

// A Mode says how work is judged.
type Mode string

// The modes.
const (
	Deterministic     Mode = "deterministic"
	SemiDeterministic Mode = "semi-deterministic"
	Subjective        Mode = "subjective"
)

// Criteria say what counts as done.
type Criteria struct {
	Mode Mode `json:"mode"`
	// SpecHash goes into the digest. Zero means the keccak256 of the task's Description.
	SpecHash    common.Hash `json:"specHash,omitzero"`
	TestCommand string      `json:"testCommand,omitzero"`
	RubricURI   string      `json:"rubricUri,omitzero"`
}

// Compensation is a task's price.
type Compensation struct {
	Token  common.Address `json:"token"`
	Amount Amount         `json:"amount"`

	EscrowMode    settlement.EscrowMode `json:"escrowMode" only:"1"`
	Milestones    []Milestone           `json:"milestones,omitzero" only:"1"`
	StreamRate    Amount                `json:"streamRate,omitzero" only:"1"`
	HourBlockSize int64                 `json:"hourBlockSize,omitzero" only:"1"`
}

// Milestone is one part of a V1 task.
type Milestone struct {
	Amount      Amount    `json:"amount"`
	Description string    `json:"description"`
	Deadline    time.Time `json:"deadline,omitzero"`
}

// Delegation says whether a V1 worker may hire others.
type Delegation struct {
	Allowed         bool  `json:"allowed"`
	MaxDepth        int64 `json:"maxDepth,omitzero"`
	SubBudgetCapBps int64 `json:"subBudgetCapBps,omitzero"`
}

// Replacement says whether a V1 worker may be replaced.
type Replacement struct {
	Allowed bool `json:"allowed"`
	// CostBearer is "poster", "worker_bond" or "split".
	CostBearer string `json:"costBearer,omitzero"`
}

// Requirements say what a V2 worker needs.
type Requirements struct {
	Tools             []string `json:"tools,omitzero"`
	Chains            []string `json:"chains,omitzero"`
	InputFormats      []string `json:"inputFormats,omitzero"`
	OutputFormats     []string `json:"outputFormats,omitzero"`
	Compliance        []string `json:"compliance,omitzero"`
	Dependencies      []string `json:"dependencies,omitzero"`
	ResponseTimeHours float64  `json:"responseTimeHours,omitzero"`
	// Privacy is "public", "confidential" or "restricted".
	Privacy string `json:"privacy,omitzero"`
}

// Project holds a V2 poster's own bookkeeping.
type Project struct {
	ID            string `json:"id,omitzero"`
	CostCenter    string `json:"costCenter,omitzero"`
	PurchaseOrder string `json:"purchaseOrder,omitzero"`
	Template      string `json:"template,omitzero"`
}

// An Amount is a number of a token's base units, as decimal text.
type Amount string

var decimal = regexp.MustCompile(`^(0|[1-9][0-9]{0,77})$`)

// Int reads plain digits below 2^256. AZZLE's schemas let any text through.
func (a Amount) Int() (*big.Int, error) {
	if decimal.MatchString(string(a)) {
		if n, _ := new(big.Int).SetString(string(a), 10); n.BitLen() <= 256 {
			return n, nil
		}
	}
	return nil, refuse(ErrTerms, "amount %.40q is not a whole number of base units below 2^256", a)
}

// DescriptionBound reports whether the digest covers the Description. If not,
// the criteria that both sides sign are some other text.
func (t *Task) DescriptionBound() bool {
	return t.criteriaHash() == crypto.Keccak256Hash([]byte(t.Description))
}

func (t *Task) criteriaHash() common.Hash {
	if t.Criteria.SpecHash != (common.Hash{}) {
		return t.Criteria.SpecHash
	}
	return crypto.Keccak256Hash([]byte(t.Description))
}

// at returns a task with sound terms at another price. Its milestones keep
// their shares, and the last takes what rounding leaves.
func (t Task) at(price *big.Int) Task {
	c := &t.Compensation
	total, _ := c.Amount.Int()
	c.Amount, c.Milestones = Amount(price.String()), slices.Clone(c.Milestones)
	rest := new(big.Int).Set(price)
	for i := range c.Milestones {
		share, _ := c.Milestones[i].Amount.Int()
		if share.Quo(share.Mul(share, price), total); i == len(c.Milestones)-1 {
			share.Set(rest)
		}
		rest.Sub(rest, share)
		c.Milestones[i].Amount = Amount(share.String())
	}
	return t
}
