package roles

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

const (
	maxReasonLength = 4000
	// maxQuotedStatement leaves room for an envelope in the million bytes of an XMTP message.
	maxQuotedStatement = 995_000
)

// Claim is what a party to a dispute says went wrong.
type Claim = negotiation.Claim

// The claims that the roles make.
const (
	ClaimNonDelivery = negotiation.ClaimNonDelivery
	ClaimQuality     = negotiation.ClaimQuality
	ClaimPayment     = negotiation.ClaimPayment
	ClaimOther       = negotiation.ClaimOther
)

// statement is a party's evidence. The chain holds the keccak256 of its JSON.
type statement struct {
	Claim   Claim  `json:"claim"`
	Reason  string `json:"reason,omitempty"`
	Receipt []byte `json:"receipt,omitempty"`
	// Output is the hash of the work, in place of a receipt that is too long to send.
	Output    common.Hash `json:"output,omitzero"`
	Agreement *agreement  `json:"agreement,omitempty"`
	// Revisions are the poster's signatures of the outputs that it asked to have replaced.
	Revisions []string `json:"revisions,omitempty"`
}

// testimony is a statement as it is sent and hashed.
type testimony struct {
	claim Claim
	text  []byte
	// receipt is the hash of the delivery that it is about, if any.
	receipt string
}

func (t testimony) hash() common.Hash { return crypto.Keccak256Hash(t.text) }

func (v *view) testify(claim Claim, reason string) testimony {
	s := statement{Claim: claim, Reason: shorten(reason), Agreement: v.signedAgreement()}
	receipt := ""
	if v.Delivery != nil {
		s.Receipt, receipt = v.Delivery.Receipt, v.Delivery.Hash.Hex()
	}
	for _, r := range v.Revisions {
		if r.Signature != "" {
			s.Revisions = append(s.Revisions, r.Signature)
		}
	}
	text := toJSON(s)
	// A worker could pad its receipt until the rest, with the signed schedule, cannot be sent.
	if len(toJSON(string(text))) > maxQuotedStatement {
		s.Receipt, s.Output = nil, v.Delivery.Output
		text = toJSON(s)
	}
	return testimony{claim, text, receipt}
}

func shorten(reason string) string { return clip(reason, maxReasonLength) }

func clip(text string, bytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), bytes)], "")
}

func (t testimony) message(id azzle.TaskID, disputeID string) *negotiation.DisputeEvidence {
	return &negotiation.DisputeEvidence{
		TaskID: wireID(id), DisputeID: disputeID, Claim: t.claim, EvidenceHashes: []string{t.hash().Hex()},
		ReceiptHash: t.receipt, Statement: string(t.text),
	}
}

// toArbitrator sends the evidence once the chain has its hash, and someone to read it.
func (v *view) toArbitrator(t testimony) []letter {
	d := v.Dispute
	if d.Arbitrator == (common.Address{}) || v.commitment(v.me, t.text) != t.hash() || v.past(d.RulingDeadline) {
		return nil
	}
	return []letter{{
		name: "evidence/" + d.Arbitrator.Hex() + t.hash().Hex(), thread: v.threadWith(d.Arbitrator), every: resendAfter,
		payload: t.message(v.ID, v.disputeID()),
	}}
}

func (v *view) disputeID() string {
	if v.v1 != nil {
		return strconv.FormatUint(v.v1.Dispute.Number, 10)
	}
	return strconv.FormatUint(v.ID.Number, 10)
}

// commitment returns the hash that a party's statement must have. V1 has room on chain
// only for the opener's first, so there the transport's word for the author must do.
func (v *view) commitment(party common.Address, statement []byte) common.Hash {
	switch {
	case v.v1 != nil && statement == nil:
		return common.Hash{}
	case v.v1 != nil:
		return crypto.Keccak256Hash(statement)
	case party == v.Worker:
		return v.Dispute.WorkerEvidence
	}
	return v.Dispute.PosterEvidence
}

// readStatement returns nil unless text is a statement, and the one that was committed to.
func readStatement(text []byte, committed common.Hash) *statement {
	var s statement
	if crypto.Keccak256Hash(text) != committed || json.Unmarshal(text, &s) != nil {
		return nil
	}
	return &s
}
