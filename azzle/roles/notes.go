package roles

import (
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/negotiation"
)

// notes is all that a role remembers about a task beyond what the chain says.
// It is stored as JSON, so fields may be added but not renamed.
type notes struct {
	// Job to Requests are the poster's.
	Job          *Job                        `json:"job,omitempty"`
	Funded       bool                        `json:"funded,omitempty"`
	Verdict      *Verdict                    `json:"verdict,omitempty"`
	CheckedAt    time.Time                   `json:"checkedAt,omitzero"`
	Attestations map[common.Address]attested `json:"attestations,omitempty"`
	Veto         string                      `json:"veto,omitempty"`
	Requests     requests                    `json:"requests,omitzero"`
	// Handover is work that the arbitrator passes on, or has passed on, to the poster.
	Handover *handover `json:"handover,omitempty"`

	// Thread is where the parties talk. Agreement is nil unless the scope went by message.
	Thread    negotiation.Thread `json:"thread,omitzero"`
	Agreement *agreement         `json:"agreement,omitempty"`

	// Delivery is the work that the worker did, or that the poster or verifier received.
	Delivery *delivery `json:"delivery,omitempty"`
	// Revisions are those of the part that is under way.
	Revisions []revision `json:"revisions,omitempty"`
	// Mailed is when each letter that still matters was last sent.
	Mailed map[string]time.Time `json:"mailed,omitempty"`

	Failures failures `json:"failures,omitzero"`
	V1       dealings `json:"v1,omitzero"`

	// The rest is the verifier's.
	PosterEvidence []byte    `json:"posterEvidence,omitempty"`
	WorkerEvidence []byte    `json:"workerEvidence,omitempty"`
	PosterCitation *citation `json:"posterCitation,omitempty"`
	WorkerCitation *citation `json:"workerCitation,omitempty"`
	Ruling         *Ruling   `json:"ruling,omitempty"`
}

// kept is what outlasts the task. The poster paid for the work, so that stays.
func (n *notes) kept() notes {
	return notes{Delivery: n.Delivery, Verdict: n.Verdict, Attestations: n.Attestations, Handover: n.Handover, Ruling: n.Ruling}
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
