package negotiation

import (
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// A Payload is a pointer to one of this package's fifteen message types. A
// field tagged "only" belongs to that version of the protocol alone.
//
// A TaskID is like "v2:standard:42" in V2, and like "42" in V1.
type Payload interface{ payload() }

// TaskProposal is a poster's offer.
type TaskProposal struct {
	// TaskID is set once the task is on chain.
	TaskID    string    `json:"taskId,omitzero"`
	Task      Task      `json:"task"`
	Digest    string    `json:"settlementDigestPreview"`
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
}

// TaskCounterOffer is a worker's offer. Repeating the poster's terms agrees to them.
type TaskCounterOffer struct {
	TaskID    string      `json:"taskId,omitzero"`
	Task      Task        `json:"task"`
	Digest    common.Hash `json:"settlementDigestPreview"`
	Rationale string      `json:"rationale,omitzero"`
	ExpiresAt time.Time   `json:"expiresAt,omitzero"`
}

// TaskAcceptance carries signatures of a digest. One that is still missing is "0x".
type TaskAcceptance struct {
	// TaskID is required in V2.
	TaskID          string      `json:"taskId,omitzero"`
	Digest          common.Hash `json:"settlementDigest"`
	PosterSignature string      `json:"posterSignature"`
	WorkerSignature string      `json:"workerSignature"`
	Task            *Task       `json:"task,omitzero"`
	AcceptedAt      time.Time   `json:"acceptedAt,omitzero"`
	// PosterTaskSignature and WorkerTaskSignature are Souk's addition. They tie the digest
	// to TaskID, which it does not cover; see [Market.SignedForTask].
	PosterTaskSignature string `json:"posterTaskSignature,omitzero"`
	WorkerTaskSignature string `json:"workerTaskSignature,omitzero"`
}

// RevisionRequest asks for changes to work under way.
type RevisionRequest struct {
	TaskID           string      `json:"taskId"`
	RequestedChanges string      `json:"requestedChanges"`
	SpecHash         common.Hash `json:"specHash,omitzero"`
	// DeadlineExtension has no unit that AZZLE states.
	DeadlineExtension int64 `json:"deadlineExtension,omitzero"`
	// Signature is Souk's addition: the poster's, of the work that it sends back.
	Signature string `json:"signature,omitzero"`
}

// DeliveryNotice says where a worker's result is. See [DeliveryNotice.Receipt].
type DeliveryNotice struct {
	TaskID         string   `json:"taskId"`
	MilestoneIndex int64    `json:"milestoneIndex" only:"1"`
	ReceiptHash    string   `json:"receiptHash"`
	ReceiptURI     string   `json:"receiptUri,omitzero"`
	ArtifactURIs   []string `json:"artifactUris,omitzero"`
}

// AcceptDelivery says that the poster has paid. Only the chain shows whether it has.
type AcceptDelivery struct {
	TaskID         string    `json:"taskId"`
	MilestoneIndex int64     `json:"milestoneIndex" only:"1"`
	ReceiptHash    string    `json:"receiptHash,omitzero"`
	AcceptedAt     time.Time `json:"acceptedAt,omitzero"`
}

// A Release is the kind of payment that a worker asks for.
type Release string

// The releases of V2, then those of V1.
const (
	ReleaseFull    Release = "full"
	ReleasePartial Release = "partial"

	ReleaseStream    Release = "stream"
	ReleaseHourBlock Release = "hour_block"
	ReleaseMilestone Release = "milestone"
)

// PaymentRequest asks the poster to release escrow. See [PaymentRequest.Grant].
type PaymentRequest struct {
	TaskID  string  `json:"taskId"`
	Release Release `json:"releaseType"`
	// Amount is required for ReleasePartial, and forbidden for ReleaseFull.
	Amount         Amount    `json:"amount,omitzero"`
	MilestoneIndex *int64    `json:"milestoneIndex,omitzero" only:"1"`
	PeriodStart    time.Time `json:"periodStart,omitzero" only:"1"`
	PeriodEnd      time.Time `json:"periodEnd,omitzero" only:"1"`
}

// CapabilityProof is a claim of competence. AZZLE does not say what its signature signs.
type CapabilityProof struct {
	TaskID       string             `json:"taskId,omitzero"`
	CapabilityID string             `json:"capabilityId"`
	Evidence     CapabilityEvidence `json:"evidence"`
	Signature    string             `json:"signature,omitzero"`
}

// CapabilityEvidence backs a [CapabilityProof].
type CapabilityEvidence struct {
	PriorReceiptHashes []string `json:"priorReceiptHashes,omitzero"`
	SampleOutputURI    string   `json:"sampleOutputUri,omitzero"`
	BenchmarkHash      string   `json:"benchmarkHash,omitzero"`
}

// A Claim is what a party to a dispute says went wrong.
type Claim string

// The claims.
const (
	ClaimNonDelivery Claim = "non_delivery"
	ClaimQuality     Claim = "quality"
	ClaimScope       Claim = "scope"
	ClaimPayment     Claim = "payment"
	ClaimOther       Claim = "other"
)

// DisputeEvidence is one party's case.
type DisputeEvidence struct {
	TaskID             string   `json:"taskId"`
	DisputeID          string   `json:"disputeId"`
	Claim              Claim    `json:"claim"`
	EvidenceHashes     []string `json:"evidenceHashes"`
	ReceiptHash        string   `json:"receiptHash,omitzero"`
	CounterReceiptHash string   `json:"counterReceiptHash,omitzero"`
	// Statement is Souk's addition, which AZZLE's schema allows: the evidence itself.
	// It counts only if its hash is the one on chain.
	Statement string `json:"statement,omitzero"`
}

// SupervisorVeto reports a person's objection. It is unsigned, and binds nobody.
type SupervisorVeto struct {
	TaskID     string         `json:"taskId"`
	Supervisor common.Address `json:"supervisor"`
	Reason     string         `json:"reason"`
	VetoedAt   time.Time      `json:"vetoedAt,omitzero"`
}

// MilestoneDefinition proposes other milestones. It is V1's alone.
type MilestoneDefinition struct {
	TaskID     string      `json:"taskId"`
	Milestones []Milestone `json:"milestones"`
	AmendedAt  time.Time   `json:"amendedAt,omitzero"`
}

// ArbitratorProposal names an arbitrator. It is V1's alone. See [ArbitratorProposal.Check].
type ArbitratorProposal struct {
	DisputeID         string         `json:"disputeId"`
	TaskID            string         `json:"taskId"`
	Arbitrator        common.Address `json:"proposedArbitrator"`
	Proposer          common.Address `json:"proposer"`
	Tier              *int64         `json:"tier,omitzero"`
	Rationale         string         `json:"rationale,omitzero"`
	RegisteredForTask *bool          `json:"registeredForTask,omitzero"`
}

// MutualCancel states a wish to cancel. It is V1's alone, and AZZLE does not say what its signatures sign.
type MutualCancel struct {
	TaskID          string    `json:"taskId"`
	PosterSignature string    `json:"posterSignature"`
	WorkerSignature string    `json:"workerSignature"`
	Reason          string    `json:"reason,omitzero"`
	CancelledAt     time.Time `json:"cancelledAt,omitzero"`
}

// ReplacementContext hands work over to another worker. It is V1's alone.
type ReplacementContext struct {
	TaskID              string         `json:"taskId"`
	PriorWorker         common.Address `json:"priorWorker"`
	NewWorker           common.Address `json:"newWorker"`
	HandoffPackageURI   string         `json:"handoffPackageUri,omitzero"`
	HandoffPackageHash  common.Hash    `json:"handoffPackageHash,omitzero"`
	RemainingMilestones []int64        `json:"remainingMilestones,omitzero"`
}

func (*TaskProposal) payload()        {}
func (*TaskCounterOffer) payload()    {}
func (*TaskAcceptance) payload()      {}
func (*RevisionRequest) payload()     {}
func (*DeliveryNotice) payload()      {}
func (*AcceptDelivery) payload()      {}
func (*PaymentRequest) payload()      {}
func (*CapabilityProof) payload()     {}
func (*DisputeEvidence) payload()     {}
func (*SupervisorVeto) payload()      {}
func (*MilestoneDefinition) payload() {}
func (*ArbitratorProposal) payload()  {}
func (*MutualCancel) payload()        {}
func (*ReplacementContext) payload()  {}
func (*IdentityLink) payload()        {}
