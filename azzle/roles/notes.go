package roles

import (
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// notes is all that a role remembers about a task beyond what the chain says.
// It is stored as JSON, so fields may be added but not renamed.
type notes struct {
	// Job, Funded and Verdict are the poster's.
	Job     *Job     `json:"job,omitempty"`
	Funded  bool     `json:"funded,omitempty"`
	Verdict *Verdict `json:"verdict,omitempty"`

	// Delivery is the work that the worker did, or that the poster received.
	Delivery *delivery `json:"delivery,omitempty"`
	// Sent is a party's latest message.
	Sent sent `json:"sent,omitzero"`

	Failures failures `json:"failures,omitzero"`

	// PosterEvidence, WorkerEvidence and Ruling are the verifier's.
	PosterEvidence letter  `json:"posterEvidence,omitempty"`
	WorkerEvidence letter  `json:"workerEvidence,omitempty"`
	Ruling         *Ruling `json:"ruling,omitempty"`
}

// failures counts the calls to the author that have failed in a row.
type failures struct {
	Count int       `json:"count"`
	At    time.Time `json:"at"`
}

// retryAt pauses for a second, then four times as long after each failure, up to two hours.
func (f failures) retryAt() time.Time {
	if f.Count == 0 {
		return time.Time{}
	}
	return f.At.Add(min(time.Second<<min(2*(f.Count-1), 16), 2*time.Hour))
}

type sent struct {
	To   common.Address `json:"to"`
	Hash common.Hash    `json:"hash"`
	At   time.Time      `json:"at"`
}
